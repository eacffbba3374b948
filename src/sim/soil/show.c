/* Keeps a scene's mud the same as the soil's, around the eye. */
#include "base/maths.h"
#include "base/report.h"
#include "sim/soil/state.h"

#include <stdlib.h>

enum {
    SPAN = WOLD_MUD_SPAN_BLOCKS,
    SPOTS = WOLD_MUD_BLOCK_SPOTS,
    RINGED_SPOTS = SPOTS + 2,
    MAX_RANGE_M = 480
};

/* A block within range. They are kept in a grid that wraps. */
typedef struct soil_shown {
    int32_t x, z;
    bool known;
    bool patched;  /* a patch reaches it */
    bool bordered; /* a touched tile of another block meets it */
    bool sent;     /* the scene has it */
    bool whole;    /* and has had all its tiles */
} soil_shown;

typedef struct sight {
    wold_soil *soil;
    wold_scene *scene;
    double x_m, z_m, range_m;
} sight;

static bool in_range(const sight *view, int32_t x, int32_t z)
{
    const double half_m = WOLD_MUD_BLOCK_M / 2;
    const double east_m = fabs((x + 0.5) * WOLD_MUD_BLOCK_M - view->x_m) - half_m;
    const double south_m = fabs((z + 0.5) * WOLD_MUD_BLOCK_M - view->z_m) - half_m;
    return (east_m > 0 ? east_m * east_m : 0) + (south_m > 0 ? south_m * south_m : 0) <
           view->range_m * view->range_m;
}

static soil_shown *shown_at(const wold_soil *soil, int32_t x, int32_t z)
{
    return &soil->shown[(uint32_t)z % SPAN * SPAN + (uint32_t)x % SPAN];
}

static uint8_t unit_byte(float value)
{
    return (uint8_t)(255 * soil_saturate(value) + 0.5F);
}

/* `base_y_m` is in a grid with a ring of spots around the block's own. */
static wold_mud_spot spot_at(const soil_ground *ground, double x_m, double z_m,
                             const double *base_y_m)
{
    const soil_place place = soil_place_at(ground, x_m, z_m, *base_y_m);
    const double slope = soil_slope_of(
        (double[]){base_y_m[-1], base_y_m[1], base_y_m[-RINGED_SPOTS], base_y_m[RINGED_SPOTS]});
    const double water_y_m = soil_water_table_y(*base_y_m, place.wetness, slope);
    wold_mud_spot spot = {.water_y_m = isnan(water_y_m) ? WOLD_MUD_NO_WATER : (float)water_y_m,
                          .wetness = unit_byte(place.wetness),
                          .bare = unit_byte(place.bare)};
    for (int i = 0; i < 3; i++) {
        const float light = place.material.color[i];
        spot.color[i] = unit_byte(light < 0.0031308F ? 12.92F * light
                                                     : 1.055F * powf(light, 1 / 2.4F) - 0.055F);
    }
    return spot;
}

/* Counted from the world's origin, so that two blocks agree on their border to the bit. */
static double spot_position_m(int32_t block, int spot)
{
    return ((double)block * BLOCK_SIDE + spot) * TILE_M;
}

static bool crop_to(const wold_soil *soil, int32_t x, int32_t z, soil_ground *part)
{
    return soil_ground_crop(&soil->ground, x * WOLD_MUD_BLOCK_M, z * WOLD_MUD_BLOCK_M,
                            WOLD_MUD_BLOCK_M, part);
}

static wold_result send_spots(const sight *view, int32_t x, int32_t z)
{
    soil_ground ground;
    if (!crop_to(view->soil, x, z, &ground))
        return report_no_memory(&view->soil->log);
    double base_y_m[RINGED_SPOTS * RINGED_SPOTS];
    for (int i = 0; i < RINGED_SPOTS * RINGED_SPOTS; i++)
        base_y_m[i] = soil_base_y(&ground, spot_position_m(x, i % RINGED_SPOTS - 1),
                                  spot_position_m(z, i / RINGED_SPOTS - 1));
    wold_mud_spot spots[SPOTS * SPOTS];
    for (int i = 0; i < SPOTS * SPOTS; i++)
        spots[i] = spot_at(&ground, spot_position_m(x, i % SPOTS), spot_position_m(z, i / SPOTS),
                           &base_y_m[(i / SPOTS + 1) * RINGED_SPOTS + i % SPOTS + 1]);
    array_free(&ground.patches);
    wold_mud_block_desc desc = wold_mud_block_defaults();
    desc.block[0] = x;
    desc.block[1] = z;
    desc.spots = spots;
    return wold_mud_set_block(view->scene, &desc);
}

