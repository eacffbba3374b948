/* The country around the valley, as a model: wooded ridges, and mountains beyond them. */
#ifndef DEMO_COUNTRY_H
#define DEMO_COUNTRY_H

#include "../kit/mesh.h"
#include "../paint/canvas.h"
#include "ranges.h"

/* A ring of land from under the edge of `valley` to the skyline. It needs no bake. */
void country_build(mesh *target, const grid *valley, const landform *ranges);

/* The texture of SURFACE_MOUNTAINS: the ranges from above, with their true heights. */
void country_paint(canvas *map, const landform *ranges);

#endif
