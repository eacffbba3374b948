/* Shares out the view's depth among the cascades, as a sphere for each. */
#ifndef WOLD_FEATURES_SHADOWS_SPLITS_H
#define WOLD_FEATURES_SHADOWS_SPLITS_H

#include "scene/shot.h"
#include "shading/shadows_gpu.h"

#include <wold/shadows.h>

/* How far off what a picture shows is: from the eye, which turning does not change, or if
 * orthographic along the view axis. */
typedef struct depth_range {
    bool has_surfaces, has_sky;
    double near_m, far_m;
} depth_range;

/* The visible range in whole steps, which a live view keeps while they serve. Starts zeroed. */
typedef struct split_state {
    bool known;
    double near_m, far_m;
} split_state;

typedef struct splits {
    sphere_bounds spheres[CASCADE_COUNT]; /* of radius 0 where one is not needed */
    double reach_m;
} splits;

splits splits_for(const shot *s, const wold_shadows_desc *desc, depth_range seen, double tan_radius,
                  split_state *state);

#endif
