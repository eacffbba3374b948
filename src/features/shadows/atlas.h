/* Shares out the atlas among the point and spot lights. */
#ifndef WOLD_FEATURES_SHADOWS_ATLAS_H
#define WOLD_FEATURES_SHADOWS_ATLAS_H

#include "features/shadows/lamp.h"
#include "scene/shot.h"

typedef struct atlas {
    uint32_t side_px;
    uint64_t used_cells[ATLAS_CELLS]; /* a word for each row */
    uint32_t tile_count;
    array lamps;                     /* by the light's index */
    array claims;                    /* only kept for its memory */
    uint32_t shadowed, without_tile; /* of the lights in view */
} atlas;

atlas atlas_empty(void);
void atlas_free(atlas *a);
void atlas_reset(atlas *a, uint32_t side_px);

/* False when out of memory. */
bool atlas_share_out(atlas *a, const shot *s, float elapsed_s);

#endif
