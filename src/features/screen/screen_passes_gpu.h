/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_SCREEN_SCREEN_PASSES_GPU_H
#define WOLD_FEATURES_SCREEN_SCREEN_PASSES_GPU_H

#include "shading/lighting_gpu.h"

struct ScreenDepthArgs {
    uint depth;
    uint copy; /* either may be 0 */
    uint halved;
};
GPU_TYPE(ScreenDepthArgs)

struct OcclusionArgs {
    uint depth;
    uint half_depth;
    uint noisy; /* for the blur */
    uint result;
    float radius_m;
    vec2 turn;
};
GPU_TYPE(OcclusionArgs)

struct HalveArgs {
    GPU_POINTER(Exposure) exposure;
    GPU_POINTER(vec2) nits_per_value;
    uint larger;
    uint result;
    uvec2 size_px;
};
GPU_TYPE(HalveArgs)

#endif
