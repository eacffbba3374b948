/* The lists of the lights, decals and probes that may reach each part of a view.
 * Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_CLUSTERS_GPU_H
#define WOLD_SHADING_CLUSTERS_GPU_H

#include "scene/boxes_gpu.h"
#include "shading/shadows_gpu.h"

/* The kinds of thing that are binned. The host's queries go to the tiles alone. */
#define BIN_LIGHTS 0U
#define BIN_DECALS 1U
#define BIN_PROBES 2U
#define BIN_QUERIES 3U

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

/* A decal or a probe, likewise. */
struct ViewBox {
    vec4 own_from_relative[3]; /* rows */
    uint row;                  /* in the scene's table */
};
GPU_ARRAY_TYPE(ViewBox)

/* A cluster is a square of the screen in one slice of depth. Slices are logarithmic from NEAR to
 * FAR, but the first starts at the camera and the last never ends. */
#define CLUSTER_TILE_PX 64U
#define CLUSTER_SLICES 32U
#define CLUSTER_NEAR_M 0.1F
#define CLUSTER_FAR_M 200.0F

/* A tile is a smaller square, as deep as the opaque surfaces in it. */
#define FINE_TILE_PX 32U

/* Each slice has a mask, with a bit for each thing, for every column of clusters and then every
 * row. In a mask, each kind starts a new word. A cluster's things are the AND of its column's and
 * its row's, compacted into a list of 16-bit indices whose start and end are its header. When the
 * lists are full the header says UNLISTED, and shading does the AND itself: slower, but nothing is
 * dropped. Each kind has headers for all clusters, and then for all tiles. */
#define CLUSTER_UNLISTED 0xFFFFFFFFU

struct Clusters {
    GPU_POINTER(ViewLight) lights;
    GPU_POINTER(ViewBox) boxes; /* the decals in their order, and then the probes */
    GPU_POINTER(uint) masks;
    GPU_POINTER(uvec2) headers;
    GPU_POINTER(uint) lists;
    uint light_count;
    uint decal_count;
    uint probe_count;
    uint columns;
    uint rows;
    uint mask_words;
    uint headers_per_kind;
    uint tile_columns; /* 0 for what must keep to the clusters */
    uint culled;       /* 0 if there are no masks, and everything is tried at every pixel */
    uint unused;
};
GPU_INNER_TYPE(Clusters, unused)

#endif
