/* When an emitter's particles are born. That is a closed form of their numbers, and a number names
 * its slot in a ring. So nothing is allocated as they come and go, and any time can be gone to. */
#ifndef WOLD_SCENE_EFFECTS_SCHEDULE_H
#define WOLD_SCENE_EFFECTS_SCHEDULE_H

#include "scene/effects/program.h"

/* Seconds, with 32 bits after the point. */
typedef int64_t fixed_time;

fixed_time fixed_time_of(double time_s);

static inline uint32_t tick_of(fixed_time time)
{
    return (uint32_t)((uint64_t)time >> 16);
}

/* Of one root and all that comes of it. A steady rate is bursts of one. */
typedef struct schedule {
    fixed_time start, interval;
    fixed_time memory;
    int64_t first_burst, last_burst; /* 0 is the one at the start */
    uint64_t per_burst;
    uint64_t ring; /* of the root */
} schedule;

/* `stopped_s` ends it early, and leaves its ring as it is. */
schedule schedule_of(const effect_program *program, uint32_t root, const wold_emitter_desc *desc,
                     double stopped_s);

/* The bursts of which anything can be alive. */
typedef struct burst_span {
    int64_t newest;
    uint32_t count;
} burst_span;

burst_span schedule_at(const schedule *plan, fixed_time now);

/* Whether nothing is alive, and nothing will be. */
bool schedule_is_over(const schedule *plan, fixed_time now);

#endif
