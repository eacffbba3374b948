#include "sim/soil/site.h"

#include "base/maths.h"

const soil_cells soil_untouched = {0};

soil_site soil_site_open(wold_soil *soil, const double center_m[3], double reach_m)
{
    const int around = (int)fmin(ceil(reach_m / TILE_M), (SITE_SIDE - 2) * 0.5);
    soil_site site = {.soil = soil,
                      .tile_x = (int32_t)floor(center_m[0] / TILE_M) - around,
                      .tile_z = (int32_t)floor(center_m[2] / TILE_M) - around,
                      .tiles = 2 * around + 1};
    site.origin_m[0] = site.tile_x * TILE_M;
    site.origin_m[1] = center_m[1];
    site.origin_m[2] = site.tile_z * TILE_M;
    memset(soil->slots, 0, (size_t)(site.tiles * site.tiles) * sizeof *soil->slots);
    return site;
}

static void wake(const soil_site *site, int column, int row, bool create)
{
    wold_soil *soil = site->soil;
    if (!soil_wake_tile(&soil->blocks, &soil->packer, site->tile_x + column, site->tile_z + row,
                        create, &soil->slots[row * site->tiles + column].tile))
        soil->starved = true;
}

void soil_site_fill_slot(const soil_site *site, int column, int row)
{
    soil_slot *slot = &site->soil->slots[row * site->tiles + column];
    slot->base = soil_base_of(site->soil, site->tile_x + column, site->tile_z + row);
    slot->base_y_m = (float)(slot->base->y_m - site->origin_m[1]);
    wake(site, column, row, false);
}

bool soil_site_make_ready(const soil_site *site, soil_slot *slot, int i, int j)
{
    /* After a failure, what was read may not have been the tile's own. */
    if (!slot->tile && !site->soil->starved)
        wake(site, i / TILE_SIDE, j / TILE_SIDE, true);
    slot->edited = slot->tile && soil_queue_restless(&site->soil->blocks, slot->tile);
    site->soil->starved |= !slot->edited;
    return slot->edited;
}

/* A byte's worth of smear is this thick a cover. */
#define BURYING_UNITS 8

static void bury_track(soil_cells *cells, unsigned index, int32_t units)
{
    wold_mud_cell *look = &cells->look[index];
    /* Counted by the multiples that it passes, so that many thin layers add up. */
    const int32_t from = cells->height[index] + MAX_HEIGHT_UNITS;
    const int32_t smear = look->smear + (from + units) / BURYING_UNITS - from / BURYING_UNITS;
    /* What falls into a rut still lies in streaks. Only a heap above the base hides them. */
    if (smear <= UINT8_MAX || cells->height[index] + units <= 0)
        look->smear = (uint8_t)(smear < UINT8_MAX ? smear : UINT8_MAX);
    else
        *look = (wold_mud_cell){.churn = look->churn, .slide = {look->slide[0], look->slide[1]}};
}

static void raise_cell(soil_cells *cells, unsigned index, int32_t units)
{
    if (units > MAX_HEIGHT_UNITS - cells->height[index])
        units = MAX_HEIGHT_UNITS - cells->height[index];
    if (soil_is_tracked(&cells->look[index]))
        bury_track(cells, index, units);
    cells->height[index] += units;
    if (cells->height[index] > cells->level[index])
        cells->level[index] = cells->height[index];
    if (cells->height[index] <= 0 || cells->look[index].churn == UINT8_MAX)
        return;
    const float bare_m = 0.06F; /* a berm so high has covered the grass */
    const float churn = 255 * sqrtf(soil_saturate((float)cells->height[index] * UNIT_M / bare_m));
    if (churn > (float)cells->look[index].churn)
        cells->look[index].churn = (uint8_t)churn;
}

void soil_tile_add(soil_tile *tile, int i, int j, int32_t units)
{
    soil_cells *cells = &tile->cells;
    const unsigned index = soil_index_in_tile(i, j);
    if (units > 0) {
        raise_cell(cells, index, units);
    } else {
        cells->height[index] += units;
        cells->level[index] += units;
    }
    if (cells->height[index] > tile->top)
        tile->top = cells->height[index];
    soil_note_change(tile);
}

