#version 460
// What the mud makes of each pixel. It is a pass of its own so that the land's shader stays small.
#include "features/mud/pixel.glsl"
#include "scene/mud_shadow.glsl"
#include "scene/water.glsl"

// The fine layer at a pixel.
struct Cell {
    float height_m;
    float churn;
    float smear;
    vec2 slope;
    vec2 slide_m;
};

Cell cell_at(MudPixel here)
{
    Cell cell = Cell(0.0, 0.0, 0.0, vec2(0.0), vec2(0.0));
    if (here.site.tile == 0U)
        return cell;
    vec3 state = mud_state(here.site);
    vec4 weights = corner_weights(share_of_cell(here.site));
    uvec4 slopes = cell_words(here.site, CELL_SLOPE);
    uvec4 slides = cell_words(here.site, CELL_SLIDE);
    for (int i = 0; i < 4; i++) {
        cell.slope += unpackHalf2x16(slopes[i]) * weights[i];
        cell.slide_m += unpackSnorm4x8(slides[i]).xy * (127.0 * MUD_SLIDE_STEP_M * weights[i]);
    }
    // A wall that is much narrower than the pixel would only sparkle.
    float resolved = 1.0 - smoothstep(0.15, 0.8, here.footprint_m);
    return Cell(state.x, state.y, state.z, cell.slope * resolved, cell.slide_m);
}

// The mud's own texture.
struct Grain {
    float shade; // over its mean
    float height;
    vec2 slope;
    float occlusion;
};

// `axes` take the pattern's metres to the image's.
Grain grain_at(vec2 at_m, mat2 axes, float footprint_m)
{
    vec2 uv = axes * at_m / MUD_PATTERN_M;
    float level = log2(footprint_m * length(axes[0]) / MUD_PATTERN_M *
                       float(textureSize(textures[args.pattern_color], 0).x));
    vec4 color =
        textureLod(sampler2D(textures[args.pattern_color], samplers[SAMPLER_TILED]), uv, level);
    vec4 surface =
        textureLod(sampler2D(textures[args.pattern_surface], samplers[SAMPLER_TILED]), uv, level);
    vec2 lean = 2.0 * surface.xy - 1.0;
    lean *= inversesqrt(max(1.0 - dot(lean, lean), 0.1));
    return Grain(color.g / args.pattern_mean, color.a,
                 vec2(-lean.x, lean.y) * axes / length(axes[0]), surface.w);
}

Grain mix_grain(Grain a, Grain b, float t)
{
    return Grain(mix(a.shade, b.shade, t), mix(a.height, b.height, t), mix(a.slope, b.slope, t),
                 mix(a.occlusion, b.occlusion, t));
}

// From above, in two sizes that hide each other's repeats.
Grain grain_from_above(MudPixel here, Cell cell, float coarse)
{
    // A berm breaks up as it is pushed, and so is not drawn out.
    vec2 at_m =
        here.pattern_m - cell.slide_m * mix(0.6, 0.1, smoothstep(-0.05, 0.0, cell.height_m));
    Grain grain = grain_at(at_m, mat2(1.0), here.footprint_m);
    Grain large = grain_at(at_m, mat2(0.375, 0.25, -0.25, 0.375), here.footprint_m);
    return Grain(grain.shade * mix(1.0, large.shade, coarse),
                 mix(grain.height, large.height, coarse),
                 grain.slope * (1.0 - 0.3 * coarse) + large.slope * coarse,
                 grain.occlusion * mix(1.0, large.occlusion, coarse));
}

// On a wall that runs about along `way`, which is x or z. The tyre has drawn it out that way.
Grain grain_from_side(MudPixel here, Cell cell, vec2 way)
{
    Grain grain = grain_at(vec2(0.5 * dot(here.pattern_m, way), 1.2 * cell.height_m), mat2(1.0),
                           here.footprint_m);
    vec3 normal = normalize(vec3(-cell.slope.x, 1.0, -cell.slope.y));
    vec3 rise = vec3(way.x, 0.0, way.y) * (0.5 * grain.slope.x) + vec3(0.0, grain.slope.y, 0.0);
    normal -= 0.7 * (rise - normal * dot(normal, rise));
    grain.slope = -normal.xz / max(normal.y, 0.15) - cell.slope;
    return grain;
}

