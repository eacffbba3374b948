// glTF's materials: from the top a clear coat, sheen, a specular lobe, and under it what is diffuse
// or lets light through. Each layer gets what those above do not reflect. docs/materials.md has the
// equations. Include it after a constant LIGHTING.
#ifndef WOLD_SHADING_BRDF_GLSL
#define WOLD_SHADING_BRDF_GLSL

#include "shading/anisotropy.glsl"
#include "shading/iridescence.glsl"
#include "shading/sheen.glsl"
#include "shading/surface.glsl"

const bool WITH_THIN = (LIGHTING & LIGHTING_THIN) != 0U;
const bool WITH_LAYERS = (LIGHTING & LIGHTING_LAYERS) != 0U;
const bool WITH_GLASS = (LIGHTING & LIGHTING_GLASS) != 0U;

const float COAT_REFLECTANCE = 0.04;

// What does not change from one light to the next.
struct Brdf {
    vec3 to_eye;
    Lobe base;
    vec3 diffuse_albedo;
    vec3 specular_albedo;
    vec3 facing; // reflectances, raised to make up for multiple scattering
    vec3 grazing;
    vec3 thin_albedo;
    vec3 thin_normal;
    float thin_front;

    Stretch stretch;
    Sheen sheen;
    Lobe coat; // the base, if there is none
    float coat_gain;
    float coat_albedo;

    vec3 transmittance;
    float glow; // the share of that with which lamps behind the glass are seen
    Lobe frost;
};

bool has_coat(Brdf brdf)
{
    return WITH_LAYERS && brdf.coat_gain > 0.0;
}

bool is_stretched(Brdf brdf)
{
    return WITH_LAYERS && brdf.stretch.strength > 0.0;
}

bool is_thin(Brdf brdf)
{
    return WITH_THIN && brdf.thin_albedo != vec3(0.0);
}

bool glows(Brdf brdf)
{
    return WITH_GLASS && brdf.glow > 0.0;
}

// Returns the share of the light that they leave for the base.
float add_layers(inout Brdf brdf, Surface surface, uint table)
{
    brdf.coat = brdf.base;
    brdf.coat_gain = brdf.coat_albedo = brdf.stretch.strength = 0.0;
    brdf.sheen = Sheen(0.0, vec3(0.0), vec3(0.0));
    if (!WITH_LAYERS)
        return 1.0;
    Layers layers = surface.layers;
    if (layers.coat > 0.0) {
        brdf.coat =
            lobe_of(layers.coat_normal, layers.coat_roughness, layers.coat_blur, brdf.to_eye);
        vec2 albedo = lobe_albedo(brdf.coat, table);
        brdf.coat_gain = layers.coat * mix(1.0, 1.0 / (albedo.x + albedo.y), COAT_REFLECTANCE);
        brdf.coat_albedo = brdf.coat_gain * (COAT_REFLECTANCE * albedo.x + albedo.y);
    }
    float left = 1.0 - brdf.coat_albedo;
    if (max3(layers.sheen_color) > 0.0)
        brdf.sheen =
            sheen_of(layers.sheen_color * left, layers.sheen_roughness, brdf.base.cos_view, table);
    if (layers.anisotropy > 0.0)
        brdf.stretch = stretch_of(brdf.base, layers.anisotropy, layers.rough_way, brdf.to_eye);
    return max(left - max3(brdf.sheen.albedo), 0.0);
}

void add_base(inout Brdf brdf, Surface surface, float share, uint table)
{
    vec2 albedo = lobe_albedo(brdf.base, table);
    if (is_stretched(brdf))
        albedo = stretched_albedo(brdf.base, brdf.stretch, brdf.to_eye, table);
    vec3 metal = surface.base_color;
    vec3 dielectric = surface.facing_reflectance;
    Layers layers = surface.layers;
    if (WITH_LAYERS && layers.film > 0.0) {
        vec3 film =
            film_facing_reflectance(layers.film_ior, layers.film_nm,
                                    mix(dielectric, metal, surface.metallic), brdf.base.cos_view);
        metal = mix(metal, film, layers.film);
        dielectric = mix(dielectric, film, layers.film);
    }

    // Light that bounces again between microfacets leaves in a lobe of about the same shape
    // (Turquin, "Practical multiple scattering compensation for microfacet models", 2019). Metal
    // and dielectric are compensated apart and then mixed, so that any mixture conserves energy.
    float lost = 1.0 / (albedo.x + albedo.y) - 1.0;
    vec3 metal_gain = 1.0 + metal * lost;
    vec3 dielectric_gain = 1.0 + dielectric * lost;
    vec3 dielectric_facing = dielectric * dielectric_gain;
    vec3 dielectric_grazing = surface.grazing_reflectance * dielectric_gain;
    brdf.facing = share * mix(dielectric_facing, metal * metal_gain, surface.metallic);
    brdf.grazing = share * mix(dielectric_grazing, metal_gain, surface.metallic);
    brdf.specular_albedo = brdf.facing * albedo.x + brdf.grazing * albedo.y;

    float reflected = max3(dielectric_facing * albedo.x + dielectric_grazing * albedo.y);
    brdf.diffuse_albedo =
        surface.base_color * (share * (1.0 - surface.metallic) * max(1.0 - reflected, 0.0));
}

