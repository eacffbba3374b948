/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_EXPOSURE_EXPOSURE_GPU_H
#define WOLD_FEATURES_EXPOSURE_EXPOSURE_GPU_H

#include "shading/lighting_gpu.h"

/* The histogram is of log2 of pre-exposed luminance, over all that a half float can hold. Each bin
 * has a count, and the sum of how far into the bin its pixels are, so that the mean moves smoothly.
 */
#define HISTOGRAM_BINS 80U
#define HISTOGRAM_STEPS_PER_BIN 256.0F
#define HISTOGRAM_LOWEST_STOP (-24.0F)
#define HISTOGRAM_BINS_PER_STOP 2.0F

/* Metering shows the picture's mean as this share of white. */
#define MIDDLE_GREY 0.18F

#define EXPOSURE_START 0U
#define EXPOSURE_FIT_RANGE 1U
#define EXPOSURE_ADAPT 2U
#define EXPOSURE_HOLD 3U

struct HistogramArgs {
    GPU_POINTER(uvec2) histogram;
    uint color;
    uvec2 grid;
};
GPU_TYPE(HistogramArgs)

struct ExposureArgs {
    GPU_POINTER(Exposure) exposure;
    GPU_POINTER(uvec2) histogram;
    uint action;
    float given_stops; /* log2 of an exposure: to start from, to show a fitted picture at, or to try
                          when all is black */
    float compensation_ev;
    vec2 steps; /* the share of the way to go, if the scene has become brighter, and darker */
    float night;
    float stops_if_black;
    float held_ev100;
};
GPU_TYPE(ExposureArgs)

#endif
