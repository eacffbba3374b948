/* The village's own trees, which are baked with it. */
#ifndef DEMO_TREE_H
#define DEMO_TREE_H

#include "style.h"

/* The old lime of the square. Lanterns hang from its low limbs, and light `w`. */
void tree_festive_lime(pen p, world *w);

void tree_young_lime(pen p, float height_m, uint32_t seed);
void tree_bush(pen p, float radius_m);

#endif
