/* What the pointer's way means for the handle that it holds. */
#ifndef WOLD_EDITOR_GRIP_H
#define WOLD_EDITOR_GRIP_H

#include "gizmo.h"

typedef enum slide_surface {
    SLIDE_ON_TERRAIN,
    SLIDE_ON_LEVEL,
    SLIDE_SIDEWAYS /* the level is seen edge-on */
} slide_surface;

typedef struct grip {
    gizmo gizmo; /* as it was at the start */
    handle held;
    float start_px[2];
    vec grabbed_m;
    float offset_px[2]; /* from the pointer to where `grabbed_m` was seen */
    slide_surface surface;
    bool reshapes_ground; /* so it slides over the bare terrain, and not into its own pit */
    vec foot_m;           /* the ground under the gizmo */
    bool is_spun;         /* a ring is led round, and not pushed along its edge */

    /* Since the start, without snapping. */
    vec shift_m;
    double angle_rad, factor;
} grip;

/* `body_m` is the point of a thing that is dragged in place of the centre, or null. */
void grip_take(grip *g, const desk *d, const gizmo *from, handle held, const float at_px[2],
               const vec *body_m);

/* The height of the terrain that it slides over, under its shifted foot. */
bool grip_ground_height(const grip *g, const desk *d, vec shift_m, double *y_m);

/* Where the pointer means nothing, as beyond the horizon, all stays as it was. */
void grip_follow(grip *g, const desk *d, const float at_px[2]);

#endif
