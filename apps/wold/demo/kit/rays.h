/* Shadow rays against a mesh, through a four-way bounding volume hierarchy. */
#ifndef DEMO_RAYS_H
#define DEMO_RAYS_H

#include "mesh.h"

/* A ray passes out through the back of a triangle this near its start, so that a vertex buried in
 * a beam or a wall is lit like the surface above it instead of bleeding black. */
#define RAY_BURIAL_M 0.4F

typedef struct ray_tree ray_tree;

/* Copies the triangles that cast shade. Null if memory runs out. */
ray_tree *ray_tree_create(const mesh *source);
void ray_tree_destroy(ray_tree *tree);

/* Whether anything lies within `reach_m` along the unit vector `direction`. `suspect` starts as 0,
 * and remembers what stopped the last ray, to try it first. It never changes the answer. */
bool ray_blocked(const ray_tree *tree, vec3s origin, vec3s direction, float reach_m,
                 int32_t *suspect);

#endif
