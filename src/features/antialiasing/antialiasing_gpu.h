/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_ANTIALIASING_ANTIALIASING_GPU_H
#define WOLD_FEATURES_ANTIALIASING_ANTIALIASING_GPU_H

#include "shading/lighting_gpu.h"

/* One invocation resolves so many pixels, one below another. */
#define TEMPORAL_COLUMN_PX 12U

struct TemporalArgs {
    GPU_POINTER(Exposure) exposure;
    GPU_POINTER(uint) pre_exposure_before; /* the bits of a float */
    GPU_POINTER(uint) pre_exposure_kept;
    vec2 size_px; /* of the result, which may be larger than the shot */
    uint color;
    uint depth;
    uint motion; /* 0 if nothing moves */
    /* Colour, and how many samples it holds. 0 after a reset. */
    uint history;
    uint result;
    /* What else a pixel remembers. */
    uint notes_before;
    uint notes;
    float largest_value;
};
GPU_TYPE(TemporalArgs)

struct FxaaArgs {
    uint color;
    uint result;
};
GPU_TYPE(FxaaArgs)

#endif
