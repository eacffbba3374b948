/* The blocks and tiles that the host gives. */
#include "scene/scene.h"

#include <stdlib.h>

_Static_assert(MUD_TILE_CELLS == WOLD_MUD_TILE_CELLS && MUD_BLOCK_TILES == WOLD_MUD_BLOCK_TILES &&
                   MUD_SPAN_BLOCKS == WOLD_MUD_SPAN_BLOCKS,
               "must agree");

enum {
    SPOTS_IN_BLOCK = MUD_BLOCK_SIDE * MUD_BLOCK_SIDE,
    CELLS_IN_TILE = MUD_TILE_CELLS * MUD_TILE_CELLS
};

static const double farthest_block = WOLD_MAX_POSITION_M / WOLD_MUD_BLOCK_M;

static uint32_t page_of(ivec2 block)
{
    return wrapped_index(block.y, MUD_SPAN_BLOCKS) * MUD_SPAN_BLOCKS +
           wrapped_index(block.x, MUD_SPAN_BLOCKS);
}

static uint32_t row_of(const scene_mud *mud, const mud_block *block)
{
    return (uint32_t)(block - (const mud_block *)mud->blocks.items);
}

static mud_block *block_at(const scene_mud *mud, ivec2 index)
{
    const uint32_t page = mud ? *(const uint32_t *)gpu_table_at(&mud->pages, page_of(index)) : 0;
    mud_block *block = page ? array_at(&mud->blocks, page - 1) : NULL;
    return block && block->index.x == index.x && block->index.y == index.y ? block : NULL;
}

mud_block *mud_block_of_tile(const scene_mud *mud, ivec2 tile, uint32_t *place)
{
    *place = wrapped_index(tile.y, MUD_BLOCK_TILES) * MUD_BLOCK_TILES +
             wrapped_index(tile.x, MUD_BLOCK_TILES);
    return block_at(
        mud, (ivec2){floor_divide(tile.x, MUD_BLOCK_TILES), floor_divide(tile.y, MUD_BLOCK_TILES)});
}

/* A square of tiles, and those around it. */
static void make_stale(scene_mud *mud, ivec2 first, int32_t side)
{
    for (int32_t z = first.y - 1; z <= first.y + side; z++)
        for (int32_t x = first.x - 1; x <= first.x + side; x++) {
            uint32_t place = 0;
            mud_block *block = mud_block_of_tile(mud, (ivec2){x, z}, &place);
            if (block)
                block->stale[place] = block->has_stale = true;
        }
}

static void make_block_stale(scene_mud *mud, ivec2 index)
{
    make_stale(mud, (ivec2){index.x * MUD_BLOCK_TILES, index.y * MUD_BLOCK_TILES}, MUD_BLOCK_TILES);
}

static bool start_mud(wold_scene *scene)
{
    const uint32_t pages = MUD_SPAN_BLOCKS * MUD_SPAN_BLOCKS;
    scene->mud = malloc(sizeof *scene->mud);
    if (!scene->mud)
        return false;
    *scene->mud =
        (scene_mud){.blocks = ARRAY_OF(mud_block),
                    .pages = GPU_TABLE_OF(uint32_t),
                    .spots = GPU_TABLE_OF(uint32_t[SPOTS_IN_BLOCK][SPOT_WORDS]),
                    .tiles = GPU_TABLE_OF(MudTile),
                    .cells = GPU_TABLE_OF(uint32_t[MUD_TILE_SIDE][MUD_TILE_SIDE][CELL_WORDS]),
                    .free_tiles = ARRAY_OF(uint32_t)};
    if (!gpu_table_reserve(&scene->mud->pages, pages)) {
        mud_free(scene);
        return false;
    }
    for (uint32_t page = 0; page < pages; page++)
        gpu_table_edit(&scene->mud->pages, page);
    return true;
}

wold_result wold_mud_prepare(wold_scene *scene)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    return scene->mud || start_mud(scene) ? WOLD_OK : report_no_memory(&scene->renderer->log);
}

/* Widens a rectangle of blocks, which may be empty. */
static void include_block(ivec2 *first, ivec2 *end, ivec2 block)
{
    if (first->x == end->x)
        *first = *end = block;
    *first =
        (ivec2){block.x < first->x ? block.x : first->x, block.y < first->y ? block.y : first->y};
    *end =
        (ivec2){block.x < end->x ? end->x : block.x + 1, block.y < end->y ? end->y : block.y + 1};
}

