/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_DISTORTION_DISTORTION_GPU_H
#define WOLD_FEATURES_DISTORTION_DISTORTION_GPU_H

#include "gpu/interop.h"

#define HAZE_SOURCES_PER_PASS 32U

/* The noise repeats upwards after this many ripples, so that the clock can wrap. */
#define HAZE_PERIOD 1024U

struct HazeSource {
    vec4 bounds; /* on the screen, from -1 to 1: the least x and y, and the greatest */
    vec3 relative_m;
    vec3 half_size_m;
    float strength_m;
    float ripple_m;
    vec2 risen; /* in ripples: the large ones and the small */
    uint seed;
};
GPU_TYPE(HazeSource)

struct HazeArgs {
    vec2 size_px; /* of the buffer */
    uint depth;
    HazeSource sources[HAZE_SOURCES_PER_PASS];
};
GPU_TYPE(HazeArgs)

#endif