Grain blended_grain(MudPixel here, Cell cell, float coarse, float wall)
{
    Grain grain = grain_from_above(here, cell, coarse);
    if (wall == 0.0)
        return grain;
    float faces_x = smoothstep(0.3, 0.7, square(cell.slope.x) / dot(cell.slope, cell.slope));
    return mix_grain(grain,
                     mix_grain(grain_from_side(here, cell, vec2(1.0, 0.0)),
                               grain_from_side(here, cell, vec2(0.0, 1.0)), faces_x),
                     wall);
}

// The share of the sky that walls and berms take, less the light that they give back.
float sky_hidden(MudPixel here, Cell cell)
{
    const float reach_m = 0.3;
    float hidden = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 way = vec2(i < 2 ? 0.87 : -0.5, i < 2 ? 0.5 : 0.87) * float(1 - 2 * (i % 2));
        // The normal already allows for what its own slope hides.
        float own_m = cell.height_m + max(dot(cell.slope, way), 0.0) * reach_m;
        float rise = max(mud_height_m(here.relative_m.xz + way * reach_m) - own_m, 0.0);
        hidden += 0.14 * rise * rise / (rise * rise + reach_m * reach_m);
    }
    return hidden;
}

// As in MudImages.
struct Look {
    vec4 paint;
    vec4 shape;
    vec4 finish;
};

const Look NO_LOOK = Look(vec4(0.0), vec4(0.0), vec4(0.0));

// How the soil lies at a pixel. Each is from 0 to 1.
struct Lie {
    float track;
    float wall;
    float berm;
    float dug;
};

Lie lie_of(Cell cell, vec4 track)
{
    float wall = smoothstep(0.7, 1.3, length(cell.slope));
    float in_track = saturate(1e3 * track.z) * (1.0 - wall);
    return Lie(in_track, wall, smoothstep(0.0, 0.05, cell.height_m) * (1.0 - in_track),
               smoothstep(0.0, 0.08, -cell.height_m));
}

// Cuts are damper than the surface, and all is sodden near the water table.
float wetness_at(MudPixel here, Lie lie, float of_soil, float patches)
{
    float above_water_m = uncurved(here.relative_m).y - mud_water_table_m(here.site);
    float wet = of_soil * (0.9 + patches + 0.35 * lie.dug) + 0.15 * max(lie.dug, lie.berm);
    return saturate(max(wet, 1.0 - smoothstep(0.0, 0.06, above_water_m)));
}

bool is_submerged(MudPixel here)
{
    vec3 point_m = uncurved(here.relative_m);
    bool under = point_m.y < mud_water_table_m(here.site);
    for (uint word = 0U; word < args.water_words; word++)
        for (uint bits = args.waters_seen[word]; bits != 0U; bits &= bits - 1U) {
            WaterBody body = args.waters.at[32U * word + uint(findLSB(bits))];
            vec3 from_middle_m = point_m - relative_to_eye(body.place);
            under = under || (from_middle_m.y < 0.0 && outside_m(body, from_middle_m.xz) < 0.0);
        }
    return under;
}

// Water between the grains traps light, so dark soil darkens most.
vec3 wetted(vec3 color, float wet)
{
    return color * pow(clamp(luminance(color), 0.01, 1.0), 0.55 * sqrt(wet));
}

// A flank that is turned from the sun faces ground that is in it, and no pass carries that light.
// This multiplies its colour instead, by an amount that is chosen by eye.
float bounce_gain(Cell cell)
{
    float turned_away = dot(cell.slope, args.to_light.xz) - args.to_light.y;
    return args.to_light.y > 0.0 ? 1.0 + 1.1 * smoothstep(0.0, 0.6, turned_away) : 1.0;
}

