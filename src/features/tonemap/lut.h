/* A view's colour look-up table, on the device. */
#ifndef WOLD_FEATURES_TONEMAP_LUT_H
#define WOLD_FEATURES_TONEMAP_LUT_H

#include "features/tonemap/tonemap_gpu.h"
#include "scene/assets.h"

#include <wold/post.h>

/* All zero is none. */
typedef struct lut {
    gpu_buffer entries;
    LutPart curves, cube;
} lut;

wold_result lut_set(lut *table, wold_renderer *renderer, const wold_lut_desc *given);
void lut_free(lut *table, wold_renderer *renderer);

#endif
