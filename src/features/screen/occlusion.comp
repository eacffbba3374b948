#version 460
// Finds the horizon on both sides in two slices through each pixel, and integrates what lies below
// it (Jimenez, Wu, Pesce and Jarabo, "Practical Real-Time Strategies for Accurate Indirect
// Occlusion", 2016). It sums what is hidden rather than what is open, so a plane has no noise.
#include "features/screen/screen_passes_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(OcclusionArgs)

const uint SLICES = 2U;
const uint STEPS = 3U; // on each side, and one more

// As shares of the picture's height: far things are still shaded, and near ones stay in the cache.
const float LEAST_RADIUS = 0.04;
const float GREATEST_REACH = 0.5;

// Right, down and forward.
vec3 point_at(vec2 pixel, float stored)
{
    float depth_m = depth_m_of(max(stored, 1e-12));
    vec2 slope = slope_at((pixel + 0.5 + view.jitter_px) / view.size_px);
    return vec3(view.orthographic != 0U ? slope : slope * depth_m, depth_m);
}

// To the next pixel on the same surface. On a plane, stored depth is linear across the picture.
vec3 step_along(ivec2 pixel, ivec2 axis, float stored, vec3 point_m)
{
    ivec2 last = ivec2(view.size_px) - 1;
    float back = fetch(args.depth, uvec2(max(pixel - axis, 0))).r;
    float on = fetch(args.depth, uvec2(min(pixel + axis, last))).r;
    bool forwards = any(lessThan(pixel, axis)) || (all(lessThanEqual(pixel + axis, last)) &&
                                                   abs(on - stored) < abs(back - stored));
    return forwards ? point_at(vec2(pixel + axis), on) - point_m
                    : point_m - point_at(vec2(pixel - axis), back);
}

struct Origin {
    vec2 texel;
    vec3 point_m;
    vec3 normal;
    vec3 to_eye;
    float radius_m;
};

// The cosine between the eye and what lies that far along, or `open` if that hides nothing.
float cosine_at(Origin here, vec2 direction, float reach_texels, float steps, float open)
{
    float texels = 1.0 + steps + reach_texels * square(steps / float(STEPS));
    vec2 texel = clamp(round(here.texel + direction * texels), vec2(0.0), ceil(0.5 * view.size_px) - 1.0);
    vec3 away_m = point_at(2.0 * texel, fetch(args.half_depth, uvec2(texel)).r) - here.point_m;
    float inverse_m = inversesqrt(max(dot(away_m, away_m), 1e-20));
    // A texel lies off the slice, so one on this very plane could pass for a horizon.
    float weight = saturate(10.0 * dot(away_m, here.normal) * inverse_m - 0.4) *
                   saturate(3.0 - 3.0 / (inverse_m * here.radius_m));
    return mix(open, dot(away_m, here.to_eye) * inverse_m, weight);
}

// The last sample looks just beyond the best, where the top of a wall would be.
float horizon_along(Origin here, vec2 direction, float reach_texels, float phase, float open)
{
    float horizon = open;
    float best = phase;
    for (uint i = 0U; i <= STEPS; i++) {
        float steps = i < STEPS ? float(i) + phase : best + 0.5;
        float cosine = cosine_at(here, direction, reach_texels, steps, open);
        best = cosine > horizon ? steps : best;
        horizon = max(horizon, cosine);
    }
    return horizon;
}

// Of cos(angle - normal) |sin angle| from 0, where angles count from the eye.
float arc_integral(float angle, float normal)
{
    return 0.25 * (2.0 * angle * sin(normal) - cos(2.0 * angle - normal));
}

vec4 hidden_in_slice(Origin here, vec2 direction, float reach_texels, float phase)
{
    vec3 aside = normalize(vec3(direction, 0.0) - here.to_eye * dot(direction, here.to_eye.xy));
    vec2 normal = vec2(max(dot(here.normal, here.to_eye), 1e-4), dot(here.normal, aside));
    vec2 across_picture = direction * (view.pixel_extent.y / view.pixel_extent);
    vec4 hidden = vec4(0.0);
    for (float side = -1.0; side <= 1.0; side += 2.0) {
        float tilt = atan(side * normal.y, normal.x);
        float open = -sin(tilt);
        float cosine = horizon_along(here, side * across_picture, reach_texels, phase, open);
        if (cosine > open) {
            vec2 arc = vec2(acos(min(cosine, 1.0)), tilt + 0.5 * PI);
            float middle = mix(arc.x, arc.y, 0.33);
            hidden += vec4(here.to_eye * cos(middle) + aside * (side * sin(middle)), 1.0) *
                      (arc_integral(arc.y, tilt) - arc_integral(arc.x, tilt));
        }
    }
    return hidden * length(normal);
}

void main()
{
    uvec2 texel = gl_GlobalInvocationID.xy;
    ivec2 pixel = 2 * ivec2(texel);
    if (any(greaterThanEqual(pixel, ivec2(view.size_px))))
        return;
    float stored = fetch(args.half_depth, texel).r;
    vec4 hidden = vec4(0.0);
    if (stored > 0.0) {
        vec3 point_m = point_at(vec2(pixel), stored);
        float height_m = picture_height_m_at(point_m.z);
        Origin here = Origin(vec2(texel), point_m,
                             unit(cross(unit(step_along(pixel, ivec2(0, 1), stored, point_m)),
                                        unit(step_along(pixel, ivec2(1, 0), stored, point_m)))),
                             view.orthographic != 0U ? vec3(0.0, 0.0, -1.0) : -normalize(point_m),
                             max(args.radius_m, LEAST_RADIUS * height_m));
        // Half the radius across the picture, since what is there also lies nearer or farther.
        float reach_texels =
            0.5 * view.size_px.y * min(0.5 * here.radius_m / height_m, GREATEST_REACH);
        // Every 4 by 4 texels have each of 16 turns and each of 16 phases, which the blur averages.
        uvec2 tile = texel % 4U;
        vec2 noise = fract(
            (vec2(tile.x + 4U * ((tile.y + tile.x) % 4U), 4U * tile.x + (tile.y + 2U * tile.x) % 4U) +
             0.5) / 16.0 + args.turn);
        for (uint slice = 0U; slice < SLICES; slice++) {
            float angle = PI * (float(slice) + noise.x) / float(SLICES);
            hidden += hidden_in_slice(here, vec2(cos(angle), sin(angle)), reach_texels,
                                      fract(noise.y + 0.5 * float(slice)));
        }
        hidden /= float(SLICES);
        hidden.xyz = mat3(view.right, -view.up, view.forward) * hidden.xyz;
    }
    store(args.result, texel, hidden);
}
