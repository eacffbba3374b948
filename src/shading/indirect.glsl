// The light that comes from no light source: from the screen, then probes, then the environment.
#ifndef WOLD_SHADING_INDIRECT_GLSL
#define WOLD_SHADING_INDIRECT_GLSL

#include "shading/probes.glsl"
#include "shading/reflections.glsl"

const bool WITH_PROBES = (LIGHTING & LIGHTING_PROBES) != 0U;
const bool WITH_OCCLUSION = (LIGHTING & LIGHTING_OCCLUSION) != 0U;

// What is found once for a pixel.
struct Indirect {
    vec3 relative_m;
    vec3 albedo;
    float own_occlusion; // the material's
    float open;          // the share of the environment that the screen leaves
    vec3 bend;           // towards what is hidden, along the surface
    ProbePair probes;
    vec4 reflection;
};

// Of the four nearest texels, those at this depth count.
vec4 hidden_at(vec2 pixel, float depth_m)
{
    vec2 size = ceil(0.5 * view.size_px);
    vec2 corner = floor(0.5 * pixel - 0.5);
    vec2 within = 0.5 * pixel - 0.5 - corner;
    float own = stored_depth(depth_m);
    vec4 off = abs(gather(SCREEN.half_depth, (corner + 1.0) / size).wzxy - own) /
               (stored_per_m(own) * pixel_m_at(depth_m));
    vec4 weights = vec4(1.0 - within.x, within.x, 1.0 - within.x, within.x) *
                   vec4(1.0 - within.yy, within.yy) / (16.0 + off * off);
    return sample_weighted(SCREEN.occlusion, corner, size, weights);
}

// One lobe may be traced for reflections: the one of this normal and roughness.
Indirect indirect_at(Surface surface, vec2 pixel, vec3 traced_normal, float traced_roughness)
{
    Indirect indirect = Indirect(surface.relative_m, surface.base_color, surface.occlusion, 1.0,
                                 vec3(0.0), ProbePair(uvec2(0U), vec2(0.0)), vec4(0.0));
    if (WITH_OCCLUSION && SCREEN.occlusion != 0U) {
        vec4 hidden = hidden_at(pixel, view_depth_m(surface.relative_m));
        indirect.open = max(1.0 - hidden.a, 0.03);
        indirect.bend = hidden.xyz - surface.smooth_normal * dot(hidden.xyz, surface.smooth_normal);
    }
    if (WITH_PROBES)
        indirect.probes = probes_at(surface.relative_m, surface.face_normal, pixel);
    if ((LIGHTING & LIGHTING_REFLECTIONS) != 0U)
        indirect.reflection = screen_reflection(surface, pixel, traced_normal, traced_roughness);
    return indirect;
}

// Irradiance over pi, in cd/m², with all occlusion.
vec3 indirect_diffuse(Indirect indirect, vec3 normal)
{
    Environment environment = args.lighting.environment;
    vec3 open = vec3(indirect.own_occlusion);
    if (WITH_OCCLUSION) {
        normal = unit(normal - 1.5 * indirect.bend);
        // What hides the environment is taken to be of the same colour, and to send some light back.
        open = min(open, indirect.open / (1.0 - indirect.albedo * (1.0 - indirect.open)));
    }
    vec3 nits = environment.scale_nits;
    if (environment.image != 0U)
        nits *= environment_diffuse(environment, normal);
    if (WITH_PROBES) {
        vec4 probed = probes_diffuse(indirect.probes, normal);
        nits = probed.rgb + nits * max(1.0 - probed.a, 0.0);
    }
    return nits * open;
}

// Radiance averaged over a GGX lobe, likewise.
vec3 indirect_specular(Indirect indirect, vec3 direction, float roughness, bool traced)
{
    Environment environment = args.lighting.environment;
    vec3 nits = environment.scale_nits;
    if (environment.image != 0U)
        nits *= environment_specular(environment, direction, roughness);
    if (WITH_PROBES) {
        vec4 probed = probes_specular(indirect.probes, indirect.relative_m, direction, roughness);
        nits = probed.rgb + nits * max(1.0 - probed.a, 0.0);
    }
    // A narrow lobe is either hidden or not, which a mean over all directions cannot tell.
    float open = mix(1.0, saturate(indirect.open - dot(indirect.bend, direction)),
                     saturate(2.0 * roughness));
    nits *= min(open, indirect.own_occlusion);
    return traced ? indirect.reflection.rgb + nits * (1.0 - indirect.reflection.a) : nits;
}

#endif
