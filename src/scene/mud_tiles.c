/* The device's tiles, which are made from the host's and their neighbours. */
#include "scene/scene.h"

_Static_assert(sizeof(wold_mud_cell) == CELL_SLOPE * sizeof(uint32_t), "is copied as it is");

/* A tile's cells, with one more all round for their slopes. */
enum {
    WINDOW_SIDE = MUD_TILE_SIDE + 2
};

typedef struct window {
    wold_mud_cell cells[WINDOW_SIDE][WINDOW_SIDE];
} window;

/* Three by three tiles. */
typedef struct surroundings {
    const wold_mud_cell *cells[3][3];
    bool in_scene[3][3];
    bool touched;
} surroundings;

static surroundings surroundings_of(const scene_mud *mud, ivec2 tile)
{
    surroundings around = {0};
    for (int32_t row = 0; row < 3; row++)
        for (int32_t column = 0; column < 3; column++) {
            uint32_t place = 0;
            const mud_block *block =
                mud_block_of_tile(mud, (ivec2){tile.x + column - 1, tile.y + row - 1}, &place);
            around.in_scene[row][column] = block != NULL;
            around.cells[row][column] = block ? block->cells[place] : NULL;
            around.touched |= around.cells[row][column] != NULL;
        }
    return around;
}

/* `x` and `z` count from the north-west tile's first cell. */
static wold_mud_cell cell_among(const surroundings *around, uint32_t x, uint32_t z)
{
    const wold_mud_cell *cells = around->cells[z / MUD_TILE_CELLS][x / MUD_TILE_CELLS];
    if (!cells)
        return (wold_mud_cell){0};
    wold_mud_cell cell = cells[z % MUD_TILE_CELLS * MUD_TILE_CELLS + x % MUD_TILE_CELLS];
    /* Towards a block that the scene lacks, the mesh must meet the terrain. */
    const uint32_t west = (x - 1) / MUD_TILE_CELLS;
    const uint32_t north = (z - 1) / MUD_TILE_CELLS;
    if (!(around->in_scene[north][west] && around->in_scene[north][x / MUD_TILE_CELLS] &&
          around->in_scene[z / MUD_TILE_CELLS][west]))
        cell.height = 0;
    return cell;
}

/* False if it is all untouched. */
static bool gather(const scene_mud *mud, ivec2 tile, window *seen)
{
    static const window untouched;
    const surroundings around = surroundings_of(mud, tile);
    if (!around.touched)
        return false;
    for (uint32_t z = 0; z < WINDOW_SIDE; z++)
        for (uint32_t x = 0; x < WINDOW_SIDE; x++)
            seen->cells[z][x] = cell_among(&around, x + MUD_TILE_CELLS - 1, z + MUD_TILE_CELLS - 1);
    return memcmp(seen, &untouched, sizeof untouched) != 0;
}

static uint32_t slope_between(const wold_mud_cell *from, const wold_mud_cell *to)
{
    const float slope = (float)(to->height - from->height) * (MUD_HEIGHT_STEP_M / (2 * MUD_CELL_M));
    return half_of(fabsf(slope)) | (slope < 0 ? 0x8000U : 0);
}

/* Returns the bounds of its heights. */
static vec2 write_cells(const window *seen, uint32_t *words)
{
    vec2 bounds_m = {0, 0};
    for (size_t z = 1; z <= MUD_TILE_SIDE; z++)
        for (size_t x = 1; x <= MUD_TILE_SIDE; x++, words += CELL_WORDS) {
            const wold_mud_cell *cell = &seen->cells[z][x];
            memcpy(words, cell, sizeof *cell);
            words[CELL_SLOPE] = slope_between(cell - 1, cell + 1) |
                                slope_between(&seen->cells[z - 1][x], &seen->cells[z + 1][x]) << 16;
            const float height_m = (float)cell->height * MUD_HEIGHT_STEP_M;
            bounds_m = (vec2){fminf(bounds_m.x, height_m), fmaxf(bounds_m.y, height_m)};
        }
    return bounds_m;
}

static size_t tile_word(uint32_t place)
{
    return (place / MUD_BLOCK_TILES * MUD_BLOCK_SIDE + place % MUD_BLOCK_TILES) * SPOT_WORDS +
           SPOT_TILE;
}

/* As SPOT_TILE. */
static uint32_t drawn_tile(const scene_mud *mud, uint32_t block_row, uint32_t place)
{
    return ((const uint32_t *)gpu_table_at(&mud->spots, block_row))[tile_word(place)];
}

static void link_tile(scene_mud *mud, uint32_t block_row, uint32_t place, uint32_t tile)
{
    ((uint32_t *)gpu_table_edit(&mud->spots, block_row))[tile_word(place)] = tile;
}

/* False when out of memory. `free_tiles` always has room for every row. */
static bool claim_tile(scene_mud *mud, uint32_t block_row, uint32_t place)
{
    array *spare = &mud->free_tiles;
    uint32_t row = mud->drawn_count;
    if (spare->count)
        row = *(const uint32_t *)array_at(spare, --spare->count);
    else if (!(array_reserve(spare, row + 1) && gpu_table_reserve(&mud->cells, row + 1) &&
               gpu_table_reserve(&mud->tiles, row + 1)))
        return false;
    mud->drawn_count++;
    link_tile(mud, block_row, place, row + 1);
    return true;
}

