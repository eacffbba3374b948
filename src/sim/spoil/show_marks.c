/* Dirt and stains dry by the scene's clock, so that is put back for those that are shown late. */
#include "base/report.h"
#include "sim/spoil/spoil.h"

#include <wold/sky.h>

typedef struct replay {
    wold_spoil *spoil;
    wold_scene *scene;
    double now_s, clock_s;
} replay;

/* By whole half seconds, so a host that shows every frame never has its clock touched. */
static wold_result turn_clock(replay *r, double mark_s)
{
    const double clock_s = r->now_s - floor(2 * (r->spoil->marks.time_s - mark_s)) / 2;
    if (clock_s == r->clock_s)
        return WOLD_OK;
    r->clock_s = clock_s;
    return wold_scene_set_time(r->scene, clock_s);
}

static wold_result show_soiling(const replay *r, const soiling *mark)
{
    const target_set *all = &r->spoil->targets;
    const target *t = array_at(&all->all, mark->target);
    if (!t->instance_count)
        return WOLD_OK;
    const wold_instance *instances = array_at(&all->instances, t->first_instance);
    if (mark->kind == SOILING_HIT) {
        wold_dirt_hit hit = mark->hit;
        store_doubles(hit.position_m, point_from(&t->place, dvec3_of(hit.position_m)));
        store_floats(hit.direction, dvec3_in_basis(t->place.axes, dvec3_of_floats(hit.direction)));
        return wold_dirt_splat(r->scene, instances, t->instance_count, &hit, 1);
    }
    const double level_y_m = t->place.center_m.y + mark->hit.position_m[1];
    for (uint32_t i = 0; i < t->instance_count; i++)
        TRY(mark->kind == SOILING_DIP
                ? wold_dirt_dip(r->scene, instances[i], level_y_m, &mark->hit.dirt)
                : wold_dirt_wash(r->scene, instances[i], level_y_m, mark->hit.dirt.amount));
    return WOLD_OK;
}

/* The two kinds are merged by time, since all dries whenever the clock goes forwards. */
static wold_result show_drying_marks(replay *r)
{
    marks *m = &r->spoil->marks;
    for (;;) {
        const soiling *dirt = &m->soilings[m->soiled.shown % MOST_SOILINGS];
        const splat *stain = &m->splats[m->splatted.shown % WOLD_MAX_STAINS];
        const double dirt_s = m->soiled.shown < m->soiled.added ? dirt->time_s : HUGE_VAL;
        const double stain_s = m->splatted.shown < m->splatted.added ? stain->time_s : HUGE_VAL;
        if (fmin(dirt_s, stain_s) == HUGE_VAL)
            return WOLD_OK;
        TRY(turn_clock(r, fmin(dirt_s, stain_s)));
        (dirt_s <= stain_s ? &m->soiled : &m->splatted)->shown++;
        TRY(dirt_s <= stain_s ? show_soiling(r, dirt) : wold_stain_add(r->scene, &stain->stain));
    }
}

wold_result show_marks(wold_spoil *spoil, double time_s)
{
    marks *m = &spoil->marks;
    replay r = {spoil, spoil->shown.scene, time_s, time_s};
    const wold_result result = show_drying_marks(&r);
    TRY(turn_clock(&r, m->time_s));
    TRY(result);
    while (m->disturbed.shown < m->disturbed.added) {
        wold_disturbance ring = m->disturbances[m->disturbed.shown++ % WOLD_MAX_DISTURBANCES];
        ring.time_s += spoil->shown.ahead_s;
        TRY(wold_water_disturb(r.scene, &ring, 1));
    }
    return WOLD_OK;
}
