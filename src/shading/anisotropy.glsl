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

// Of the round lobe with the same area.
float mean_roughness(Stretch stretch)
{
    return pow(stretch.alphas_squared.x * stretch.alphas_squared.y, 0.125);
}

// The environment is filtered for round lobes, so a row of them along the rough direction stands
// in for a stretched one. A single one with a bent normal misses lights that the streak would meet.
const uint ROW_LOBES = 12U;

struct Row {
    float alpha; // what the row adds to its lobes' own
    float first; // places run from -1 to 1, in step with the share of microfacets passed
    float step;
};

struct RowLobe {
    vec3 center;
    float roughness;
    float weight; // how far its microfacets are seen and lit
};

Row row_of(Stretch stretch, vec3 to_eye)
{
    vec2 alphas = sqrt(stretch.alphas_squared);
    float alpha = sqrt(max(alphas.x * (alphas.x - alphas.y), 1e-8));
    // Beyond these slopes, a microfacet reflects what is below the horizon.
    vec3 own = to_eye * stretch.axes;
    float tangent = own.x / max(abs(own.z), 0.01);
    vec2 slopes = tangent + vec2(-1.0, 1.0) * sqrt(1.0 + tangent * tangent);
    vec2 ends = slopes * inversesqrt(alpha * alpha + slopes * slopes);
    float step = (ends.y - ends.x) / float(ROW_LOBES);
    return Row(alpha, ends.x + 0.5 * step, step);
}

RowLobe row_lobe(Row row, Stretch stretch, vec3 to_eye, uint index)
{
    float place = row.first + row.step * float(index);
    float secant = inversesqrt(max(1.0 - place * place, 1e-4));
    float slope = row.alpha * place * secant;
    vec3 normal = faceforward(stretch.axes[2], -to_eye, stretch.axes[2]);
    vec3 facet = normal + stretch.axes[0] * slope;
    vec3 to_light = reflect(-to_eye, unit(facet));
    // Each is wide enough to reach its neighbours, or a small light would show as beads.
    float gap_rad = row.step * row.alpha * secant * square(secant) / (1.0 + slope * slope);
    float alpha = sqrt(min(stretch.alphas_squared.y + square(0.6 * gap_rad), 1.0));
    float cos_light = max(dot(normal, to_light), 1e-4);
    float lit = cos_light / (cos_light + stretched_smith(stretch, to_light));
    return RowLobe(mix(to_light, normal, alpha), sqrt(alpha), max(dot(facet, to_eye), 1e-4) * lit);
}

#endif
