#version 460
// One step down or up the chain. Four bilinear taps make a smooth kernel whose weights sum to 1.
#include "base/maths.glsl"
#include "features/bloom/bloom_gpu.h"
#include "gpu/bindless.glsl"
#include "shading/night.glsl"
#include "shading/threshold.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(BloomArgs)

vec3 tap(vec2 uv)
{
    // Blending can round a very bright pixel up to infinity.
    return min(sample_linear(args.blurred, uv).rgb, LARGEST_COLOR);
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, args.size_px)))
        return;
    vec2 uv = (vec2(pixel) + 0.5) * args.uv_per_pixel;
    vec2 reach = args.reach;
    vec2 other = vec2(reach.x, -reach.y);
    vec3 value = 0.25 * (tap(uv - reach) + tap(uv + reach) + tap(uv - other) + tap(uv + other));
    if (args.is_first != 0U) {
        Exposure exposure = args.exposure.at[0];
        if (exposure.night > 0.0)
            value *= night_compression(value * exposure.display_scale, exposure);
        if (args.threshold > 0.0)
            value *= share_above(max3(value) * exposure.display_scale, args.threshold);
    }
    if (args.sharp != 0U)
        value = mix(value, fetch(args.sharp, pixel).rgb, args.sharp_share);
    store(args.result, pixel, vec4(value, 1.0));
}
