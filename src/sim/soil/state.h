/* What a wold_soil holds. */
#ifndef WOLD_SIM_SOIL_STATE_H
#define WOLD_SIM_SOIL_STATE_H

#include "sim/soil/blocks.h"
#include "sim/soil/ground.h"

enum {
    SITE_SIDE = 64, /* the most tiles that one contact reaches across */
    BASE_SIDE = 32, /* of the grid of bases that are kept, which wraps */
    BASE_WAYS = 6,  /* at each place in it; one site needs at most 4 */
    BASE_COUNT = BASE_SIDE * BASE_SIDE * BASE_WAYS,
    LUMP_SIDE = 128,
    READ_AHEAD_CELLS = 8 * SOIL_LANES
};

/* The undisturbed heights of a tile's cells; NaN where there is no ground. */
typedef struct soil_base {
    double y_m;
    bool holed;
    float top_m, heights_m[TILE_CELLS + SOIL_LANES]; /* above y_m, with spares as in soil_cells */
} soil_base;

typedef struct soil_base_key {
    int32_t x, z;
    uint64_t used; /* 0 while it is empty */
} soil_base_key;

/* What a contact carries from one step to the next. */
typedef struct soil_memory {
    double position_m[3]; /* of its centre, where the soil and its spring had put it */
    double rolled_m;
    float give_m;
    float sinkage_m;  /* negative above the base */
    float shear[2];   /* along x and z, as a share of the grip */
    float shear_peak; /* below which it is elastic */
    float lean[2];    /* the way it has lately moved, along u and v; of length 1 after 2 cm */
    float push_n[2];  /* against the soil beside it and ahead */
    /* What has yet to be heaped: on the -u side, on the +u side, and behind. */
    float unplaced_m3[3];
    float unplaced_m[2],
        unplaced_s; /* over how far along u and v, and how long, that has gathered */
    uint32_t touching;
    uint32_t id;
} soil_memory;

/* The last sleeping tile that was read, since queries come in runs. */
typedef struct soil_peek {
    const uint8_t *packed;
    soil_cells cells;
} soil_peek;

/* The cells that a walk has read and not yet given. A run is written as a whole group, which is
 * cheaper than a short one, and the next overwrites the rest. */
typedef struct soil_read_ahead {
    int32_t i[READ_AHEAD_CELLS + SOIL_LANES], j[READ_AHEAD_CELLS + SOIL_LANES];
    int32_t height[READ_AHEAD_CELLS + SOIL_LANES], level[READ_AHEAD_CELLS + SOIL_LANES];
    float base_m[READ_AHEAD_CELLS + SOIL_LANES];
} soil_read_ahead;

struct wold_soil {
    wold_log log;
    soil_ground ground;
    soil_blocks blocks;
    soil_packer packer;
    array memories; /* in the order of their ids */

    /* Nothing below changes a result. */
    soil_base *bases;
    soil_base_key *base_keys;
    uint64_t base_uses;
    struct soil_slot *slots;
    array next_memories, probes, walls, shares;
    soil_peek peeks[4];
    soil_read_ahead read_ahead;
    bool starved; /* an allocation has failed in this step */
    uint8_t lumps[LUMP_SIDE * LUMP_SIDE];

    const wold_scene *scene;
    struct soil_shown *shown;
    bool reloaded; /* since it was last shown */
};

const soil_base *soil_base_of(wold_soil *soil, int32_t tile_x, int32_t tile_z);

/* Moves soil downhill wherever it is too steep, a little in each call. */
void soil_slump(wold_soil *soil, float step_s);

/* To be called when tiles may have been packed anew. */
static inline void soil_forget_peeks(wold_soil *soil)
{
    for (size_t i = 0; i < sizeof soil->peeks / sizeof *soil->peeks; i++)
        soil->peeks[i].packed = NULL;
}

#endif
