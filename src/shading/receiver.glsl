// What both kinds of shadow map share: the surface that is tested, and the narrowest filter.
#ifndef WOLD_SHADING_RECEIVER_GLSL
#define WOLD_SHADING_RECEIVER_GLSL

#include "base/maths.glsl"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"
#include "shading/shadows_gpu.h"
#include "shading/surface.glsl"

struct Receiver {
    vec3 relative_m;
    vec3 normal;
    vec3 smooth_normal;
    float bulge_m;
    float slack_m; // how far rounding or simplifying may have put it off its caster
};

// Where the light only grazes a triangle, its slope is taken to be no steeper than this allows.
const float LEAST_COSINE = 0.01;

// In a shallow fold, the next triangle rises this far over the filter.
const float FOLD_TEXELS = 1.2;

Receiver receiver_of(Surface surface)
{
    float distance_m = length(surface.relative_m);
    float pixel_m = pixel_m_at(distance_m);
    // A bias that changed from triangle to triangle would show them. But a normal that is far from
    // the triangle's, as on foliage, says nothing of what the shadow map holds.
    float smoothness = smoothstep(0.88, 0.96, dot(surface.face_normal, surface.smooth_normal));
    return Receiver(surface.relative_m,
                    unit(mix(surface.face_normal, surface.smooth_normal, smoothness)),
                    surface.smooth_normal, surface.bulge_m,
                    surface.slack_m + 0.01 * pixel_m + 2e-6 * distance_m);
}

// A thin sheet is also lit from behind, and must then stand clear on that side.
Receiver turned_to(Receiver receiver, vec3 to_light)
{
    if (dot(receiver.normal, to_light) < 0.0)
        receiver = Receiver(receiver.relative_m, -receiver.normal, -receiver.smooth_normal, 0.0,
                            receiver.slack_m);
    return receiver;
}

// Where a smooth surface turns from the light, its triangles turn away one by one and shade each
// other in steps. So there a point moves out to the curved surface that they stand for.
vec3 rounded_off_m(Receiver receiver, vec3 to_light, float texel_m)
{
    const float most_texels = 10.0;
    return receiver.smooth_normal *
           (clamp(receiver.bulge_m - receiver.slack_m, 0.0, most_texels * texel_m) *
            saturate(1.5 - 2.0 * dot(receiver.smooth_normal, to_light)));
}

// Two opposite comparisons. They follow the receiver's plane, which gains `rise` in depth on the
// way to the first; but only uphill, or it would dive under a fold.
float compare_pair(uint image, vec2 uv, vec2 offset_uv, float depth, float rise)
{
    return sample_shadow(image, uv + offset_uv, depth + max(rise, 0.0)) +
           sample_shadow(image, uv - offset_uv, depth + max(-rise, 0.0));
}

// A tent over 3 by 3 texels, as four comparisons in hardware. The first two read seven of the nine,
// and where those all agree the two corners are taken to as well.
float filter_3x3(uint image, float image_px, vec2 texel, float depth, vec2 slope)
{
    vec2 uv = texel / image_px;
    float half_texel = 0.5 / image_px;
    float lit = 0.5 * compare_pair(image, uv, vec2(half_texel), depth, 0.5 * (slope.x + slope.y));
    if (lit > 0.0 && lit < 1.0)
        lit = 0.5 * lit + 0.25 * compare_pair(image, uv, vec2(half_texel, -half_texel), depth,
                                              0.5 * (slope.x - slope.y));
    return lit;
}

#endif
