/* What is built in the valley: farms, and the fences and walls along the roads. */
#ifndef DEMO_OUTSKIRTS_H
#define DEMO_OUTSKIRTS_H

#include "../kit/grid.h"
#include "../kit/world.h"

/* Draws them, unbaked, on `heights_m` as the roads and the yards will level that. Their lamps and
 * chimneys go into `w`. */
void outskirts_build(mesh *target, world *w, const grid *heights_m);

#endif
