#include "scene/screen_bounds.h"

vec4 bounds_on_screen(const View *view, dvec3 relative_m, dvec3 half_size_m)
{
    vec4 bounds = NOT_ON_SCREEN;
    for (uint32_t i = 0; i < 8; i++) {
        const dvec3 corner_m =
            dvec3_add(relative_m, (dvec3){i & 1 ? half_size_m.x : -half_size_m.x,
                                          i & 2 ? half_size_m.y : -half_size_m.y,
                                          i & 4 ? half_size_m.z : -half_size_m.z});
        const double depth =
            view->orthographic ? 1 : dvec3_dot(corner_m, dvec3_of_vec3(view->forward));
        if (depth <= 0)
            return (vec4){-1, -1, 1, 1};
        const double right = dvec3_dot(corner_m, dvec3_of_vec3(view->right)) / depth;
        const double up = dvec3_dot(corner_m, dvec3_of_vec3(view->up)) / depth;
        const float x = (float)clamp_double((right - view->middle.x) / view->half_extent.x, -1, 1);
        const float y = (float)clamp_double((-up - view->middle.y) / view->half_extent.y, -1, 1);
        bounds = bounds_of_both(bounds, (vec4){x, y, x, y});
    }
    return bounds;
}