static wold_result add_block(wold_scene *scene, ivec2 index)
{
    const wold_log *log = &scene->renderer->log;
    TRY(wold_mud_prepare(scene));
    scene_mud *mud = scene->mud;
    ivec2 first = mud->first_block;
    ivec2 end = mud->end_block;
    include_block(&first, &end, index);
    if (end.x - first.x > MUD_SPAN_BLOCKS || end.y - first.y > MUD_SPAN_BLOCKS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "mud",
                            "with block %d, %d the scene's blocks would span more than %d", index.x,
                            index.y, MUD_SPAN_BLOCKS);
    uint32_t row = 0;
    while (row < mud->blocks.count && ((const mud_block *)array_at(&mud->blocks, row))->in_use)
        row++;
    if (row == mud->blocks.count &&
        !(gpu_table_reserve(&mud->spots, row + 1) && array_push(&mud->blocks)))
        return report_no_memory(log);
    *(mud_block *)array_at(&mud->blocks, row) = (mud_block){.in_use = true, .index = index};
    *(uint32_t *)gpu_table_edit(&mud->pages, page_of(index)) = row + 1;
    mud->first_block = first;
    mud->end_block = end;
    make_block_stale(mud, index);
    return WOLD_OK;
}

static void write_spots(scene_mud *mud, mud_block *block, const wold_mud_spot *spots)
{
    uint32_t *words = gpu_table_edit(&mud->spots, row_of(mud, block));
    block->highest_water_y_m = WOLD_MUD_NO_WATER;
    for (size_t i = 0; i < SPOTS_IN_BLOCK; i++, words += SPOT_WORDS) {
        const wold_mud_spot *spot = &spots[i];
        memcpy(&words[SPOT_WATER], &spot->water_y_m, sizeof spot->water_y_m);
        words[SPOT_COLOR] =
            (uint32_t)(spot->color[0] | spot->color[1] << 8 | spot->color[2] << 16) |
            (uint32_t)spot->wetness << 24;
        words[SPOT_BARE] = spot->bare;
        block->highest_water_y_m = fmaxf(block->highest_water_y_m, spot->water_y_m);
    }
}

wold_result wold_mud_set_block(wold_scene *scene, const wold_mud_block_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    const wold_log *log = &scene->renderer->log;
    wold_mud_block_desc full = wold_mud_block_defaults();
    TRY(desc_overlay(log, &full, sizeof full, desc));
    if (!full.spots)
        return report_null(log, "spots");
    checker check = {log, "mud", WOLD_OK};
    for (size_t axis = 0; axis < 2; axis++)
        check_range(&check, "block", full.block[axis], -farthest_block, farthest_block);
    for (size_t i = 0; i < SPOTS_IN_BLOCK; i++)
        check_range(&check, "water_y_m", full.spots[i].water_y_m, WOLD_MUD_NO_WATER,
                    WOLD_MAX_POSITION_M);
    TRY(check.result);
    const ivec2 index = {full.block[0], full.block[1]};
    if (!block_at(scene->mud, index))
        TRY(add_block(scene, index));
    write_spots(scene->mud, block_at(scene->mud, index), full.spots);
    return WOLD_OK;
}

static void clear_tile(scene_mud *mud, mud_block *block, uint32_t place)
{
    mud->touched_count -= block->cells[place] != NULL;
    free(block->cells[place]);
    block->cells[place] = NULL;
}

wold_result wold_mud_remove_block(wold_scene *scene, int32_t block_x, int32_t block_z)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    scene_mud *mud = scene->mud;
    mud_block *block = block_at(mud, (ivec2){block_x, block_z});
    if (!block)
        return WOLD_OK;
    mud_tiles_release(scene, row_of(mud, block));
    for (uint32_t place = 0; place < MUD_TILES_IN_BLOCK; place++)
        clear_tile(mud, block, place);
    block->in_use = block->has_stale = false;
    *(uint32_t *)gpu_table_edit(&mud->pages, page_of(block->index)) = 0;
    make_block_stale(mud, block->index);
    mud->first_block = mud->end_block = (ivec2){0, 0};
    for (uint32_t row = 0; row < mud->blocks.count; row++) {
        const mud_block *other = array_at(&mud->blocks, row);
        if (other->in_use)
            include_block(&mud->first_block, &mud->end_block, other->index);
    }
    return WOLD_OK;
}

