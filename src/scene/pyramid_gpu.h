/* A pyramid of a depth buffer. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_PYRAMID_GPU_H
#define WOLD_SCENE_PYRAMID_GPU_H

#include "scene/scene_gpu.h"

/* A cell of level n covers (PYRAMID_CELL_PX << n) pixels a side, or fewer at the right and bottom.
 * It holds the bits of their least and greatest depth: the farthest, for occlusion, and the
 * nearest. */
#define PYRAMID_CELL_PX 4U
#define PYRAMID_LEVELS 13U
#define PYRAMID_TESTED_CELLS 4U /* across, at most. No level is built above one that small */
#define PYRAMID_LEAST_LEVELS 7U /* in the one that shading uses, however small */
#define PYRAMID_CELLS(size_px, level) (((size_px)-1U) / (PYRAMID_CELL_PX << (level)) + 1U)

struct Pyramid {
    GPU_POINTER(uvec2) cells;
    Frustum frustum;  /* that it was drawn through */
    vec2 depth_terms; /* depth is x / metres in perspective, and x + y * metres if orthographic */
    uvec2 size_px;    /* 0 if there is none */
    uint first_cells[PYRAMID_LEVELS];
};
GPU_INNER_TYPE(Pyramid, first_cells)

#endif
