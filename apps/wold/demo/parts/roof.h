/* Roofs of single tiles, and chimneys. The origin is at the middle of the top of the walls. */
#ifndef DEMO_ROOF_H
#define DEMO_ROOF_H

#include "style.h"

/* Two slopes that meet in a sagging ridge along x. `size` is the walls' length, the rise, and the
 * span. */
void roof_gabled(pen p, const style *s, vec3s size, float overhang_m);

/* Four flared slopes that meet in a point. */
void roof_spire(pen p, const style *s, float side_m, float rise_m);

void roof_chimney(pen p, const style *s, float height, bool smoking);

#endif
