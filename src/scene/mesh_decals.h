/* Finds the pieces of a mesh of decals, and the projection of each. No GPU is involved. */
#ifndef WOLD_SCENE_MESH_DECALS_H
#define WOLD_SCENE_MESH_DECALS_H

#include "scene/scene_gpu.h"

#include <wold/mesh.h>

/* All zero for any other mesh. */
typedef struct mesh_decals {
    uint32_t *ids; /* of each vertex: from 1, or 0 if no triangle has it. free() it */
    uint32_t count;
} mesh_decals;

/* `desc` must be valid. False when out of memory. */
bool mesh_decals_find(const wold_mesh_desc *desc, mesh_decals *found);

Projection mesh_decal_projection(const wold_mesh_desc *desc, const mesh_decals *found, uint32_t id);

#endif
