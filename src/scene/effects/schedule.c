#include "scene/effects/schedule.h"

fixed_time fixed_time_of(double time_s)
{
    return llround(
        ldexp(clamp_double(time_s, -WOLD_MAX_EMITTER_TIME_S, WOLD_MAX_EMITTER_TIME_S), 32));
}

static int64_t divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

/* A spawn is noticed only at the end of its parent's step. */
static double longest_line_s(const effect_program *program, uint32_t root, double pace)
{
    double ends_s[WOLD_MAX_PARTICLE_GROUPS] = {0};
    double longest_s = 0;
    for (uint32_t i = root; i < program->group_count; i++) {
        const effect_group *group = &program->groups[i];
        if (group->root != root)
            continue;
        ends_s[i] = (i == root ? 0 : ends_s[group->parent]) + group->limits.life_s * pace + STEP_S;
        longest_s = fmax(longest_s, ends_s[i]);
    }
    return longest_s;
}

schedule schedule_of(const effect_program *program, uint32_t root, const wold_emitter_desc *desc,
                     double stopped_s)
{
    const wold_particle_command *emit = &program->groups[root].emit;
    const double pace = sqrtf(desc->scale);
    const bool steady = emit->rate_per_s > 0;
    const double interval_s =
        pace * (steady ? 1 / ((double)emit->rate_per_s * desc->density) : emit->interval_s);
    schedule plan = {
        .start = fixed_time_of(desc->start_s + emit->delay_s * pace),
        .interval = fixed_time_of(interval_s) + (fixed_time_of(interval_s) == 0),
        .memory = fixed_time_of(longest_line_s(program, root, pace)),
        .per_burst = steady ? 1 : (uint64_t)fmax(round((double)emit->count * desc->density), 1),
    };
    fixed_time lasts = fixed_time_of(desc->stop_s) - plan.start;
    if (interval_s == 0)
        lasts = lasts > 0;
    else if (emit->duration_s > 0 && fixed_time_of(emit->duration_s * pace) < lasts)
        lasts = fixed_time_of(emit->duration_s * pace);
    else if (emit->duration_s == 0 && emit->delay_s == 0 && desc->prewarm)
        plan.first_burst =
            divide_down(fixed_time_of(-WOLD_MAX_EMITTER_TIME_S) - plan.start, plan.interval);
    plan.last_burst = divide_down(lasts - 1, plan.interval);
    const double bursts = fmin((double)plan.last_burst - (double)plan.first_burst,
                               (double)divide_down(plan.memory, plan.interval));
    /* Far past any pool, and so refused. */
    plan.ring = (uint64_t)fmin(fmax(bursts + 1, 1) * (double)plan.per_burst, 1e11);
    const int64_t last_before_stop =
        divide_down(fixed_time_of(stopped_s) - plan.start, plan.interval);
    if (last_before_stop < plan.last_burst)
        plan.last_burst = last_before_stop;
    return plan;
}

burst_span schedule_at(const schedule *plan, fixed_time now)
{
    int64_t newest = divide_down(now - plan->start, plan->interval);
    int64_t oldest = divide_down(now - plan->memory - plan->start, plan->interval) + 1;
    newest = newest < plan->last_burst ? newest : plan->last_burst;
    oldest = oldest > plan->first_burst ? oldest : plan->first_burst;
    return (burst_span){newest, newest >= oldest ? (uint32_t)(newest - oldest + 1) : 0};
}

bool schedule_is_over(const schedule *plan, fixed_time now)
{
    return divide_down(now - plan->memory - plan->start, plan->interval) >= plan->last_burst;
}
