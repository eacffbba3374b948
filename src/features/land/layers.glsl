// The ground's layers and roads at one pixel.
#include "scene/ground_cover.glsl"

// A pixel on the ground.
struct Patch {
    vec3 relative_m;
    vec3 normal;
    mat2x3 steps_m;    // to the next pixels, across and down
    float footprint_m; // one size for both
};

struct Soil {
    vec3 color;
    vec3 grain; // the colour over its mean
    vec3 tilt;  // what is added to the normal
    float height;
    float roughness;
    float occlusion;
    float grass;
    uint semantic_class; // of the layer that has the largest share in it
    float largest_share;
};

Soil mix_soil(Soil a, Soil b, float t)
{
    vec2 shares = vec2(a.largest_share * (1.0 - t), b.largest_share * t);
    return Soil(mix(a.color, b.color, t), mix(a.grain, b.grain, t), mix(a.tilt, b.tilt, t),
                mix(a.height, b.height, t), mix(a.roughness, b.roughness, t),
                mix(a.occlusion, b.occlusion, t), mix(a.grass, b.grass, t),
                shares.x > shares.y ? a.semantic_class : b.semantic_class, max(shares.x, shares.y));
}

// `axes` take metres to the image's u and v.
mat2 uv_steps(Patch here, mat2x3 axes)
{
    if ((VARIANT & LAND_ANISOTROPIC) != 0U)
        return transpose(axes) * here.steps_m;
    return mat2(length(axes[0]), 0.0, 0.0, length(axes[1])) * here.footprint_m;
}

vec4 layer_texel(uint image, vec2 uv, mat2 steps)
{
    uint first = (VARIANT & LAND_ANISOTROPIC) != 0U ? view.first_sampler : FIRST_ISOTROPIC_SAMPLER;
    return textureGrad(nonuniformEXT(sampler2D(textures[nonuniformEXT(image)],
                                               samplers[first + SAMPLER_KIND_REPEAT])),
                       uv, steps[0], steps[1]);
}

// A weighted sum of texels.
struct Taps {
    vec4 color;
    vec3 tilt;
    vec2 surface;
};

const Taps NO_TAPS = Taps(vec4(0.0), vec3(0.0), vec2(0.0));

void add_tap(uint layer, vec2 uv, mat2x3 axes, mat2 steps, float weight, inout Taps taps)
{
    vec4 color = vec4(1.0, 1.0, 1.0, 0.5);
    if (LOOK.layers[layer].color != 0U)
        color = layer_texel(LOOK.layers[layer].color, uv, steps);
    vec4 surface = vec4(0.5, 0.5, 1.0, 1.0);
    if (LOOK.layers[layer].surface != 0U)
        surface = layer_texel(LOOK.layers[layer].surface, uv, steps);
    vec2 lean = 2.0 * surface.xy - 1.0;
    lean *= inversesqrt(max(1.0 - dot(lean, lean), 0.1)); // from a sine to a slope
    taps.color += color * weight;
    taps.tilt += (normalize(axes[0]) * lean.x - normalize(axes[1]) * lean.y) * weight;
    taps.surface += surface.zw * weight;
}

// Noise cuts the plane into bands, each of which shifts the pattern by its own amount (Quilez,
// "Texture Repetition", 2015).
void add_plane(uint layer, Patch here, mat2x3 plane, float scale, float weight, inout Taps taps)
{
    float tiles_per_m = LOOK.layers[layer].tiles_per_m;
    vec2 uv = (LOOK.layers[layer].eye_tiles + here.relative_m * tiles_per_m) * plane / scale;
    mat2x3 axes = plane * (tiles_per_m / scale);
    float band = 20.0 + 4.0 * ground_noise(uv / LAYER_NOISE_TILES, 1.0 / 64.0).b;
    float next = smoothstep(0.35, 0.65, fract(band));
    for (uint i = uint(next == 1.0); i <= uint(next > 0.0); i++)
        add_tap(layer, uv + fract((floor(band) + float(i)) * vec2(0.7549, 0.5698)), axes,
                uv_steps(here, axes), weight * (i == 0U ? 1.0 - next : next), taps);
}

// `usual_class` is for a layer that has none of its own.
Soil soil_of(uint layer, Taps taps, Noises noises, uint usual_class)
{
    uint own_class = LOOK.layers[layer].semantic_class;
    vec3 mean = LOOK.layers[layer].mean_color;
    float shade = 0.5 * noises.fine.b + 0.6 * noises.middle.b + 0.6 * noises.wide.b;
    float warmth = noises.middle.a * noises.wide.b + 0.6 * (noises.middle.a - noises.wide.a);
    vec3 patches = exp2(LOOK.layers[layer].variation * (shade + vec3(0.55, 0.05, -0.2) * warmth));
    return Soil(taps.color.rgb * LOOK.layers[layer].tint * patches,
                taps.color.rgb / max(mean, 1e-3), taps.tilt, taps.color.a,
                taps.surface.x * LOOK.layers[layer].roughness, taps.surface.y,
                LOOK.layers[layer].grass, own_class != 0U ? own_class : usual_class, 1.0);
}

