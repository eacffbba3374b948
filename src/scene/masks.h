/* Masks that span a heightfield. No GPU is involved. */
#ifndef WOLD_SCENE_MASKS_H
#define WOLD_SCENE_MASKS_H

#include "base/report.h"
#include "gpu/interop.h"
#include "heightfield/vertex_set.h"
#include "scene/mips.h"

#include <wold/terrain.h>

void check_mask(checker *check, const wold_mask *mask);

/* From 0 to 1, as are `u` and `v`. */
float mask_at(const wold_mask *mask, double u, double v);

/* Likewise, of values that are `stride` bytes apart. */
float bytes_at(const uint8_t *values, size_t stride, uvec2 size_px, double u, double v);

/* False when out of memory. */
bool mask_copy(wold_mask *copy, const wold_mask *mask);
void mask_free(wold_mask *copy);

/* Both are null, or they have one size. */
bool masks_fit(const wold_mask *a, const wold_mask *b);

/* A part of all that masks span, in u and v. */
typedef struct map_box {
    double low[2], high[2];
} map_box;

#define WHOLE_MAP ((map_box){{0, 0}, {1, 1}})

/* All that these texels have a say in. */
map_box map_box_of(texel_box texels, uvec2 size_px);

/* False if they read the same everywhere. */
bool masks_differ(const wold_mask *a, const wold_mask *b, map_box *where);

grid_box grid_box_under(const wold_heightfield_info *info, map_box box);

#endif