static void release_tile(scene_mud *mud, uint32_t block_row, uint32_t place)
{
    const uint32_t tile = drawn_tile(mud, block_row, place);
    if (!tile)
        return;
    *(MudTile *)gpu_table_edit(&mud->tiles, tile - 1) = (MudTile){.bounds_m = {1, -1}};
    *(uint32_t *)array_at(&mud->free_tiles, mud->free_tiles.count++) = tile - 1;
    mud->drawn_count--;
    link_tile(mud, block_row, place, 0);
}

static ivec2 tile_in(const mud_block *block, uint32_t place)
{
    return (ivec2){block->index.x * MUD_BLOCK_TILES + (int32_t)(place % MUD_BLOCK_TILES),
                   block->index.y * MUD_BLOCK_TILES + (int32_t)(place / MUD_BLOCK_TILES)};
}

/* The tiles that have changed, for lamps' shadows. Starts zeroed. */
typedef struct extent {
    dvec3 low_m, high_m;
    bool any;
} extent;

static void extend(extent *changed, const wold_scene *scene, ivec2 tile)
{
    const double tile_m = WOLD_MUD_BLOCK_M / MUD_BLOCK_TILES;
    dvec3 at_m = {(tile.x + 0.5) * tile_m, 0, (tile.y + 0.5) * tile_m};
    if (!scene->terrain.field ||
        !wold_heightfield_height(scene->terrain.field, at_m.x, at_m.z, &at_m.y))
        return;
    const dvec3 low_m = changed->any ? changed->low_m : at_m;
    const dvec3 high_m = changed->any ? changed->high_m : at_m;
    *changed = (extent){{fmin(low_m.x, at_m.x), fmin(low_m.y, at_m.y), fmin(low_m.z, at_m.z)},
                        {fmax(high_m.x, at_m.x), fmax(high_m.y, at_m.y), fmax(high_m.z, at_m.z)},
                        true};
}

static void note_change(wold_scene *scene, const extent *changed)
{
    scene->mud->has_changed = true;
    if (!changed->any)
        return;
    const dvec3 half_m = dvec3_scale(dvec3_subtract(changed->high_m, changed->low_m), 0.5);
    const sphere_bounds bounds = {dvec3_add(changed->low_m, half_m),
                                  dvec3_length(half_m) + scene->mud->deepest_m + 1};
    casters_note_region(&scene->casters, (change){bounds, NULL}, true);
    scene->casters.lowest_y_m = fmin(scene->casters.lowest_y_m,
                                     terrain_info(&scene->terrain)->low_m - scene->mud->deepest_m);
}

static bool refresh_tile(wold_scene *scene, uint32_t block_row, uint32_t place, extent *changed)
{
    const int32_t span = MUD_SPAN_BLOCKS * MUD_BLOCK_TILES;
    scene_mud *mud = scene->mud;
    const ivec2 tile = tile_in(array_at(&mud->blocks, block_row), place);
    window seen;
    const bool shows = gather(mud, tile, &seen);
    if (shows || drawn_tile(mud, block_row, place))
        extend(changed, scene, tile);
    if (!shows) {
        release_tile(mud, block_row, place);
        return true;
    }
    if (!drawn_tile(mud, block_row, place) && !claim_tile(mud, block_row, place))
        return false;
    const uint32_t row = drawn_tile(mud, block_row, place) - 1;
    const vec2 bounds_m = write_cells(&seen, gpu_table_edit(&mud->cells, row));
    *(MudTile *)gpu_table_edit(&mud->tiles, row) = (MudTile){
        {(int32_t)wrapped_index(tile.x, span), (int32_t)wrapped_index(tile.y, span)}, bounds_m};
    mud->deepest_m = fmaxf(mud->deepest_m, -bounds_m.x);
    mud->highest_m = fmaxf(mud->highest_m, bounds_m.y);
    return true;
}

wold_result mud_tiles_refresh(wold_scene *scene, uint32_t block_row)
{
    mud_block *block = array_at(&scene->mud->blocks, block_row);
    extent changed = {0};
    block->has_stale = false;
    for (uint32_t place = 0; place < MUD_TILES_IN_BLOCK; place++) {
        block->stale[place] =
            block->stale[place] && !refresh_tile(scene, block_row, place, &changed);
        block->has_stale |= block->stale[place];
    }
    note_change(scene, &changed);
    return block->has_stale ? report_no_memory(&scene->renderer->log) : WOLD_OK;
}

void mud_tiles_release(wold_scene *scene, uint32_t block_row)
{
    extent changed = {0};
    for (uint32_t place = 0; place < MUD_TILES_IN_BLOCK; place++) {
        if (drawn_tile(scene->mud, block_row, place))
            extend(&changed, scene, tile_in(array_at(&scene->mud->blocks, block_row), place));
        release_tile(scene->mud, block_row, place);
    }
    note_change(scene, &changed);
}

void mud_tiles_measure(scene_mud *mud)
{
    if (!mud->has_changed)
        return;
    mud->has_changed = false;
    mud->deepest_m = mud->highest_m = 0;
    for (uint32_t row = 0; row < mud->drawn_count + mud->free_tiles.count; row++) {
        const vec2 bounds_m = ((const MudTile *)gpu_table_at(&mud->tiles, row))->bounds_m;
        mud->deepest_m = fmaxf(mud->deepest_m, -bounds_m.x);
        mud->highest_m = fmaxf(mud->highest_m, bounds_m.y);
    }
}
