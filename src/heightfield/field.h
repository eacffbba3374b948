/* The inside of a heightfield, for this folder alone. Heights and positions are from its centre. */
#ifndef WOLD_HEIGHTFIELD_FIELD_H
#define WOLD_HEIGHTFIELD_FIELD_H

#include "heightfield/earthworks.h"
#include "heightfield/fractal.h"
#include "heightfield/height_bounds.h"

/* One of `stored_m`, `read` and `hills` gives the heights, the first that is there. */
typedef struct height_source {
    volatile long uses;
    float *stored_m;
    void (*read)(void *user, const wold_height_window *window, float *heights_m);
    void *user;
    fractal hills;
    height_range range;
} height_source;

/* Added to a rectangle of vertices. */
typedef struct height_offsets {
    volatile long uses;
    uint32_t column, row, columns, rows;
    float values_m[];
} height_offsets;

/* To the heights that were read for `window`. */
void offsets_add(const height_offsets *offsets, const wold_height_window *window, float *heights_m);

struct wold_heightfield {
    volatile long uses;
    wold_heightfield_info info;
    height_source *source;
    height_offsets *offsets; /* or null */
    earthworks works;
    height_range range;   /* with the offsets and the earthworks */
    height_bounds bounds; /* likewise; it has no levels unless the heights are stored */
};

/* From the first vertex to the centre, along x (0) or z (1). */
static inline double half_extent_m(const wold_heightfield_info *info, int axis)
{
    return ((axis ? info->height : info->width) - 1) * info->cell_m[axis] / 2;
}

/* Makes a heightfield that shares the heights and offsets of `base`, and has nothing else yet. */
wold_heightfield *heightfield_share(const wold_heightfield *base);
void heightfield_set_range(wold_heightfield *field, height_range range);

/* The plane of a triangle. Its rises are over one cell. */
typedef struct facet {
    double corner_m; /* the height at the cell's north-west corner */
    double east_m, south_m;
} facet;

/* `corners_m` points at the north-west corner, in rows of `stride`. A hole has a NaN. */
facet facet_of(const float *corners_m, size_t stride, bool north_east);
void facet_normal(const facet *plane, const double cell_m[2], float normal[3]);

/* In cells: how far a triangle reaches past its edges, so that rounding opens no gaps. */
#define EDGE_SLACK 1e-8

#endif
