/* Masks that span a heightfield. No GPU is involved. */
#ifndef WOLD_SCENE_MASKS_H
#define WOLD_SCENE_MASKS_H

#include "base/report.h"
#include "scene/ground_gpu.h"

#include <wold/terrain.h>

void check_mask(checker *check, const wold_mask *mask);

/* From 0 to 1, as are `u` and `v`. */
float mask_at(const wold_mask *mask, double u, double v);

/* The masks of all layers at one size, four to an RGBA image. */
typedef struct layer_masks {
    uint8_t *images[GROUND_LAYERS / 4]; /* null if all four are 1 everywhere */
    uvec2 size_px;
} layer_masks;

/* Weights become covers. False when out of memory; free it either way. */
bool layer_masks_pack(const wold_ground_layer_desc *layers, uint32_t count, bool are_weights,
                      layer_masks *packed);
float layer_mask_at(const layer_masks *packed, uint32_t layer, double u, double v);
void layer_masks_free(layer_masks *packed);

#endif