static wold_result check_cells(const wold_log *log, const wold_mud_cell *cells)
{
    checker check = {log, "mud", WOLD_OK};
    for (size_t i = 0; i < CELLS_IN_TILE; i++)
        if (cells[i].half_width && (!cells[i].pitch || cells[i].tread > WOLD_TREAD_SMOOTH)) {
            check_range(&check, "a track's pitch", cells[i].pitch, 1, UINT8_MAX);
            check_range(&check, "a track's tread", cells[i].tread, 0, WOLD_TREAD_SMOOTH);
        }
    return check.result;
}

static wold_result fill_tile(wold_scene *scene, mud_block *block, uint32_t place,
                             const wold_mud_cell *cells)
{
    const wold_log *log = &scene->renderer->log;
    TRY(check_cells(log, cells));
    if (!block->cells[place]) {
        if (scene->mud->touched_count == WOLD_MAX_MUD_TILES)
            return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "mud",
                                "a scene holds at most %d touched tiles", WOLD_MAX_MUD_TILES);
        block->cells[place] = malloc(CELLS_IN_TILE * sizeof *cells);
        if (!block->cells[place])
            return report_no_memory(log);
        scene->mud->touched_count++;
    }
    memcpy(block->cells[place], cells, CELLS_IN_TILE * sizeof *cells);
    return WOLD_OK;
}

wold_result wold_mud_set_tile(wold_scene *scene, int32_t tile_x, int32_t tile_z,
                              const wold_mud_cell *cells)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    const ivec2 tile = {tile_x, tile_z};
    uint32_t place = 0;
    mud_block *block = mud_block_of_tile(scene->mud, tile, &place);
    if (!block)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_BAD_INDEX, "mud",
                            "the scene has no block for tile %d, %d", tile_x, tile_z);
    if (cells)
        TRY(fill_tile(scene, block, place, cells));
    else
        clear_tile(scene->mud, block, place);
    make_stale(scene->mud, tile, 1);
    return WOLD_OK;
}

wold_result mud_upload(wold_scene *scene)
{
    scene_mud *mud = scene->mud;
    if (!mud || !scene->terrain.field)
        return WOLD_OK;
    TRY(ground_assets_prepare_mud(scene->renderer));
    for (uint32_t row = 0; row < mud->blocks.count; row++)
        if (((const mud_block *)array_at(&mud->blocks, row))->has_stale)
            TRY(mud_tiles_refresh(scene, row));
    mud_tiles_measure(mud);
    gpu_table *const tables[] = {&mud->pages, &mud->spots, &mud->tiles, &mud->cells};
    for (uint32_t i = 0; i < COUNT_OF(tables); i++)
        TRY(gpu_table_upload(&scene->renderer->gpu, tables[i]));
    return WOLD_OK;
}

void mud_free(wold_scene *scene)
{
    scene_mud *mud = scene->mud;
    if (!mud)
        return;
    for (uint32_t row = 0; row < mud->blocks.count; row++)
        for (uint32_t place = 0; place < MUD_TILES_IN_BLOCK; place++)
            clear_tile(mud, array_at(&mud->blocks, row), place);
    gpu_table *const tables[] = {&mud->pages, &mud->spots, &mud->tiles, &mud->cells};
    for (uint32_t i = 0; i < COUNT_OF(tables); i++)
        gpu_table_free(&scene->renderer->gpu, tables[i]);
    array_free(&mud->blocks);
    array_free(&mud->free_tiles);
    free(mud);
    scene->mud = NULL;
}

MudField mud_field_from(const wold_scene *scene, dvec3 eye_m)
{
    const scene_mud *mud = scene->mud;
    if (!mud)
        return (MudField){0};
    const ivec2 first = mud->first_block;
    const dvec3 corner_m = {first.x * WOLD_MUD_BLOCK_M, 0, first.y * WOLD_MUD_BLOCK_M};
    return (MudField){.pages = mud->pages.buffer.address,
                      .spots = mud->spots.buffer.address,
                      .cells = mud->cells.buffer.address,
                      .first_page = {(int32_t)wrapped_index(first.x, MUD_SPAN_BLOCKS),
                                     (int32_t)wrapped_index(first.y, MUD_SPAN_BLOCKS)},
                      .blocks = {mud->end_block.x - first.x, mud->end_block.y - first.y},
                      .corner_m = vec3_of(dvec3_subtract(corner_m, eye_m)),
                      .deepest_m = mud->deepest_m,
                      .highest_m = mud->highest_m};
}

bool mud_has_tiles(const wold_scene *scene)
{
    return scene->mud && scene->mud->drawn_count;
}
