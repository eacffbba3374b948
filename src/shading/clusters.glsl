// Where things are in the clusters and the tiles.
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

uint things_in_word(Clusters clusters, uvec2 masks, uint word)
{
    return clusters.masks.at[masks.x + word] & clusters.masks.at[masks.y + word];
}

uint count_of(Clusters clusters, uint kind)
{
    return kind == BIN_LIGHTS   ? clusters.light_count
           : kind == BIN_DECALS ? clusters.decal_count
                                : clusters.probe_count;
}

// Where a kind starts in a mask.
uint first_word_of(Clusters clusters, uint kind)
{
    uvec3 words =
        (uvec3(clusters.light_count, clusters.decal_count, clusters.probe_count) + 31U) / 32U;
    words *= uvec3(greaterThan(uvec3(kind), uvec3(BIN_LIGHTS, BIN_DECALS, BIN_PROBES)));
    return words.x + words.y + words.z;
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

uint tile_header_index(Clusters clusters, uint kind, uint tile)
{
    return kind * clusters.headers_per_kind + CLUSTER_SLICES * clusters.rows * clusters.columns +
           tile;
}

uvec2 cluster_list(Clusters clusters, uint kind, uvec3 cell)
{
    uvec2 list = uvec2(CLUSTER_UNLISTED);
    if (clusters.culled != 0U)
        list = clusters.headers.at[kind * clusters.headers_per_kind + cluster_index(clusters, cell)];
    return list;
}

// The cluster's, or that of the pixel's tile. Both hold all that reaches the surface.
uvec2 shorter_list(Clusters clusters, uint kind, uvec3 cell, vec2 pixel)
{
    uvec2 list = cluster_list(clusters, kind, cell);
    if (clusters.tile_columns != 0U) {
        uvec2 tile = uvec2(pixel) / FINE_TILE_PX;
        uvec2 other = clusters.headers.at[tile_header_index(
            clusters, kind, tile.y * clusters.tile_columns + tile.x)];
        if (other.x != CLUSTER_UNLISTED &&
            (list.x == CLUSTER_UNLISTED || other.y - other.x < list.y - list.x))
            list = other;
    }
    return list;
}

uint listed_thing(Clusters clusters, uint position)
{
    return clusters.lists.at[position / 2U] >> 16U * (position % 2U) & 0xFFFFU;
}

// One of a kind's words, for a cluster that has no list. With culling off, all of them.
uint unlisted_things(Clusters clusters, uint kind, uvec3 cell, uint word)
{
    if (clusters.culled != 0U)
        return things_in_word(clusters, masks_of(clusters, cell),
                              first_word_of(clusters, kind) + word);
    return ~0U >> 32U - min(count_of(clusters, kind) - 32U * word, 32U);
}

// Runs `statement` with `light` as the index of each light of a list. They come in order, listed or
// not, so that sums round alike.
#define FOR_EACH_LIGHT_OF(clusters, cell, found_list, statement)                                   \
    {                                                                                              \
        uvec2 list = found_list;                                                                   \
        for (uint position = list.x; position < list.y; position++) {                              \
            uint light = listed_thing(clusters, position);                                         \
            statement;                                                                             \
        }                                                                                          \
        if (list.x == CLUSTER_UNLISTED) {                                                          \
            for (uint word = 0U; 32U * word < clusters.light_count; word++) {                      \
                for (uint bits = unlisted_things(clusters, BIN_LIGHTS, cell, word); bits != 0U;    \
                     bits &= bits - 1U) {                                                          \
                    uint light = 32U * word + uint(findLSB(bits));                                 \
                    statement;                                                                     \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

#define FOR_EACH_LIGHT(clusters, cell, statement)                                                  \
    FOR_EACH_LIGHT_OF(clusters, cell, cluster_list(clusters, BIN_LIGHTS, cell), statement)

#define FOR_EACH_LIGHT_AT(pixel, depth_m, statement)                                               \
    {                                                                                              \
        Clusters clusters = args.lighting.clusters;                                                \
        uvec3 cell = cell_at(clusters, pixel, depth_m);                                            \
        FOR_EACH_LIGHT_OF(clusters, cell, shorter_list(clusters, BIN_LIGHTS, cell, pixel),         \
                          statement)                                                               \
    }

// Goes through decals or probes in one loop, which is slower than two, but half the code.
struct BoxWalk {
    uvec3 cell;
    uvec2 list; // what is left of it; or of all boxes, if there is none
    bool listed;
};

BoxWalk start_walk(Clusters clusters, uint kind, vec2 pixel, float depth_m)
{
    BoxWalk walk = BoxWalk(cell_at(clusters, pixel, depth_m), uvec2(0U), true);
    if (count_of(clusters, kind) > 0U)
        walk.list = shorter_list(clusters, kind, walk.cell, pixel);
    if (walk.list.x == CLUSTER_UNLISTED)
        walk = BoxWalk(walk.cell, uvec2(0U, count_of(clusters, kind)), false);
    return walk;
}

// Gives its place in `clusters.boxes`.
bool next_box(Clusters clusters, uint kind, inout BoxWalk walk, out uint box)
{
    while (!walk.listed && walk.list.x < walk.list.y) {
        uint bits =
            unlisted_things(clusters, kind, walk.cell, walk.list.x / 32U) >> walk.list.x % 32U;
        walk.list.x += bits != 0U ? uint(findLSB(bits)) : 32U - walk.list.x % 32U;
        if (bits != 0U)
            break;
    }
    box = walk.list.x++;
    if (box >= walk.list.y)
        return false;
    if (walk.listed)
        box = listed_thing(clusters, box);
    box += kind == BIN_PROBES ? clusters.decal_count : 0U;
    return true;
}

#endif
