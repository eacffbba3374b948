/* What all of a renderer's terrains share. Each part is made when it is first needed. */
#ifndef WOLD_SCENE_GROUND_ASSETS_H
#define WOLD_SCENE_GROUND_ASSETS_H

#include "gpu/memory.h"
#include "scene/ground_gpu.h"

#include <wold/terrain.h>

typedef struct ground_assets {
    gpu_buffer indices;
    wold_texture noise;
    uint8_t *noise_texels;
    wold_texture patterns[WOLD_GROUND_PLAIN][2]; /* colour and surface */
    gpu_buffer mud_indices;
    wold_texture mud_pattern[2];
} ground_assets;

/* All but the patterns. */
wold_result ground_assets_prepare(wold_renderer *renderer);
wold_result ground_assets_paint(wold_renderer *renderer, wold_ground_kind kind);
wold_result ground_assets_prepare_mud(wold_renderer *renderer);

/* The textures go with the renderer's others. */
void ground_assets_free(wold_renderer *renderer);

#endif
