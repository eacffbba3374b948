/* How exposure and focus follow a film without a memory of it. Readings are taken at fixed frames,
 * and a frame blends the last few. So its values depend on its number alone, and have no steps. */
#ifndef WOLD_IO_FILM_BLEND_H
#define WOLD_IO_FILM_BLEND_H

#include <stdint.h>

enum {
    MOST_BLENDED = 12,
    KEPT_READINGS = MOST_BLENDED + 1
};

/* Reading n is taken at frame n times `spacing`. */
typedef struct reading_grid {
    uint32_t spacing;
    double spacing_s;
} reading_grid;

reading_grid grid_for(double fps);

/* How many readings must be blended to follow with about this time constant. */
uint32_t blend_length(reading_grid grid, double time_constant_s);

/* By how much a blend trails a value that changes steadily. */
double blend_lag_s(reading_grid grid, uint32_t length);

/* The share that a frame takes of the reading which is `age` older than its newest, for an age up
 * to `length`. The shares add up to 1. */
double blend_share(reading_grid grid, uint32_t length, uint32_t frame, uint32_t age);

#endif
