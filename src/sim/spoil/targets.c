#include "sim/spoil/targets.h"

#include "base/report.h"

_Static_assert(WOLD_MAX_SPOIL_TARGETS <= SIEVE_BOXES, "each has a bit");

static const double washes_per_s = 8;

static wold_result read_box(const wold_log *log, const wold_transform *box, target *t)
{
    checker check = {log, "spoil target", WOLD_OK};
    check_position(&check, "position_m", box->position_m);
    check_floats(&check, "basis", box->basis, 9, -1e4, 1e4);
    double half_m[3];
    for (size_t i = 0; i < 3; i++) {
        const dvec3 side_m = dvec3_of_floats(box->basis + 3 * i);
        half_m[i] = dvec3_length(side_m) / 2;
        check_that(&check, half_m[i] > 1e-6, "the box is flat: give it a size along each axis");
        t->given.axes[i] = unit_or(side_m, SKYWARDS);
    }
    for (size_t i = 0; i < 3; i++)
        check_that(&check, fabs(dvec3_dot(t->given.axes[i], t->given.axes[(i + 1) % 3])) < 0.01,
                   "the box must have no shear");
    t->given.center_m = dvec3_of(box->position_m);
    t->place = t->given;
    t->half_m = t->given_half_m = dvec3_of(half_m);
    return check.result;
}

static wold_result add_target(const wold_log *log, const void *given, array *all, array *instances)
{
    wold_spoil_target_desc desc = wold_spoil_target_defaults();
    TRY(desc_overlay(log, &desc, sizeof desc, given));
    if (!desc.instances && desc.instance_count)
        return report_null(log, "a target's `instances`");
    if (desc.instance_count > WOLD_MAX_INSTANCES - instances->count)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "spoil target",
                            "the targets have more than %d instances", WOLD_MAX_INSTANCES);
    target t = {.first_instance = instances->count,
                .instance_count = desc.instance_count,
                .carried = desc.carried,
                .contact_id = desc.contact_id};
    TRY(read_box(log, &desc.box, &t));
    if (!array_reserve(all, all->count + 1) ||
        !array_resize(instances, t.first_instance + t.instance_count))
        return report_no_memory(log);
    if (t.instance_count)
        memcpy(array_at(instances, t.first_instance), desc.instances,
               t.instance_count * sizeof *desc.instances);
    *(target *)array_push(all) = t;
    return WOLD_OK;
}

wold_result targets_set(const wold_log *log, target_set *t, const wold_spoil_target_desc *descs,
                        uint32_t count)
{
    if (count > WOLD_MAX_SPOIL_TARGETS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "spoil", "a spoil has at most %d targets",
                            WOLD_MAX_SPOIL_TARGETS);
    if (count && !descs)
        return report_null(log, "`targets`");
    array all = ARRAY_OF(target);
    array instances = ARRAY_OF(wold_instance);
    wold_result result = WOLD_OK;
    for (uint32_t i = 0; i < count && result == WOLD_OK; i++)
        result = add_target(log, (const char *)descs + i * descs->struct_size, &all, &instances);
    if (result != WOLD_OK) {
        array_free(&all);
        array_free(&instances);
        return result;
    }
    targets_free(t);
    t->all = all;
    t->instances = instances;
    return WOLD_OK;
}

void targets_free(target_set *t)
{
    array_free(&t->all);
    array_free(&t->instances);
}

static void follow(target *t, const mover *by, double step_s)
{
    t->is_wheel = by->is_wheel;
    t->velocity_m_per_s = by->velocity_m_per_s;
    if (by->is_wheel) {
        t->turn_rad += by->spin_rad_per_s * step_s;
        t->half_m = by->half_m;
        t->place = (stance){by->place.center_m,
                            {by->place.axes[0], wheel_outwards(by, t->turn_rad),
                             wheel_outwards(by, t->turn_rad + PI / 2)}};
        return;
    }
    t->half_m = t->given_half_m;
    t->place.center_m = point_from(&by->place, t->given.center_m);
    for (size_t i = 0; i < 3; i++)
        t->place.axes[i] = dvec3_in_basis(by->place.axes, t->given.axes[i]);
}

