/* Lays one cascade's texels over the world, so that shadows hold still. */
#ifndef WOLD_FEATURES_SHADOWS_CASCADE_H
#define WOLD_FEATURES_SHADOWS_CASCADE_H

#include "features/shadows/owner.h"
#include "shading/shadows_gpu.h"

/* A world position P is at (P . axes[i] + shifts_m[i]) / texel_m on an endless grid, of which the
 * cascade is a window. Starts zeroed. */
typedef struct cascade_grid {
    double texel_m; /* 0 until it is laid */
    dvec3 to_light;
    dvec3 axes[2];
    double shifts_m[2];
    dvec3 anchor_m;       /* near the window's middle */
    double middles_px[2]; /* of the window: whole numbers */
} cascade_grid;

typedef struct cascade_needs {
    sphere_bounds sphere;
    dvec3 to_light;
    double ground_y_m; /* roughly, near the camera */
    uint32_t index, side_px;
    bool still;
} cascade_needs;

/* Changes no more of the grid than it has to. */
void cascade_follow(cascade_grid *grid, const cascade_needs *needs);

Projector cascade_projector(const cascade_grid *grid, const cascade_needs *needs);
Cascade cascade_lookup(const cascade_grid *grid, const cascade_needs *needs, dvec3 eye_m);

#endif
