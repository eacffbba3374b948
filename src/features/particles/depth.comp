#version 460
// Gives each pixel the depth of its sprites where they show more than what is behind them.
#include "base/maths.glsl"
#include "features/particles/particles_gpu.h"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(ComposeArgs)

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(vec2(pixel), args.size_px)))
        return;
    vec4 notes = fetch(args.notes, pixel);
    float depth = fetch(args.depth, pixel).r;
    float theirs = max(notes.g / max(notes.a, 1e-6), depth);
    vec4 layer = fetch(args.layer, pixel);
    vec3 whole = sample_linear(args.color, (vec2(pixel) + 0.5) / args.size_px).rgb;
    float share = max(layer.a, min(max3(layer.rgb), LARGEST_COLOR) / max(max3(whole), 1e-20));
    store(args.result, pixel, vec4(mix(depth, theirs, smoothstep(0.15, 0.5, share))));
}
