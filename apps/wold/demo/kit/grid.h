/* A square map of numbers, centred on the village. Row 0 is at the least z. */
#ifndef DEMO_GRID_H
#define DEMO_GRID_H

#include "vector.h"

typedef struct grid {
    float *values; /* null if memory ran out */
    int size;      /* points a side */
    float cell_m;
} grid;

/* Of zeros. */
grid grid_create(int size, float cell_m);
void grid_free(grid *g);

static inline int grid_count(const grid *g)
{
    return g->size * g->size;
}

/* The x and z of a point. */
static inline vec2s grid_place(const grid *g, int index)
{
    const int middle = g->size / 2;
    const int row = index / g->size;
    return v2((float)((index % g->size) - middle) * g->cell_m, (float)(row - middle) * g->cell_m);
}

/* The point that is nearest to a place. */
int grid_index(const grid *g, vec2s at);

/* Bilinear, and held beyond the edges. */
float grid_at(const grid *g, vec2s at);

/* Rise over run, along x and along z. */
vec2s grid_gradient(const grid *g, vec2s at);

/* The same map, with a point on a cubic between each two. */
grid grid_doubled(const grid *g);

/* A copy in which what is narrower than about `radius_m` is evened out. */
grid grid_blurred(const grid *g, float radius_m);

#endif
