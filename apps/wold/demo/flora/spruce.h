#ifndef DEMO_SPRUCE_H
#define DEMO_SPRUCE_H

#include "../kit/mesh.h"

/* Whorls of sagging boughs up a straight stem, from `bare_m` on. */
void spruce_tree(pen p, float height_m, float width_m, float bare_m);

#endif
