/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_LAND_LAND_GPU_H
#define WOLD_FEATURES_LAND_LAND_GPU_H

#include "scene/land_gpu.h"
#include "shading/lighting_gpu.h"

/* The bits of a pipeline's variant. */
#define LAND_ANISOTROPIC 1U
#define LAND_PLANTS 2U
#define LAND_LIGHTING_SHIFT 2U /* the LIGHTING_ bits follow */

struct LandArgs {
    Lighting lighting;
    vec3 to_light; /* that has the shadows; 0 if none has */
    uint marks;
    uint depth;
    uint motion;
    MudImages mud;
};
GPU_TYPE(LandArgs)

#endif
