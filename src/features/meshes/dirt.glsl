// Lays an instance's dirt on its Surface. The vertices give only how much there is. A pattern that
// is fixed to the mesh ranks each point, and as much of it is covered, lowest ranks first.
#include "scene/dirt_gpu.h"

// From 0 to 1.
vec4 random_in_cell(vec3 cell, uint seed)
{
    uvec3 mixed = uvec3(ivec3(cell)) * uvec3(0x8DA6B343U, 0xD8163841U, 0xCB1AB31FU);
    return unpackUnorm4x8(hash_word(mixed.x + mixed.y + mixed.z + seed));
}

// Value noise of deviation 1 in w, and its gradient.
vec4 sloped_noise(vec3 p)
{
    vec3 cell = floor(p);
    vec3 t = p - cell;
    vec3 share = t * t * (3.0 - 2.0 * t);
    // The corners across x and y, on each side in z.
    vec4 sides[2];
    for (int z = 0; z < 2; z++)
        for (int i = 0; i < 4; i++)
            sides[z][i] = random_in_cell(cell + vec3(i & 1, i >> 1, z), 0U).w;
    vec4 along_x = vec4(1.0 - share.x, share.x, 1.0 - share.x, share.x);
    vec4 along_y = vec4(vec2(1.0 - share.y), vec2(share.y));
    vec4 square = mix(sides[0], sides[1], share.z);
    vec3 slope = vec3(dot(square, along_y * vec4(-1.0, 1.0, -1.0, 1.0)),
                      dot(square, along_x * vec4(-1.0, -1.0, 1.0, 1.0)),
                      dot(sides[1] - sides[0], along_x * along_y));
    return vec4(slope * 6.0 * t * (1.0 - t), dot(square, along_x * along_y) - 0.5) / 0.185;
}

struct Grain {
    float rank;   // about normal, of deviation 1 together with what is lost
    float lost;   // the variance of the octaves that are too fine for the pixel
    vec3 incline; // of the rank, for each metre
    float mottle; // of deviation under 1
    vec3 crust;   // the slope of thick dirt's own lumps
};

// Blotches, then runs that are drawn out downwards, and then ever finer crumbs.
Grain grain_at(vec3 site_m, float pixel_m)
{
    const vec2 cells_per_m[] = {vec2(6.0, 4.5), vec2(31.0, 4.0), vec2(23.0), vec2(61.0),
                                vec2(157.0)};
    const float weights[] = {0.52, 0.5, 0.5, 0.4, 0.26}; // their squares add up to 1
    const float lumps_m[] = {0.0, 0.0006, 0.0014, 0.0007, 0.0002};
    // No face of a box lies along the lattice.
    const mat3 skew = mat3(0.8, 0.0, 0.6, 0.0, 1.0, 0.0, -0.6, 0.0, 0.8);
    const mat3 tumble = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    Grain grain = Grain(0.0, 0.0, vec3(0.0), 0.0, vec3(0.0));
    for (int i = 0; i < weights.length(); i++) {
        float shown = saturate(2.0 - 2.0 * pixel_m * cells_per_m[i].x);
        grain.lost += square(weights[i]) * (1.0 - square(shown));
        mat3 turn = i == 1 ? skew : tumble;
        vec4 noise = shown * sloped_noise(turn * (site_m * cells_per_m[i].xyx) + 17.3 * float(i));
        vec3 slope = noise.xyz * turn * cells_per_m[i].xyx;
        grain.rank += weights[i] * noise.w;
        grain.incline += weights[i] * slope;
        grain.mottle += (i % 2 == 0 ? 0.45 : -0.45) * noise.w;
        grain.crust += lumps_m[i] * slope;
    }
    return grain;
}

// Drops that flew wide of the rest: at most one ball in each cell. Gives how far they cover the
// pixel in w, and the slope of their domes.
vec4 drops_at(vec3 site_m, float pixel_m, float amount, float fray)
{
    const mat3 tumble = mat3(0.6, -0.64, 0.48, 0.8, 0.48, -0.36, 0.0, 0.6, 0.8);
    vec4 found = vec4(0.0);
    for (uint i = 0U; i < 2U; i++) {
        float cells_per_m = i == 0U ? 23.0 : 53.0;
        vec3 p = tumble * site_m * cells_per_m;
        vec4 random = random_in_cell(floor(p), 1U + i);
        float radius = 0.4 * saturate(2.6 * sqrt(amount) - 2.0 * random.w) * (0.4 + 0.6 * random.x);
        vec3 aside = fract(p) - mix(vec3(radius), vec3(1.0 - radius), random.yzx);
        float pixel = pixel_m * cells_per_m;
        float cover = saturate((radius * (0.9 + 0.1 * fray) - length(aside)) / pixel + 0.5) *
                      saturate(2.0 * radius / pixel) * saturate(2.0 - 2.0 * pixel);
        if (cover > found.w)
            found = vec4(-0.6 * cover * aside * tumble / max(radius, pixel), cover);
    }
    return found;
}

