/* What shading takes from the screen. Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_SCREEN_GPU_H
#define WOLD_SHADING_SCREEN_GPU_H

#include "scene/pyramid_gpu.h"

#define REFLECTED_LEVELS 6U

/* Each image is 0 where its effect is off. */
struct Screen {
    Pyramid pyramid;
    GPU_POINTER(vec2) nits_per_value; /* of `colors`, in x */
    uint depth;                       /* a copy, without the first-person layer */
    uint half_depth;                  /* of the top left pixel of every four */
    /* At that size. In a, the share of the environment's light that is hidden; and in rgb, its mean
     * direction times that share. */
    uint occlusion;
    uint colors[REFLECTED_LEVELS]; /* the last frame's, each half as large as the one before */
    uint motion;
    Frustum before;     /* that `colors` were drawn through */
    vec2 before_jitter; /* as a share of the picture */
    float before_scale; /* of their size, over this frame's */
    vec3 to_light;
    float contact_m;
    float roughest;
    uint steps;
    vec2 turn; /* added to noise in each sample; negative if samples are not blended */
};
GPU_INNER_TYPE(Screen, turn)

#endif