void soil_rectangle_bounds(const soil_frame *frame, const soil_rectangle *area, float bounds_m[4])
{
    float middle_m[2];
    soil_frame_turn(frame, (area->u_m[0] + area->u_m[1]) / 2, (area->v_m[0] + area->v_m[1]) / 2,
                    middle_m);
    for (size_t i = 0; i < 2; i++) {
        const float center_m = middle_m[i] + (i ? frame->z_m : frame->x_m);
        const float half_m = (fabsf(frame->axis[i]) * (area->u_m[1] - area->u_m[0]) +
                              fabsf(frame->axis[1 - i]) * (area->v_m[1] - area->v_m[0])) /
                             2;
        bounds_m[2 * i] = center_m - half_m;
        bounds_m[2 * i + 1] = center_m + half_m;
    }
}

/* The first cell at or after a place, or the one past the limit. */
static int cell_from(float place_m, int limit)
{
    return (int)soil_clamp(place_m * (1 / CELL_M) + 0.9999F, 0, (float)limit + 1);
}

/* The last cell at or before a place, or -1. */
static int cell_to(float place_m, int limit)
{
    return (int)soil_clamp(place_m * (1 / CELL_M) + 1, 0, (float)limit + 1) - 1;
}

soil_walk soil_walk_begin(const soil_site *site, soil_frame frame, soil_rectangle area)
{
    float bounds_m[4];
    soil_rectangle_bounds(&frame, &area, bounds_m);
    const int limit = site->tiles * TILE_SIDE - 1;
    soil_walk walk = {site,         frame,
                      area,         .j = cell_from(bounds_m[2], limit) - 1,
                      .last_i = -1, .last_j = cell_to(bounds_m[3], limit)};
    for (int i = 0; i < 2; i++)
        walk.per_axis[i] = fabsf(frame.axis[i]) > 1e-6F ? 1 / frame.axis[i] : 0;
    return walk;
}

/* Keeps the x for which x / per_rate + offset is within `ends_m`. */
static void narrow(float x_m[2], float per_rate, float offset_m, const float ends_m[2])
{
    if (per_rate == 0)
        return;
    const float first_m = (ends_m[0] - offset_m) * per_rate;
    const float second_m = (ends_m[1] - offset_m) * per_rate;
    x_m[0] = soil_max(x_m[0], soil_min(first_m, second_m));
    x_m[1] = soil_min(x_m[1], soil_max(first_m, second_m));
}

static inline bool find_cells(soil_walk *walk)
{
    const soil_frame *frame = &walk->frame;
    while (walk->i > walk->last_i) {
        if (++walk->j > walk->last_j)
            return false;
        const float z_m = (float)walk->j * CELL_M - frame->z_m;
        float x_m[2] = {-INFINITY, INFINITY};
        narrow(x_m, walk->per_axis[0], z_m * frame->axis[1], walk->area.u_m);
        narrow(x_m, walk->per_axis[1], -z_m * frame->axis[0], walk->area.v_m);
        const int limit = walk->site->tiles * TILE_SIDE - 1;
        walk->i = cell_from(x_m[0] + frame->x_m, limit);
        walk->last_i = cell_to(x_m[1] + frame->x_m, limit);
    }
    return true;
}

/* To the end of the row, or of the tile. */
static uint32_t run_length(const soil_walk *walk)
{
    return min_u32(TILE_SIDE - (uint32_t)walk->i % TILE_SIDE,
                   (uint32_t)(walk->last_i - walk->i + 1));
}

void soil_site_hold(const soil_site *site, soil_frame frame, soil_rectangle area)
{
    for (soil_walk walk = soil_walk_begin(site, frame, area); find_cells(&walk);) {
        const uint32_t first = (uint32_t)walk.i % TILE_SIDE;
        const uint32_t length = run_length(&walk);
        soil_tile *tile = soil_site_slot(site, walk.i, walk.j)->tile
                              ? soil_site_edit(site, walk.i, walk.j)
                              : NULL;
        if (tile)
            tile->held[walk.j % TILE_SIDE] |= (uint16_t)(((1U << length) - 1) << first);
        walk.i += (int)length;
    }
}

