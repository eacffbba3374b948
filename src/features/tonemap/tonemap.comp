#version 460
// From the light that enters the lens to the display's signal.
#include "features/tonemap/curves.glsl"
#include "features/tonemap/hdr10.glsl"
#include "features/tonemap/tonemap_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"
#include "shading/night.glsl"
#include "shading/threshold.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(TonemapArgs)

layout(constant_id = 0) const uint VARIANT = 0U;
const bool HDR10 = (VARIANT & TONEMAP_HDR10) != 0U;
const bool HAS_LENS = (VARIANT & TONEMAP_LENS) != 0U;
const bool HAS_FILM = (VARIANT & TONEMAP_FILM) != 0U;

#include "features/tonemap/film.glsl"
#include "features/tonemap/lens.glsl"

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

// Exposed, so that 1 is white.
vec3 light_on_film(uvec2 pixel)
{
    Exposure exposure = args.exposure.at[0];
    vec3 color = HAS_LENS ? refracted(pixel, exposure.display_scale)
                          : min(fetch(args.color, pixel).rgb, LARGEST_COLOR) * exposure.display_scale;
    if (exposure.night > 0.0)
        color = as_rods_see(color, exposure) * night_compression(color, exposure);
    if (args.bloom != 0U) {
        vec2 uv = (vec2(pixel) + 0.5) / vec2(args.size_px + args.size_px % 2U);
        vec3 bloom = sample_linear(args.bloom, uv).rgb * exposure.display_scale;
        if (HAS_LENS && args.lens.bloom_threshold > 0.0)
            bloom += color * (1.0 - share_above(max3(color), args.lens.bloom_threshold));
        color = mix(color, bloom, args.bloom_share);
    }
    if (HAS_LENS)
        color = (color + stray_light(pixel, exposure.display_scale)) * vignetting(pixel);
    return min(color, LARGEST_COLOR);
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, args.size_px)))
        return;
    vec3 color = light_on_film(pixel);
    if (HAS_FILM && args.grade.applies != 0U)
        color = graded(color);
    float stretch = 1.0;
    if (HDR10)
        stretch = args.curve == CURVE_LINEAR ? args.headroom : stretch_at(max3(color), args.headroom);
    color = stretch * tone_mapped(color / stretch);
    if (HAS_FILM && args.lut_strength > 0.0)
        color = looked_up(color);
    vec3 signal = srgb_from_linear(color);
    if (args.overlay != 0U) {
        vec4 overlay = fetch(args.overlay, pixel);
        signal = overlay.rgb + signal * (1.0 - overlay.a);
    }
    if (HDR10)
        signal = hdr10_from_nits(linear_from_srgb(signal) * args.paper_white_nits);
    vec3 noise = (gradient_noise(vec2(pixel)) - 0.5) * args.dither;
    store(args.result, pixel, vec4(saturate(signal + noise), 1.0));
}
