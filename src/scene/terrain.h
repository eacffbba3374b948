/* A scene's terrain: its heightfield, and how that looks. Each view streams the heights itself. */
#ifndef WOLD_SCENE_TERRAIN_H
#define WOLD_SCENE_TERRAIN_H

#include "base/maths.h"
#include "heightfield/heightfield.h"
#include "scene/assets.h"
#include "scene/ground_gpu.h"
#include "scene/mask_stack.h"

/* Starts zeroed. */
typedef struct scene_terrain {
    wold_heightfield *field; /* null if there is none */
    uint64_t version;        /* rises whenever heights or curvature may have changed */
    uint64_t generation;     /* rises when nothing of the last terrain is kept */
    bool curvature;
    GroundLook look; /* without what depends on the camera */
    double photo_uv[2][3];
    mask_stack masks, paints;
    gpu_buffer works, work_lists;
    uint32_t textures[2 * GROUND_LAYERS + 2]; /* that it has a use of */
    uint32_t texture_count;
} scene_terrain;

/* Where a terrain differs from the one before. Starts zeroed. */
typedef struct terrain_changes {
    field_changes field;
    vertex_set covered; /* where the layers may lie in other shares */
} terrain_changes;

wold_result terrain_set(wold_scene *scene, const wold_terrain_desc *desc);

/* Keeps the scatters. Once the desc has been accepted `changes` gets what differs, even if the
 * call then fails. */
wold_result terrain_change(wold_scene *scene, const wold_terrain_desc *desc,
                           terrain_changes *changes);
void terrain_free(wold_renderer *renderer, scene_terrain *terrain);

GroundLook terrain_look_from(const scene_terrain *terrain, dvec3 eye_m);

static inline const wold_heightfield_info *terrain_info(const scene_terrain *terrain)
{
    return wold_heightfield_get_info(terrain->field);
}

/* The share of the ground that the layers with these bits have. `site_m` is from the centre. */
double terrain_layers_share(const wold_scene *scene, uint32_t layers, dvec3 site_m,
                            double slope_deg);

#endif
