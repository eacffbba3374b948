/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_FLARE_FLARE_GPU_H
#define WOLD_FEATURES_FLARE_FLARE_GPU_H

#include "shading/lighting_gpu.h"

struct ApertureArgs {
    GPU_POINTER(Exposure) exposure;
    uvec2 size_px;
    float radius_px;
    uint color;
    uint result;
};
GPU_TYPE(ApertureArgs)

struct GhostArgs {
    uvec2 size_px;
    vec2 used; /* the share of `apertures` that the picture spans */
    uint apertures;
    uint result;
};
GPU_TYPE(GhostArgs)

struct DirtArgs {
    uvec2 size_px;
    uint result;
};
GPU_TYPE(DirtArgs)

#endif