// Shares out the diffuse light.
void add_medium(inout Brdf brdf, Surface surface)
{
    brdf.transmittance = vec3(0.0);
    brdf.glow = 0.0;
    Medium medium = surface.medium;
    if (WITH_GLASS && medium.transmission > 0.0) {
        brdf.transmittance = brdf.diffuse_albedo * medium.transmission * medium.unabsorbed;
        brdf.diffuse_albedo *= 1.0 - medium.transmission;
        brdf.glow = smoothstep(LEAST_GLOWING_FROST, 5.0 * LEAST_GLOWING_FROST, medium.frost);
        brdf.frost = lobe_of(surface.normal, sqrt(min(medium.frost, 1.0)), 0.0, brdf.to_eye);
    }
    brdf.thin_albedo = WITH_THIN ? brdf.diffuse_albedo * surface.translucency : vec3(0.0);
    brdf.diffuse_albedo -= brdf.thin_albedo;
    brdf.thin_normal = surface.thin_normal;
    brdf.thin_front = surface.thin_front;
}

Brdf brdf_of(Surface surface, vec3 to_eye, uint table)
{
    Brdf brdf;
    brdf.to_eye = to_eye;
    brdf.base = lobe_of(surface.normal, surface.roughness, surface.blur, to_eye);
    float share = add_layers(brdf, surface, table);
    add_base(brdf, surface, share, table);
    add_medium(brdf, surface);
    return brdf;
}

// Above 0 if some layer reflects light from there.
float facing_towards(Brdf brdf, vec3 to_light)
{
    float cosine = dot(brdf.base.normal, to_light);
    return WITH_LAYERS ? max(cosine, dot(brdf.coat.normal, to_light)) : cosine;
}

// The next three give pi times the BRDF and the cosine.

vec3 thin_response(Brdf brdf, vec3 to_light)
{
    float cosine = dot(brdf.thin_normal, to_light);
    return brdf.thin_albedo * max(-cosine, cosine * brdf.thin_front);
}

// As KHR_materials_transmission has it: the highlight of the light's mirror image.
vec3 frost_response(Brdf brdf, vec3 to_light, float spread)
{
    float cosine = -dot(brdf.frost.normal, to_light);
    if (cosine <= 0.0)
        return vec3(0.0);
    vec3 between = halfway(brdf.to_eye, reflect(to_light, brdf.frost.normal));
    return brdf.transmittance *
           (brdf.glow * cosine * lobe_times_pi(brdf.frost, between, cosine, spread));
}

// For a light that facing_towards() passes.
vec3 reflected_response(Brdf brdf, vec3 to_light, float spread)
{
    vec3 between = halfway(brdf.to_eye, to_light);
    float grazing = grazing_share(dot(between, to_light));
    float cosine = max(dot(brdf.base.normal, to_light), 0.0);
    float specular = lobe_times_pi(brdf.base, between, cosine, spread);
    if (is_stretched(brdf))
        specular = stretched_times_pi(brdf.base, brdf.stretch, between, to_light, cosine, spread);
    vec3 sum = brdf.diffuse_albedo + specular * mix(brdf.facing, brdf.grazing, grazing);
    if (WITH_LAYERS && brdf.sheen.power > 0.0)
        sum += sheen_times_pi(brdf.sheen, brdf.base, between, cosine);
    sum *= cosine;
    if (has_coat(brdf)) {
        cosine = max(dot(brdf.coat.normal, to_light), 0.0);
        sum += brdf.coat_gain * mix(COAT_REFLECTANCE, 1.0, grazing) * cosine *
               lobe_times_pi(brdf.coat, between, cosine, spread);
    }
    return sum;
}

#endif
