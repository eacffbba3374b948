/* The land, its paving and its woods. */
#ifndef DEMO_GROUND_H
#define DEMO_GROUND_H

#include "kit/world.h"

/* Where the well stands. The cobbles circle it. */
#define WELL_X 1.9F
#define WELL_Z 0.6F

float ground_height(float x, float z);

/* Soil, cobbles, puddles, weeds and fallen leaves. */
void ground_build(world *w);

/* Stands of trees from the edge of the village to the brow of its hill. */
void ground_plant_woods(world *w);

#endif
