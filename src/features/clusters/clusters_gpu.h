/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_CLUSTERS_CLUSTERS_GPU_H
#define WOLD_FEATURES_CLUSTERS_CLUSTERS_GPU_H

#include "shading/lighting_gpu.h"

#define CLUSTERS_GROUP_SIZE 64U

/* A thing's bounds in one slice are four bytes: its first and last column, and first and last row.
 * These are of one that misses the slice. */
#define BOUNDS_EMPTY 0x00FF00FFU

/* For jitter, for the width of lines and points, and for rounding where a pixel finds its slice. */
#define MARGIN_PX 2.0F
#define MARGIN_OF_DEPTH 1.001F

#define UNLIMITED_M 1e18F

#define COARSE_TILE_PX 256U

/* A bounding hexahedron, ready to be rasterised. Its planes are its six faces, and up to six
 * through the eye and the edges of its outline. Those need no clipping, and with the eye inside
 * there are none. All are in the axes of the spheres. */
#define HULL_PLANES 12U

struct Hull {
    uint tiles[2]; /* its first and last column of fine tiles, in 16 bits each; and rows */
    vec2 depths_m;
    uint plane_count;
};
GPU_ARRAY_TYPE(Hull)

/* Each thing has a slot, which is the number of its bit in a mask. */
struct ClustersArgs {
    GPU_POINTER(LocalLight) scene_lights;
    GPU_POINTER(LocalLight) carried_lights; /* which follow those */
    GPU_POINTER(ShadowTile) shadow_tiles;
    GPU_POINTER(Decal) decals;
    GPU_POINTER(uint) decal_order;
    GPU_POINTER(Probe) probes;
    GPU_POINTER(uint) probe_order;
    GPU_POINTER(Box) queries;
    GPU_POINTER(uint) answers; /* a bit for each */
    GPU_POINTER(uint) bounds;  /* by slice, then by slot */
    GPU_POINTER(vec4) spheres; /* around each thing: right, down, depth and radius */
    GPU_POINTER(Hull) hulls;
    GPU_POINTER(vec4) planes;       /* HULL_PLANES for each slot */
    GPU_POINTER(uint) coarse_masks; /* by word, then by tile */
    GPU_POINTER(uint) fine_masks;
    Pyramid pyramid;
    Clusters clusters;
    uint list_words;
    uint has_shadow_tiles;
    uint query_count;
    /* The words that go to the tiles. Those of the queries follow the masks' own. */
    uint first_tiled_word;
    uint end_tiled_word;
    uint scene_light_count;
};
GPU_TYPE(ClustersArgs)

#endif
