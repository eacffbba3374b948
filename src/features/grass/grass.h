/* Grass, in tiles around the camera. */
#ifndef WOLD_FEATURES_GRASS_GRASS_H
#define WOLD_FEATURES_GRASS_GRASS_H

#include "heightfield/vertex_set.h"
#include "scene/land.h"

typedef struct grass_field {
    uint64_t version; /* of all that the clumps were placed by */
    double tile_m;
    uint32_t side; /* of the window of tiles, which wraps around */
    array slots;   /* what each holds */
    array order;   /* places in the window, from its middle outwards */
    gpu_table tiles, benders;
    uint32_t tile_count; /* in range, in this frame */
} grass_field;

void grass_start(grass_field *field);
void grass_free(gpu_device *gpu, grass_field *field);

/* Has the tiles that depend on these vertices placed again. */
void grass_forget(grass_field *field, const wold_heightfield_info *info, const vertex_set *touched);

/* Once in each frame: places the tiles that have come into range. */
wold_result grass_update(grass_field *field, const shot *s, uint64_t epoch);

/* With `motion` it draws that too, if it has any. */
void grass_draw(const grass_field *field, const shot *s, const horizon *hills, prepass *images,
                bool motion);

#endif
