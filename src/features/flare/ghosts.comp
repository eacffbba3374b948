#version 460
// Light that two of the lens's surfaces reflect makes a dim image on the line through the axis.
#include "base/maths.glsl"
#include "features/flare/flare_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(GhostArgs)

// The colour that the coatings leave, and how much it is enlarged about the view axis.
const int GHOST_COUNT = 7;
const vec4 GHOSTS[GHOST_COUNT] =
    vec4[](vec4(0.030, 0.020, 0.010, 0.62), vec4(0.018, 0.032, 0.030, 0.30),
           vec4(0.040, 0.028, 0.014, -0.22), vec4(0.011, 0.017, 0.014, -0.48),
           vec4(0.010, 0.007, 0.006, -0.72), vec4(0.003, 0.006, 0.009, -1.15),
           vec4(0.004, 0.003, 0.002, -1.70));

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, args.size_px)))
        return;
    vec2 axis = principal_point();
    vec2 from_axis = (vec2(pixel) + 0.5) / vec2(args.size_px) - axis;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < GHOST_COUNT; i++) {
        vec2 source = from_axis / GHOSTS[i].w + (axis - 0.5);
        float inside = saturate(25.0 * (0.5 - max(abs(source.x), abs(source.y))));
        sum += sample_linear(args.apertures, (source + 0.5) * args.used).rgb * GHOSTS[i].rgb *
               inside;
    }
    store(args.result, pixel, vec4(sum, 1.0));
}
