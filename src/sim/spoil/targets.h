/* What gets dirty: boxes around the host's instances, which contacts may carry. */
#ifndef WOLD_SIM_SPOIL_TARGETS_H
#define WOLD_SIM_SPOIL_TARGETS_H

#include "base/array.h"
#include "sim/spoil/chance.h"
#include "sim/spoil/marks.h"
#include "sim/spoil/movers.h"

#include <wold/spoil.h>

typedef struct target {
    uint32_t first_instance, instance_count;
    bool carried, is_wheel;
    uint32_t contact_id, contact_hint;
    stance given; /* of its box */
    dvec3 given_half_m;
    stance place; /* of that in the world. A wheel's turns with it */
    dvec3 half_m, velocity_m_per_s;
    double turn_rad;
} target;

typedef struct target_set {
    array all, instances;
    sieve near;
} target_set;

/* On failure nothing has changed. */
wold_result targets_set(const wold_log *log, target_set *t, const wold_spoil_target_desc *descs,
                        uint32_t count);
void targets_free(target_set *t);

/* Moves those that are carried, and dips and washes them. */
void targets_step(target_set *t, const movers *m, marks *left, chance *dice);

#endif
