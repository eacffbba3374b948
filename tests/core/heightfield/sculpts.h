/* Seeded offsets and earthworks, for a plot of one size. */
#ifndef WOLD_TESTS_HEIGHTFIELD_SCULPTS_H
#define WOLD_TESTS_HEIGHTFIELD_SCULPTS_H

#include "plots.h"

enum {
    SCULPT_WIDTH = 91,
    SCULPT_HEIGHT = 70,
    SCULPT_VERTICES = SCULPT_WIDTH * SCULPT_HEIGHT
};

#define WHOLE_SCULPT ((wold_height_window){0, 0, SCULPT_WIDTH, SCULPT_HEIGHT, 1})

/* Of any rectangle. */
wold_sculpt_desc draw_sculpt(uint64_t *seed, float offsets_m[SCULPT_VERTICES]);
wold_heightfield *sculpted(wold_heightfield *base, const wold_sculpt_desc *desc);

/* Two roads and four clearings. A `changed` below 12 moves that point by `other_seed`, and one from
 * 12 to 15 leaves a work out. */
wold_heightfield *draw_works(wold_heightfield *base, uint64_t seed, uint32_t changed,
                             uint64_t *other_seed);

/* Voids are the same too. */
bool is_same_height(float a_m, float b_m);

#endif
