/* A material as shaders see it. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_MATERIAL_GPU_H
#define WOLD_SCENE_MATERIAL_GPU_H

#include "gpu/interop.h"

#define MAP_BASE_COLOR 0U
#define MAP_METALLIC_ROUGHNESS 1U
#define MAP_NORMAL 2U
#define MAP_OCCLUSION 3U
#define MAP_EMISSIVE 4U
#define MAP_SPECULAR 5U
#define MAP_SPECULAR_COLOR 6U
#define MAP_COAT 7U
#define MAP_COAT_ROUGHNESS 8U
#define MAP_COAT_NORMAL 9U
#define MAP_SHEEN_COLOR 10U
#define MAP_SHEEN_ROUGHNESS 11U
#define MAP_ANISOTROPY 12U
#define MAP_FILM 13U
#define MAP_FILM_THICKNESS 14U
#define MAP_TRANSMISSION 15U
#define MAP_THICKNESS 16U
#define MAP_COUNT 17U

/* The fields of Map.source, above its bindless index. */
#define MAP_SAMPLER_SHIFT 20U
#define MAP_SAMPLER_MASK 0x7FU
#define MAP_SECOND_UV 0x10000000U
#define MAP_TRANSFORMED 0x20000000U
#define MAP_TWO_CHANNELS 0x40000000U

/* Where the sets of samplers start in the bindless array. */
#define FIRST_ISOTROPIC_SAMPLER 16U

/* Which of a set's samplers: trilinear, and repeating or clamped. */
#define SAMPLER_KIND_REPEAT 0U
#define SAMPLER_KIND_CLAMP 4U

struct Map {
    uint source;
    vec3 u_from_uv1; /* the new u is the dot product with (u, v, 1) */
    vec3 v_from_uv1;
};
GPU_TYPE(Map)

/* Material.flags. Bit n below these says that map n is present. */
#define MATERIAL_MASKED 0x100000U
#define MATERIAL_BLENDED 0x200000U /* it is drawn in the sorted bucket: it fades, or is glass */
#define MATERIAL_DOUBLE_SIDED 0x400000U
#define MATERIAL_UNLIT 0x800000U
#define MATERIAL_EMITS 0x1000000U
#define MATERIAL_OWN_SPECULAR 0x2000000U /* not the default 4% at normal incidence */
#define MATERIAL_FADES 0x4000000U        /* alpha is its coverage */
#define MATERIAL_GLASS 0x8000000U
#define MATERIAL_LAYERED 0x10000000U
#define MATERIAL_SHARP_HIGHLIGHTS 0x20000000U

struct Material {
    uint flags;
    vec4 base_color;
    float metallic;
    float roughness;
    vec3 emissive_nits;
    vec3 reflectance; /* of the dielectric at normal incidence, before `specular` */
    float specular;
    float normal_scale;
    float occlusion_strength;
    float alpha_cutoff;
    float translucency;
    /* A shadow is cast where alpha reaches this; or, if it is negative, where the transmission map
     * is no more than its size. */
    float shadow_cutoff;

    float coat;
    float coat_roughness;
    float coat_normal_scale;
    vec3 sheen_color;
    float sheen_roughness;
    float anisotropy;
    vec2 rough_way; /* along the tangent and the bitangent */
    float film;
    float film_ior;
    vec2 film_nm;

    float transmission;
    float frost; /* GGX's alpha, times ior - 1 */
    float ior;
    float thickness_m; /* in the mesh's own coordinates */
    vec3 absorption_per_m;
    Map maps[MAP_COUNT];
};
GPU_ARRAY_TYPE(Material)

#endif
