// KHR_materials_anisotropy: a GGX lobe that is rougher along one direction of the surface.
#ifndef WOLD_SHADING_ANISOTROPY_GLSL
#define WOLD_SHADING_ANISOTROPY_GLSL

#include "shading/ggx.glsl"

struct Stretch {
    float strength; // 0 leaves the rest unset
    mat3 axes;      // the rough direction, the smooth one, and the normal
    vec2 alphas_squared;
    float smith_view;
};

float stretched_smith(Stretch stretch, vec3 direction)
{
    vec3 own = direction * stretch.axes;
    return sqrt(dot(own * own, vec3(stretch.alphas_squared, 1.0)));
}

Stretch stretch_of(Lobe lobe, float strength, vec3 direction, vec3 to_eye)
{
    Stretch stretch;
    vec3 across = unit(cross(lobe.normal, direction));
    // A mesh with neither tangents nor texture coordinates has no direction.
    stretch.strength = dot(across, across) > 0.5 ? strength : 0.0;
    stretch.axes = mat3(cross(across, lobe.normal), across, lobe.normal);
    stretch.alphas_squared =
        vec2(square(mix(sqrt(lobe.alpha_squared), 1.0, square(strength))), lobe.alpha_squared);
    stretch.smith_view = stretched_smith(stretch, to_eye);
    return stretch;
}

// As lobe_albedo(). No round lobe can stand in for it: the nearest is up to 40% off.
vec2 stretched_albedo(Lobe lobe, Stretch stretch, vec3 to_eye, uint table)
{
    const vec2 size_px = vec2(STRETCH_TABLE_VIEWS, STRETCH_TABLE_ROUGHNESSES);
    const vec2 last = vec2(STRETCH_TABLE_STRENGTHS, STRETCH_TABLE_TURNS) - 1.0;
    float cos_turn = abs(unit(vec3((to_eye * stretch.axes).xy, 0.0)).x);
    vec2 slice = vec2(stretch.strength, cos_turn) * last;
    vec2 first = min(floor(slice), last - 1.0);
    vec2 at = vec2(sqrt(lobe.cos_view), lobe.roughness);
    vec2 sum = vec2(0.0);
    for (uint corner = 0U; corner < 4U; corner++) {
        vec2 cell = first + vec2(corner % 2U, corner / 2U);
        vec2 shares = 1.0 - abs(slice - cell);
        sum += shares.x * shares.y *
               brdf_table_at(table, cell * size_px + vec2(0.0, BRDF_TABLE_PX), size_px, at);
    }
    return sum;
}

// As lobe_times_pi().
float stretched_times_pi(Lobe lobe, Stretch stretch, vec3 between, vec3 to_light, float cos_light,
                         float spread)
{
    vec3 own = between * stretch.axes;
    vec2 alphas_squared = stretch.alphas_squared + spread;
    float width = max(dot(own * own, vec3(1.0 / alphas_squared, 1.0)), 0.5);
    float shadowing =
        cos_light * stretch.smith_view + lobe.cos_view * stretched_smith(stretch, to_light);
    return 0.5 * inversesqrt(alphas_squared.x * alphas_squared.y) / (width * width * shadowing);
}

// The environment is filtered for round lobes. This one has the same area, and its normal is bent
// to smear the image, as in the extension's sample.
Lobe round_stand_in(Lobe lobe, Stretch stretch, vec3 to_eye)
{
    vec3 across = stretch.axes[1];
    float kept = square(square(1.0 - stretch.strength * (1.0 - lobe.roughness)));
    lobe.normal = unit(mix(to_eye - across * dot(across, to_eye), lobe.normal, kept));
    lobe.roughness = pow(stretch.alphas_squared.x * stretch.alphas_squared.y, 0.125);
    return lobe;
}

#endif
