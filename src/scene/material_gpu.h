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
#define MAP_COUNT 7U

/* The fields of Map.source, above its bindless index. */
#define MAP_SAMPLER_SHIFT 20U
#define MAP_SAMPLER_MASK 0x7FU
#define MAP_SECOND_UV 0x10000000U
#define MAP_TRANSFORMED 0x20000000U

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
#define MATERIAL_MASKED 0x100U
#define MATERIAL_BLENDED 0x200U
#define MATERIAL_DOUBLE_SIDED 0x400U
#define MATERIAL_UNLIT 0x800U
#define MATERIAL_EMITS 0x1000U
#define MATERIAL_OWN_SPECULAR 0x2000U /* not the default 4% at normal incidence */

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
    Map maps[MAP_COUNT];
};
GPU_ARRAY_TYPE(Material)

#endif
