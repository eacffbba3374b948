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
} ground_assets;

/* All but the patterns. */
wold_result ground_assets_prepare(wold_renderer *renderer);
wold_result ground_assets_paint(wold_renderer *renderer, wold_ground_kind kind);

/* The textures go with the renderer's others. */
void ground_assets_free(wold_renderer *renderer);

/* One channel of the noise, from -1 to 1, as a shader reads it from close by. */
float ground_noise_at(const ground_assets *assets, uint32_t channel, double u, double v);

/* For RGBA bytes, with alpha as plain data. */
wold_result texture_of_bytes(wold_renderer *renderer, const uint8_t *texels, uvec2 size_px,
                             wold_texture_format format, wold_texture *texture);

#endif
