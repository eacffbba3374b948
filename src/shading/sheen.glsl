// KHR_materials_sheen: the "Charlie" distribution of fibres (Estevez and Kulla, "Production
// Friendly Microfacet Sheen BRDF", 2017), with Ashikhmin's visibility.
#ifndef WOLD_SHADING_SHEEN_GLSL
#define WOLD_SHADING_SHEEN_GLSL

#include "shading/ggx.glsl"

struct Sheen {
    float power; // 0 if there is none
    vec3 color;
    vec3 albedo;
};

Sheen sheen_of(vec3 color, float roughness, float cos_view, uint table)
{
    roughness = max(roughness, LEAST_SHEEN_ROUGHNESS);
    vec2 at =
        vec2(sqrt(cos_view), (roughness - LEAST_SHEEN_ROUGHNESS) / (1.0 - LEAST_SHEEN_ROUGHNESS));
    float albedo = brdf_table_at(table, vec2(BRDF_TABLE_PX, 0.0), vec2(BRDF_TABLE_PX), at).r;
    // Seen edge-on, a smooth one would reflect more than it gets.
    color /= max(albedo, 1.0);
    return Sheen(1.0 / square(roughness), color, color * albedo);
}

vec3 sheen_times_pi(Sheen sheen, Lobe base, vec3 between, float cos_light)
{
    float sin_squared = max(1.0 - square(dot(base.normal, between)), 1e-6);
    return sheen.color * ((2.0 + sheen.power) * pow(sin_squared, 0.5 * sheen.power) /
                          (8.0 * (cos_light + base.cos_view - cos_light * base.cos_view)));
}

#endif
