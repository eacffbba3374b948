/* Trunks and branches. */
#ifndef DEMO_WOOD_H
#define DEMO_WOOD_H

#include "../kit/mesh.h"

enum {
    FOOT_RINGS = 4
};

typedef struct ring {
    vec3s at;
    float radius;
    float flare; /* how far its buttresses stand out, in radii */
    vec3s tint;  /* multiplies the pen's */
} ring;

/* An open tube, with as many sides as its thickness deserves. Returns that number. */
int wood_tube(pen p, const ring *rings, int count);

/* The first rings of a trunk: they start below the ground, and spread into mossy roots. */
void wood_foot(ring rings[FOOT_RINGS], float radius);

#endif
