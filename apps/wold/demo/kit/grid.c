#include "grid.h"

#include <stdlib.h>

grid grid_create(int size, float cell_m)
{
    return (grid){calloc((size_t)size * (size_t)size, sizeof(float)), size, cell_m};
}

void grid_free(grid *g)
{
    free(g->values);
    g->values = NULL;
}

/* From metres to columns or rows. */
static float line_of(const grid *g, float coordinate_m)
{
    const float last = (float)(g->size - 1);
    return glm_clamp((coordinate_m / g->cell_m) + (last / 2), 0, last - 0.001F);
}

int grid_index(const grid *g, vec2s at)
{
    return ((int)lrintf(line_of(g, at.y)) * g->size) + (int)lrintf(line_of(g, at.x));
}

float grid_at(const grid *g, vec2s at)
{
    const float column = line_of(g, at.x);
    const float row = line_of(g, at.y);
    const float across = column - (float)(int)column;
    const float *corner = &g->values[((int)row * g->size) + (int)column];
    return mix(mix(corner[0], corner[1], across), mix(corner[g->size], corner[g->size + 1], across),
               row - (float)(int)row);
}

vec2s grid_gradient(const grid *g, vec2s at)
{
    const float step = g->cell_m;
    return v2((grid_at(g, v2(at.x + step, at.y)) - grid_at(g, v2(at.x - step, at.y))) / (2 * step),
              (grid_at(g, v2(at.x, at.y + step)) - grid_at(g, v2(at.x, at.y - step))) / (2 * step));
}

static int held(int index, int size)
{
    return index < 0 ? 0 : index < size ? index : size - 1;
}

/* Fills the odd points of a line from the even ones. */
static void fill_between(float *line, int size, int stride)
{
    for (int i = 1; i < size; i += 2) {
        const float inner = line[(i - 1) * stride] + line[(i + 1) * stride];
        const float outer = line[held(i - 3, size) * stride] + line[held(i + 3, size) * stride];
        line[i * stride] = ((9 * inner) - outer) / 16;
    }
}

grid grid_doubled(const grid *g)
{
    const grid fine = g->values ? grid_create((2 * g->size) - 1, g->cell_m / 2) : (grid){0};
    if (!fine.values) {
        return fine;
    }
    for (int row = 0; row < g->size; row++) {
        float *line = &fine.values[2 * row * fine.size];
        for (int column = 0; column < g->size; column++) {
            line[2 * column] = g->values[(row * g->size) + column];
        }
        fill_between(line, fine.size, 1);
    }
    for (int column = 0; column < fine.size; column++) {
        fill_between(&fine.values[column], fine.size, fine.size);
    }
    return fine;
}

/* A running mean along each row, which becomes a column of `to`. */
static void blur_and_transpose(const float *from, float *to, int size, int reach)
{
    for (int row = 0; row < size; row++) {
        const float *line = &from[row * size];
        double sum = 0;
        for (int i = -reach; i <= reach; i++) {
            sum += line[held(i, size)];
        }
        for (int i = 0; i < size; i++) {
            to[(i * size) + row] = (float)(sum / ((2 * reach) + 1));
            sum += (double)line[held(i + reach + 1, size)] - line[held(i - reach, size)];
        }
    }
}

grid grid_blurred(const grid *g, float radius_m)
{
    grid blurred = grid_create(g->size, g->cell_m);
    grid turned = grid_create(g->size, g->cell_m);
    if (g->values && blurred.values && turned.values) {
        const int reach = pieces(radius_m / 2, g->cell_m);
        for (int pass = 0; pass < 2; pass++) {
            blur_and_transpose(pass ? blurred.values : g->values, turned.values, g->size, reach);
            blur_and_transpose(turned.values, blurred.values, g->size, reach);
        }
    } else {
        grid_free(&blurred);
    }
    grid_free(&turned);
    return blurred;
}
