/* Decals and probes as shaders see them. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_BOXES_GPU_H
#define WOLD_SCENE_BOXES_GPU_H

#include "scene/scene_gpu.h"

/* It runs from -1 to 1 in its own coordinates. */
struct Box {
    Place place;
    vec3 half_axes_m[3];
};
GPU_ARRAY_TYPE(Box)

struct Decal {
    Box box;
    uint material;
    uint receivers;
    vec4 opacities;   /* of colour, normal, roughness and emission */
    vec2 facing_fade; /* the cosine of its tilt times x, plus y, is 0 to 1 across the fade */
    float inverse_softness;
};
GPU_ARRAY_TYPE(Decal)

struct Probe {
    Box box;
    Place eye;
    float blend_m;
    uint image; /* laid out as the environment's, in cd/m²; 0 until it has looked */
    uint halvings;
    uint ambient;
};
GPU_ARRAY_TYPE(Probe)

#endif
