/* Where a box is in the picture. */
#ifndef WOLD_SCENE_SCREEN_BOUNDS_H
#define WOLD_SCENE_SCREEN_BOUNDS_H

#include "scene/scene.h"

/* Left, top, right and bottom, from -1 to 1. It is all, if the box reaches behind the camera. */
vec4 bounds_on_screen(const View *view, dvec3 relative_m, dvec3 half_size_m);

#define NOT_ON_SCREEN ((vec4){1, 1, -1, -1})

static inline bool is_on_screen(vec4 bounds)
{
    return bounds.x < bounds.z && bounds.y < bounds.w;
}

static inline vec4 bounds_of_both(vec4 a, vec4 b)
{
    return (vec4){fminf(a.x, b.x), fminf(a.y, b.y), fmaxf(a.z, b.z), fmaxf(a.w, b.w)};
}

#endif
