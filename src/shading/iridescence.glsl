// KHR_materials_iridescence: interference in a thin film (Belcour and Barla, "A Practical Extension
// to Microfacet Theory for the Modeling of Varying Iridescence", 2017).
#ifndef WOLD_SHADING_IRIDESCENCE_GLSL
#define WOLD_SHADING_IRIDESCENCE_GLSL

#include "shading/ggx.glsl"

// The colour of cos(2 pi path / wavelength), which is white for a path of 0. The paper fits the
// CIE's curves with four Gaussians in wave number: two for X, and one each for Y and Z.
vec3 fringe_color(float path_nm)
{
    const vec4 centers_per_nm = vec4(1.6810e-3, 1.7953e-3, 2.2084e-3, 2.2399e-3);
    const vec4 variances = vec4(4.3278e-9, 9.3046e-9, 6.6121e-9, 4.5282e-9);
    const vec4 areas = vec4(0.8466, 1.0002, 1.0011, 0.1539);
    const mat3 rec709_from_xyz =
        mat3(3.2405, -0.9693, 0.0556, -1.5371, 1.8760, -0.2040, -0.4985, 0.0416, 1.0572);
    float phase = 2.0 * PI * path_nm;
    vec4 parts = areas * cos(centers_per_nm * phase) * exp(-variances * square(phase));
    return rec709_from_xyz * vec3(parts.x + parts.w, parts.yz) /
           (rec709_from_xyz * vec3(areas.x + areas.w, areas.yz));
}

// Of a film in air, over a base that would reflect `bare` head-on.
vec3 film_reflectance(float ior, float thickness_nm, vec3 bare, float cos_view)
{
    float cos_inside = sqrt(max(1.0 - (1.0 - square(cos_view)) / square(ior), 0.0));
    float top = mix(square((ior - 1.0) / (ior + 1.0)), 1.0, grazing_share(cos_view));
    vec3 amplitude = sqrt(min(bare, 0.9999));
    vec3 base_ior = (1.0 + amplitude) / (1.0 - amplitude);
    vec3 contrast = (base_ior - ior) / (base_ior + ior);
    vec3 bottom = mix(contrast * contrast, vec3(1.0), grazing_share(cos_inside));

    // A base that is denser than the film turns the phase by half a wave, as the top does.
    vec3 round_trip =
        sqrt(top * bottom) * mix(vec3(-1.0), vec3(1.0), lessThan(contrast, vec3(0.0)));
    vec3 from_below = square(1.0 - top) * bottom / max(1.0 - top * bottom, 1e-5);
    float path_nm = 2.0 * ior * thickness_nm * cos_inside;
    vec3 fringes = round_trip * (fringe_color(path_nm) + round_trip * fringe_color(2.0 * path_nm));
    return saturate(top + from_below + 2.0 * (from_below - (1.0 - top)) * fringes);
}

// The head-on reflectance with which Schlick's curve gives the film's at this angle of view.
vec3 film_facing_reflectance(float ior, float thickness_nm, vec3 bare, float cos_view)
{
    float grazing = min(grazing_share(cos_view), 0.999);
    return saturate((film_reflectance(ior, thickness_nm, bare, cos_view) - grazing) /
                    (1.0 - grazing));
}

#endif
