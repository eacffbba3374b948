/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_PROBES_PROBES_GPU_H
#define WOLD_FEATURES_PROBES_PROBES_GPU_H

#include "shading/lighting_gpu.h"

struct UnfoldArgs {
    GPU_POINTER(Exposure) exposure;
    uint face;
    uint panorama;
    uvec2 size_px;
};
GPU_TYPE(UnfoldArgs)

#endif
