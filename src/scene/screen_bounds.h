/* Where a box is in the picture. */
#ifndef WOLD_SCENE_SCREEN_BOUNDS_H
#define WOLD_SCENE_SCREEN_BOUNDS_H

#include "scene/scene.h"

/* Left, top, right and bottom, from -1 to 1. It is all, if the box reaches behind the camera. */
vec4 bounds_on_screen(const View *view, dvec3 relative_m, dvec3 half_size_m);

#endif
