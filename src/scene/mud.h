/* A scene's mud: the host's blocks and tiles, and the tables that shaders read. */
#ifndef WOLD_SCENE_MUD_H
#define WOLD_SCENE_MUD_H

#include "base/maths.h"
#include "gpu/table.h"
#include "scene/mud_gpu.h"

#include <wold/mud.h>

enum {
    MUD_TILES_IN_BLOCK = MUD_BLOCK_TILES * MUD_BLOCK_TILES
};

typedef struct mud_block {
    bool in_use;
    bool has_stale; /* tiles */
    ivec2 index;
    float highest_water_y_m;
    wold_mud_cell *cells[MUD_TILES_IN_BLOCK]; /* null where it is untouched */
    bool stale[MUD_TILES_IN_BLOCK];           /* the device's tile must be made again */
} mud_block;

typedef struct scene_mud {
    array blocks; /* of mud_block, with the rows of `spots` */
    gpu_table pages, spots;
    gpu_table tiles, cells; /* for each touched tile, and each that its cells spill into */
    array free_tiles;       /* rows of those */
    uint32_t touched_count, drawn_count;
    ivec2 first_block, end_block;
    float deepest_m, highest_m; /* of its tiles */
    bool has_changed;           /* since those two were measured */
} scene_mud;

wold_result mud_upload(wold_scene *scene);
void mud_free(wold_scene *scene);

/* The scene must be uploaded. */
MudField mud_field_from(const wold_scene *scene, dvec3 eye_m);

/* Whether the mud has a mesh. */
bool mud_has_tiles(const wold_scene *scene);

/* For mud_tiles.c. */

static inline int32_t floor_divide(int32_t value, int32_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline uint32_t wrapped_index(int32_t value, int32_t period)
{
    return (uint32_t)(value % period + (value % period < 0 ? period : 0));
}

/* Null if the scene lacks it. `place` gets the tile's number within it. */
mud_block *mud_block_of_tile(const scene_mud *mud, ivec2 tile, uint32_t *place);

/* Makes the device's stale tiles again. */
wold_result mud_tiles_refresh(wold_scene *scene, uint32_t block_row);
void mud_tiles_release(wold_scene *scene, uint32_t block_row);

/* After either, takes the tiles that have gone or flattened out of the depth and the height. */
void mud_tiles_measure(scene_mud *mud);

#endif
