/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_CLUSTERS_CLUSTERS_GPU_H
#define WOLD_FEATURES_CLUSTERS_CLUSTERS_GPU_H

#include "shading/lighting_gpu.h"

#define CLUSTERS_GROUP_SIZE 64U

/* A light's bounds in one slice are four bytes: its first and last column, and first and last row.
 * These are of a light that misses the slice. */
#define BOUNDS_EMPTY 0x00FF00FFU

/* For jitter, for the width of lines and points, and for rounding where a pixel finds its slice. */
#define MARGIN_PX 2.0F
#define MARGIN_OF_DEPTH 1.001F

#define UNLIMITED_M 1e18F

struct ClustersArgs {
    GPU_POINTER(LocalLight) scene_lights;
    GPU_POINTER(ShadowTile) tiles;
    GPU_POINTER(uint) bounds;  /* by slice, then by light */
    GPU_POINTER(vec4) spheres; /* around what each light reaches: right, down, depth and radius */
    Clusters clusters;
    uint list_words;
    uint has_tiles;
};
GPU_TYPE(ClustersArgs)

#endif
