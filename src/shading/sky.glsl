// Looking up the atmosphere: the light that gets through it, and the haze in front of a surface.
// Geometry is written in altitudes, since a float cannot tell apart radii half a metre apart.
#ifndef WOLD_SHADING_SKY_GLSL
#define WOLD_SHADING_SKY_GLSL

#include "base/maths.glsl"
#include "gpu/bindless.glsl"
#include "shading/sky_gpu.h"

// The squared distance to the horizon.
float horizon_squared(Planet planet, float altitude_km)
{
    return altitude_km * (2.0 * planet.radius_km + altitude_km);
}

// Of the angle from the zenith. Here and below, `rise` is that cosine for a ray.
float horizon_rise(Planet planet, float altitude_km)
{
    return -sqrt(horizon_squared(planet, altitude_km)) / (planet.radius_km + altitude_km);
}

// Where a ray's line crosses a level, in order; or twice where it comes nearest.
vec2 level_crossings_km(Planet planet, float altitude_km, float rise, float level_km)
{
    float b = (planet.radius_km + altitude_km) * rise;
    float c = (altitude_km - level_km) * (2.0 * planet.radius_km + altitude_km + level_km);
    if (b * b <= c)
        return vec2(-b);
    // The second root comes from the first, since subtracting would cancel its digits.
    float larger = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(b * b - c);
    return vec2(min(larger, c / larger), max(larger, c / larger));
}

// The table's axes are those of Bruneton's 2017 implementation, and it holds optical depth, which
// interpolates better than transmittance. Rays below the horizon get the horizon's value.
vec3 depth_to_space(Sky sky, float altitude_km, float rise)
{
    Planet planet = sky.planet;
    float horizon_km = sqrt(horizon_squared(planet, altitude_km));
    float longest_km = sqrt(horizon_squared(planet, planet.top_km));
    float b = (planet.radius_km + altitude_km) * rise;
    float path_km = sqrt(max(b * b + square(longest_km) - square(horizon_km), 0.0)) - b;
    float shortest_km = planet.top_km - altitude_km;
    vec2 at = vec2((path_km - shortest_km) / (horizon_km + longest_km - shortest_km),
                   horizon_km / longest_km);
    const vec2 size = vec2(TRANSMITTANCE_WIDTH_PX, TRANSMITTANCE_HEIGHT_PX);
    return sample_linear(sky.transmittance, table_uv(saturate(at), size)).rgb;
}

// The share of a body's light that arrives, as its disc sinks behind the planet too.
vec3 body_transmittance(Sky sky, float altitude_km, float rise, float radius_rad)
{
    float risen = smoothstep(-radius_rad, radius_rad, rise - horizon_rise(sky.planet, altitude_km));
    return risen > 0.0 ? risen * exp(-depth_to_space(sky, altitude_km, rise)) : vec3(0.0);
}

float within_air_km(Planet planet, float altitude_km)
{
    return clamp(altitude_km, 0.0, planet.top_km);
}

// The zenith leans away with distance, so a far peak has its own sunset.
vec3 zenith_at(Sky sky, vec3 relative_km)
{
    return normalize(vec3(relative_km.x, sky.planet.radius_km + sky.eye_km, relative_km.z));
}

// Slices thicken with the square of their number.
float aerial_slice_km(Sky sky, float slice)
{
    return sky.aerial_reach_km * square(slice / float(AERIAL_PX - 1U));
}

// Where the two volumes hold the air up to a point. `screen` runs from 0 to 1 across the picture.
vec3 aerial_place(Sky sky, vec2 screen, float distance_km)
{
    const float last = float(AERIAL_PX - 1U);
    float slice = min(floor(sqrt(distance_km / sky.aerial_reach_km) * last), last - 1.0);
    float near_km = aerial_slice_km(sky, slice);
    slice += saturate((distance_km - near_km) / (aerial_slice_km(sky, slice + 1.0) - near_km));
    return table_uv(vec3(screen, slice / last), vec3(AERIAL_PX, sky.aerial_rows, AERIAL_PX));
}

vec3 seen_through_air(Sky sky, vec3 nits, vec2 screen, float distance_km)
{
    vec3 at = aerial_place(sky, screen, distance_km);
    return nits * sample_volume(sky.aerial_transmittance, at).rgb +
           sample_volume(sky.aerial_light, at).rgb;
}

#endif
