// Finding a material's maps.
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

bool has_map(uint flags, uint map)
{
    return (flags & 1U << map) != 0U;
}

vec2 transformed_uv(uint material, uint map, uint source, vec2 uv)
{
    if ((source & MAP_TRANSFORMED) != 0U)
        uv = vec2(dot(view.materials.at[material].maps[map].u_from_uv1, vec3(uv, 1.0)),
                  dot(view.materials.at[material].maps[map].v_from_uv1, vec3(uv, 1.0)));
    return uv;
}

vec3 normal_in_texel(uint source, vec4 texel)
{
    vec3 normal = texel.xyz * 2.0 - 1.0;
    if ((source & MAP_TWO_CHANNELS) != 0U)
        normal.z = sqrt(max(1.0 - dot(normal.xy, normal.xy), 0.0));
    return normal;
}

// A Map.source, with its own kind of sampler out of the set that starts at `first_sampler`.
#define MAP_IMAGE(source, first_sampler)                                                           \
    nonuniformEXT(                                                                                 \
        sampler2D(textures[nonuniformEXT((source) % (1U << MAP_SAMPLER_SHIFT))],                   \
                  samplers[nonuniformEXT((first_sampler) +                                         \
                                         ((source) >> MAP_SAMPLER_SHIFT & MAP_SAMPLER_MASK))]))
