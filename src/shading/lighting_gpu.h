/* All that lights a surface. Features fill these; only shading/ looks them up.
 * Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_LIGHTING_GPU_H
#define WOLD_SHADING_LIGHTING_GPU_H

#include "shading/clusters_gpu.h"
#include "shading/fog_gpu.h"
#include "shading/materials_gpu.h"
#include "shading/relief_gpu.h"
#include "shading/screen_gpu.h"
#include "shading/shadows_gpu.h"
#include "shading/sky_gpu.h"

/* What a scene has, and so a pipeline that shades must hold the code for. */
#define LIGHTING_AIR 1U
#define LIGHTING_CASCADES 2U
#define LIGHTING_ATLAS 4U
#define LIGHTING_FOG 8U
#define LIGHTING_RELIEF 16U
/* Bits 5 to 9 are in materials_gpu.h. */
#define LIGHTING_PROBES 0x400U
#define LIGHTING_DECALS 0x800U
#define LIGHTING_MESH_DECALS 0x1000U
#define LIGHTING_OCCLUSION 0x2000U
#define LIGHTING_CONTACT 0x4000U
#define LIGHTING_REFLECTIONS 0x8000U

#define LIGHTING_OF_THE_AIR (31U | LIGHTING_PROBES) /* the rest matter to surfaces alone */
/* For what is in the depth buffer. */
#define LIGHTING_OF_OPAQUE_ALONE (LIGHTING_MESH_DECALS | LIGHTING_OCCLUSION | LIGHTING_CONTACT)

/* White is this many cd/m² at an EV100 of 0: ISO 12232's saturation speed, 78 / (100 * 0.65). */
#define WHITE_NITS_AT_EV0 1.2F

/* Colour targets hold cd/m² times `pre_exposure`, which keeps them within a small float's range. */
struct Exposure {
    float pre_exposure;
    float display_scale; /* takes this frame's colour target to 1 for white */
    float ev100;
    float metered_ev100; /* before compensation and the night's dimming */
    float night;         /* how far the eye has turned to its rods, 0..1 */
};
GPU_ARRAY_TYPE(Exposure)

/* The prefiltered environment is one image of maps by longitude and latitude: one for each step of
 * roughness, and one of irradiance. The mirror's is on the left, and the rest stand in a column.
 * A map of n columns has texels on the corners of n by n/2 cells, and a border of one texel. */
#define ENVIRONMENT_ROUGHEST_MAP 6U
#define ENVIRONMENT_IRRADIANCE_MAP 7U
#define ENVIRONMENT_COLUMNS(map) ((map) == 0U ? 1024U : (map) < 3U ? 512U >> (map) : 64U)
#define ENVIRONMENT_EXTRA_PX 3U
#define ENVIRONMENT_WIDTH_PX(halvings) (((1024U + 256U) >> (halvings)) + 2U * ENVIRONMENT_EXTRA_PX)
#define ENVIRONMENT_HEIGHT_PX(halvings) ((512U >> (halvings)) + ENVIRONMENT_EXTRA_PX)

/* The physical sky is smooth, and is filtered again and again, so its maps are smaller. */
#define ENVIRONMENT_SKY_HALVINGS 1U

struct Environment {
    vec3 scale_nits; /* for a texel of 1; with no image, the luminance in every direction */
    vec2 rotation;   /* cosine and sine */
    uint image;
    uint halvings; /* of every map's columns */
};
GPU_TYPE(Environment)

#define BRDF_TABLE_PX 32U

/* So many directional lights are also among the arguments, which are quicker to read. */
#define INLINE_DIRECTIONAL_LIGHTS 2U

struct Lighting {
    GPU_POINTER(Exposure) exposure;
    GPU_POINTER(DirectionalLight) directional;
    GPU_POINTER(Decal) decals;
    GPU_POINTER(Probe) probes;
    Screen screen;
    Glass glass;
    Clusters clusters;
    Relief relief;
    Environment environment;
    Sky sky; /* all zero without an atmosphere */
    Shadows shadows;
    Fog fog;
    DirectionalLight first_directional[INLINE_DIRECTIONAL_LIGHTS];
    uint directional_count;
    uint brdf_table;
    float unlit_nits;
    vec3 rounding_step;  /* of the colour target, relative to the value */
    float largest_value; /* that the colour target holds */
    uint unused;
};
GPU_INNER_TYPE(Lighting, unused)

#endif
