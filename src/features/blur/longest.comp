#version 460
#include "features/blur/blur_gpu.h"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(LongestArgs)

void main()
{
    uvec2 first = gl_GlobalInvocationID.xy * args.span;
    if (any(greaterThanEqual(first, args.source_px)))
        return;
    uvec2 end = min(first + args.span, args.source_px);
    vec2 longest = vec2(0.0);
    for (uint y = first.y; y < end.y; y++) {
        for (uint x = first.x; x < end.x; x++) {
            vec2 vector = fetch(args.source, uvec2(x, y)).xy;
            longest = dot(vector, vector) > dot(longest, longest) ? vector : longest;
        }
    }
    store(args.result, gl_GlobalInvocationID.xy, vec4(longest, 0.0, 0.0));
}
