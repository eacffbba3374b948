/* Rocks, drawn down to a little below the ground. */
#ifndef DEMO_ROCKS_H
#define DEMO_ROCKS_H

#include "../kit/mesh.h"

void rock_boulder(pen p);
void rock_slab(pen p);

/* Tilted beds, split into blocks. */
void rock_outcrop(pen p);

#endif
