/* The shadow maps, as lighting needs them. Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_SHADOWS_GPU_H
#define WOLD_SHADING_SHADOWS_GPU_H

#include "scene/projector_gpu.h"

/* They lie two by two in one image. The last is the widest, and is always in use. */
#define CASCADE_COUNT 4U

/* A cascade gives way to the next over this share of its sphere's radius. */
#define CASCADE_RIM 0.1F

/* A coarse image has so many cells across each cascade. Each holds the depth, in metres, of the
 * highest caster whose penumbra can reach it, and of the lowest texel in and beside it. */
#define REACH_CELLS 64U

struct Cascade {
    vec4 rows[3];  /* from (relative, 1) to the image's texels, and to metres towards the light */
    vec4 sphere;   /* that it serves, relative; of radius 0 if it is not in use */
    vec3 across_m; /* one texel to the right, and one down, square to the light */
    vec3 down_m;
    vec4 texels_per_m; /* a matrix, from two true axes square to the light */
};
GPU_TYPE(Cascade)

/* Shadows.owner is a directional light's row, or this plus a BODY_. */
#define OWNER_BODY 0x10000U

/* The atlas is a grid of cells, and a face is a power of two of them. */
#define ATLAS_CELLS 64U

/* A face reaches so far past what is looked up in it: the filter's 1.5 texels, rounded up. */
#define GUARD_BAND_PX 2.0F

/* A light's near plane is just outside its bulb. */
#define NEAR_M_OF_RADIUS(radius_m) (1.001F * (radius_m) + 0.001F)

/* ShadowTile.place, from its lowest bit: column and row in 6 bits each, the logarithm of a face's
 * cells in 3, two flags, and in the top 8 how strong the shadow is. */
#define TILE_IS_CUBE 0x8000U
#define TILE_IS_UPRIGHT 0x10000U /* a spot that points too nearly up or down to be levelled */
#define TILE_STRENGTH_SHIFT 24U

struct ShadowTile {
    uint place; /* 0 for a light without a shadow */
    float focal;
};
GPU_ARRAY_TYPE(ShadowTile)

struct Shadows {
    Cascade cascades[CASCADE_COUNT];
    vec4 inverse_rims_m; /* 0 for one that is not in use */
    uint cascade_image;  /* 0 if no light has the cascades */
    uint reach_image;
    float cascade_px;
    uint owner;
    float strength;
    float tan_radius; /* of the owner's disc */
    uint soft_cascades;
    uint search_taps;
    uint filter_taps;
    float turn; /* of the taps, 0..1: another for each sample of a still */
    uint atlas_image;
    float atlas_px;
};
GPU_TYPE(Shadows)

#endif
