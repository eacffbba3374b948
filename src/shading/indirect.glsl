// The light that comes from no light source: the environment, and other surfaces.
#ifndef WOLD_SHADING_INDIRECT_GLSL
#define WOLD_SHADING_INDIRECT_GLSL

#include "shading/environment.glsl"
#include "shading/surface.glsl"

// What is found once for a pixel.
struct Indirect {
    float occlusion;
};

// One lobe may be traced for reflections: the one of this normal and roughness.
Indirect indirect_at(Surface surface, vec2 pixel, vec3 traced_normal, float traced_roughness)
{
    return Indirect(surface.occlusion);
}

// Irradiance over pi, in cd/m², with all occlusion.
vec3 indirect_diffuse(Indirect indirect, vec3 normal)
{
    Environment environment = args.lighting.environment;
    return (environment.image != 0U ? environment_diffuse(environment, normal) : vec3(1.0)) *
           environment.scale_nits * indirect.occlusion;
}

// Radiance averaged over a GGX lobe, likewise.
vec3 indirect_specular(Indirect indirect, vec3 direction, float roughness, bool traced)
{
    Environment environment = args.lighting.environment;
    return (environment.image != 0U ? environment_specular(environment, direction, roughness)
                                    : vec3(1.0)) *
           environment.scale_nits * indirect.occlusion;
}

// The share of the main light that gets past what is too small and near for its shadow map.
float contact_light(Surface surface, vec2 pixel)
{
    return 1.0;
}

// Runs `statement` with `light` as the index of each point and spot light that may reach a pixel.
#define FOR_EACH_LIGHT_AT(pixel, depth_m, statement)                                               \
    {                                                                                              \
        Clusters clusters = args.lighting.clusters;                                                \
        uvec3 cell = cell_at(clusters, pixel, depth_m);                                            \
        FOR_EACH_LIGHT(clusters, cell, statement)                                                  \
    }

#endif
