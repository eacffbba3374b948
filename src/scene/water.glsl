// The outline of a body of water.
#ifndef WOLD_SCENE_WATER_GLSL
#define WOLD_SCENE_WATER_GLSL

#include "scene/water_gpu.h"

// Below 0 within the rectangle.
float outside_m(WaterBody body, vec2 from_middle_m)
{
    vec2 own_m =
        vec2(dot(from_middle_m, body.own_x), dot(from_middle_m, vec2(-body.own_x.y, body.own_x.x)));
    vec2 beyond_m = abs(own_m) - body.half_size_m;
    return length(max(beyond_m, 0.0)) + min(max(beyond_m.x, beyond_m.y), 0.0) - body.rounding_m;
}

#endif
