/* What grows and lies on the floor of a wood or a meadow. */
#ifndef DEMO_FLOOR_H
#define DEMO_FLOOR_H

#include "../kit/mesh.h"

void floor_bracken(pen p, float height_m);

/* A loose patch of one of the sprays that are bunches of stalks. */
void floor_stalks(pen p, surface spray, float height_m);

void floor_tussocks(pen p, float height_m);
void floor_log(pen p);
void floor_stump(pen p, float height_m);

#endif
