#version 460
// Counts one block's digits.
#include "features/particles/sort.glsl"

shared uint counted[SORT_DIGITS + 1U];

void main()
{
    uint block = gl_WorkGroupID.x;
    uint blocks = block_count();
    if (block >= blocks || !join_working_subgroup())
        return;
    for (uint digit = lane; digit <= SORT_DIGITS; digit += lanes)
        counted[digit] = 0U;
    subgroupBarrier();
    uint end = min(entry_count(), (block + 1U) * SORT_BLOCK);
    for (uint index = block * SORT_BLOCK + lane; index < end; index += lanes)
        atomicAdd(counted[entry_at(index, end).x], 1U);
    subgroupBarrier();
    for (uint digit = lane; digit < SORT_DIGITS; digit += lanes)
        args.blocks.at[digit * blocks + block] = counted[digit];
}
