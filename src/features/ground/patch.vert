#version 460
#include "features/ground/ground_gpu.h"
#include "scene/ground.glsl"

GPU_ARGS(PatchArgs)

out float gl_ClipDistance[1];

void main()
{
    uvec3 found = args.patches.at[gl_InstanceIndex];
    int level = int(found.z);
    ivec2 first = ivec2(found.xy) * PATCH_CELLS;
    ivec2 within = ivec2(gl_VertexIndex % (PATCH_CELLS + 1), gl_VertexIndex / (PATCH_CELLS + 1));

    // Where a coarser patch may border, an odd vertex lies on that one's edge. Rounding would leave
    // pinholes there, so it joins its even neighbour.
    bool on_edge = within.x % PATCH_CELLS == 0 || within.y % PATCH_CELLS == 0;
    if (on_edge && morph_at(level, vertex_spot(level, first + within)) == 1.0) {
        bvec2 before_end = lessThan(first + within << level, GRID.last);
        within += (within & 1) * (1 - 2 * ivec2(before_end));
    }

    vec2 xz_m = spot_m(vertex_spot(level, first + within));
    float y_m = vertex_y_m(level, first + min(within, PATCH_CELLS - 1), first + within);
    // This leaves nothing of any triangle that has a void.
    gl_ClipDistance[0] = is_void(y_m) ? -1e20 : 1.0;
    gl_Position = clip_position(vec3(xz_m.x, is_void(y_m) ? GRID.origin_m.y : y_m, xz_m.y));
}
