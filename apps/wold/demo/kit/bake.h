/* Ray-traced occlusion of the sky, stored in the vertices. */
#ifndef DEMO_BAKE_H
#define DEMO_BAKE_H

#include "mesh.h"

/* The share of blocked light that is taken to arrive by other paths. */
#define BAKE_BOUNCE 0.2F

/* Multiplies each vertex's `sky` by the share of the sky that the mesh leaves open to it. False if
 * memory runs out. */
bool bake_sky(mesh *target);

#endif
