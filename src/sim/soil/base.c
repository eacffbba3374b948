/* The heightfield's triangles at each cell of a tile, kept while contacts are near. */
#include "base/maths.h"
#include "sim/soil/state.h"

#define MAX_WINDOW 18 /* vertices a side: enough for a heightfield as fine as the cells */

/* Where a tile's rows or columns of cells fall among the heightfield's. */
typedef struct crossing {
    uint32_t first, count; /* vertices */
    uint32_t vertex[TILE_SIDE];
    double share[TILE_SIDE];
} crossing;

static double cell_position_m(int32_t tile, int cell)
{
    return ((double)tile * TILE_SIDE + cell) * WOLD_MUD_CELL_M;
}

static bool cross(int32_t tile, double center_m, double cell_m, uint32_t vertices, crossing *line)
{
    for (int i = 0; i < TILE_SIDE; i++) {
        const double place = (cell_position_m(tile, i) - center_m) / cell_m + (vertices - 1) / 2.0;
        if (!(place >= 0 && place < vertices - 1))
            return false;
        if (i == 0)
            line->first = (uint32_t)place;
        line->vertex[i] = (uint32_t)place - line->first;
        line->share[i] = place - floor(place);
    }
    line->count = line->vertex[TILE_SIDE - 1] + 2;
    return line->count <= MAX_WINDOW;
}

/* One read serves the whole tile, unless that has a rim or a hole. */
static bool read_whole(const wold_heightfield *field, int32_t x, int32_t z, double *y_m)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    crossing columns = {0};
    crossing rows = {0};
    float corners_m[MAX_WINDOW * MAX_WINDOW];
    if (!cross(x, info->center_m[0], info->cell_m[0], info->width, &columns) ||
        !cross(z, info->center_m[2], info->cell_m[1], info->height, &rows) ||
        !wold_heightfield_read(
            field, &(wold_height_window){columns.first, rows.first, columns.count, rows.count, 1},
            corners_m))
        return false;
    for (uint32_t i = 0; i < columns.count * rows.count; i++)
        if (isnan(corners_m[i]))
            return false;
    for (int row = 0; row < TILE_SIDE; row++)
        for (int column = 0; column < TILE_SIDE; column++) {
            const double east = columns.share[column];
            const double south = rows.share[row];
            const float *corner_m =
                corners_m + rows.vertex[row] * columns.count + columns.vertex[column];
            const double between_m = corner_m[east > south ? 1 : columns.count];
            y_m[row * TILE_SIDE + column] =
                info->center_m[1] + corner_m[0] +
                (east > south ? east : south) * (between_m - corner_m[0]) +
                (east < south ? east : south) * (corner_m[columns.count + 1] - between_m);
        }
    return true;
}

static void fill(const soil_ground *ground, int32_t x, int32_t z, soil_base *base)
{
    double y_m[TILE_CELLS];
    base->holed = !read_whole(ground->heightfield, x, z, y_m);
    for (int i = 0; i < TILE_CELLS && base->holed; i++)
        y_m[i] = soil_base_y(ground, cell_position_m(x, i % TILE_SIDE),
                             cell_position_m(z, i / TILE_SIDE));
    base->y_m = NAN;
    for (int i = 0; i < TILE_CELLS && isnan(base->y_m); i++)
        base->y_m = y_m[i];
    for (int i = 0; i < TILE_CELLS; i++)
        base->heights_m[i] = (float)(y_m[i] - base->y_m);
    float tops_m[TILE_SIDE] = {0};
    for (int row = 0; row < TILE_CELLS; row += TILE_SIDE)
        for (int i = 0; i < TILE_SIDE; i++)
            tops_m[i] = soil_max(base->heights_m[row + i], tops_m[i]);
    base->top_m = 0;
    for (int i = 0; i < TILE_SIDE; i++)
        base->top_m = soil_max(tops_m[i], base->top_m);
}

const soil_base *soil_base_of(wold_soil *soil, int32_t tile_x, int32_t tile_z)
{
    if (!soil->ground.heightfield)
        return soil->bases;
    const uint32_t first =
        ((uint32_t)tile_z % BASE_SIDE * BASE_SIDE + (uint32_t)tile_x % BASE_SIDE) * BASE_WAYS;
    soil_base_key *keys = soil->base_keys;
    uint32_t oldest = first;
    for (uint32_t way = first; way < first + BASE_WAYS; way++) {
        if (keys[way].x == tile_x && keys[way].z == tile_z && keys[way].used) {
            keys[way].used = ++soil->base_uses;
            return &soil->bases[way];
        }
        if (keys[way].used < keys[oldest].used)
            oldest = way;
    }
    keys[oldest] = (soil_base_key){tile_x, tile_z, ++soil->base_uses};
    fill(&soil->ground, tile_x, tile_z, &soil->bases[oldest]);
    return &soil->bases[oldest];
}
