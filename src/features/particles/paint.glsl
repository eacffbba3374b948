// A sprite's light at this fragment.
#include "features/particles/picture.glsl"

layout(constant_id = 0) const uint LIGHTING = 0U;

#include "features/particles/light.glsl"

Gleam own_gleam()
{
    uint sprite = images_tile_sprite.w;
    if ((LIGHTING & SPRITES_PER_PIXEL) != 0U && sprite != NO_ROW) {
        group = ParticleGroup_array(args.systems.at[args.sprites.at[sprite].system].group);
        vec3 across_m = args.sprites.at[sprite].across_m;
        vec3 upward_m = args.sprites.at[sprite].upward_m;
        return gleam_at(args.sprites.at[sprite].center_m +
                            mat2x3(across_m, upward_m) * own_and_depth.xy,
                        across_m, upward_m, 0.0);
    }
    uint tile = images_tile_sprite.z;
    if (tile == NO_ROW)
        return Gleam(vec3(0.0), vec3(0.0));
    // Tiles are placed by atomics. Rounded so, the result is the same wherever this one lies.
    float last = float((1U << (tile >> TILE_CLASS_SHIFT)) - 1U);
    vec2 within = round(saturate(0.5 + 0.5 * own_and_depth.xy) * last * 64.0) / 64.0;
    vec2 uv = (vec2(uvec2(tile, tile / ATLAS_PX) % ATLAS_PX) + 0.5 + within) / float(ATLAS_PX);
    Gleam gleam = Gleam(sample_linear(args.light_atlas, uv).rgb, vec3(0.0));
    if (relief_or_shimmer > 0.0)
        gleam.towards = (sample_linear(args.direction_atlas, uv).xyz * 255.0 - 128.0) / 127.0;
    return gleam;
}

bool is_in_this_pass()
{
    return args.veils == 0U || (gl_FragCoord.z < fetch(args.veils, uvec2(gl_FragCoord.xy)).r) ==
                                   (args.is_behind_veils != 0U);
}

// Gives the share of it that shows, and how much that differs among the nearest four depths.
vec2 visibility()
{
    vec2 at = gl_FragCoord.xy - 0.5 - args.jitter_px;
    vec2 within = fract(at);
    vec4 shares = shares_before(gather(args.depth, (floor(at) + 1.0) / view.size_px));
    vec2 rows = mix(shares.wx, shares.zy, within.x);
    return vec2(mix(rows.x, rows.y, within.y),
                max(max3(shares.xyz), shares.w) + max(max3(-shares.xyz), -shares.w));
}

// Premultiplied. `edge` is how much an outline in front of it cuts it here.
vec4 painted(out float edge)
{
    edge = 0.0;
    vec2 visible = visibility();
    if (visible.x + visible.y == 0.0 || !is_in_this_pass())
        return vec4(0.0);
    vec4 texel = picture();
    if (texel.a == 0.0)
        return vec4(0.0);
    edge = visible.y * texel.a * (max3(glow_and_softness.rgb) > 0.0 ? 1.0 : color_and_opacity.a);
    texel *= visible.x;

    Gleam gleam = own_gleam();
    if (gleam.towards.xy != vec2(0.0))
        gleam.nits *= max(1.0 + 2.0 * relief_or_shimmer * dot(slant(), gleam.towards.xy), 0.0);
    float alpha = texel.a * color_and_opacity.a;
    vec3 light = texel.rgb * (glow_and_softness.rgb +
                              gleam.nits * color_and_opacity.rgb * color_and_opacity.a) +
                 haze_and_exposure.rgb * alpha;
    if ((LIGHTING & LIGHTING_FOG) != 0U) {
        vec2 screen = (gl_FragCoord.xy + view.jitter_px - args.jitter_px) / view.size_px;
        FogVeil fog = WITH_ATMOSPHERE ? fog_in_air_before(args.lighting.fog, args.lighting.sky,
                                                          screen, own_and_depth.z)
                                      : fog_before(args.lighting.fog, screen, own_and_depth.z);
        light = light * fog.clear + fog.nits * (haze_and_exposure.a * alpha);
    }
    return vec4(min(light, args.lighting.largest_value), alpha);
}
