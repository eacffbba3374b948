// The patches that make up the ground as this view draws it.
#include "features/ground/ground_gpu.h"
#include "scene/ground.glsl"

GPU_ARGS(PatchArgs)

// For a compute shader with a thread for each place in each level's window. Each patch decides for
// itself: its parent is split, and it is not. Gives its relative box, which is not yet curved.
bool find_patch(int level, uvec2 place, out ivec2 index, out vec3 low_m, out vec3 high_m)
{
    ivec2 middle = ground_cell_at(level, GRID.focus) / PATCH_CELLS;
    index = max(middle - int(args.window) / 2, 0) + ivec2(place);
    ivec2 cell = index * PATCH_CELLS;
    if (any(greaterThan(cell, last_cell(level))) ||
        (level + 1 < GRID.level_count && !is_split(level, index / 2)) ||
        (level > 0 && is_split(level - 1, index)))
        return false;
    vec2 bounds_m = stored_bounds_m(level, cell, CHUNK_TOP_MIP);
    low_m.xz = spot_m(vertex_spot(level, cell));
    high_m.xz = spot_m(vertex_spot(level, cell + PATCH_CELLS));
    low_m.y = max(bounds_m.x, -2e6) + GRID.origin_m.y;
    high_m.y = bounds_m.y + GRID.origin_m.y;
    return !is_void(bounds_m.y);
}

// Nothing that they draw depends on their order.
void list_patch(ivec2 index, int level, uint face)
{
    args.commands.at[0].index_count = 1U;
    args.commands.at[1].index_count = PATCH_INDICES;
    uint place = atomicAdd(args.commands.at[1].instance_count, 1U);
    if (place < args.room)
        args.patches.at[place] =
            uvec2(uint(index.x) | uint(level) << 16U, uint(index.y) | face << 16U);
    else
        atomicMin(args.commands.at[1].instance_count, args.room);
}

// Relative and curved; its y may be void.
vec3 patch_vertex_m(uvec2 listed, int number)
{
    int level = int(listed.x >> 16U);
    ivec2 first = ivec2(listed & 0xFFFFU) * PATCH_CELLS;
    ivec2 within = ivec2(number % (PATCH_CELLS + 1), number / (PATCH_CELLS + 1));

    // Where a coarser patch may border, an odd vertex lies on that one's edge. Rounding would leave
    // pinholes there, so it joins its even neighbour.
    bool on_edge = within.x % PATCH_CELLS == 0 || within.y % PATCH_CELLS == 0;
    if (on_edge && morph_at(level, vertex_spot(level, first + within)) == 1.0) {
        bvec2 before_end = lessThan(first + within << level, GRID.last);
        within += (within & 1) * (1 - 2 * ivec2(before_end));
    }
    vec2 xz_m = spot_m(vertex_spot(level, first + within));
    return vec3(xz_m.x, vertex_y_m(level, first + min(within, PATCH_CELLS - 1), first + within),
                xz_m.y);
}
