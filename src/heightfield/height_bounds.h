/* The lowest and highest vertex of square blocks of cells, each level's twice as wide as the last.
 */
#ifndef WOLD_HEIGHTFIELD_HEIGHT_BOUNDS_H
#define WOLD_HEIGHTFIELD_HEIGHT_BOUNDS_H

#include <math.h>
#include <wold/heightfield.h>

typedef struct height_range {
    float low_m, high_m;
} height_range;

#define NO_HEIGHTS ((height_range){INFINITY, -INFINITY})

/* Ignores NaN. */
static inline height_range range_joined(height_range a, height_range b)
{
    return (height_range){b.low_m < a.low_m ? b.low_m : a.low_m,
                          b.high_m > a.high_m ? b.high_m : a.high_m};
}

enum {
    FINEST_BOUNDS_LOG2 = 3, /* 8 cells a side, so that all levels take 4% of the heights' memory */
    MOST_BOUNDS_LEVELS = 18
};

typedef struct height_bounds {
    height_range *blocks;
    size_t block_count;
    uint32_t level_count; /* the last has one block */
    struct bounds_level {
        size_t first;
        uint32_t columns, rows;
    } levels[MOST_BOUNDS_LEVELS];
} height_bounds;

/* These two are false when out of memory. Free `blocks` afterwards. */
bool bounds_measure(height_bounds *bounds, const float *heights_m, uint32_t width, uint32_t height);
bool bounds_copy(height_bounds *bounds, const height_bounds *from);

/* Lets the finest blocks that hold a rectangle of cells reach `range`. Reduce afterwards. */
void bounds_widen(height_bounds *bounds, const uint32_t first_cell[2], const uint32_t last_cell[2],
                  height_range range);
void bounds_reduce(height_bounds *bounds);

static inline height_range *bounds_block(const height_bounds *bounds, uint32_t level,
                                         uint32_t column, uint32_t row)
{
    const struct bounds_level *at = &bounds->levels[level];
    return &bounds->blocks[at->first + (size_t)row * at->columns + column];
}

#endif
