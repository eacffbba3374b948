/* A scene's water as shaders see it. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_WATER_GPU_H
#define WOLD_SCENE_WATER_GPU_H

#include "scene/scene_gpu.h"

#define MAX_WATERS 256U
#define WATER_IOR 1.333F
#define LAYER_WATER 8U

/* The mean cosine of daylight on its way down through water. */
#define DOWNWARD_COSINE 0.83F

/* Waves and noise repeat over this distance. A flow is a whole number of those in this time, so a
 * clock that starts again then makes no jump. */
#define WATER_PERIOD_M 128.0F
#define FLOW_PERIOD_S 8192.0F

struct WaterBody {
    Place place;      /* of the middle of its surface */
    vec2 own_x;       /* as the world's x and z */
    vec2 half_size_m; /* without the rounding */
    float rounding_m;
    vec3 extinction_per_m;
    vec3 deep_color; /* the albedo that it has where it is bottomless */
    vec2 flow_m_per_s;
    float waves;
    float wet_band_m;
};
GPU_ARRAY_TYPE(WaterBody)

struct Disturbance {
    Place place;
    vec2 time_s; /* the nearest float, and the remainder */
    float size_m;
    float strength;
    vec2 velocity_m_per_s;
    vec2 flow_m_per_s;
    float silt;
    vec3 silt_color;
};
GPU_ARRAY_TYPE(Disturbance)

#endif