Look look_at(MudPixel here, vec4 track)
{
    Cell cell = cell_at(here);
    float bare = mud_bare(here.site);
    float shadow =
        mud_shadow(here.relative_m, !here.is_grass, args.to_light, vec2(gl_GlobalInvocationID.xy));
    if (here.site.tile == 0U && bare == 0.0)
        return Look(vec4(0.0), vec4(0.0), vec4(0.0, 0.0, shadow, 0.0));
    // A print is laid from above, and would run down a wall in streaks.
    track *= 1.0 - smoothstep(0.8, 1.6, length(cell.slope));
    vec4 soil = mud_soil(here.site);
    vec4 near = mud_noise(here, 4.0);
    vec4 wide = mud_noise(here, 32.0);
    Lie lie = lie_of(cell, track);
    float coarse = smoothstep(-0.2, 0.3, near.b + 0.5 * wide.a) * (1.0 - lie.track);
    Grain grain = blended_grain(here, cell, 0.6 * coarse, lie.wall);

    // Lugs break the turf first; and towards its edge the mud lies between what is left.
    float opened = smoothstep(0.25, 0.85, cell.churn * (1.0 + 0.25 * track.z));
    float torn =
        max(smoothstep(0.02, 0.06, -cell.height_m), smoothstep(0.4, 0.9, length(cell.slope)));
    opened = max(max(opened, bare), torn * saturate(15.0 * cell.churn));
    float ragged =
        0.35 * near.a + 0.25 * wide.b * bare + (1.6 * lie.berm - 0.8) * (grain.height - 0.5);
    float cover = smoothstep(0.2, 0.6, opened + ragged * 4.0 * opened * (1.0 - opened));

    // Slurry fills the pattern's hollows, and lies smooth.
    float wet = wetness_at(here, lie, soil.a, 0.35 * wide.a + 0.2 * near.b);
    float hollow = 0.5 - grain.height + 0.4 * (track.z - 0.3 * lie.track) - 0.25 * near.a;
    float slurry = smoothstep(0.0, 0.12, hollow + 0.8 * wet - 0.72 - 0.3 * lie.berm) *
                   (1.0 - smoothstep(0.15, 0.5, length(cell.slope))) * smoothstep(0.3, 0.6, wet);
    float lumpy = mix(0.8 + 0.2 * cell.churn + 0.3 * lie.berm, 0.55 - 0.3 * cell.smear, lie.track) *
                  (1.0 - 0.9 * slurry);

    // The tops of lumps dry first.
    float damp = saturate(wet * (1.0 - 1.1 * (grain.height - 0.5)) + 0.2 * track.z * lie.dug);
    vec3 color = soil.rgb * mix(1.0, grain.shade, min(1.3 * lumpy, 1.0)) *
                 exp2(0.3 * wide.b + 0.25 * near.b + vec3(0.06, 0.0, -0.06) * wide.a);
    color = mix(wetted(color, damp), 0.42 * soil.rgb, 0.6 * slurry) * bounce_gain(cell);
    float roughness =
        mix(0.95, 0.3, smoothstep(0.1, 0.8, damp)) - 0.08 * wet * max(lie.wall, lie.track);
    roughness = mix(roughness, 0.12, slurry);
    roughness = mix(roughness, max(roughness, 0.5), smoothstep(0.01, 0.15, here.footprint_m));

    // Its gloss is that of a film of water, which has no surface under more.
    if (!here.is_grass && is_submerged(here))
        roughness = 1.0;

    float hidden = here.site.tile != 0U && !here.is_grass ? sky_hidden(here, cell) : 0.0;
    vec2 slope = cell.slope + track.xy * mix(0.4, 1.0, cover) +
                 cover * (grain.slope * lumpy + near.xy * (0.1 - 0.07 * slurry));
    float open =
        (1.0 - hidden) * (1.0 - 0.3 * track.z) * mix(1.0, grain.occlusion, cover * min(lumpy, 1.0));
    return Look(vec4(sqrt(saturate(color)), here.is_grass ? 0.7 * max(opened, cell.churn) : cover),
                vec4(slope, cell.slide_m),
                vec4(roughness, 1.0 - open, max(shadow, track.w),
                     max(cover, 0.6 * saturate(2.5 * cell.churn))));
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, uvec2(view.size_px))))
        return;
    Look look = NO_LOOK;
    MudPixel here;
    if (find_mud(pixel, here))
        look = look_at(here, here.site.tile != 0U ? fetch(args.tracks, pixel) : vec4(0.0));
    store(args.results.paint, pixel, look.paint);
    store(args.results.shape, pixel, look.shape);
    store(args.results.finish, pixel, look.finish);
}
