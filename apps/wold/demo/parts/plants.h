/* Small plants, made of cards from the foliage atlas. */
#ifndef DEMO_PLANTS_H
#define DEMO_PLANTS_H

#include "style.h"

/* A square card that grows from `foot` along `up`. Both its faces have the same `normal`, so that
 * a mass of cards shades as one body. */
void plant_card(pen p, sprig kind, vec3s foot, vec3s up, vec3s facing, vec3s normal);

void plant_tuft(pen p, sprig kind, float height);

/* Grass and weeds along the foot of a wall, on the x axis. */
void plant_verge(pen p, float length_m);

/* Ivy that climbs the XY plane from the origin. */
void plant_ivy(pen p, float width, float height);

#endif
