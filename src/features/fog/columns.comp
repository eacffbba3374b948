#version 460
// Finds what is the same all along a column.
#include "features/fog/common.glsl"

#include "features/fog/medium.glsl"
#include "shading/lights.glsl"

vec4 sights_of(uvec2 column, out float nearest_m)
{
    nearest_m = ENDLESS_M;
    vec4 around = gather(args.depth, screen_of(column) - view.jitter_px / view.size_px);
    vec3 farthest = vec3(-1.0);
    for (uint i = 0U; i < 4U; i++) {
        vec2 tile = clamp(vec2(column) - vec2(i % 2U, i / 2U), vec2(0.0), FOG.columns - 2.0);
        vec4 found = fetch(args.extremes, uvec2(tile));
        farthest = found.x > farthest.x ? found.xyz : farthest;
        nearest_m = min(nearest_m, found.w);
    }
    return vec4(min(depth_m_or_endless(max(around.x, max3(around.yzw))), farthest.x), farthest);
}

// The irradiance map is the environment under a cosine lobe. Two opposite ones, so weighted, have
// the phase function's mean cosine.
vec3 environment_glow(vec3 direction)
{
    Environment environment = args.lighting.environment;
    if (environment.image == 0U)
        return environment.scale_nits;
    return environment.scale_nits * mix(environment_diffuse(environment, -direction),
                                        environment_diffuse(environment, direction),
                                        saturate(0.5 + 0.75 * args.anisotropy));
}

// Adds each directional light to `main_nits` or to `other_nits`, as it is on average at a point.
void add_directional_glow(vec3 direction, vec3 relative_m, inout vec3 main_nits,
                          inout vec3 other_nits)
{
    uint count = args.lighting.directional_count;
    for (uint i = 0U; i < count + (WITH_ATMOSPHERE ? BODY_COUNT : 0U); i++) {
        vec3 nits;
        if (i < count) {
            DirectionalLight light = args.lighting.directional.at[i];
            nits = light.illuminance_lux * phase(dot(direction, light.to_light));
        } else {
            Body body = args.lighting.sky.bodies[i - count];
            CloudLayer clouds = args.lighting.sky.clouds;
            nits = clear_body_lux_at(body, relative_m) * phase(dot(direction, body.direction)) *
                   mix(1.0, exp(-clouds.mean_depth / max(body.direction.y, 0.05)), clouds.cover);
        }
        if ((i < count ? i : OWNER_BODY + i - count) == args.main_name)
            main_nits += nits;
        else
            other_nits += nits;
    }
}

uvec4 volumes_met(Sight own, vec4 sights)
{
    Sight deepest = sight_of_pixel(sights.zw);
    uvec4 masks = uvec4(0U);
    for (uint i = 0U; i < args.volume_count; i++) {
        FogVolume volume = args.volumes.at[i];
        if (meets_volume(volume, own, sights.x) || meets_volume(volume, deepest, sights.y))
            masks[i / 32U] |= 1U << i % 32U;
    }
    return masks;
}

void main()
{
    uvec2 column = gl_GlobalInvocationID.xy;
    if (!is_column(column))
        return;
    Sight sight = sight_through(screen_of(column));
    float nearest_m;
    vec4 sights = sights_of(column, nearest_m);
    store(args.sights, column, sights);
    if (args.volume_count > 0U)
        args.volume_masks.at[column_index(column)] = volumes_met(sight, sights);

    // The layer may end well within the volume, or begin far below it: a sea of fog from a peak.
    vec3 direction = normalize(sight.step_m);
    float lit_at_m = clamp(layer_distance_m(FOG, sight, 0.5), 0.0, min(sights.y, 2e4));
    vec3 main_nits = vec3(0.0);
    vec3 other_nits = environment_glow(direction);
    add_directional_glow(direction, direction.y < 0.0 ? direction * lit_at_m : vec3(0.0), main_nits,
                         other_nits);
    store(args.glow, column, vec4(other_nits, nearest_m));
    store(args.beyond, column, vec4((main_nits + other_nits) * args.albedo, 0.0));
}