// From above, and on cliffs from the sides too. Where the pattern has grown too small to see, a
// larger copy takes over.
Soil layer_soil(uint layer, Patch here, Noises noises)
{
    vec3 sides = max(abs(here.normal) - 0.5, 0.0);
    sides = sides * sides / dot(sides, sides);
    sides = max(sides - 0.04, 0.0);
    sides /= sides.x + sides.y + sides.z;
    float far = smoothstep(-5.0, -3.0, log2(here.footprint_m * LOOK.layers[layer].tiles_per_m));
    Taps taps = NO_TAPS;
    for (uint i = 3U * uint(far == 1.0); i < 3U + 3U * uint(far > 0.0); i++) {
        uint axis = i % 3U;
        float weight = (axis == 0U   ? sides.x
                        : axis == 1U ? sides.y
                                     : sides.z) *
                       (i < 3U ? 1.0 - far : far);
        mat2x3 plane = mat2x3(axis == 0U ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0),
                              axis == 1U ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0));
        if (weight > 0.0)
            add_plane(layer, here, plane, i < 3U ? 1.0 : LAYER_FAR_SCALE, weight, taps);
    }
    taps.color.rgb = mix(taps.color.rgb, LOOK.layers[layer].mean_color, 0.4 * far);
    taps.tilt *= 1.0 - 0.3 * far;
    return soil_of(layer, taps, noises, CLASS_TERRAIN);
}

// Where the cover is partial, the higher of the two shows. Without heights they simply mix.
Soil covered(Soil below, Soil above, float cover, bool has_heights)
{
    const float blend = 0.3;
    float by_height = saturate(0.5 + ((2.0 * cover - 1.0) * (0.6 + blend) +
                                      clamp(above.height - below.height, -0.6, 0.6)) /
                                         (2.0 * blend));
    return mix_soil(below, above, has_heights ? by_height : cover);
}

Soil layered_soil(Patch here, Layered covers, Noises noises)
{
    uint first = 0U;
    for (uint layer = 1U; layer < LOOK.layer_count; layer++)
        first = of_layer(covers, layer) > 0.998 ? layer : first;
    Soil soil = Soil(vec3(0.0), vec3(0.0), vec3(0.0), 0.5, 0.0, 0.0, 0.0, CLASS_TERRAIN, 0.0);
    for (uint layer = 0U; layer < LOOK.layer_count; layer++) {
        float cover = layer == first ? 1.0 : of_layer(covers, layer);
        if (layer >= first && cover > 0.002)
            soil = covered(soil, layer_soil(layer, here, noises), cover,
                           LOOK.layers[layer].color != 0U);
    }
    return soil;
}

// Steps down the line of sight through the road's heights, whose middle is the ground itself.
vec2 parallax_uv(uint layer, Patch here, vec2 uv, mat2x3 axes, mat2 steps)
{
    const int count = 8;
    vec3 to_eye = direction_to_eye(here.relative_m);
    vec2 whole = to_eye * axes * (LOOK.layers[layer].relief_m / max(dot(to_eye, here.normal), 0.2));
    float above_before = 0.0;
    float level = 1.0;
    for (int i = 0; i <= count; i++) {
        level = 1.0 - float(i) / float(count);
        float above =
            level - layer_texel(LOOK.layers[layer].color, uv + whole * (level - 0.5), steps).a;
        if (above <= 0.0) {
            level += above / min(above - above_before, -1e-6) / float(count);
            break;
        }
        above_before = above;
    }
    return uv + whole * (level - 0.5);
}

Soil with_road(Soil soil, Patch here, Works works, Noises noises)
{
    uint layer = works.road_layer;
    float edge_m = min(0.3 * works.road_radius_m, 0.6);
    float cover = saturate(0.5 - (works.road_m + 0.5 * edge_m * (1.0 + noises.fine.a)) / edge_m);
    if (cover == 0.0)
        return soil;
    vec2 per_m = vec2(0.5 / works.road_radius_m, LOOK.layers[layer].tiles_per_m);
    mat2x3 axes = mat2x3(vec3(-works.road_axis.y, 0.0, works.road_axis.x) * per_m.x,
                         vec3(works.road_axis.x, 0.0, works.road_axis.y) * per_m.y);
    vec2 uv = works.on_road_m * per_m + vec2(0.5, 0.0);
    mat2 steps = uv_steps(here, axes);
    bool has_heights = LOOK.layers[layer].color != 0U;
    if (has_heights && LOOK.layers[layer].relief_m > 0.7 * here.footprint_m)
        uv = parallax_uv(layer, here, uv, axes, steps);
    Taps taps = NO_TAPS;
    add_tap(layer, vec2(clamp(uv.x, 0.01, 0.99), uv.y), axes, steps, 1.0, taps);
    return covered(soil, soil_of(layer, taps, noises, CLASS_ROAD), cover, has_heights);
}
