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
    double sum_m = 0;
    for (int i = 0; i < TILE_CELLS; i++) {
        const double east = columns.share[i % TILE_SIDE];
        const double south = rows.share[i / TILE_SIDE];
        const float *corner_m =
            corners_m + rows.vertex[i / TILE_SIDE] * columns.count + columns.vertex[i % TILE_SIDE];
        const double between_m = corner_m[east >= south ? 1 : columns.count];
        y_m[i] = info->center_m[1] + corner_m[0] +
                 (east >= south ? east : south) * (between_m - corner_m[0]) +
                 (east >= south ? south : east) * (corner_m[columns.count + 1] - between_m);
        sum_m += y_m[i];
    }
    return !isnan(sum_m);
}

static void fill(const soil_ground *ground, soil_base *base)
{
    double y_m[TILE_CELLS];
    if (!read_whole(ground->heightfield, base->x, base->z, y_m))
        for (int i = 0; i < TILE_CELLS; i++)
            y_m[i] = soil_base_y(ground, cell_position_m(base->x, i % TILE_SIDE),
                                 cell_position_m(base->z, i / TILE_SIDE));
    base->y_m = NAN;
    for (int i = 0; i < TILE_CELLS && isnan(base->y_m); i++)
        base->y_m = y_m[i];
    base->top_m = 0;
    for (int i = 0; i < TILE_CELLS; i++) {
        base->heights_m[i] = (float)(y_m[i] - base->y_m);
        base->top_m = soil_max(base->heights_m[i], base->top_m);
    }
}

const soil_base *soil_base_of(wold_soil *soil, int32_t tile_x, int32_t tile_z)
{
    if (!soil->ground.heightfield)
        return soil->bases;
    soil_base *base =
        &soil->bases[(uint32_t)tile_z % SITE_SIDE * SITE_SIDE + (uint32_t)tile_x % SITE_SIDE];
    if (!base->filled || base->x != tile_x || base->z != tile_z) {
        base->x = tile_x;
        base->z = tile_z;
        base->filled = true;
        fill(&soil->ground, base);
    }
    return base;
}