// For a height that rises by so much to the next pixel across, and down (Mikkelsen, "Bump Mapping
// Unparametrized Surfaces on the GPU", 2010).
vec3 bumped(vec3 normal, mat2x3 footprint_m, vec2 rises_m)
{
    mat2x3 duals = mat2x3(cross(footprint_m[1], normal), cross(normal, footprint_m[0]));
    float area = dot(footprint_m[0], duals[0]);
    vec3 slope = duals * rises_m * (sign(area) / max(abs(area), 1e-30));
    return normalize(normal - slope / max(1.0, length(slope)));
}

// Water fills the pores of what is rough, which darkens it.
void wet_surface(inout Surface surface, float wetness)
{
    surface.base_color *= 1.0 - 0.4 * wetness * surface.roughness * (1.0 - surface.metallic);
    surface.roughness = mix(surface.roughness, min(surface.roughness, 0.14), wetness);
}

void bury(inout Surface surface, float cover, vec3 color, float roughness)
{
    float left = 1.0 - cover;
    // Metal keeps its share of the light, not of the area, or its edges would shine as white chalk.
    float own_light = left * (luminance(surface.base_color) + 1e-3);
    surface.metallic *= own_light / (own_light + cover * (luminance(color) + 1e-3));
    surface.base_color = mix(surface.base_color, color, cover);
    surface.roughness = mix(surface.roughness, roughness, cover);
    surface.facing_reflectance = mix(surface.facing_reflectance, vec3(0.03), cover);
    surface.grazing_reflectance = mix(surface.grazing_reflectance, 1.0, cover);
    surface.alpha = mix(surface.alpha, 1.0, cover);
    surface.emission_nits *= left;
    surface.translucency *= left;
    surface.layers.coat *= left;
    surface.layers.sheen_color *= left;
    surface.layers.anisotropy *= left;
    surface.layers.film *= left;
    surface.medium.transmission *= left;
}

// The steps to the next pixels are those of the position at rest, and of the surface.
void soil_surface(inout Surface surface, mat2x3 rest_steps_m, mat2x3 footprint_m)
{
    float amount = saturate(dirt_color_and_amount.a);
    float water = dirt_wetness_and_water.y;
    if (amount == 0.0 && water == 0.0)
        return;
    float wetness = dirt_wetness_and_water.x / max(amount, 1e-6);
    uint header = INSTANCE.dirt;
    mat3 axes = mat3(pool_vec3(header), pool_vec3(header + 3U), pool_vec3(header + 6U));
    vec3 site_m = axes * rest_position_m + pool_vec3(header + 9U);
    mat2x3 steps_m = axes * rest_steps_m;
    float pixel_m = max(sqrt(length(steps_m[0]) * length(steps_m[1])), 1e-6) * exp2(view.mip_bias);
    Grain grain = grain_at(site_m, pixel_m);
    wet_surface(surface, saturate(3.0 * water) * saturate(4.0 * water - 1.0 - grain.rank));

    // The normal distribution is close to the logistic one of 1.7 times its argument.
    float odds = clamp(amount, 1e-4, 0.999);
    float depth = log(odds / (1.0 - odds)) / 1.7 - grain.rank;
    float blur = sqrt(grain.lost + square(0.4 * pixel_m * length(grain.incline)) + 0.002);
    float caked = 1.0 / (1.0 + exp(clamp(-1.7 * depth / blur, -20.0, 20.0)));
    vec4 drops = drops_at(site_m, pixel_m, amount, clamp(grain.mottle, -1.0, 1.0)) * (1.0 - caked);
    // A thin film runs a little way past the edges.
    float film = 0.3 * saturate(1.0 + 0.7 * depth) * amount;
    float cover = saturate(50.0 * amount) * mix(film, 1.0, caked + drops.w);

    // Thin edges dry first, and leave pale rims around what is still dark.
    float thickness = saturate(0.45 * depth + 0.2 * grain.mottle);
    float damp = smoothstep(0.0, 0.45, wetness - 0.5 * (1.0 - thickness));
    vec3 color = dirt_color_and_amount.rgb / max(amount, 1e-6) *
                 exp2(0.22 * grain.mottle + 0.25 * (0.5 - thickness));
    float gloss = damp * smoothstep(0.3, 0.9, wetness + 0.12 * grain.mottle);
    bury(surface, cover, saturate(color) * mix(1.0, DIRT_WET_SHADE, damp),
         mix(DIRT_DRY_ROUGHNESS, DIRT_WET_ROUGHNESS + 0.2 * grain.lost, gloss));

    // It stands up from its edge, and then levels off.
    const float edge_m = 0.0022;
    vec3 slope =
        grain.crust * (1.0 - 0.3 * gloss) - edge_m * exp(-1.5 * max(depth, 0.0)) * grain.incline;
    vec3 normal = bumped(surface.smooth_normal, footprint_m, (caked * slope + drops.xyz) * steps_m);
    vec3 blended = mix(surface.normal, normal, cover);
    if (dot(surface.smooth_normal, surface.smooth_normal) > 0.5 && dot(blended, blended) > 0.01)
        surface.normal = normalize(blended);
}
