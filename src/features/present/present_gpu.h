/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_PRESENT_PRESENT_GPU_H
#define WOLD_FEATURES_PRESENT_PRESENT_GPU_H

#include "gpu/interop.h"

struct PresentArgs {
    vec2 corner_px;
    vec2 size_px;
    uint picture;
    uint depth;
    uint decodes; /* the target will encode to sRGB again */
};
GPU_TYPE(PresentArgs)

#endif
