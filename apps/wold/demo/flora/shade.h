/* The shade inside a plant. */
#ifndef DEMO_SHADE_H
#define DEMO_SHADE_H

#include "../kit/mesh.h"

/* Dims the vertices from `first_vertex` on by the leaves that lie between them and the sky. */
void shade_plant(mesh *target, uint32_t first_vertex);

#endif
