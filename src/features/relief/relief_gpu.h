/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_RELIEF_RELIEF_GPU_H
#define WOLD_FEATURES_RELIEF_RELIEF_GPU_H

#include "shading/relief_gpu.h"

#define SWEEP_GROUP_SIZE 32U

/* A window is computed so many of its own cells beyond what it serves. */
#define RELIEF_RIM_CELLS 3.0F

struct SweepArgs {
    Relief relief;
    vec2 toward_light; /* on the level, of unit length */
    vec2 rises;        /* of the light's upper and lower rims, for each metre */
    int level;
};
GPU_TYPE(SweepArgs)

#endif
