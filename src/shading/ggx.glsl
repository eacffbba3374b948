// One GGX lobe, with height-correlated Smith visibility (Heitz 2014), and the tables of its albedo.
#ifndef WOLD_SHADING_GGX_GLSL
#define WOLD_SHADING_GGX_GLSL

#include "base/maths.glsl"
#include "gpu/bindless.glsl"
#include "shading/lighting_gpu.h"

// Below this, a highlight is narrower than floats can resolve.
const float LEAST_ALPHA = 0.004;

struct Lobe {
    vec3 normal;
    float roughness;
    float alpha_squared;
    float cos_view;
    float smith_view;
};

float smith(float cosine, float alpha_squared)
{
    return sqrt(alpha_squared + (1.0 - alpha_squared) * cosine * cosine);
}

// `blur` is added to the square of alpha.
Lobe lobe_of(vec3 normal, float roughness, float blur, vec3 to_eye)
{
    float alpha_squared = min(square(square(roughness)) + blur, 1.0);
    roughness = sqrt(sqrt(alpha_squared));
    alpha_squared = max(alpha_squared, square(LEAST_ALPHA));
    // Interpolated and mapped normals can face away.
    float cos_view = clamp(abs(dot(normal, to_eye)), 1e-4, 1.0);
    return Lobe(normal, roughness, alpha_squared, cos_view, smith(cos_view, alpha_squared));
}

// `at` runs from 0 to 1 across the part.
vec2 brdf_table_at(uint table, vec2 corner_px, vec2 size_px, vec2 at)
{
    vec2 texel = corner_px + 0.5 + at * (size_px - 1.0);
    return sample_linear(table, texel / vec2(BRDF_TABLE_WIDTH_PX, BRDF_TABLE_HEIGHT_PX)).rg;
}

// What one bounce reflects, for each unit of reflectance at normal and at grazing incidence.
vec2 lobe_albedo(Lobe lobe, uint table)
{
    return brdf_table_at(table, vec2(0.0), vec2(BRDF_TABLE_PX),
                         vec2(sqrt(lobe.cos_view), lobe.roughness));
}

// A rough lobe's centre leans from the mirror direction towards the normal.
vec3 lobe_center(Lobe lobe, vec3 to_eye)
{
    return mix(reflect(-to_eye, lobe.normal), lobe.normal, square(lobe.roughness));
}

vec3 halfway(vec3 to_eye, vec3 to_light)
{
    vec3 between = to_eye + to_light;
    return between * inversesqrt(max(dot(between, between), 1e-12));
}

// Schlick's share of the grazing reflectance.
float grazing_share(float cosine)
{
    float edge = saturate(1.0 - cosine);
    return square(square(edge)) * edge;
}

// Pi times distribution and visibility. `cos_light` is above 0. `spread` widens the highlight for
// the light's size.
float lobe_times_pi(Lobe lobe, vec3 between, float cos_light, float spread)
{
    float cos_half_squared = square(dot(lobe.normal, between));
    float alpha_squared = lobe.alpha_squared + spread;
    float width = saturate(1.0 - cos_half_squared) + cos_half_squared * alpha_squared;
    float shadowing =
        cos_light * lobe.smith_view + lobe.cos_view * smith(cos_light, lobe.alpha_squared);
    return 0.5 * alpha_squared / (width * width * shadowing);
}

#endif
