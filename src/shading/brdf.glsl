// glTF's metallic-roughness BRDF: GGX with height-correlated Smith visibility (Heitz 2014) and
// Schlick's Fresnel, over Lambert. docs/rendering.md has the equations.
#ifndef WOLD_SHADING_BRDF_GLSL
#define WOLD_SHADING_BRDF_GLSL

#include "base/maths.glsl"
#include "gpu/bindless.glsl"
#include "shading/lighting_gpu.h"
#include "shading/surface.glsl"

// Below this, a highlight is narrower than floats can resolve.
const float LEAST_ALPHA = 0.004;

// What does not change from one light to the next.
struct Brdf {
    vec3 normal;
    vec3 to_eye;
    float cos_view;
    float smith_view;
    float alpha_squared;
    vec3 diffuse_albedo;
    vec3 specular_albedo;
    vec3 facing; // reflectances, raised to make up for multiple scattering
    vec3 grazing;
    vec3 thin_albedo;
    vec3 thin_normal;
    float thin_front;
};

float smith(float cosine, float alpha_squared)
{
    return sqrt(alpha_squared + (1.0 - alpha_squared) * cosine * cosine);
}

Brdf brdf_of(Surface surface, vec3 to_eye, uint table)
{
    Brdf brdf;
    brdf.normal = surface.normal;
    brdf.to_eye = to_eye;
    // Interpolated and mapped normals can face away.
    brdf.cos_view = clamp(abs(dot(surface.normal, to_eye)), 1e-4, 1.0);
    brdf.alpha_squared = square(max(square(surface.roughness), LEAST_ALPHA));
    brdf.smith_view = smith(brdf.cos_view, brdf.alpha_squared);

    vec2 at = vec2(sqrt(brdf.cos_view), surface.roughness);
    vec2 albedo = sample_linear(table, table_uv(at, float(BRDF_TABLE_PX))).rg;

    // Light that bounces again between microfacets leaves in a lobe of about the same shape
    // (Turquin, "Practical multiple scattering compensation for microfacet models", 2019). Metal
    // and dielectric are compensated apart and then mixed, so that any mixture conserves energy.
    float lost = 1.0 / (albedo.x + albedo.y) - 1.0;
    vec3 metal_gain = 1.0 + surface.base_color * lost;
    vec3 dielectric_gain = 1.0 + surface.facing_reflectance * lost;
    vec3 dielectric_facing = surface.facing_reflectance * dielectric_gain;
    vec3 dielectric_grazing = surface.grazing_reflectance * dielectric_gain;
    brdf.facing = mix(dielectric_facing, surface.base_color * metal_gain, surface.metallic);
    brdf.grazing = mix(dielectric_grazing, metal_gain, surface.metallic);
    brdf.specular_albedo = brdf.facing * albedo.x + brdf.grazing * albedo.y;

    // The base gets what the coat lets through.
    float coat = max3(dielectric_facing * albedo.x + dielectric_grazing * albedo.y);
    brdf.diffuse_albedo = surface.base_color * ((1.0 - surface.metallic) * max(1.0 - coat, 0.0));
    brdf.thin_albedo = brdf.diffuse_albedo * surface.translucency;
    brdf.diffuse_albedo -= brdf.thin_albedo;
    brdf.thin_normal = surface.thin_normal;
    brdf.thin_front = surface.thin_front;
    return brdf;
}

// What a thin sheet scatters of a light, times pi and the cosine.
vec3 thin_response(Brdf brdf, vec3 to_light)
{
    float cosine = dot(brdf.thin_normal, to_light);
    return brdf.thin_albedo * max(-cosine, cosine * brdf.thin_front);
}

// Pi times the BRDF. `cos_light` is above 0. `spread` widens the highlight for the light's size.
vec3 brdf_times_pi(Brdf brdf, vec3 to_light, float cos_light, float spread)
{
    vec3 between = brdf.to_eye + to_light;
    float length_squared = max(dot(between, between), 1e-12);
    float cos_half_squared = square(dot(brdf.normal, between)) / length_squared;
    float edge = saturate(1.0 - 0.5 * sqrt(length_squared));

    float alpha_squared = brdf.alpha_squared + spread;
    float lobe = saturate(1.0 - cos_half_squared) + cos_half_squared * alpha_squared;
    float shadowing =
        cos_light * brdf.smith_view + brdf.cos_view * smith(cos_light, brdf.alpha_squared);
    float specular = 0.5 * alpha_squared / (lobe * lobe * shadowing);
    return brdf.diffuse_albedo +
           specular * mix(brdf.facing, brdf.grazing, square(square(edge)) * edge);
}

#endif
