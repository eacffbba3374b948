// Looking up the prefiltered environment.
#ifndef WOLD_SHADING_ENVIRONMENT_GLSL
#define WOLD_SHADING_ENVIRONMENT_GLSL

#include "base/maths.glsl"
#include "gpu/bindless.glsl"
#include "shading/lighting_gpu.h"

// The top left texel of the map's border.
uvec2 environment_map_corner(uint map, uint halvings)
{
    uint above = map - 1U;
    uint rows_above = above < 2U ? 128U * above : 128U + 32U * above;
    return map == 0U ? uvec2(0U)
                     : uvec2((ENVIRONMENT_COLUMNS(0U) >> halvings) + ENVIRONMENT_EXTRA_PX,
                             (rows_above >> halvings) + above * ENVIRONMENT_EXTRA_PX);
}

// Longitude and latitude from 0 to 1, measured around a diamond instead of a circle, which needs no
// trigonometry. Unlike an octahedral map's, its kinks lie along rows and columns of texels, where
// filtering does not show them.
vec2 environment_uv(vec3 d)
{
    float east = d.x / max(abs(d.x) + abs(d.z), 1e-20);
    float around = d.z > 0.0 ? 0.25 + 0.25 * east : 0.75 - 0.25 * east;
    return vec2(around, 0.5 - 0.5 * d.y / max(abs(d.y) + length(d.xz), 1e-20));
}

vec3 environment_uv_direction(vec2 uv)
{
    float east = 1.0 - abs(4.0 * uv.x - 2.0);
    float up = 1.0 - 2.0 * uv.y;
    vec2 level = normalize(vec2(east, (1.0 - abs(east)) * (uv.x < 0.5 ? 1.0 : -1.0)));
    return normalize(vec3(level * (1.0 - abs(up)), up).xzy);
}

// Smooth surfaces get more of the maps, since their look changes faster with roughness.
float environment_map_for(float roughness)
{
    return float(ENVIRONMENT_ROUGHEST_MAP) * roughness * (1.5 - 0.5 * roughness);
}

float environment_map_roughness(uint map)
{
    return 1.5 - sqrt(2.25 - 2.0 * float(map) / float(ENVIRONMENT_ROUGHEST_MAP));
}

// From world axes to the panorama's own.
vec3 environment_direction(Environment environment, vec3 d)
{
    vec2 r = environment.rotation;
    return vec3(r.x * d.x - r.y * d.z, d.y, r.y * d.x + r.x * d.z);
}

// Where in the image a place on one of its maps is.
vec2 environment_texel(uint halvings, uint map, vec2 uv)
{
    vec2 cells = float(ENVIRONMENT_COLUMNS(map) >> halvings) * vec2(1.0, 0.5);
    return (vec2(environment_map_corner(map, halvings)) + 1.5 + uv * cells) /
           vec2(ENVIRONMENT_WIDTH_PX(halvings), ENVIRONMENT_HEIGHT_PX(halvings));
}

vec3 environment_map_at(Environment environment, uint map, vec2 uv)
{
    return sample_linear(environment.image, environment_texel(environment.halvings, map, uv)).rgb;
}

// Irradiance over pi, before `scale_nits`.
vec3 environment_diffuse(Environment environment, vec3 normal)
{
    vec2 at = environment_uv(environment_direction(environment, normal));
    return environment_map_at(environment, ENVIRONMENT_IRRADIANCE_MAP, at);
}

// Radiance averaged over a GGX lobe, before `scale_nits`.
vec3 environment_specular(Environment environment, vec3 direction, float roughness)
{
    vec2 at = environment_uv(environment_direction(environment, direction));
    float map = environment_map_for(roughness);
    uint sharper = min(uint(map), ENVIRONMENT_ROUGHEST_MAP - 1U);
    return mix(environment_map_at(environment, sharper, at),
               environment_map_at(environment, sharper + 1U, at), map - float(sharper));
}

#endif