static wold_result send_tile(const sight *view, const soil_block *block, const soil_entry *entry)
{
    soil_cells room;
    const soil_cells *cells = soil_entry_cells(entry, &view->soil->packer, &room);
    wold_mud_cell drawn[TILE_CELLS];
    for (int i = 0; i < TILE_CELLS; i++) {
        drawn[i] = cells->look[i];
        drawn[i].height = (int16_t)soil_floor_divide(cells->height[i] + UNITS_PER_DRAWN_STEP / 2,
                                                     UNITS_PER_DRAWN_STEP);
    }
    return wold_mud_set_tile(view->scene, block->x * BLOCK_SIDE + entry->place % BLOCK_SIDE,
                             block->z * BLOCK_SIDE + entry->place / BLOCK_SIDE, drawn);
}

/* The surface slopes from a touched cell to its neighbours, which may be in the next block. */
static void mark_neighbours(const sight *view, const soil_block *block)
{
    for (int side = 0; side < 9; side++) {
        const int32_t x = block->x + side % 3 - 1;
        const int32_t z = block->z + side / 3 - 1;
        if (block->rims >> side & 1 && in_range(view, x, z))
            shown_at(view->soil, x, z)->bordered = true;
    }
}

static wold_result survey_block(const sight *view, int32_t x, int32_t z)
{
    soil_shown *shown = shown_at(view->soil, x, z);
    const soil_block *block = soil_find_block(&view->soil->blocks, x, z);
    if (block)
        mark_neighbours(view, block);
    if (shown->known)
        return WOLD_OK;
    soil_ground ground;
    if (!crop_to(view->soil, x, z, &ground))
        return report_no_memory(&view->soil->log);
    *shown =
        (soil_shown){x, z, true, .patched = ground.patches.count > 0, .bordered = shown->bordered};
    array_free(&ground.patches);
    return WOLD_OK;
}

static wold_result send_block(const sight *view, int32_t x, int32_t z)
{
    soil_shown *shown = shown_at(view->soil, x, z);
    soil_block *block = soil_find_block(&view->soil->blocks, x, z);
    const bool is_needed = block || shown->patched || shown->bordered;
    if (is_needed != shown->sent)
        TRY(is_needed ? send_spots(view, x, z) : wold_mud_remove_block(view->scene, x, z));
    shown->sent = is_needed;
    if (!block || (shown->whole && !block->unshown))
        return WOLD_OK;
    for (uint32_t i = 0; i < block->entries.count; i++) {
        soil_entry *entry = array_at(&block->entries, i);
        if (entry->unshown || !shown->whole)
            TRY(send_tile(view, block, entry));
        entry->unshown = false;
    }
    shown->whole = true;
    block->unshown = false;
    return WOLD_OK;
}

static wold_result visit_blocks(const sight *view,
                                wold_result (*visit)(const sight *view, int32_t x, int32_t z))
{
    const int32_t reach = (int32_t)ceil(view->range_m / WOLD_MUD_BLOCK_M);
    const int32_t middle_x = (int32_t)floor(view->x_m / WOLD_MUD_BLOCK_M);
    const int32_t middle_z = (int32_t)floor(view->z_m / WOLD_MUD_BLOCK_M);
    for (int32_t z = middle_z - reach; z <= middle_z + reach; z++)
        for (int32_t x = middle_x - reach; x <= middle_x + reach; x++)
            if (in_range(view, x, z))
                TRY(visit(view, x, z));
    return WOLD_OK;
}

static wold_result remove_stale(const sight *view)
{
    wold_soil *soil = view->soil;
    for (int i = 0; i < SPAN * SPAN; i++) {
        soil_shown *shown = &soil->shown[i];
        shown->bordered = false; /* the other block may have gone out of range */
        if (shown->known && !soil->reloaded && in_range(view, shown->x, shown->z))
            continue;
        if (shown->sent)
            TRY(wold_mud_remove_block(view->scene, shown->x, shown->z));
        *shown = (soil_shown){0};
    }
    soil->reloaded = false;
    return WOLD_OK;
}

wold_result wold_soil_show(wold_soil *soil, wold_scene *scene, const double eye_m[3], float range_m)
{
    if (!soil)
        return WOLD_ERROR_INVALID;
    if (!scene || !eye_m)
        return report_null(&soil->log, scene ? "eye_m" : "scene");
    checker check = {&soil->log, "soil", WOLD_OK};
    check_position(&check, "eye_m", eye_m);
    check_range(&check, "range_m", range_m, 0, MAX_RANGE_M);
    TRY(check.result);
    /* The last scene may be gone, so it is only forgotten. */
    if (scene != soil->scene) {
        TRY(wold_mud_prepare(scene));
        soil_shown *shown = calloc((size_t)SPAN * SPAN, sizeof *shown);
        if (!shown)
            return report_no_memory(&soil->log);
        free(soil->shown);
        soil->shown = shown;
        soil->scene = scene;
    }
    const sight view = {soil, scene, eye_m[0], eye_m[2], range_m};
    TRY(remove_stale(&view));
    TRY(visit_blocks(&view, survey_block));
    return visit_blocks(&view, send_block);
}
