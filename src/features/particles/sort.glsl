// A stable radix sort, so that equal depths keep their order from frame to frame. The first turn
// takes each sprite's key, and leaves out the unseen. It hands the second the other byte above the
// sprite's index.
#extension GL_KHR_shader_subgroup_ballot : require

#include "features/particles/particles_gpu.h"
#include "gpu/subgroup.glsl"

layout(local_size_x_id = 0) in;
GPU_ARGS(SortArgs)

uint entry_count()
{
    return args.is_second != 0U ? args.counts.at[0].drawn : args.sprite_count;
}

uint block_count()
{
    return (entry_count() + SORT_BLOCK - 1U) / SORT_BLOCK;
}

// Its digit, which is SORT_DIGITS if there is no such entry; and what is handed on.
uvec2 entry_at(uint index, uint count)
{
    uint word = index < count ? args.entries.at[index] : UNSEEN_KEY;
    if (word == UNSEEN_KEY)
        return uvec2(SORT_DIGITS, 0U);
    return args.is_second != 0U ? uvec2(word >> 24U, word & 0xFFFFFFU)
                                : uvec2(word & 0xFFU, word >> 8U << 24U | index);
}
