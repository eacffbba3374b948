/* How far each pixel must look for the blur of others. */
#ifndef WOLD_FEATURES_BLUR_TILES_H
#define WOLD_FEATURES_BLUR_TILES_H

#include "scene/shot.h"

typedef struct blur_kind {
    const char *tiles_name, *rows_name, *reach_name;
    float longest; /* of its vectors, as a share of the picture's longer side */
    bool is_round; /* a vector is a disc's radius, and not half of a streak */
} blur_kind;

float blur_longest_px(const shot *s, const blur_kind *kind);
uint32_t blur_tile_px(const shot *s);

/* For each tile, the longest of the `vectors` that reaches it; and for streaks, in the last two
 * channels, another in a different direction, or 0. */
graph_resource *blur_reach(const shot *s, const blur_kind *kind, graph_resource *vectors);

/* Of four half floats. */
graph_resource *blur_image(const shot *s, const char *name, uvec2 size_px);

#endif
