/* Who is in the village, and where each stands or walks. */
#ifndef DEMO_CAST_H
#define DEMO_CAST_H

#include "gait.h"
#include "person.h"

typedef struct figure {
    const char *name, *file;
    person person;
    bool mounted;
    float speed_m_s;
    route route;
    vec2s afield; /* if not 0: where in the valley it stands. Its route is then at the origin */
} figure;

extern const figure cast[];
extern const int cast_count;

/* The one who carries the lantern, and whom a camera follows. */
extern const figure *const followed_figure;

void figure_plan(const figure *f, gait *g);

/* Fills an empty rig. Its clip is one whole lap, in the village's coordinates. */
void figure_build(const figure *f, rig *r);

#endif
