// What both kinds of shadow map share: the surface that is tested, and the narrowest filter.
#ifndef WOLD_SHADING_RECEIVER_GLSL
#define WOLD_SHADING_RECEIVER_GLSL

#include "base/maths.glsl"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"
#include "shading/shadows_gpu.h"

struct Receiver {
    vec3 relative_m;
    vec3 normal; // of its triangle
    vec3 smooth_normal;
    float slack_m; // how far rounding may have put it off that triangle
};

// Where the light only grazes a triangle, its slope is taken to be no steeper than this allows.
const float LEAST_COSINE = 0.01;

// In a shallow fold, the next triangle rises this far over the filter.
const float FOLD_TEXELS = 1.2;

Receiver receiver_at(vec3 relative_m, vec3 face_normal, vec3 smooth_normal)
{
    float distance_m = length(relative_m);
    float pixel_m =
        2.0 * view.half_extent.y / view.size_px.y * (view.orthographic != 0U ? 1.0 : distance_m);
    return Receiver(relative_m, face_normal, smooth_normal, 0.01 * pixel_m + 2e-6 * distance_m);
}

// Where a smooth surface turns from the light, its triangles turn away one by one and shade each
// other in steps. There it is taken to be as smooth as it is shaded. Returns by how many texels
// the point should move towards the light, to get past those neighbours.
float round_off(inout Receiver receiver, vec3 to_light)
{
    float face = dot(receiver.normal, to_light);
    float bend = dot(receiver.smooth_normal, to_light) - face;
    float share = saturate(8.0 * bend) * saturate(1.3 - 4.0 * face);
    receiver.normal = unit(mix(receiver.normal, receiver.smooth_normal, share));
    return FOLD_TEXELS + 32.0 * share;
}

// A tent over 3 by 3 texels, as four comparisons in hardware. Each follows the receiver's plane,
// which gains `slope` in depth for each texel; but only uphill, or it would dive under a fold.
float filter_3x3(uint image, float image_px, vec2 texel, float depth, vec2 slope)
{
    float lit = 0.0;
    for (uint i = 0U; i < 4U; i++) {
        vec2 offset = vec2(i % 2U, i / 2U) - 0.5;
        lit +=
            sample_shadow(image, (texel + offset) / image_px, depth + max(dot(slope, offset), 0.0));
    }
    return 0.25 * lit;
}

#endif
