#include "sim/spoil/drops.h"

/* At a flow of 1. */
static const double drops_per_s[SPRAY_KINDS] = {36, 6, 10};
static const float amounts[SPRAY_KINDS] = {0.7F, 0.06F, 0.02F};

/* Of those that land; or the scene's stains would be replaced within seconds. */
static const double staining_share = 0.12;

static launch launch_of_drop(const mover *wheel, spray_kind kind, chance *dice)
{
    launch l = jet_launch(wheel, kind, dice);
    /* Some ride further round, and leave towards the arch and the front. */
    if (kind == SPRAY_MUD && chance_between(dice, 0, 1) < 0.5)
        l = jet_launch_at(wheel, chance_between(dice, 1, 3.6), 0.8);
    const double aside = chance_between(dice, -1, 1);
    l.position_m = dvec3_along(l.position_m, wheel->place.axes[0], aside * wheel->half_m.x);
    l.velocity_m_per_s = dvec3_along(l.velocity_m_per_s, wheel->place.axes[0], 1.3 * aside);
    return l;
}

void drops_throw(drops *d, const mover *wheel, spray_kind kind, double flow_s, chance *dice)
{
    for (uint32_t i = chance_count(dice, drops_per_s[kind] * flow_s); i && d->count < MOST_DROPS;
         i--) {
        drop *one = &d->all[d->count++];
        *one =
            (drop){.now = launch_of_drop(wheel, kind, dice),
                   .kind = kind,
                   .dirt = {.amount = amounts[kind], .wetness = kind == SPRAY_DUST ? 0.0F : 1.0F},
                   .wheel_id = wheel->id,
                   .last_target = SIEVE_BOXES};
        store_floats(one->dirt.color, wheel->color);
        d->thrown++;
    }
}

static bool holds(const target *t, dvec3 own_m)
{
    if (fabs(own_m.x) > t->half_m.x)
        return false;
    return t->is_wheel ? hypot(own_m.y, own_m.z) <= t->half_m.y
                       : fabs(own_m.y) <= t->half_m.y && fabs(own_m.z) <= t->half_m.z;
}

/* Only the scene knows the surfaces in the box, so this leaves it a ray, and the drop flies on.
 * Every other one bursts in the air instead, as the mist that reaches round a corner. */
static void hit_target(const drop *one, const target *t, uint32_t index, double step_s, marks *left,
                       chance *dice)
{
    const dvec3 way_m_per_s = dvec3_subtract(one->now.velocity_m_per_s, t->velocity_m_per_s);
    const double speed_m_per_s = dvec3_length(way_m_per_s);
    wold_dirt_hit hit = {.radius_m = (float)chance_between(dice, 0.12, 0.3), .dirt = one->dirt};
    dvec3 from_m = dvec3_along(one->now.position_m, way_m_per_s, -step_s);
    if (one->kind == SPRAY_MUD && speed_m_per_s > 0.1 && chance_between(dice, 0, 2) > 1) {
        store_floats(hit.direction, direction_in(&t->place, dvec3_unit(way_m_per_s)));
        hit.reach_m = (float)fmin(speed_m_per_s * (0.3 + step_s), 4);
    } else {
        from_m = dvec3_along(from_m, way_m_per_s, chance_between(dice, 0, 0.2));
        hit.radius_m *= 2;
        hit.dirt.amount *= 0.5F;
    }
    store_doubles(hit.position_m, point_in(&t->place, from_m));
    marks_soil(left, SOILING_HIT, index, hit);
}

static bool meet_targets(drop *one, const target_set *all, double step_s, marks *left, chance *dice)
{
    uint32_t inside = SIEVE_BOXES;
    FOR_BOXES_OVER(index, &all->near, one->now.position_m)
    {
        const target *t = array_at(&all->all, index);
        const bool is_own_wheel = t->is_wheel && t->contact_id == one->wheel_id;
        /* A wheel is within its vehicle's box, and comes first. */
        if (!is_own_wheel && (inside == SIEVE_BOXES || t->is_wheel) &&
            holds(t, point_in(&t->place, one->now.position_m)))
            inside = index;
    }
    if (inside == SIEVE_BOXES || inside == one->last_target)
        return false;
    one->last_target = inside;
    hit_target(one, array_at(&all->all, inside), inside, step_s, left, dice);
    return true;
}

static void leave_mark(const drop *one, const wold_soil_sample *ground, marks *left, chance *dice)
{
    const dvec3 at_m = one->now.position_m;
    if (ground->water_y_m > ground->y_m) {
        wold_disturbance ring = {.position_m = {at_m.x, ground->water_y_m, at_m.z},
                                 .size_m = 0.12F,
                                 .strength = 0.2F,
                                 .silt = one->kind == SPRAY_MUD ? 0.2F : 0};
        memcpy(ring.silt_color, one->dirt.color, sizeof ring.silt_color);
        marks_disturb(left, ring);
        return;
    }
    /* Neither shows on its like. */
    if (ground->wetness > 0.6F && (one->kind == SPRAY_WATER || ground->churn > 0.5F))
        return;
    wold_stain_desc stain =
        wold_stain_defaults(one->kind == SPRAY_MUD ? WOLD_STAIN_MUD : WOLD_STAIN_WET);
    store_doubles(stain.position_m, (dvec3){at_m.x, ground->y_m, at_m.z});
    memcpy(stain.normal, ground->normal, sizeof stain.normal);
    memcpy(stain.color, one->dirt.color, sizeof stain.color);
    stain.size_m = (float)chance_between(dice, 0.15, 0.5);
    stain.receivers = WOLD_RECEIVER_GROUND; /* or it would show on a vehicle that passes over */
    marks_splat(left, &stain);
}

/* True if that is its end. */
static bool meet_ground(drops *d, const drop *one, wold_soil *soil, marks *left, chance *dice)
{
    const dvec3 at_m = one->now.position_m;
    wold_soil_sample ground = wold_soil_sample_defaults();
    if (!wold_soil_sample_at(soil, at_m.x, at_m.z, &ground))
        return true;
    if (at_m.y > fmax(ground.y_m, ground.water_y_m))
        return false;
    d->landed++;
    if (one->kind != SPRAY_DUST && chance_between(dice, 0, 1) < staining_share)
        leave_mark(one, &ground, left, dice);
    return true;
}

void drops_step(drops *d, wold_soil *soil, const target_set *t, double step_s, marks *left,
                chance *dice)
{
    const bool looks_down = marks_on_beat(left, step_s, 30);
    for (uint32_t i = d->count; i-- > 0;) {
        drop *one = &d->all[i];
        fly(&one->now.position_m, &one->now.velocity_m_per_s, step_s);
        one->age_s += step_s;
        d->on_targets += meet_targets(one, t, step_s, left, dice);
        if (one->age_s > 5 || (looks_down && one->now.velocity_m_per_s.y < 0 &&
                               meet_ground(d, one, soil, left, dice)))
            *one = d->all[--d->count];
    }
}
