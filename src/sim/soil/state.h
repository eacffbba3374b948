/* What a wold_soil holds. */
#ifndef WOLD_SIM_SOIL_STATE_H
#define WOLD_SIM_SOIL_STATE_H

#include "sim/soil/blocks.h"
#include "sim/soil/ground.h"

enum {
    SITE_SIDE = 64, /* the most tiles that one contact reaches across */
    LUMP_SIDE = 128
};

/* The undisturbed heights of a tile's cells; NaN where there is no ground. */
typedef struct soil_base {
    int32_t x, z;
    bool filled;
    double y_m;
    float top_m, heights_m[TILE_CELLS]; /* above y_m */
} soil_base;

/* What a contact carries from one step to the next. */
typedef struct soil_memory {
    double position_m[3]; /* of its centre, where the soil and its spring had put it */
    double rolled_m;
    float give_m;
    float sinkage_m;   /* negative above the base */
    float shear[2];    /* along x and z, as a share of the grip */
    float shear_peak;  /* below which it is elastic */
    float lean[2];     /* into the soil beside it and ahead, as a share of what that bears */
    float unplaced_m3; /* too little to have raised a cell */
    uint32_t touching;
    uint32_t id;
} soil_memory;

/* The last sleeping tile that was read, since queries come in runs. */
typedef struct soil_peek {
    const uint8_t *packed;
    soil_cell cells[TILE_CELLS];
} soil_peek;

struct wold_soil {
    wold_log log;
    soil_ground ground;
    soil_blocks blocks;
    soil_packer packer;
    array memories; /* in the order of their ids */

    /* Nothing below changes a result. */
    soil_base *bases; /* SITE_SIDE squared, wrapping, so that one site's never collide */
    struct soil_slot *slots;
    array next_memories, probes, walls, shares;
    soil_peek peeks[4];
    bool starved; /* an allocation has failed in this step */
    uint8_t lumps[LUMP_SIDE * LUMP_SIDE];

    const wold_scene *scene;
    struct soil_shown *shown;
    bool reloaded; /* since it was last shown */
};

const soil_base *soil_base_of(wold_soil *soil, int32_t tile_x, int32_t tile_z);

/* Moves soil downhill wherever it is too steep, a little in each call. */
void soil_slump(wold_soil *soil);

/* To be called when tiles may have been packed anew. */
static inline void soil_forget_peeks(wold_soil *soil)
{
    for (size_t i = 0; i < sizeof soil->peeks / sizeof *soil->peeks; i++)
        soil->peeks[i].packed = NULL;
}

#endif
