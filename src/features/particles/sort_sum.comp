#version 460
// Sums one digit's counts along the blocks.
#include "features/particles/sort.glsl"

void main()
{
    if (!join_working_subgroup())
        return;
    uint digit = gl_WorkGroupID.x;
    uint blocks = block_count();
    uint sum = 0U;
    for (uint first = 0U; first < blocks; first += lanes) {
        bool exists = first + lane < blocks;
        uint at = digit * blocks + first + lane;
        uint count = exists ? args.blocks.at[at] : 0U;
        uint before = sum + subgroupExclusiveAdd(count);
        sum += subgroupAdd(count);
        if (exists)
            args.blocks.at[at] = before;
    }
    if (lane == 0U)
        args.counts.at[0].digits[digit] = sum;
}
