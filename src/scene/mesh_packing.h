/* Turning a mesh into the words of the geometry pool. No GPU is involved. */
#ifndef WOLD_SCENE_MESH_PACKING_H
#define WOLD_SCENE_MESH_PACKING_H

#include "scene/mesh_decals.h"
#include "scene/rig.h"

#include <wold/mesh.h>

typedef struct packed_mesh {
    Mesh mesh;       /* as if `words` began at word 1 of the pool */
    uint32_t *words; /* free() it */
    size_t word_count;
    vec3 half_size_m; /* of the box about the mesh's centre */
    rig *rig;         /* likewise; null if it has none. Destroy it */
} packed_mesh;

/* `desc` must be valid. False when out of memory. */
bool mesh_pack(const wold_mesh_desc *desc, const mesh_decals *decals, packed_mesh *packed);

/* The mesh, for `words` that begin at `first_word`. */
Mesh mesh_placed_at(const packed_mesh *packed, uint32_t first_word);

uint32_t topology_corners(wold_topology topology);

#endif
