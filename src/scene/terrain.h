/* A scene's terrain: its heightfield, and how that looks. Each view streams the heights itself. */
#ifndef WOLD_SCENE_TERRAIN_H
#define WOLD_SCENE_TERRAIN_H

#include "base/maths.h"
#include "scene/assets.h"
#include "scene/masks.h"

/* Starts zeroed. */
typedef struct scene_terrain {
    wold_heightfield *field; /* null if there is none */
    uint64_t version;        /* rises with every change */
    bool curvature;
    GroundLook look; /* without what depends on the camera */
    double photo_uv[2][3];
    layer_masks masks;
    gpu_buffer works, work_lists;
    uint32_t textures[2 * GROUND_LAYERS + 4]; /* that it has a use of */
    uint32_t texture_count;
} scene_terrain;

wold_result terrain_set(wold_scene *scene, const wold_terrain_desc *desc);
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
