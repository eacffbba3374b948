// How much of each light reaches a point, for surfaces and fog alike. Include it after GPU_ARGS,
// with a Lighting in `args.lighting`, and after a constant LIGHTING.
#ifndef WOLD_SHADING_LIGHTS_GLSL
#define WOLD_SHADING_LIGHTS_GLSL

#include "shading/atlas.glsl"
#include "shading/cascades.glsl"
#include "shading/clouds.glsl"
#include "shading/clusters.glsl"
#include "shading/environment.glsl"

#define RELIEF args.lighting.relief
#include "shading/relief.glsl"

const bool WITH_ATMOSPHERE = (LIGHTING & LIGHTING_AIR) != 0U;
const bool WITH_CASCADES = (LIGHTING & LIGHTING_CASCADES) != 0U;
const bool WITH_ATLAS = (LIGHTING & LIGHTING_ATLAS) != 0U;
const bool WITH_RELIEF = (LIGHTING & LIGHTING_RELIEF) != 0U;
const bool WITH_MAIN_SHADOW = WITH_CASCADES || WITH_RELIEF;

// A prepared view's general variant runs without the maps too.
bool has_cascades()
{
    return WITH_CASCADES && SHADOWS.cascade_image != 0U;
}

// The cascades and the ground shade their owner alone.
float share_of(uint name, float main_share)
{
    return WITH_MAIN_SHADOW && name == SHADOWS.owner ? main_share : 1.0;
}

// `noise` is 0 to 1.
float light_past_ground(vec3 relative_m, bool on_ground, float noise)
{
    if (!WITH_RELIEF || RELIEF.step_m == 0.0)
        return 1.0;
    return mix(1.0, relief_light(relative_m, on_ground, noise), SHADOWS.strength);
}

// The sun or the moon, through the air between it and this very point.
vec3 clear_body_lux_at(Body body, vec3 relative_m)
{
    Sky sky = args.lighting.sky;
    vec3 relative_km = 0.001 * relative_m;
    return body.lux * body_transmittance(
                          sky,
                          within_air_km(sky.planet, sky.eye_km + 0.001 * uncurved(relative_m).y),
                          dot(zenith_at(sky, relative_km), body.direction), body.radius_rad);
}

// And through the clouds.
vec3 body_lux_at(Body body, vec3 relative_m)
{
    vec3 lux = clear_body_lux_at(body, relative_m);
    if (lux.r > 0.0)
        lux *= cloud_shadow(args.lighting.sky, 0.001 * relative_m, body.direction);
    return lux;
}

// Below 0 beyond the range.
float range_window(float distance_squared, float inverse_range_squared)
{
    return 1.0 - square(distance_squared * inverse_range_squared);
}

float cone_weight(vec3 to_light, vec3 cone_axis, float cone_offset)
{
    return square(saturate(dot(to_light, cone_axis) + cone_offset));
}

// From the fields of a ViewLight.
Lamp lamp_of(ShadowTile tile, vec3 cone_axis, float radius_squared)
{
    return Lamp(tile, -cone_axis, NEAR_M_OF_RADIUS(sqrt(abs(radius_squared))));
}

#endif
