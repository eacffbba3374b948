/* The plan of the village: what stands where. */
#ifndef DEMO_VILLAGE_H
#define DEMO_VILLAGE_H

#include "kit/world.h"

/* Builds everything into an empty world, unbaked. */
void village_build(world *w);

/* A house for the valley, centred on the pen. Its lamps and chimneys go into `w`. */
void village_build_farm(pen p, world *w, int index);

/* Likewise, but whole from every side, for other scenes than the demo's. */
void village_build_cottage(pen p, world *w);
void village_build_house(pen p, world *w);
void village_build_tower(pen p, world *w);

#endif
