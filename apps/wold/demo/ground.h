/* The village's own ground and its paving. */
#ifndef DEMO_GROUND_H
#define DEMO_GROUND_H

#include "kit/world.h"

#define COBBLE_TOP_M 0.025F /* above ground_height */

/* Where the well stands. The cobbles circle it. */
#define WELL_X 1.9F
#define WELL_Z 0.6F

typedef struct area {
    vec2s centre, half;
} area;

/* The square, the lane through the tower, and the way in from the south. */
#define PAVED_AREAS 3
extern const area paved[PAVED_AREAS];

/* Both are negative inside. */
float ground_beyond_paving_m(float x, float z);
float ground_beyond_village_m(float x, float z);

/* Within the village: what things stand on, and the terrain, which dips under the paving. */
float ground_height(float x, float z);
float ground_bed_height(float x, float z);

/* Soil, cobbles, puddles, weeds and fallen leaves. */
void ground_build(world *w);

#endif
