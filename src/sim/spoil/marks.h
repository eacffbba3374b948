/* What has happened in steps, and waits to be put into a scene. */
#ifndef WOLD_SIM_SPOIL_MARKS_H
#define WOLD_SIM_SPOIL_MARKS_H

#include "base/maths.h"

#include <wold/dirt.h>
#include <wold/stain.h>
#include <wold/water.h>

typedef enum soiling_kind {
    SOILING_HIT,
    SOILING_DIP,
    SOILING_WASH /* by the share in `hit.dirt.amount` */
} soiling_kind;

/* It counts from the target's stance, so it is in the right place wherever that has gone since. A
 * level is `hit.position_m[1]`, straight up from there. */
typedef struct soiling {
    double time_s;
    soiling_kind kind;
    uint32_t target;
    wold_dirt_hit hit;
} soiling;

typedef struct splat {
    double time_s;
    wold_stain_desc stain;
} splat;

enum {
    MOST_SOILINGS = 16384
};

/* Of a ring, in which the newest replaces the oldest. */
typedef struct tally {
    uint64_t added, shown;
} tally;

static inline size_t tally_add(tally *t, size_t capacity)
{
    if (t->added - t->shown == capacity)
        t->shown++;
    return (size_t)(t->added++ % capacity);
}

/* A scene keeps no more stains or disturbances than these rings do, so it would lose the same. */
typedef struct marks {
    double time_s; /* the sum of all steps */
    tally soiled, splatted, disturbed;
    soiling soilings[MOST_SOILINGS];
    splat splats[WOLD_MAX_STAINS];
    wold_disturbance disturbances[WOLD_MAX_DISTURBANCES];
} marks;

/* Whether this step has passed one of so many even moments in a second. */
static inline bool marks_on_beat(const marks *m, double step_s, double per_s)
{
    return floor(m->time_s * per_s) > floor((m->time_s - step_s) * per_s);
}

static inline void marks_soil(marks *m, soiling_kind kind, uint32_t target, wold_dirt_hit hit)
{
    m->soilings[tally_add(&m->soiled, MOST_SOILINGS)] = (soiling){m->time_s, kind, target, hit};
}

static inline void marks_splat(marks *m, const wold_stain_desc *stain)
{
    m->splats[tally_add(&m->splatted, WOLD_MAX_STAINS)] = (splat){m->time_s, *stain};
}

static inline void marks_disturb(marks *m, wold_disturbance disturbance)
{
    disturbance.time_s = m->time_s;
    m->disturbances[tally_add(&m->disturbed, WOLD_MAX_DISTURBANCES)] = disturbance;
}

#endif
