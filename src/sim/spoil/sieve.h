/* Finds the few boxes that may be over a point. Each column and each row of a grid has a bit for
 * every box, and the grid repeats, so nothing is allocated however far apart they are. */
#ifndef WOLD_SIM_SPOIL_SIEVE_H
#define WOLD_SIM_SPOIL_SIEVE_H

#include "base/maths.h"

enum {
    SIEVE_BOXES = 1024,
    SIEVE_LINES = 256 /* of 1 m */
};

typedef struct sieve {
    uint32_t words;
    uint32_t columns[SIEVE_BOXES / 32][SIEVE_LINES], rows[SIEVE_BOXES / 32][SIEVE_LINES];
} sieve;

void sieve_clear(sieve *s, uint32_t box_count);
void sieve_add(sieve *s, uint32_t box, dvec3 center_m, dvec3 reach_m);

/* The first that is `from` or later; SIEVE_BOXES if there is none. */
uint32_t sieve_next(const sieve *s, dvec3 point_m, uint32_t from);

#define FOR_BOXES_OVER(index, s, point_m)                                                          \
    for (uint32_t(index) = sieve_next(s, point_m, 0); (index) < SIEVE_BOXES;                       \
         (index) = sieve_next(s, point_m, (index) + 1))

#endif
