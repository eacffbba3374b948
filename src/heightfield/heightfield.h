/* What the rest of libwold needs of a heightfield. All of it may be called from any thread. */
#ifndef WOLD_HEIGHTFIELD_HEIGHTFIELD_H
#define WOLD_HEIGHTFIELD_HEIGHTFIELD_H

#include "heightfield/vertex_set.h"

/* Takes a use, which wold_heightfield_destroy gives up. */
void heightfield_hold(wold_heightfield *field);

/* As wold_heightfield_read, for `side` by `side` vertices that are `step` apart. The first may be
 * anywhere: a column or a row beyond the grid reads as the nearest within it. */
void heightfield_read_square(const wold_heightfield *field, int64_t column, int64_t row,
                             uint32_t step, uint32_t side, float *heights_m);

/* False if either is null. */
bool heightfield_shares_heights(const wold_heightfield *a, const wold_heightfield *b);

/* Starts zeroed. */
typedef struct field_changes {
    vertex_set moved;   /* whose heights may differ */
    vertex_set cleared; /* about the roads and clearings that differ */
} field_changes;

/* Adds where two that share their heights differ. */
void heightfield_compare(const wold_heightfield *before, const wold_heightfield *after,
                         field_changes *changes);

/* A straight piece of road, or a clearing: all that lies within `radius_m` of a rectangle.
 * Positions are x and z from the heightfield's centre. */
typedef struct earthwork {
    double center_m[2];
    float axis[2];        /* of unit length, along its first side */
    float half_size_m[2]; /* a piece of road has no width here, but a radius */
    float radius_m;
    float along_m;  /* of its centre, from the road's start */
    uint32_t road;  /* which one; or EARTHWORK_CLEARING */
    uint32_t layer; /* of a road */
} earthwork;

#define EARTHWORK_CLEARING UINT32_MAX

/* An earthwork is listed in every cell that comes this close to it. */
#define EARTHWORK_LISTED_M 2.0F

/* Square cells, row after row, over all the earthworks. It has no columns if there are none. */
typedef struct earthwork_grid {
    const earthwork *works; /* the pieces of a road follow each other */
    const uint32_t *starts; /* in `listed`, for each cell, and then the end */
    const uint32_t *listed; /* indices of works, rising within each cell */
    uint32_t work_count;
    uint32_t columns, rows;
    double corner_m[2], cell_m;
} earthwork_grid;

const earthwork_grid *heightfield_earthworks(const wold_heightfield *field);

/* Whether a point, from the heightfield's centre, is within `margin_m` of a road or a clearing. */
bool heightfield_is_cleared(const wold_heightfield *field, double x_m, double z_m, double margin_m);

#endif
