/* The country around the valley: wooded ridges, and mountains beyond them. */
#ifndef DEMO_COUNTRY_H
#define DEMO_COUNTRY_H

#include "../kit/grid.h"
#include "../kit/mesh.h"

/* Of y = 0. The lowland stays above sea level, where the planet's own ground is. */
#define VILLAGE_ALTITUDE_M 620.0F

/* A ring of land from under the edge of `valley` to the skyline. It needs no bake. */
void country_build(mesh *target, const grid *valley);

#endif
