/* The cells around a place, numbered from a corner nearby, so that floats serve anywhere in the
 * world. A soil has one site open at a time, and wakes its tiles only as they are looked at. */
#ifndef WOLD_SIM_SOIL_SITE_H
#define WOLD_SIM_SOIL_SITE_H

#include "sim/soil/state.h"

typedef struct soil_slot {
    const soil_base *base; /* null until it is looked at */
    soil_tile *tile;       /* null while it is untouched */
    float base_y_m;
    bool noted; /* as changed */
} soil_slot;

typedef struct soil_site {
    wold_soil *soil;
    int32_t tile_x, tile_z; /* the first */
    int tiles;              /* a side */
    double origin_m[3];
} soil_site;

/* It holds all within `reach_m` of the centre along x and z, or as much of that as SITE_SIDE
 * allows. Heights count from the centre's. */
soil_site soil_site_open(wold_soil *soil, const double center_m[3], double reach_m);

void soil_site_fill_slot(const soil_site *site, int column, int row);

static inline soil_slot *soil_site_slot(const soil_site *site, int i, int j)
{
    const int column = (int)((unsigned)i / TILE_SIDE);
    const int row = (int)((unsigned)j / TILE_SIDE);
    soil_slot *slot = &site->soil->slots[row * site->tiles + column];
    if (!slot->base)
        soil_site_fill_slot(site, column, row);
    return slot;
}

/* A copy of a cell, with what is needed to put it back. */
typedef struct soil_spot {
    soil_cell cell;
    float base_m; /* NaN where there is no ground */
    int i, j;
    soil_slot *slot;
} soil_spot;

static inline unsigned soil_index_in_tile(int i, int j)
{
    return (unsigned)j % TILE_SIDE * TILE_SIDE + (unsigned)i % TILE_SIDE;
}

static inline soil_spot soil_site_get(const soil_site *site, int i, int j)
{
    soil_slot *slot = soil_site_slot(site, i, j);
    const unsigned index = soil_index_in_tile(i, j);
    return (soil_spot){slot->tile ? slot->tile->cells[index] : (soil_cell){0},
                       slot->base_y_m + slot->base->heights_m[index], i, j, slot};
}

static inline float soil_spot_y(const soil_spot *spot)
{
    return spot->base_m + (float)spot->cell.height * UNIT_M;
}

static inline bool soil_spot_is_held(const soil_spot *spot)
{
    const soil_tile *tile = spot->slot->tile;
    return tile && tile->held[(unsigned)spot->j % TILE_SIDE] >> (unsigned)spot->i % TILE_SIDE & 1;
}

/* Stores the cell, and has its slopes checked if its height has changed. One that is `held`
 * neither slumps nor is heaped on for the rest of this step. */
void soil_site_put(const soil_site *site, const soil_spot *spot, bool held);

/* Heaps loose soil on a cell, which buries its track. */
void soil_cell_raise(soil_cell *cell, int32_t units);

/* Takes soil off the top, which leaves what is under it as firm as that was. */
void soil_cell_lower(soil_cell *cell, int32_t units);

/* Axes on the ground: u is along `axis`, and v is ahead of it as -z is of +x. */
typedef struct soil_frame {
    float x_m, z_m;
    float axis[2];
} soil_frame;

typedef struct soil_rectangle {
    float u_m[2], v_m[2]; /* from and to */
} soil_rectangle;

/* Visits the cells in a rectangle:
 *     for (soil_walk at = soil_walk_begin(...); soil_walk_next(&at);) */
typedef struct soil_walk {
    int i, j;
    float u_m, v_m;
    int last_i, last_j, limit;
    soil_frame frame;
    soil_rectangle area;
} soil_walk;

soil_walk soil_walk_begin(const soil_site *site, soil_frame frame, soil_rectangle area);
bool soil_walk_next_row(soil_walk *walk);

static inline bool soil_walk_next(soil_walk *walk)
{
    if (++walk->i > walk->last_i && !soil_walk_next_row(walk))
        return false;
    const float x_m = (float)walk->i * CELL_M - walk->frame.x_m;
    const float z_m = (float)walk->j * CELL_M - walk->frame.z_m;
    walk->u_m = x_m * walk->frame.axis[0] + z_m * walk->frame.axis[1];
    walk->v_m = x_m * walk->frame.axis[1] - z_m * walk->frame.axis[0];
    return true;
}

/* Between (u, v) and (x, z), either way: the map is its own inverse. */
static inline void soil_frame_turn(const soil_frame *frame, float a, float b, float turned[2])
{
    turned[0] = a * frame->axis[0] + b * frame->axis[1];
    turned[1] = a * frame->axis[1] - b * frame->axis[0];
}

/* The least and greatest x, then z, of a rectangle. */
void soil_rectangle_bounds(const soil_frame *frame, const soil_rectangle *area, float bounds_m[4]);

#endif
