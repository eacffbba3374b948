/* Poses one of the demo's figures as a walker moves it. A foot stays where it lands, and is aimed
 * anew all through its swing, so the figure answers at once and still does not slide. */
#ifndef WOLD_VIEWER_STRIDE_H
#define WOLD_VIEWER_STRIDE_H

#include "demo/figures/walk.h"
#include "walker.h"

#define MAX_FEET 4

typedef struct footprints {
    frame bodies[2]; /* beside which it last landed, and will land */
    double step;
} footprints;

/* Zero is a new one. Its floats are measured from `origin_m`, which goes with the walker. */
typedef struct stride {
    const rig *rig;
    double origin_m[3];
    frame pose[MAX_JOINTS];

    const land *ground;
    steering steered;
    gait gait;
    double strides, time_s;
    float speed_m_per_s, turn_rad_per_s, strides_per_s;
    float stepping; /* 0 as it stands, to 1 */
    float haste;    /* 0 at a walk, and 1 at a run or a trot */
    bool rides;
    footprints feet[MAX_FEET];
    int foot_count;
    drape cloak;
} stride;

/* Fills an empty rig with the character, alone or on its horse. A lack of memory shows in its mesh.
 */
void stride_build_figure(rig *r, bool rides);

/* `r` is the figure that suits the walker. Steps should be no longer than a thirtieth of a second.
 */
void stride_step(stride *s, const rig *r, const walker *w, const land *ground, float step_s);

#endif
