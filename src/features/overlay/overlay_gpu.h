/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_OVERLAY_OVERLAY_GPU_H
#define WOLD_FEATURES_OVERLAY_OVERLAY_GPU_H

#include "gpu/interop.h"

struct OverlayVertex {
    vec2 position_px;
    vec2 uv;
    uint color;
};
GPU_ARRAY_TYPE(OverlayVertex)

struct OverlayBatch {
    vec4 clip_px;
    uint image;
    uint is_srgb; /* so sampling decodes it */
};
GPU_ARRAY_TYPE(OverlayBatch)

struct OverlayArgs {
    GPU_POINTER(OverlayBatch) batches;
    GPU_POINTER(uvec2) corners; /* a vertex and a batch */
    GPU_POINTER(OverlayVertex) vertices;
    vec2 size_px;
};
GPU_TYPE(OverlayArgs)

#endif
