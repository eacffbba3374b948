/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_TONEMAP_TONEMAP_GPU_H
#define WOLD_FEATURES_TONEMAP_TONEMAP_GPU_H

#include "shading/lighting_gpu.h"

/* The values of wold_tone_map. */
#define CURVE_ACES 0U
#define CURVE_AGX 1U
#define CURVE_NEUTRAL 2U
#define CURVE_LINEAR 3U

struct TonemapArgs {
    GPU_POINTER(Exposure) exposure;
    uvec2 size_px;
    uint color;
    uint bloom;
    uint result;
    uint curve;
    float bloom_share;
    float dither; /* the noise's span, in the signal */
    uint overlay;
    float paper_white_nits;
    float headroom; /* the peak over that */
};
GPU_TYPE(TonemapArgs)

#endif
