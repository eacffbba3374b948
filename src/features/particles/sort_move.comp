#version 460
// Moves one block's entries to their places.
#include "features/particles/sort.glsl"

shared uint next[SORT_DIGITS + 1U];

void find_starts(uint block, uint blocks)
{
    uint sum = 0U;
    for (uint first = 0U; first < SORT_DIGITS; first += lanes) {
        uint digit = min(first + lane, SORT_DIGITS - 1U);
        uint count = args.counts.at[0].digits[digit];
        uint start = sum + subgroupExclusiveAdd(count) + args.blocks.at[digit * blocks + block];
        sum += subgroupAdd(count);
        if (first + lane < SORT_DIGITS)
            next[digit] = start;
    }
}

uvec4 lanes_with(uint digit)
{
    uvec4 same = subgroupBallot(digit < SORT_DIGITS);
    for (uint bit = 1U; bit < SORT_DIGITS; bit *= 2U) {
        bool is_set = (digit & bit) != 0U;
        same &= subgroupBallot(is_set) ^ (is_set ? 0U : ~0U);
    }
    return same;
}

void main()
{
    uint block = gl_WorkGroupID.x;
    uint blocks = block_count();
    if (block >= blocks || !join_working_subgroup())
        return;
    find_starts(block, blocks);
    uint end = min(entry_count(), (block + 1U) * SORT_BLOCK);
    for (uint first = block * SORT_BLOCK; first < end; first += lanes) {
        uvec2 entry = entry_at(first + lane, end);
        uvec4 same = lanes_with(entry.x);
        uint rank = subgroupBallotExclusiveBitCount(same);
        uint count = subgroupBallotBitCount(same);
        subgroupBarrier();
        uint start = next[entry.x];
        subgroupBarrier();
        if (entry.x < SORT_DIGITS) {
            args.sorted.at[start + rank] = entry.y;
            if (rank == 0U)
                next[entry.x] = start + count;
        }
    }
}
