// Where things are in the light clusters.
#ifndef WOLD_SHADING_CLUSTERS_GLSL
#define WOLD_SHADING_CLUSTERS_GLSL

#include "shading/lighting_gpu.h"

const float SLICES_PER_OCTAVE = float(CLUSTER_SLICES) / log2(CLUSTER_FAR_M / CLUSTER_NEAR_M);

uint slice_at(float depth_m)
{
    float octaves = log2(clamp(depth_m, CLUSTER_NEAR_M, CLUSTER_FAR_M) / CLUSTER_NEAR_M);
    return uint(clamp(octaves * SLICES_PER_OCTAVE, 0.0, float(CLUSTER_SLICES - 1U)));
}

// Between this slice and the one before it.
float slice_border_m(uint slice)
{
    return CLUSTER_NEAR_M * exp2(float(slice) / SLICES_PER_OCTAVE);
}

// The first words of a cluster's column mask and row mask. `cell` is column, row and slice.
uvec2 masks_of(Clusters clusters, uvec3 cell)
{
    uint first_line = cell.z * (clusters.columns + clusters.rows);
    return (first_line + uvec2(cell.x, clusters.columns + cell.y)) * clusters.mask_words;
}

uint lights_in_word(Clusters clusters, uvec2 masks, uint word)
{
    return clusters.masks.at[masks.x + word] & clusters.masks.at[masks.y + word];
}

uint cluster_index(Clusters clusters, uvec3 cell)
{
    return (cell.z * clusters.rows + cell.y) * clusters.columns + cell.x;
}

uvec3 cell_at(Clusters clusters, vec2 pixel, float depth_m)
{
    uvec2 last_tile = uvec2(clusters.columns, clusters.rows) - 1U;
    return uvec3(min(uvec2(pixel) / CLUSTER_TILE_PX, last_tile), slice_at(depth_m));
}

uint listed_light(Clusters clusters, uint position)
{
    return clusters.lists.at[position / 2U] >> 16U * (position % 2U) & 0xFFFFU;
}

// The lights of a word of a cluster that has no list; with culling off, all of them.
uint unlisted_lights(Clusters clusters, uvec3 cell, uint word)
{
    if (clusters.culled != 0U)
        return lights_in_word(clusters, masks_of(clusters, cell), word);
    return ~0U >> 32U - min(clusters.light_count - 32U * word, 32U);
}

// Runs `statement` with `light` as the index of each light of a cluster. They come in order, listed
// or not, so that sums round alike.
#define FOR_EACH_LIGHT(clusters, cell, statement)                                                  \
    {                                                                                              \
        uvec2 list = uvec2(CLUSTER_UNLISTED);                                                      \
        if (clusters.culled != 0U)                                                                 \
            list = clusters.headers.at[cluster_index(clusters, cell)];                             \
        for (uint position = list.x; position < list.y; position++) {                              \
            uint light = listed_light(clusters, position);                                         \
            statement;                                                                             \
        }                                                                                          \
        if (list.x == CLUSTER_UNLISTED) {                                                          \
            for (uint word = 0U; word < clusters.mask_words; word++) {                             \
                for (uint bits = unlisted_lights(clusters, cell, word); bits != 0U;                \
                     bits &= bits - 1U) {                                                          \
                    uint light = 32U * word + uint(findLSB(bits));                                 \
                    statement;                                                                     \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

#endif
