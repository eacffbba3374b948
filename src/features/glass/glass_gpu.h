/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_GLASS_GLASS_GPU_H
#define WOLD_FEATURES_GLASS_GLASS_GPU_H

#include "shading/materials_gpu.h"

#define GLASS_TILES 24U /* across the picture, and down it */
#define GLASS_NOWHERE_M 1e30F

struct GlassArgs {
    uint level;
    uint source; /* the picture, or the level before */
    uint depth;  /* for level 0 */
    uint result;
    uint atlas; /* which the other levels go into as well */
    float largest_value;
    /* For each tile, the least depth of any glass that may look there; or GLASS_NOWHERE_M. */
    float nearest_m[GLASS_TILES * GLASS_TILES];
};
GPU_TYPE(GlassArgs)

#endif