static wold_dirt_hit level_of(const target *t, double level_y_m, const mover *by, double amount)
{
    wold_dirt_hit hit = {.position_m = {0, level_y_m - t->place.center_m.y, 0},
                         .dirt = {.amount = (float)amount, .wetness = (float)by->wetness}};
    store_floats(hit.dirt.color, by->color);
    return hit;
}

static double stickiness(const mover *by)
{
    return mix_double(0.02, 1, ramp(by->wetness, 0.15, 0.7));
}

/* A dip would soil only what is lowest when it is shown, so a wheel is hit where it touches. */
static void roll_in_mud(const target *t, uint32_t index, const mover *wheel, marks *left,
                        double step_s, chance *dice)
{
    const double arc_m = 0.6 * wheel->half_m.y;
    if (!chance_count(dice, fmin(0.5 + wheel_rim_m_per_s(wheel) / arc_m, 12) * step_s))
        return;
    const double depth_m = fmin(wheel->sinkage_m, wheel->half_m.y);
    wold_dirt_hit hit = level_of(t, 0, wheel, 0.6 * stickiness(wheel));
    store_doubles(hit.position_m, point_in(&t->place, wheel_point(wheel, PI, 0, 0)));
    hit.radius_m = (float)fmin(1.3 * hypot(wheel->half_m.x, depth_m + 0.3 * arc_m), 1000);
    marks_soil(left, SOILING_HIT, index, hit);
}

static void wash(const target *t, uint32_t index, const mover *by, marks *left)
{
    double level_y_m = by->water_y_m;
    const double lowest_y_m =
        t->place.center_m.y - (by->is_wheel ? t->half_m.y : reach_of_box(&t->place, t->half_m).y);
    if (by->ford_m <= 0.05 || level_y_m <= lowest_y_m)
        return;
    /* Water that rushes past takes more. Shallow water is half mud, and takes little. */
    const double rush_m_per_s = fmax(dvec3_length(by->velocity_m_per_s), wheel_rim_m_per_s(by));
    double halvings_per_s = (0.3 + 0.6 * fmin(rush_m_per_s, 5)) * ramp(by->ford_m, 0.05, 0.25);
    if (fabs(by->spin_rad_per_s) > 1) { /* all of it passes through */
        halvings_per_s *= wheel_arc_in_rad(by, level_y_m - lowest_y_m) / PI;
        level_y_m = t->place.center_m.y + 2 * t->half_m.y;
    }
    marks_soil(left, SOILING_WASH, index,
               level_of(t, level_y_m, by, 1 - exp2(-halvings_per_s / washes_per_s)));
}

static void soil_and_wash(const target *t, uint32_t index, const mover *by, marks *left,
                          double step_s, chance *dice)
{
    const bool on_beat = marks_on_beat(left, step_s, washes_per_s);
    if (by->touches_ground && by->ford_m < 0.15) {
        if (by->is_wheel)
            roll_in_mud(t, index, by, left, step_s, dice);
        else if (on_beat)
            marks_soil(left, SOILING_DIP, index,
                       level_of(t, by->lowest_y_m + by->sinkage_m + 0.08, by, stickiness(by)));
    }
    if (on_beat)
        wash(t, index, by, left);
}

void targets_step(target_set *t, const movers *m, marks *left, chance *dice)
{
    sieve_clear(&t->near, t->all.count);
    for (uint32_t i = 0; i < t->all.count; i++) {
        target *one = array_at(&t->all, i);
        const mover *by = one->carried ? movers_find(m, one->contact_id, &one->contact_hint) : NULL;
        if (by) {
            follow(one, by, m->step_s);
            soil_and_wash(one, i, by, left, m->step_s, dice);
        }
        if (by || !one->carried)
            sieve_add(&t->near, i, one->place.center_m, reach_of_box(&one->place, one->half_m));
    }
}
