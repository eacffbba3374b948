#version 460
// Fills one of the maps. As usual, lobes are those seen along the normal (Karis 2013).
#include "features/environment/panorama.glsl"
#include "shading/environment.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(PrefilterArgs)

// From here on a lobe is wider than a patch, and a sum over all patches is exact and free of noise.
const uint FIRST_WIDE_MAP = 3U;

// Up to a constant, for the cosine between the normal and the light.
float ggx(float cosine, float alpha_squared)
{
    float cos_half_squared = 0.5 + 0.5 * cosine;
    return 1.0 / square(1.0 + cos_half_squared * (alpha_squared - 1.0));
}

// An alpha of 1 makes GGX constant, which leaves the cosine alone: irradiance.
vec3 sum_patches(vec3 normal, float alpha)
{
    vec4 sum = vec4(0.0);
    for (uint i = 0U; i < PATCH_COLUMNS * PATCH_ROWS; i++) {
        SkyPatch part = args.patches.at[i];
        float cosine = max(dot(normal, part.direction), 0.0);
        sum += vec4(part.mean, 1.0) * (ggx(cosine, square(alpha)) * cosine * part.solid_angle);
    }
    return sum.rgb / sum.a;
}

// Each sample averages the part of the panorama that it stands for (Křivánek and Colbert,
// "Real-time Shading with Filtered Importance Sampling", 2008).
vec3 sample_lobe(vec3 normal, float alpha, uint samples)
{
    const float golden_angle = PI * (3.0 - sqrt(5.0));
    vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    mat3 frame = mat3(across, cross(normal, across), normal);
    float alpha_squared = square(alpha);
    vec4 sum = vec4(0.0);
    for (uint i = 0U; i < samples; i++) {
        float share = (float(i) + 0.5) / float(samples);
        float cosine = 2.0 * (1.0 - share) / (1.0 + (alpha_squared - 1.0) * share) - 1.0;
        float density = alpha_squared * ggx(cosine, alpha_squared) / (4.0 * PI);
        float turn = mod(golden_angle * float(i), 2.0 * PI);
        vec3 light =
            vec3(vec2(cos(turn), sin(turn)) * sqrt(saturate(1.0 - square(cosine))), cosine);
        float width_rad = 1.5 * inversesqrt(density * float(samples));
        sum += vec4(panorama_at(args.panorama, frame * light, width_rad), 1.0) * max(cosine, 0.0);
    }
    return sum.rgb / sum.a;
}

void main()
{
    uvec2 cells = (ENVIRONMENT_COLUMNS(args.map) >> args.halvings) / uvec2(1U, 2U);
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, cells + ENVIRONMENT_EXTRA_PX)))
        return;
    vec3 normal = environment_uv_direction(saturate((vec2(pixel) - 1.0) / vec2(cells)));
    float alpha = square(environment_map_roughness(min(args.map, ENVIRONMENT_ROUGHEST_MAP)));
    vec3 value;
    if (args.map == 0U)
        value = panorama_at(args.panorama, normal, 2.0 * PI / float(cells.x));
    else if (args.map < FIRST_WIDE_MAP)
        value = sample_lobe(normal, alpha, (args.map == 1U ? 48U : 128U) >> args.halvings);
    else
        value = sum_patches(normal, alpha);
    store(args.result, environment_map_corner(args.map, args.halvings) + pixel, vec4(value, 1.0));
}
