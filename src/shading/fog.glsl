// Looking up the fog in front of a point.
#ifndef WOLD_SHADING_FOG_GLSL
#define WOLD_SHADING_FOG_GLSL

#include "scene/view.glsl"
#include "shading/fog_gpu.h"
#include "shading/sky.glsl"

float fog_slice_at(float log_step, float depth_m)
{
    return log(1.0 + depth_m / FOG_OFFSET_M) / log_step;
}

float fog_slice_m(float log_step, float slice)
{
    return FOG_OFFSET_M * (exp(slice * log_step) - 1.0);
}

// The mean of exp(-t) from 0 to x.
float mean_decay(float x)
{
    return x < 0.02 ? 1.0 - x * (0.5 - x / 6.0) : (1.0 - exp(-x)) / x;
}

// Their phase function of 1941. `cosine` is 1 when looking straight at the light.
float henyey_greenstein(float g, float cosine)
{
    float root = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return (1.0 - g * g) / (4.0 * PI) * root * root * root;
}

// A line of sight. It moves by `step_m` for each metre of depth.
struct Sight {
    vec3 start_m;
    vec3 step_m;
};

// Through a point of the picture, without jitter.
Sight sight_through(vec2 screen)
{
    return Sight(position_at(screen * view.size_px - view.jitter_px, 0.0), view_ray(screen));
}

// Of the smooth layer, between two depths. It is reckoned from the denser end, so cannot overflow.
float layer_optical_depth(Fog fog, Sight sight, float near_m, float far_m)
{
    float lowest_m = sight.start_m.y + sight.step_m.y * (sight.step_m.y < 0.0 ? far_m : near_m);
    float densest_per_m = exp(min(fog.log_extinction - fog.falloff_per_m * lowest_m, 25.0));
    return densest_per_m * (length(sight.step_m) * (far_m - near_m) *
                            mean_decay(fog.falloff_per_m * abs(sight.step_m.y) * (far_m - near_m)));
}

// How far along a line of sight the layer has this optical depth.
float layer_distance_m(Fog fog, Sight sight, float optical_depth)
{
    float growth_per_m = -fog.falloff_per_m * normalize(sight.step_m).y;
    float log_level_m =
        log(optical_depth) - fog.log_extinction + fog.falloff_per_m * sight.start_m.y;
    float log_bend = log_level_m + log(max(abs(growth_per_m), 1e-30));
    if (log_bend < -4.0 || abs(growth_per_m) <= 1e-30)
        return exp(min(log_level_m, 40.0));
    if (log_bend > 20.0 && growth_per_m > 0.0)
        return log_bend / growth_per_m;
    return log(max(1.0 + sign(growth_per_m) * exp(min(log_bend, 20.0)), 1e-6)) / growth_per_m;
}

// What fog adds to the light from behind it, and the share of that which it lets through.
struct FogVeil {
    vec3 nits;
    float clear;
};

// `depth_m` must be no more than the depth buffer's: the volume ends where nothing can be seen.
FogVeil fog_before(Fog fog, vec2 screen, float depth_m)
{
    Sight sight = sight_through(screen);
    float within_m = clamp(depth_m, 0.0, fog.reach_m);
    float slice = fog_slice_at(fog.log_step, within_m);
    // So that filtering is linear in depth rather than in its logarithm.
    slice -= 0.5 * fog.log_step * fract(slice) * (1.0 - fract(slice));
    vec3 at = table_uv(vec3(screen, slice / float(FOG_SLICES)), vec3(fog.columns, FOG_SLICES + 1U));
    vec4 held = sample_volume(fog.volume, at);
    FogVeil veil = FogVeil(max(held.rgb, 0.0), saturate(1.0 - held.a));
    if (fog.is_smooth != 0U) {
        float layer = layer_optical_depth(fog, sight, 0.0, within_m);
        veil = FogVeil(veil.nits * (layer * mean_decay(layer) / max(held.a, 1e-20)), exp(-layer));
    }
    if (depth_m > fog.reach_m) {
        float clear = exp(-layer_optical_depth(fog, sight, fog.reach_m, depth_m));
        veil.nits += sample_linear(fog.beyond, at.xy).rgb * (veil.clear * (1.0 - clear));
        veil.clear *= clear;
    }
    return veil;
}

// The air's own haze lies both before and behind the fog, and each part must count once. What is
// behind is dimmed along with the surface. Here the fog's light, taken to come from where half of
// its opacity is reached, gets the part that is before.
FogVeil fog_in_air_before(Fog fog, Sky sky, vec2 screen, float depth_m)
{
    // Haze is too thin to matter any nearer.
    const float clear_air_m = 30.0;
    FogVeil veil = fog_before(fog, screen, depth_m);
    float opacity = 1.0 - veil.clear;
    if (depth_m < clear_air_m || opacity < 1e-6)
        return veil;
    Sight sight = sight_through(screen);
    float layer_opacity = 1.0 - exp(-layer_optical_depth(fog, sight, 0.0, depth_m));
    float middle_m =
        min(layer_distance_m(fog, sight, max(-log(1.0 - 0.5 * layer_opacity), 1e-9)), depth_m);
    // Where volumes lie is not known, but for being within reach.
    middle_m = mix(0.5 * min(depth_m, fog.reach_m), middle_m, saturate(layer_opacity / opacity));
    if (middle_m > clear_air_m)
        veil.nits = opacity * seen_through_air(sky, veil.nits / opacity, screen,
                                               0.001 * (middle_m - clear_air_m));
    return veil;
}

vec3 seen_through_fog(FogVeil veil, vec3 nits)
{
    return nits * veil.clear + veil.nits;
}

#endif
