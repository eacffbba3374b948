/* Bodies modelled as lumps that melt into each other: a distance field, meshed by surface nets. */
#ifndef DEMO_CLAY_H
#define DEMO_CLAY_H

#include "../kit/rig.h"

#define MAX_LUMPS 96

/* A tapering capsule that moves with one joint. */
typedef struct lump {
    int joint;
    vec3s from, to;
    float from_radius, to_radius;
    float width;  /* scales it along x */
    float melt_m; /* the size of the fillet between it and the lumps before it */
} lump;

/* Zero is empty. */
typedef struct clay {
    lump lumps[MAX_LUMPS];
    int count;
    float wrinkle_m; /* the depth of creases across it, for sleeves and hose */
} clay;

/* The lump is given in the frame of `p`, which may be moved, scaled or mirrored, but not turned. */
void clay_add(clay *c, const pen *p, lump l);

/* Roughly the distance to the surface; negative inside. */
float clay_distance(const clay *c, vec3s point);

/* The place near `point` that is `lift_m` above the surface. */
vec3s clay_snap(const clay *c, vec3s point, float lift_m);

/* A weigher whose context is a clay. */
void clay_weigh(const void *context, vec3s point, float weights[MAX_JOINTS]);

/* Draws the surface with the pen's material, whatever its frame, and binds it. */
void clay_draw(const clay *c, rig *r, pen p, float cell_m);

#endif