void soil_batch_add(soil_batch *cells, const soil_site *site, const soil_frame *frame, float u_m,
                    float v_m)
{
    float offset_m[2];
    soil_frame_turn(frame, u_m, v_m, offset_m);
    const int k = cells->count++;
    cells->i[k] = soil_round((frame->x_m + offset_m[0]) * (1 / CELL_M));
    cells->j[k] = soil_round((frame->z_m + offset_m[1]) * (1 / CELL_M));
    const soil_slot *slot = soil_site_slot(site, cells->i[k], cells->j[k]);
    const unsigned index = soil_index_in_tile(cells->i[k], cells->j[k]);
    cells->u_m[k] = u_m;
    cells->v_m[k] = v_m;
    cells->base_m[k] = slot->base_y_m + slot->base->heights_m[index];
    cells->height_m[k] = (float)soil_slot_cells(slot)->height[index] * UNIT_M;
    cells->level_m[k] = (float)soil_slot_cells(slot)->level[index] * UNIT_M;
}

SOIL_WIDE static void read_ahead(soil_walk *restrict walk, soil_read_ahead *restrict ahead)
{
    uint32_t count = 0;
    while (count < READ_AHEAD_CELLS && find_cells(walk)) {
        const int i = walk->i;
        const int j = walk->j;
        const soil_slot *slot = soil_site_slot(walk->site, i, j);
        const unsigned index = soil_index_in_tile(i, j);
        float bases_m[SOIL_LANES];
        for (size_t k = 0; k < SOIL_LANES; k++)
            bases_m[k] = slot->base_y_m + slot->base->heights_m[index + k];
        for (size_t k = 0; k < SOIL_LANES; k++) {
            ahead->i[count + k] = i + (int)k;
            ahead->j[count + k] = j;
            ahead->base_m[count + k] = bases_m[k];
        }
        memcpy(ahead->height + count, soil_slot_cells(slot)->height + index,
               sizeof(int32_t[SOIL_LANES]));
        memcpy(ahead->level + count, soil_slot_cells(slot)->level + index,
               sizeof(int32_t[SOIL_LANES]));
        const uint32_t length = min_u32(READ_AHEAD_CELLS - count, run_length(walk));
        count += length;
        walk->i += (int)length;
    }
    walk->given = 0;
    walk->read = count;
}

SOIL_WIDE static void give_batch(const soil_walk *restrict walk,
                                 const soil_read_ahead *restrict ahead, soil_batch *restrict cells)
{
    const size_t first = walk->given;
    const soil_frame frame = walk->frame;
    for (size_t k = 0; k < SOIL_LANES; k++) {
        cells->i[k] = ahead->i[first + k];
        cells->j[k] = ahead->j[first + k];
        const float x_m = (float)cells->i[k] * CELL_M - frame.x_m;
        const float z_m = (float)cells->j[k] * CELL_M - frame.z_m;
        cells->u_m[k] = x_m * frame.axis[0] + z_m * frame.axis[1];
        cells->v_m[k] = x_m * frame.axis[1] - z_m * frame.axis[0];
        cells->base_m[k] = ahead->base_m[first + k];
        cells->height_m[k] = (float)ahead->height[first + k] * UNIT_M;
        cells->level_m[k] = (float)ahead->level[first + k] * UNIT_M;
    }
}

bool soil_walk_next(soil_walk *restrict walk, soil_batch *restrict cells)
{
    soil_read_ahead *ahead = &walk->site->soil->read_ahead;
    if (walk->given == walk->read)
        read_ahead(walk, ahead);
    give_batch(walk, ahead, cells);
    cells->count = (int)min_u32(walk->read - walk->given, SOIL_LANES);
    walk->given += (uint32_t)cells->count;
    return cells->count > 0;
}
