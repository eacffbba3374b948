/* The shadow of the ground itself, at any distance. Compiles as C and as GLSL.
 *
 * Each level of the ground has a window of lines that run towards the light, with a texel where
 * they cross each column, or each row. A texel has the ground's height, and in two half floats how
 * far above that the umbra and the penumbra end. */
#ifndef WOLD_SHADING_RELIEF_GPU_H
#define WOLD_SHADING_RELIEF_GPU_H

#include "scene/scene_gpu.h"

struct ReliefWindow {
    vec2 center;  /* a spot */
    float radius; /* that it serves, in cells of level 0 */
    vec2 shift;   /* of its texels */
    uvec2 size;   /* steps along each line, and lines */
    uint first_texel;
};
GPU_TYPE(ReliefWindow)

struct Relief {
    GPU_POINTER(uvec2) texels;
    ReliefWindow windows[GROUND_LEVELS];
    vec2 step_from_spot; /* at level 0. Steps count away from the light */
    vec2 line_from_spot;
    float step_m; /* likewise */
    uint unused;
};
GPU_INNER_TYPE(Relief, unused)

#endif
