#version 460
// Finds how far each part of a cascade has to search for blockers, and where it need not at all.
#include "features/shadows/shadows_gpu.h"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(ReachArgs)

vec2 bounds_m(uvec2 corner_px, uint cell_px)
{
    vec4 highest = vec4(0.0);
    vec4 lowest = vec4(1.0);
    for (uint y = 1U; y < cell_px; y += 2U) {
        for (uint x = 1U; x < cell_px; x += 2U) {
            vec4 depths =
                gather(args.source, vec2(corner_px + uvec2(x, y)) / float(2U * args.cascade_px));
            highest = max(highest, depths);
            lowest = min(lowest, depths);
        }
    }
    highest.xy = max(highest.xy, highest.zw);
    lowest.xy = min(lowest.xy, lowest.zw);
    return vec2(max(highest.x, highest.y), min(lowest.x, lowest.y)) / CASCADE_DEPTH_PER_M;
}

// One that is farther still casts a penumbra that is too narrow.
const float FARTHEST_CASTER_M = 3000.0;

vec2 spread_m(uvec2 cell, uvec2 along, float cells_per_m)
{
    vec2 result_m = fetch(args.source, cell).rg;
    float floor_m = result_m.y;
    uint own = (cell.x * along.x + cell.y * along.y) % REACH_CELLS;
    uint most = uint(min(FARTHEST_CASTER_M * cells_per_m + 1.0, float(REACH_CELLS)));
    for (uint i = max(own, most) - most; i < min(own + most + 1U, REACH_CELLS); i++) {
        vec2 other_m = fetch(args.source, cell - along * own + along * i).rg;
        float cells_between = abs(float(i) - float(own)) - 1.0;
        if ((other_m.x - floor_m) * cells_per_m >= cells_between)
            result_m.x = max(result_m.x, other_m.x);
        if (cells_between <= 0.0)
            result_m.y = min(result_m.y, other_m.y);
    }
    return result_m;
}

void main()
{
    uvec2 cell = gl_GlobalInvocationID.xy;
    uint cascade = cell.x / REACH_CELLS + cell.y / REACH_CELLS * 2U;
    uvec4 stale = args.stale[cascade];
    uint cell_px = args.cascade_px / REACH_CELLS;
    uvec2 corner_px = cell * cell_px;
    if (stale.x == stale.z)
        return;
    if (args.step != REACH_BOUNDS) {
        uvec2 along = args.step == REACH_ACROSS ? uvec2(1U, 0U) : uvec2(0U, 1U);
        store(args.result, cell, spread_m(cell, along, args.cells_per_m[cascade]).xyxy);
    } else if (all(lessThan(corner_px, stale.zw)) &&
               all(greaterThan(corner_px + cell_px, stale.xy))) {
        store(args.result, cell, bounds_m(corner_px, cell_px).xyxy);
    }
}
