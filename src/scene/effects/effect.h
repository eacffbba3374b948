/* The effects that a renderer's scenes share. */
#ifndef WOLD_SCENE_EFFECTS_EFFECT_H
#define WOLD_SCENE_EFFECTS_EFFECT_H

#include "scene/assets.h"
#include "scene/effects/program.h"

typedef struct effect_asset {
    effect_program program; /* without its instructions. It has a use of each handle in a look */
    gpu_buffer buffer;      /* its groups, and then those */
} effect_asset;

static inline const effect_asset *effect_at(const wold_renderer *renderer, uint32_t index)
{
    return pool_at(&renderer->effects, index);
}

/* Gives up one use, and frees it with its last. */
void effect_drop(wold_renderer *renderer, uint32_t index);

/* What they use goes with the renderer's other assets. */
void effects_free(wold_renderer *renderer);

/* Gives a look without a texture that of its picture, which is painted when first needed. */
wold_result picture_apply(wold_renderer *renderer, wold_particle_look *look);

#endif
