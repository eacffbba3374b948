/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_DEBUG_DEBUG_GPU_H
#define WOLD_FEATURES_DEBUG_DEBUG_GPU_H

#include "shading/lighting_gpu.h"

/* A pipeline's variant. */
#define SHOW_NO_IMAGE 0U
#define SHOW_COLORS 1U
#define SHOW_ENCODED 2U /* colours that are a signal already */
#define SHOW_DEPTHS 3U
#define SHOW_WORDS 4U
#define SHOW_VOLUME 5U
#define SHOW_CLUSTERS 6U
#define SHOW_CASCADES 7U
#define SHOW_LEVELS 8U
#define SHOW_WIRES 9U

struct DebugArgs {
    Lighting lighting;
    vec2 size_px; /* of the layer */
    vec2 subject_px;
    uint subject;
    uint depth;
    uint marks;
    float slice;
    float gain;
};
GPU_TYPE(DebugArgs)

#endif
