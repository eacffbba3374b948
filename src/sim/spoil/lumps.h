/* All the lumps. While the host makes its next step, the worker reads `now` and writes `next`; so
 * `now` may always be read, and is one step old. */
#ifndef WOLD_SIM_SPOIL_LUMPS_H
#define WOLD_SIM_SPOIL_LUMPS_H

#include "sim/spoil/chance.h"
#include "sim/spoil/lump.h"
#include "sim/spoil/worker.h"

typedef struct lumps {
    lump *now, *next;
    uint32_t capacity;
    uint32_t used; /* later slots are free */
    uint32_t first_free, next_replaced;
    uint64_t born, steps;
    const movers *movers; /* of the job */
    double adhesion_pa;
    worker worker;
} lumps;

/* Whether or not this succeeds, lumps_free() frees them. */
bool lumps_create(lumps *all, const wold_spoil_desc *desc);
void lumps_free(lumps *all);

/* Takes them back from the worker, so that they may be changed. */
void lumps_collect(lumps *all);

/* Only between those two. Null if the capacity is 0. */
lump *lumps_bear(lumps *all, const wold_piece *piece, chance *dice);

/* Copies the ground that they need, and hands them over. `m` must not change until they are
 * collected. */
void lumps_post(lumps *all, wold_soil *soil, const movers *m);

/* By which `now` is behind the last step. */
static inline double lumps_lag_s(const lumps *all)
{
    return all->worker.busy ? all->movers->step_s : 0;
}

uint32_t lumps_read(const lumps *all, wold_piece *pieces, uint32_t capacity);

#endif
