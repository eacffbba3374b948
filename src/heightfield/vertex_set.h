/* Where a change has touched a grid. It may hold more vertices than were added, but never fewer. */
#ifndef WOLD_HEIGHTFIELD_VERTEX_SET_H
#define WOLD_HEIGHTFIELD_VERTEX_SET_H

#include <wold/heightfield.h>

/* In columns and rows, with both ends. It stands for the vertices of all the cells that it meets,
 * and what lies beyond the first column or row for those in it. */
typedef struct grid_box {
    double low[2], high[2];
} grid_box;

#define WHOLE_GRID ((grid_box){{0, 0}, {WOLD_MAX_HEIGHTFIELD_SIZE, WOLD_MAX_HEIGHTFIELD_SIZE}})

/* Of a rectangle in x and z from the heightfield's centre, and so many cells more all round. */
grid_box grid_box_about(const wold_heightfield_info *info, const double center_m[2],
                        const double half_m[2], double more_cells);

enum {
    SET_BLOCK_VERTICES = 8,
    SET_BLOCKS = 256 /* a side, after which they wrap around */
};

/* Starts zeroed. */
typedef struct vertex_set {
    uint32_t first[2], end[2]; /* around all its blocks */
    uint64_t blocks[SET_BLOCKS][SET_BLOCKS / 64];
} vertex_set;

void vertex_set_add(vertex_set *set, grid_box box);
bool vertex_set_meets(const vertex_set *set, grid_box box);

static inline bool vertex_set_is_empty(const vertex_set *set)
{
    return set->end[0] == 0;
}

#endif
