/* Simpler versions of a mesh, on the same vertices. No GPU is involved. */
#ifndef WOLD_SCENE_LODS_H
#define WOLD_SCENE_LODS_H

#include "scene/scene_gpu.h"

#include <wold/mesh.h>

typedef struct lod_level {
    uint32_t *indices;
    uint32_t index_count;
    float error_m, shape_error_m; /* as in Lod */
} lod_level;

/* The first level is the mesh itself. */
typedef struct lod_chain {
    lod_level levels[MAX_LODS];
    uint32_t count;
} lod_chain;

/* `desc` must be valid. False when out of memory. Free the chain either way. */
bool lod_chain_build(const wold_mesh_desc *desc, lod_chain *chain);
void lod_chain_free(lod_chain *chain);

#endif
