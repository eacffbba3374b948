/* All that lights a surface. Features fill these; only shading/ looks them up.
 * Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_LIGHTING_GPU_H
#define WOLD_SHADING_LIGHTING_GPU_H

#include "shading/fog_gpu.h"
#include "shading/materials_gpu.h"
#include "shading/relief_gpu.h"
#include "shading/shadows_gpu.h"
#include "shading/sky_gpu.h"

/* What a scene has, and so a pipeline that shades must hold the code for. */
#define LIGHTING_AIR 1U
#define LIGHTING_CASCADES 2U
#define LIGHTING_ATLAS 4U
#define LIGHTING_FOG 8U
#define LIGHTING_RELIEF 16U
#define LIGHTING_OF_THE_AIR 31U /* those above matter to surfaces alone */
/* Bits 5 to 9 are in materials_gpu.h. */

/* White is this many cd/m² at an EV100 of 0: ISO 12232's saturation speed, 78 / (100 * 0.65). */
#define WHITE_NITS_AT_EV0 1.2F

/* Colour targets hold cd/m² times `pre_exposure`, which keeps them within a small float's range. */
struct Exposure {
    float pre_exposure;
    float display_scale; /* takes this frame's colour target to 1 for white */
    float ev100;
    float night; /* how far the eye has turned to its rods, 0..1 */
};
GPU_ARRAY_TYPE(Exposure)

/* A point or spot light, prepared for one shot. */
struct ViewLight {
    vec3 relative_m;
    float inverse_range_squared;
    vec3 intensity_cd;
    float radius_squared; /* negative for a spot, so that a point light need not read on */
    vec3 cone_axis;       /* towards the light, times LocalLight.cone_scale */
    float cone_offset;
    ShadowTile tile;
};
GPU_ARRAY_TYPE(ViewLight)

/* A cluster is a tile of the screen in one slice of depth. Slices are logarithmic from NEAR to FAR,
 * but the first starts at the camera and the last never ends. */
#define CLUSTER_TILE_PX 64U
#define CLUSTER_SLICES 32U
#define CLUSTER_NEAR_M 0.1F
#define CLUSTER_FAR_M 200.0F

/* Each slice has a mask, with a bit for each light, for every column of tiles and then every row.
 * A cluster's lights are the AND of its column's and its row's, compacted into a list of 16-bit
 * indices whose start and end are its header. When the lists are full the header says UNLISTED, and
 * shading does the AND itself: slower, but no light is dropped. */
#define CLUSTER_UNLISTED 0xFFFFFFFFU

struct Clusters {
    GPU_POINTER(ViewLight) lights;
    GPU_POINTER(uint) masks;
    GPU_POINTER(uvec2) headers;
    GPU_POINTER(uint) lists;
    uint light_count;
    uint columns;
    uint rows;
    uint mask_words;

    uint culled; /* 0 if there are no masks, and every light is tried at every pixel */
    uint unused;
};
GPU_INNER_TYPE(Clusters, unused)

/* The prefiltered environment is one image of maps by longitude and latitude: one for each step of
 * roughness, and one of irradiance. The mirror's is on the left, and the rest stand in a column.
 * A map of n columns has texels on the corners of n by n/2 cells, and a border of one texel. */
#define ENVIRONMENT_ROUGHEST_MAP 6U
#define ENVIRONMENT_IRRADIANCE_MAP 7U
#define ENVIRONMENT_COLUMNS(map) ((map) == 0U ? 1024U : (map) < 3U ? 512U >> (map) : 64U)
#define ENVIRONMENT_EXTRA_PX 3U
#define ENVIRONMENT_WIDTH_PX (1024U + 256U + 2U * ENVIRONMENT_EXTRA_PX)
#define ENVIRONMENT_HEIGHT_PX (512U + ENVIRONMENT_EXTRA_PX)

/* The physical sky is smooth, and is filtered again and again, so its maps are smaller. */
#define ENVIRONMENT_SKY_HALVINGS 1U

struct Environment {
    vec3 scale_nits; /* for a texel of 1; with no image, the luminance in every direction */
    vec2 rotation;   /* cosine and sine */
    uint image;
    uint halvings; /* of every map's columns, within the same layout */
};
GPU_TYPE(Environment)

#define BRDF_TABLE_PX 32U

/* So many directional lights are also among the arguments, which are quicker to read. */
#define INLINE_DIRECTIONAL_LIGHTS 2U

struct Lighting {
    GPU_POINTER(Exposure) exposure;
    GPU_POINTER(DirectionalLight) directional;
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
