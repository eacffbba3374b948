/* The cells around a place, numbered from a corner nearby, so that floats serve anywhere in the
 * world. A soil has one site open at a time, and wakes its tiles only as they are looked at. */
#ifndef WOLD_SIM_SOIL_SITE_H
#define WOLD_SIM_SOIL_SITE_H

#include "sim/soil/state.h"

typedef struct soil_slot {
    const soil_base *base; /* null until it is looked at */
    soil_tile *tile;       /* null while it is untouched */
    float base_y_m;
    bool edited;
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

extern const soil_cells soil_untouched;

static inline const soil_cells *soil_slot_cells(const soil_slot *slot)
{
    return slot->tile ? &slot->tile->cells : &soil_untouched;
}

static inline unsigned soil_index_in_tile(int i, int j)
{
    return (unsigned)j % TILE_SIDE * TILE_SIDE + (unsigned)i % TILE_SIDE;
}

static inline bool soil_is_held(const soil_slot *slot, int i, int j)
{
    return slot->tile && slot->tile->held[(unsigned)j % TILE_SIDE] >> (unsigned)i % TILE_SIDE & 1;
}

/* For the rest of this step it neither slumps nor is heaped on. */
static inline void soil_hold(soil_tile *tile, int i, int j)
{
    tile->held[(unsigned)j % TILE_SIDE] |= (uint16_t)(1U << (unsigned)i % TILE_SIDE);
}

/* A cell beside a track only says where its edge is. */
static inline bool soil_is_tracked(const wold_mud_cell *look)
{
    return look->half_width && look->across <= look->half_width &&
           -look->across <= look->half_width;
}

bool soil_site_make_ready(const soil_site *site, soil_slot *slot, int i, int j);

/* The tile of a cell that is about to change, which will then be slumped. Null when out
 * of memory. */
static inline soil_tile *soil_site_edit(const soil_site *site, int i, int j)
{
    soil_slot *slot = soil_site_slot(site, i, j);
    return slot->edited || soil_site_make_ready(site, slot, i, j) ? slot->tile : NULL;
}

/* For soil_site_edit()'s tile: heaps loose soil on a cell, which buries its track; or takes soil
 * off the top, which leaves what is under it as firm as that was. */
void soil_tile_add(soil_tile *tile, int i, int j, int32_t units);

/* Axes on the ground: u is along `axis`, and v is ahead of it as -z is of +x. */
typedef struct soil_frame {
    float x_m, z_m;
    float axis[2];
} soil_frame;

typedef struct soil_rectangle {
    float u_m[2], v_m[2]; /* from and to */
} soil_rectangle;

static inline soil_rectangle soil_rectangle_grown(soil_rectangle area, float u_m, float v_m)
{
    return (soil_rectangle){{area.u_m[0] - u_m, area.u_m[1] + u_m},
                            {area.v_m[0] - v_m, area.v_m[1] + v_m}};
}

/* No fewer than the cells in it. */
static inline uint32_t soil_most_cells(const soil_rectangle *area)
{
    return (uint32_t)(((area->u_m[1] - area->u_m[0]) / CELL_M + 2) *
                      ((area->v_m[1] - area->v_m[0]) / CELL_M + 2));
}

/* Visits the cells in a rectangle, row by row. A soil has one walk under way at a time. */
typedef struct soil_walk {
    const soil_site *site;
    soil_frame frame;
    soil_rectangle area;
    float per_axis[2];
    int i, j, last_i, last_j;
    uint32_t given, read; /* of the cells that were read ahead */
} soil_walk;

/* Cells as they were read. The lanes past `count` mean nothing. */
typedef struct soil_batch {
    float u_m[SOIL_LANES], v_m[SOIL_LANES];
    float base_m[SOIL_LANES];                        /* NaN where there is no ground */
    float height_m[SOIL_LANES], level_m[SOIL_LANES]; /* above that */
    int32_t i[SOIL_LANES], j[SOIL_LANES];
    int count;
} soil_batch;

soil_walk soil_walk_begin(const soil_site *site, soil_frame frame, soil_rectangle area);

/* False when there are none left. */
bool soil_walk_next(soil_walk *walk, soil_batch *cells);

/* Reads the cell that a walk has found at u and v into the batch's next lane. */
void soil_batch_add(soil_batch *cells, const soil_site *site, const soil_frame *frame, float u_m,
                    float v_m);

/* soil_hold() for all in a rectangle, but where tiles are untouched. */
void soil_site_hold(const soil_site *site, soil_frame frame, soil_rectangle area);

/* Between (u, v) and (x, z), either way: the map is its own inverse. */
static inline void soil_frame_turn(const soil_frame *frame, float a, float b, float turned[2])
{
    turned[0] = a * frame->axis[0] + b * frame->axis[1];
    turned[1] = a * frame->axis[1] - b * frame->axis[0];
}

/* The least and greatest x, then z, of a rectangle. */
void soil_rectangle_bounds(const soil_frame *frame, const soil_rectangle *area, float bounds_m[4]);

#endif
