/* Sweeps the ground's own shadow, which needs no cascade and reaches as far as the ground does. */
#ifndef WOLD_FEATURES_RELIEF_RELIEF_H
#define WOLD_FEATURES_RELIEF_RELIEF_H

#include "shading/lighting.h"

/* Starts zeroed. */
typedef struct relief_history {
    uint64_t epoch;
    dvec3 to_light, eye_m;         /* that it was swept for */
    uint64_t swept[GROUND_LEVELS]; /* a hash of each window */
} relief_history;

/* Sweeps the levels that are out of date. All zero without a terrain, or a light with a shadow. */
relief_inputs relief_build(const shot *s, const shadow_inputs *shadows, relief_history *history,
                           uint64_t epoch);

#endif
