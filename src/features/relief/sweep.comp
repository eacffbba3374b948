#version 460
// Carries the top of the shadow along one line, away from the light. It falls by the light's slope,
// and rises to any ground that is higher. A line starts from what the next level has found.
#include "features/relief/relief_gpu.h"

layout(local_size_x = SWEEP_GROUP_SIZE) in;
GPU_ARGS(SweepArgs)

#define RELIEF args.relief
#include "shading/relief.glsl"

float level_height_m(vec2 spot)
{
    ivec2 cell = ground_cell_at(args.level, spot);
    vec2 share = share_across(args.level, cell, 1, spot);
    return dot(triangle_weights(share), triangle_heights_m(args.level, cell, share));
}

void main()
{
    ReliefWindow window = RELIEF.windows[args.level];
    uint line = gl_GlobalInvocationID.x;
    if (line >= window.size.y)
        return;
    float cell = float(1 << args.level);
    float step_m = RELIEF.step_m * cell;
    mat2 to_spot = inverse(transpose(mat2(RELIEF.step_from_spot, RELIEF.line_from_spot))) * cell;
    vec2 tops_m = vec2(GROUND_VOID);
    float ground_m = 0.0;
    bool started = args.level + 1 == GRID.level_count;
    for (uint i = 0U; i < window.size.x; i++) {
        vec2 spot = to_spot * (vec2(i, line) - window.shift);
        if (distance(spot, window.center) > window.radius + RELIEF_RIM_CELLS * cell)
            continue;
        if (!started) {
            vec3 found_m = relief_at(relief_level_at(args.level + 1, spot, 0.0), spot);
            tops_m =
                mix(vec2(GROUND_VOID), found_m.x + found_m.yz, greaterThan(found_m.yz, vec2(0.0)));
            started = true;
        }
        float height_m = level_height_m(spot);
        bool solid = !is_void(height_m);
        ground_m = solid ? height_m : ground_m;
        RELIEF.texels.at[window.first_texel + i * window.size.y + line] =
            uvec2(floatBitsToUint(ground_m),
                  packHalf2x16(clamp(tops_m - ground_m, -min(step_m, 6e4), 6e4)));
        if (solid && is_on_grid(spot))
            tops_m = max(tops_m, height_m);
        // The light stands higher over ground that is towards it, round the planet's curve.
        tops_m -=
            (args.rises + 2.0 * view.curvature * dot(spot_m(spot), args.toward_light)) * step_m;
    }
}
