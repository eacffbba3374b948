/* A thin sample of the spray, unseen, which flies on the CPU to find what it dirties. */
#ifndef WOLD_SIM_SPOIL_DROPS_H
#define WOLD_SIM_SPOIL_DROPS_H

#include "sim/spoil/jet.h"
#include "sim/spoil/targets.h"

enum {
    MOST_DROPS = 4096
};

typedef struct drop {
    launch now;
    spray_kind kind;
    wold_dirt dirt;
    uint32_t wheel_id;
    uint32_t last_target; /* that it was in */
    double age_s;
} drop;

typedef struct drops {
    uint32_t count;
    uint64_t thrown, on_targets, landed;
    drop all[MOST_DROPS];
} drops;

void drops_throw(drops *d, const mover *wheel, spray_kind kind, double flow_s, chance *dice);
void drops_step(drops *d, wold_soil *soil, const target_set *t, double step_s, marks *left,
                chance *dice);

#endif
