/* Bakes occlusion into vertex colours, by marching short rays through a grid of solid cells. */
#include <stdlib.h>

#include "sim/vehicle/lorry/shop.h"

enum {
    RAYS = 12,
    STEPS = 9,       /* of a cell each, to the end of the reach */
    MOST_CELLS = 256 /* a side */
};

#define DARKEST 0.3

typedef struct cells {
    uint8_t *solid;
    double corner_m[3], cell_m;
    uint32_t size[3];
} cells;

/* Null outside. */
static uint8_t *cell_at(const cells *grid, dvec3 position_m)
{
    const double p[3] = {position_m.x, position_m.y, position_m.z};
    size_t index = 0;
    for (int i = 0; i < 3; i++) {
        const double at = (p[i] - grid->corner_m[i]) / grid->cell_m;
        if (!(at >= 0 && at < grid->size[i]))
            return NULL;
        index = index * grid->size[i] + (size_t)at;
    }
    return grid->solid + index;
}

static bool fit_cells(cells *grid, const shop *s, finish first, finish last, double reach_m)
{
    double low_m[3] = {0}, high_m[3] = {0};
    for (uint32_t f = first; f <= last; f++)
        for (uint32_t i = 0; i < s->batches[f].vertices.count; i++) {
            const dvec3 at_m =
                ((const shop_vertex *)array_at(&s->batches[f].vertices, i))->position_m;
            const double p[3] = {at_m.x, at_m.y, at_m.z};
            for (int axis = 0; axis < 3; axis++) {
                low_m[axis] = fmin(low_m[axis], p[axis]);
                high_m[axis] = fmax(high_m[axis], p[axis]);
            }
        }
    grid->cell_m = reach_m / STEPS;
    for (int axis = 0; axis < 3; axis++)
        grid->cell_m = fmax(grid->cell_m, (high_m[axis] - low_m[axis]) / MOST_CELLS);
    for (int axis = 0; axis < 3; axis++) {
        grid->corner_m[axis] = low_m[axis];
        grid->size[axis] = (uint32_t)((high_m[axis] - low_m[axis]) / grid->cell_m) + 1;
    }
    grid->solid = calloc((size_t)grid->size[0] * grid->size[1], grid->size[2]);
    return grid->solid;
}

static void fill_triangle(const cells *grid, dvec3 a_m, dvec3 b_m, dvec3 c_m)
{
    const dvec3 u_m = dvec3_subtract(b_m, a_m), v_m = dvec3_subtract(c_m, a_m);
    const uint32_t steps =
        1 + (uint32_t)(fmax(dvec3_length(u_m), dvec3_length(v_m)) / grid->cell_m);
    for (uint32_t i = 0; i <= steps; i++)
        for (uint32_t j = 0; i + j <= steps; j++) {
            uint8_t *cell = cell_at(grid, dvec3_along(dvec3_along(a_m, u_m, (double)i / steps), v_m,
                                                      (double)j / steps));
            if (cell)
                *cell = 1;
        }
}

static double openness(const cells *grid, const shop_vertex *vertex, const dvec3 sphere[RAYS])
{
    const dvec3 start_m = dvec3_along(vertex->position_m, vertex->normal, 1.3 * grid->cell_m);
    double open = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        const dvec3 direction = dvec3_unit(dvec3_along(sphere[ray], vertex->normal, 1.2));
        int step = 1;
        for (; step <= STEPS; step++) {
            const uint8_t *cell =
                cell_at(grid, dvec3_along(start_m, direction, step * grid->cell_m));
            if (cell && *cell)
                break;
        }
        open += (double)(step - 1) / STEPS;
    }
    return open / RAYS;
}

void shop_shade(shop *s, finish first, finish last, double reach_m)
{
    cells grid;
    if (s->out_of_memory || !fit_cells(&grid, s, first, last, reach_m)) {
        s->out_of_memory = true;
        return;
    }
    for (uint32_t f = first; f <= last; f++) {
        const shop_vertex *v = s->batches[f].vertices.items;
        const uint32_t *corners = s->batches[f].indices.items;
        for (uint32_t i = 0; i < s->batches[f].indices.count; i += 3)
            fill_triangle(&grid, v[corners[i]].position_m, v[corners[i + 1]].position_m,
                          v[corners[i + 2]].position_m);
    }
    dvec3 sphere[RAYS]; /* a Fibonacci spiral */
    for (int i = 0; i < RAYS; i++) {
        const double y = 1 - (2 * i + 1.0) / RAYS, ring = sqrt(1 - y * y);
        sphere[i] = xyz(ring * cos(2.39996 * i), y, ring * sin(2.39996 * i));
    }
    for (uint32_t f = first; f <= last; f++)
        for (uint32_t i = 0; i < s->batches[f].vertices.count; i++) {
            shop_vertex *vertex = array_at(&s->batches[f].vertices, i);
            vertex->color =
                dvec3_scale(vertex->color, mix_double(DARKEST, 1, openness(&grid, vertex, sphere)));
        }
    free(grid.solid);
}
