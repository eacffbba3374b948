#include "sim/soil/site.h"

#include "base/maths.h"

const soil_cell soil_untouched[TILE_CELLS] = {0};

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

static void bury_track(soil_cell *cell, int32_t units)
{
    wold_mud_cell *look = &cell->look;
    /* Counted by the multiples that it passes, so that many thin layers add up. */
    const int32_t from = cell->height + MAX_HEIGHT_UNITS;
    const int32_t smear = look->smear + (from + units) / BURYING_UNITS - from / BURYING_UNITS;
    /* What falls into a rut still lies in streaks. Only a heap above the base hides them. */
    if (smear <= UINT8_MAX || cell->height + units <= 0)
        look->smear = (uint8_t)(smear < UINT8_MAX ? smear : UINT8_MAX);
    else
        *look = (wold_mud_cell){.churn = look->churn, .slide = {look->slide[0], look->slide[1]}};
}

static void raise_cell(soil_cell *cell, int32_t units)
{
    if (units > MAX_HEIGHT_UNITS - cell->height)
        units = MAX_HEIGHT_UNITS - cell->height;
    if (soil_is_tracked(&cell->look))
        bury_track(cell, units);
    cell->height += units;
    if (cell->height > cell->level)
        cell->level = cell->height;
    const float bare_m = 0.06F; /* a berm so high has covered the grass */
    const float churn = 255 * sqrtf(soil_saturate((float)cell->height * UNIT_M / bare_m));
    if (churn > (float)cell->look.churn)
        cell->look.churn = (uint8_t)churn;
}

soil_cell *soil_tile_add(soil_tile *tile, int i, int j, int32_t units)
{
    soil_cell *cell = &tile->cells[soil_index_in_tile(i, j)];
    if (units > 0) {
        raise_cell(cell, units);
    } else {
        cell->height += units;
        cell->level += units;
    }
    if (cell->height > tile->top)
        tile->top = cell->height;
    soil_note_change(tile);
    return cell;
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

static bool find_cells(soil_walk *walk)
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

bool soil_walk_next(soil_walk *restrict walk, soil_batch *restrict cells)
{
    int32_t heights[SOIL_LANES] = {0};
    int32_t levels[SOIL_LANES] = {0};
    int32_t columns[2 * SOIL_LANES];
    int32_t rows[2 * SOIL_LANES];
    int count = 0;
    while (count < SOIL_LANES && find_cells(walk)) {
        const soil_slot *slot = soil_site_slot(walk->site, walk->i, walk->j);
        const int i = walk->i;
        const int j = walk->j;
        const unsigned index = soil_index_in_tile(i, j);
        const soil_cell *run = soil_slot_cells(slot) + index;
        const float *bases_m = slot->base->heights_m + index;
        const float base_y_m = slot->base_y_m;
        const int length =
            (int)min_u32(min_u32((uint32_t)(SOIL_LANES - count), TILE_SIDE - index % TILE_SIDE),
                         (uint32_t)(walk->last_i - i + 1));
        /* Whole groups are cheaper to fill than short runs, and the next run overwrites the rest.
         */
        for (int k = 0; k < SOIL_LANES; k++) {
            columns[count + k] = i + k;
            rows[count + k] = j;
        }
        for (int k = 0; k < length; k++) {
            heights[count + k] = run[k].height;
            levels[count + k] = run[k].level;
            cells->base_m[count + k] = base_y_m + bases_m[k];
        }
        count += length;
        walk->i += length;
    }
    if (!count)
        return false;
    memcpy(cells->i, columns, sizeof cells->i);
    memcpy(cells->j, rows, sizeof cells->j);
    const soil_frame frame = walk->frame;
    for (int k = 0; k < SOIL_LANES; k++) {
        const float x_m = (float)cells->i[k] * CELL_M - frame.x_m;
        const float z_m = (float)cells->j[k] * CELL_M - frame.z_m;
        cells->u_m[k] = x_m * frame.axis[0] + z_m * frame.axis[1];
        cells->v_m[k] = x_m * frame.axis[1] - z_m * frame.axis[0];
        cells->height_m[k] = (float)heights[k] * UNIT_M;
        cells->level_m[k] = (float)levels[k] * UNIT_M;
    }
    cells->count = count;
    return true;
}
