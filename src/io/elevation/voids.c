/* Fills small voids with the surface that a membrane would take across them.
 *
 * The search marks cells in the grid itself, and gives a void up as soon as it is too large, so it
 * needs memory only for the largest that may be filled. */
#include <math.h>
#include <stdlib.h>

#include "io/elevation/grid.h"

#define GATHERED INFINITY
#define HOLE (-INFINITY)
#define EDGE_WEIGHT 16 /* how much more a cell counts in a void that touches the grid's edge */

typedef struct patch {
    float *heights;
    uint32_t width, height;
    uint32_t *cells;
    uint32_t count, limit;
    double rim_m; /* the mean around it */
} patch;

static int find_neighbours(const patch *gap, uint32_t cell, uint32_t neighbours[4])
{
    const uint32_t column = cell % gap->width, row = cell / gap->width;
    int count = 0;
    if (column > 0)
        neighbours[count++] = cell - 1;
    if (column != gap->width - 1)
        neighbours[count++] = cell + 1;
    if (row > 0)
        neighbours[count++] = cell - gap->width;
    if (row != gap->height - 1)
        neighbours[count++] = cell + gap->width;
    return count;
}

static void add_cell(patch *gap, uint32_t cell)
{
    gap->heights[cell] = GATHERED;
    gap->cells[gap->count++] = cell;
}

/* False if the void is too large, with only a part of it gathered. */
static bool gather(patch *gap, uint32_t first)
{
    uint32_t limit = gap->limit, rim_count = 0;
    double rim_sum_m = 0;
    gap->count = 0;
    add_cell(gap, first);
    for (uint32_t next = 0; next < gap->count && gap->count <= limit; next++) {
        uint32_t neighbours[4];
        const int count = find_neighbours(gap, gap->cells[next], neighbours);
        if (count < 4)
            limit = gap->limit / EDGE_WEIGHT;
        for (int i = 0; i < count; i++) {
            const float height_m = gap->heights[neighbours[i]];
            if (height_m == HOLE)
                return false;
            if (isnan(height_m))
                add_cell(gap, neighbours[i]);
            rim_sum_m += isfinite(height_m) ? height_m : 0;
            rim_count += isfinite(height_m) != 0;
        }
    }
    gap->rim_m = rim_count > 0 ? rim_sum_m / rim_count : 0;
    return gap->count <= limit;
}

static void set_all(const patch *gap, float height_m)
{
    for (uint32_t i = 0; i < gap->count; i++)
        gap->heights[gap->cells[i]] = height_m;
}

/* Solves Laplace's equation by over-relaxation. The factor is about the best for a square void of
 * that side, for which every `side` sweeps shrink the error some five hundred times. */
static void relax(const patch *gap)
{
    const double pi = 3.14159265358979323846, side = sqrt(gap->count) + 1;
    const double factor = 2 / (1 + sin(pi / side));
    set_all(gap, (float)gap->rim_m);
    for (int sweep = 0; sweep < (int)(3 * side); sweep++)
        for (uint32_t i = 0; i < gap->count; i++) {
            uint32_t neighbours[4];
            const int count = find_neighbours(gap, gap->cells[i], neighbours);
            float *height_m = &gap->heights[gap->cells[i]];
            double sum_m = 0;
            for (int n = 0; n < count; n++)
                sum_m += gap->heights[neighbours[n]];
            *height_m = (float)(*height_m + factor * (sum_m / count - *height_m));
        }
}

wold_result elevation_fill_voids(elevation_grid *grid)
{
    if (grid->info.void_cells == 0 || grid->desc->fill_cells == 0)
        return WOLD_OK;
    patch gap = {.heights = grid->heights,
                 .width = grid->info.width,
                 .height = grid->info.height,
                 .limit = grid->desc->fill_cells};
    gap.cells = malloc((gap.limit + 4) * sizeof *gap.cells);
    if (!gap.cells)
        return IO_OUT_OF_MEMORY(grid->to);
    for (uint32_t cell = 0; cell < elevation_cells(grid); cell++) {
        if (!isnan(gap.heights[cell]))
            continue;
        if (gather(&gap, cell)) {
            relax(&gap);
            grid->info.filled_cells += gap.count;
        } else {
            set_all(&gap, HOLE);
        }
    }
    for (size_t cell = 0; cell < elevation_cells(grid); cell++)
        if (gap.heights[cell] == HOLE)
            gap.heights[cell] = NAN;
    free(gap.cells);
    return WOLD_OK;
}
