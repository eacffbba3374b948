// Looking through glass. Include it after GPU_ARGS, with a Lighting in `args.lighting`.
#ifndef WOLD_SHADING_GLASS_GLSL
#define WOLD_SHADING_GLASS_GLSL

#include "gpu/bindless.glsl"
#include "scene/view.glsl"
#include "shading/materials_gpu.h"
#include "shading/surface.glsl"

#define GLASS args.lighting.glass

// Whether a blended fragment belongs to the one of the two passes that is being drawn.
bool is_in_this_pass(vec3 fragment)
{
    if (GLASS.nearest == 0U)
        return true;
    float nearest = fetch(GLASS.nearest, uvec2(min(fragment.xy, view.size_px - 1.0))).r;
    return (nearest > 0.0 && fragment.z >= nearest) == (GLASS.is_front != 0U);
}

// Only the nearest frosted glass does. It shows what is behind it too, so a lamp would count again.
bool shows_lamps(vec3 fragment)
{
    return GLASS.frosted != 0U &&
           fragment.z >= fetch(GLASS.frosted, uvec2(min(fragment.xy, view.size_px - 1.0))).r;
}

// A cubic B-spline from four bilinear taps (Sigg and Hadwiger, GPU Gems 2, chapter 20). Bilinear
// filtering alone would show the texels as diamonds.
vec4 blurred_behind(vec2 pixel, uint level)
{
    uvec2 picture_px = uvec2(view.size_px);
    vec2 at = pixel / float(1U << level) - 0.5;
    vec2 f = fract(at);
    vec2 g = 1.0 - f;
    vec2 second_share = (5.0 - g * (3.0 + g * (3.0 - 2.0 * g))) / 6.0;
    vec2 last = vec2(GLASS_LEVEL_PX(picture_px, level)) - 1.0;
    vec2 first = clamp(floor(at) - g * g * g / (6.0 - 6.0 * second_share), vec2(0.0), last);
    vec2 second = clamp(floor(at) + 1.0 + f * f * f / (6.0 * second_share), vec2(0.0), last);
    vec2 corner = vec2(glass_level_corner(picture_px, level)) + 0.5;
    vec4 uv = (corner.xyxy + vec4(first, second)) / vec2(glass_atlas_px(picture_px)).xyxy;
    return mix(mix(sample_linear(GLASS.blurred, uv.xy), sample_linear(GLASS.blurred, uv.zy),
                   second_share.x),
               mix(sample_linear(GLASS.blurred, uv.xw), sample_linear(GLASS.blurred, uv.zw),
                   second_share.x),
               second_share.y);
}

vec2 refraction_px(Surface surface, vec3 to_eye)
{
    vec3 normal = faceforward(surface.normal, -to_eye, surface.normal);
    vec3 inside_m = refract(-to_eye, normal, 1.0 / surface.medium.ior) * surface.medium.thickness_m;
    vec4 near = clip_position(surface.relative_m);
    vec4 far = clip_position(surface.relative_m + inside_m);
    return (far.xy / max(far.w, 1e-6) - near.xy / max(near.w, 1e-6)) * 0.5 * view.size_px;
}

// The colour target's value where the refracted line of sight leaves the glass. Alpha is 1 if that
// is simply this pixel's, and falls to 0 as it is moved or blurred by a pixel.
vec4 color_behind(Surface surface, vec3 to_eye, vec2 pixel)
{
    vec2 shift_px = refraction_px(surface, to_eye);
    vec2 at = clamp(pixel + shift_px, vec2(0.0), view.size_px);
    float level = min(glass_level_for(surface.medium.frost, view.size_px.y,
                                      view.orthographic != 0U ? 0.5 : view.half_extent.y),
                      float(GLASS.levels));
    uint sharper = uint(level);
    vec4 sum =
        sharper == 0U ? sample_linear(GLASS.sharp, at / view.size_px) : blurred_behind(at, sharper);
    // Each level has four times the variance of the one before.
    if (fract(level) > 0.0)
        sum = mix(sum, blurred_behind(at, sharper + 1U), (exp2(2.0 * fract(level)) - 1.0) / 3.0);
    // Where all of that is hidden by things in front of the glass, it looks straight through.
    sum += fetch(GLASS.sharp, uvec2(min(pixel, view.size_px - 1.0))) * max(0.01 - sum.a, 0.0);
    return vec4(sum.rgb / max(sum.a, 1e-6), saturate(1.0 - length(shift_px) - level));
}

#endif
