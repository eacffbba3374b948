/* The shape of the country around the valley, and what covers it. */
#ifndef DEMO_RANGES_H
#define DEMO_RANGES_H

#include "../kit/erosion.h"

/* Of y = 0. The lowland stays above sea level, where the planet's own ground is. */
#define VILLAGE_ALTITUDE_M 620.0F

/* Only the nearer ridges show more than their outlines through the haze, so only they are eroded.
 */
#define RANGES_HALF_M 11264.0F

/* False without memory; free it either way. */
bool ranges_build(landform *ranges);

/* At any distance. */
float ranges_height(const landform *ranges, vec2s at);

/* `gully` is 1 in a hollow, and -1 on a rib. */
vec3s ranges_color(vec3s at, vec3s normal, float gully);

/* Ribs and ledges that are too fine for the grid. They add to a height, above the woods. */
float ranges_crags_m(vec3s at);

#endif
