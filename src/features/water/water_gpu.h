/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_WATER_WATER_GPU_H
#define WOLD_FEATURES_WATER_WATER_GPU_H

#include "scene/water_gpu.h"
#include "shading/lighting_gpu.h"

#define MAX_DISTURBANCES 4096U
#define RIPPLE_LIFE_S 6.0F
#define SILT_LIFE_S 30.0F

/* Disturbances are drawn from above into two images, each a row of square maps. Every map is
 * STIR_WIDENING times as wide as the one before. Ripples have slopes along x and z, the variance of
 * those that are too fine for the map, and foam. Silt has its colour times its cover, and that. */
#define STIR_MAPS 4U
#define STIR_FINEST_M 12.0F
#define STIR_WIDENING 3.0F
#define RIPPLE_MAP_PX 512U
#define SILT_MAP_PX 128U

/* The variants of the pass that draws them. */
#define STIR_RIPPLES 0U
#define STIR_SILT 1U

struct StirArgs {
    GPU_POINTER(Disturbance) disturbances;
    vec3 maps_m[STIR_MAPS]; /* the relative x and z of the north-west corner, and the width */
    vec2 time_s;            /* as in Disturbance */
    uint first_row;
    uint unused;
};
GPU_TYPE(StirArgs)

#define WATER_WAVES 24U

struct Wave {
    vec2 radians_per_m;
    float phase_rad;
    float slope; /* the squares of all add up to 2 */
};
GPU_TYPE(Wave)

/* `found` has four floats for each pixel: the depth of the water's surface and of what lies behind
 * it; the body's index, or PUDDLE and the shadow of the rut's wall; and one of these, or how wet a
 * bank is, from 0 to 1. */
#define SEEN_FROM_ABOVE 2.0F
#define SEEN_FROM_BELOW 3.0F
#define PUDDLE MAX_WATERS

#define FIRST_WATER_ID 0xFFFFFE00U

struct WaterArgs {
    Lighting lighting;
    GPU_POINTER(WaterBody) bodies;
    uint seen[MAX_WATERS / 32U]; /* a bit for each body */
    uint seen_words;
    uint with_puddles;
    vec4 area_px; /* left, top, right and bottom. The images hold nothing outside it */
    uint depth;
    uint color;
    uint found;
    /* What is under water, without the haze before it, and 1. It is 0 wherever there is none. */
    uint behind;
    uint ripples; /* 0 if there are none */
    uint silt;    /* likewise */
    vec3 maps_m[STIR_MAPS];
    vec2 eye_m;   /* within WATER_PERIOD_M */
    float time_s; /* within FLOW_PERIOD_S */
    vec3 to_light;
    float elapsed_s; /* that motion is measured over */
    Wave waves[WATER_WAVES];
};
GPU_TYPE(WaterArgs)

#endif
