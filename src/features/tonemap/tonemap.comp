#version 460
#include "features/tonemap/curves.glsl"
#include "features/tonemap/hdr10.glsl"
#include "features/tonemap/tonemap_gpu.h"
#include "gpu/bindless.glsl"
#include "shading/night.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(TonemapArgs)

layout(constant_id = 0) const uint HDR10 = 0U;

vec3 tone_mapped(vec3 color)
{
    if (args.curve == CURVE_ACES)
        color = aces(color);
    else if (args.curve == CURVE_AGX)
        color = agx(color);
    else if (args.curve == CURVE_NEUTRAL)
        color = neutral(color);
    return saturate(color);
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    Exposure exposure = args.exposure.at[0];
    if (any(greaterThanEqual(pixel, args.size_px)))
        return;
    vec3 color = min(fetch(args.color, pixel).rgb, LARGEST_COLOR) * exposure.display_scale;
    if (exposure.night > 0.0)
        color = as_rods_see(color, exposure) * night_compression(color, exposure);
    if (args.bloom != 0U) {
        vec2 uv = (vec2(pixel) + 0.5) / vec2(args.size_px + args.size_px % 2U);
        color = mix(color, sample_linear(args.bloom, uv).rgb * exposure.display_scale,
                    args.bloom_share);
    }
    color = min(color, LARGEST_COLOR);
    float stretch = 1.0;
    if (HDR10 != 0U)
        stretch = args.curve == CURVE_LINEAR ? args.headroom : stretch_at(max3(color), args.headroom);
    vec3 signal = srgb_from_linear(stretch * tone_mapped(color / stretch));
    if (args.overlay != 0U) {
        vec4 overlay = fetch(args.overlay, pixel);
        signal = overlay.rgb + signal * (1.0 - overlay.a);
    }
    if (HDR10 != 0U)
        signal = hdr10_from_nits(linear_from_srgb(signal) * args.paper_white_nits);
    vec3 noise = (gradient_noise(vec2(pixel)) - 0.5) * args.dither;
    store(args.result, pixel, vec4(saturate(signal + noise), 1.0));
}
