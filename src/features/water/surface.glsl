// The water's own surface, without what is seen through it. Include it after common.glsl.
#include "features/water/waves.glsl"
#include "scene/maps.glsl"
#include "shading/decals.glsl"

// Radiance falls by this as it leaves water, which is also why wet things are dark.
const float WET_BRIGHTNESS = 1.0 / (WATER_IOR * WATER_IOR);

const float LEAST_ROUGHNESS = 0.03;
const float ROUGHEST_TRACED = 0.28;
const float PUDDLE_PER_M = 22.0;

WaterBody puddle_at(vec3 relative_m)
{
    return WaterBody(view.eye, vec2(1.0, 0.0), vec2(0.0), 0.0, PUDDLE_PER_M * vec3(0.9, 1.0, 1.2),
                     WET_BRIGHTNESS * mud_color_at(relative_m.xz), vec2(0.0), 0.1, 0.0);
}

void add_silt(vec4 silt, inout WaterBody body)
{
    body.extinction_per_m += silt.a;
    body.deep_color =
        mix(body.deep_color, WET_BRIGHTNESS * silt.rgb, silt.a / max(body.extinction_per_m, 1e-9));
}

// The root of the mean square slope.
float steepness_of(WaterBody body, vec3 relative_m)
{
    float push =
        wind_push(relative_m.xz - relative_to_eye(view.ground_center).xz, view.wind.phases);
    return body.waves * (0.22 * push + 0.14 * min(length(body.flow_m_per_s), 1.5));
}

// At a low angle waves hide each other's backs, so none may reflect what is below the horizon.
vec2 visible_slope(vec2 slope, vec3 to_eye)
{
    slope *= inversesqrt(1.0 + 2.0 * dot(slope, slope));
    float away = dot(slope, to_eye.xz);
    float most = 0.45 * max(to_eye.y, 1e-4);
    return away > 0.0
               ? slope - to_eye.xz * ((away - away * inversesqrt(1.0 + square(away / most))) /
                                      max(dot(to_eye.xz, to_eye.xz), 1e-9))
               : slope;
}

// Sets the normal and the roughness, and gives the cover of foam.
float ruffle_surface(WaterBody body, vec2 place_m, vec3 to_eye, inout Surface surface)
{
    mat2x3 steps_m = footprint_of(surface);
    mat2 footprint_m = mat2(steps_m[0].xz, steps_m[1].xz) * exp2(view.mip_bias);
    float pixel_m = 0.5 * (length(footprint_m[0]) + length(footprint_m[1]));
    Ruffle ruffle = wind_waves(place_m, footprint_m, steepness_of(body, surface.relative_m));
    vec4 ripples = stirred_at(args.ripples, float(RIPPLE_MAP_PX), surface.relative_m.xz, pixel_m);
    vec2 slope = visible_slope(ruffle.slope + ripples.xy, to_eye);
    surface.normal = normalize(surface.face_normal - vec3(slope.x, 0.0, slope.y));
    // GGX's long tails would make far water matt, so it gets only part of the variance.
    float alpha_squared = 0.35 * (ruffle.variance + min(ripples.z, 0.05));
    surface.roughness = clamp(sqrt(sqrt(alpha_squared)), LEAST_ROUGHNESS, ROUGHEST_TRACED);
    surface.blur = max(alpha_squared - square(square(ROUGHEST_TRACED)), 0.0);
    return foam_cover(ripples.a, place_m, pixel_m);
}

void float_on(WaterBody body, float foam, vec2 pixel, inout Surface surface)
{
    float muddy = 0.6 * saturate(0.1 * body.extinction_per_m.g);
    vec3 foam_color = mix(vec3(0.7), saturate(2.0 * body.deep_color), muddy);
    surface.base_color = mix(surface.base_color, foam_color, foam);
    surface.roughness = mix(surface.roughness, 0.6, foam);
    surface.facing_reflectance = mix(surface.facing_reflectance, vec3(0.02), foam);
    surface.grazing_reflectance = surface.facing_reflectance.x;
    vec3 bed_nits = surface.emission_nits * (1.0 - foam);
    surface.emission_nits = vec3(0.0);
    paint_decals(surface, pixel, LAYER_WATER, NO_DAUB);
    surface.emission_nits += bed_nits * (surface.unpainted * (1.0 - surface.metallic));
    // Light scatters well below the waves, which therefore do not shade it. That is how a level
    // sheet behaves when it is lit from behind.
    surface.translucency = (1.0 - foam) * surface.unpainted;
    surface.thin_normal = -surface.face_normal;
}

// Also gives the body with its silt, and the cover of foam.
Surface ruffled_water(Found found, vec2 pixel, out WaterBody body, out float foam)
{
    vec3 relative_m = position_at(pixel, min(found.surface_m, found.bed_m));
    vec3 to_eye = direction_to_eye(relative_m);
    if (found.body == PUDDLE)
        body = puddle_at(relative_m);
    else
        body = args.bodies.at[found.body];
    vec2 lean = 2.0 * view.curvature * relative_m.xz;
    Surface surface = plain_surface(relative_m, normalize(vec3(lean.x, 1.0, lean.y)));
    surface.own_light = 1.0 - found.shadow;
    vec2 place_m =
        relative_m.xz + (args.eye_m - mod(body.flow_m_per_s * args.time_s, WATER_PERIOD_M));
    bool from_below = found.kind == SEEN_FROM_BELOW;
    foam = ruffle_surface(body, place_m, from_below ? -to_eye : to_eye, surface);
    add_silt(silt_at(from_below ? vec2(0.0) : relative_m.xz, place_m), body);
    return surface;
}
