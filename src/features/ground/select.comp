#version 460
// Lists the patches to draw. Each decides for itself: its parent is split, and it is not.
#include "features/ground/ground_gpu.h"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(PatchArgs)

#include "scene/horizon.glsl"

bool is_drawn(int level, ivec2 index)
{
    return all(lessThanEqual(index * PATCH_CELLS, last_cell(level))) &&
           (level + 1 == GRID.level_count || is_split(level, index / 2)) &&
           (level == 0 || !is_split(level - 1, index));
}

bool may_be_seen(int level, ivec2 index)
{
    ivec2 cell = index * PATCH_CELLS;
    vec2 bounds_m = stored_bounds_m(level, cell, CHUNK_TOP_MIP);
    if (is_void(bounds_m.y))
        return false;
    bounds_m = max(bounds_m, -2e6) + GRID.origin_m.y;
    vec2 low_m = spot_m(vertex_spot(level, cell));
    vec2 high_m = spot_m(vertex_spot(level, cell + PATCH_CELLS));
    uvec2 place = uvec2(index) % args.window;
    return chunk_may_be_seen((uint(level) * args.window + place.y) * args.window + place.x,
                             vec3(low_m.x, bounds_m.x, low_m.y),
                             vec3(high_m.x, bounds_m.y, high_m.y));
}

void main()
{
    if (gl_GlobalInvocationID == uvec3(0U)) {
        args.commands.at[0].index_count = 1U;
        args.commands.at[1].index_count = PATCH_INDICES;
    }
    int level = int(gl_GlobalInvocationID.z);
    int window = int(args.window);
    ivec2 middle = ground_cell_at(level, GRID.focus) / PATCH_CELLS;
    ivec2 index = max(middle - window / 2, 0) + ivec2(gl_GlobalInvocationID.xy);
    if (!is_drawn(level, index) || !may_be_seen(level, index))
        return;
    // Every patch draws the same mark, so their order does not show.
    args.patches.at[atomicAdd(args.commands.at[1].instance_count, 1U)] = uvec3(index, level);
    atomicAdd(args.counts.at[0].patches, 1U);
}
