/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_BLOOM_BLOOM_GPU_H
#define WOLD_FEATURES_BLOOM_BLOOM_GPU_H

#include "shading/lighting_gpu.h"

struct BloomArgs {
    GPU_POINTER(Exposure) exposure;
    uint is_first;   /* this step reads the picture itself, and alone has `exposure` */
    float threshold; /* likewise */
    uvec2 size_px;   /* of the result */
    vec2 uv_per_pixel;
    vec2 reach; /* from the centre to each tap, as a share of the image */
    uint blurred;
    uint sharp; /* going up: the level of the same size on the way down */
    float sharp_share;
    uint result;
};
GPU_TYPE(BloomArgs)

#endif
