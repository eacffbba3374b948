/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_PYRAMID_PYRAMID_GPU_H
#define WOLD_FEATURES_PYRAMID_PYRAMID_GPU_H

#include "scene/pyramid_gpu.h"

struct PyramidArgs {
    GPU_POINTER(uvec2) cells;
    uvec2 size_px;
    uint level;
    uint first_source;
    uint first_result;
    uint depth; /* the source of level 0 */
};
GPU_TYPE(PyramidArgs)

#endif
