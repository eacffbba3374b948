#include "sim/spoil/movers.h"

#include "base/report.h"

_Static_assert(WOLD_MAX_CONTACTS <= SIEVE_BOXES, "each has a bit");

static void check_contact(checker *check, const wold_contact_desc *contact)
{
    check_position(check, "position_m", contact->transform.position_m);
    check_floats(check, "basis", contact->transform.basis, 9, -2, 2);
    for (size_t i = 0; i < 3; i++)
        check_that(check, dvec3_length(dvec3_of_floats(contact->transform.basis + 3 * i)) > 0.5,
                   "a contact's transform must have no scale");
    check_range(check, "shape", contact->shape, 0, WOLD_CONTACT_BOX);
    check_floats(check, "size_m", contact->size_m, 3, 1e-4, 1e4);
    check_floats(check, "velocity_m_per_s", contact->velocity_m_per_s, 3, -1e6, 1e6);
    check_range(check, "spin_rad_per_s", contact->spin_rad_per_s, -1e6, 1e6);
    check_range(check, "load_n", contact->load_n, 0, HUGE_VALUE);
}

static void check_reaction(checker *check, const wold_reaction *reaction)
{
    check_range(check, "center_y_m", reaction->center_y_m, -WOLD_MAX_POSITION_M,
                WOLD_MAX_POSITION_M);
    check_position(check, "point_m", reaction->point_m);
    check_range(check, "sinkage_m", reaction->sinkage_m, 0, HUGE_VALUE);
    check_range(check, "area_m2", reaction->area_m2, 0, HUGE_VALUE);
    check_floats(check, "slip_m_per_s", reaction->slip_m_per_s, 3, -HUGE_VALUE, HUGE_VALUE);
    check_range(check, "wetness", reaction->wetness, 0, 1);
    check_range(check, "water_depth_m", reaction->water_depth_m, 0, HUGE_VALUE);
    check_range(check, "dug_m3", reaction->dug_m3, 0, HUGE_VALUE);
    check_floats(check, "color", reaction->color, 3, 0, 1);
}

static stance stance_of_contact(const wold_contact_desc *contact, const wold_reaction *reaction)
{
    const float *basis = contact->transform.basis;
    const dvec3 across = dvec3_unit(dvec3_of_floats(basis));
    const dvec3 own_up = dvec3_unit(dvec3_of_floats(basis + 3));
    const dvec3 up = contact->shape == WOLD_CONTACT_WHEEL
                         ? unit_or(square_to(SKYWARDS, across), (dvec3){1, 0, 0})
                         : own_up;
    stance place = {dvec3_of(contact->transform.position_m), {across, up, dvec3_cross(across, up)}};
    if (contact->load_n > 0)
        place.center_m.y = reaction->center_y_m;
    return place;
}

static mover mover_of(const wold_contact_desc *contact, const wold_reaction *reaction)
{
    const bool is_wheel = contact->shape == WOLD_CONTACT_WHEEL;
    const float *size_m = contact->size_m;
    mover m = {.place = stance_of_contact(contact, reaction),
               .half_m = {size_m[0] / 2, size_m[1] / 2, size_m[is_wheel ? 1 : 2] / 2},
               .velocity_m_per_s = dvec3_of_floats(contact->velocity_m_per_s),
               .spin_rad_per_s = is_wheel ? contact->spin_rad_per_s : 0,
               .id = contact->id,
               .is_wheel = is_wheel,
               .touches_ground = reaction->area_m2 > 0,

               .sinkage_m = reaction->sinkage_m,
               .water_y_m = -2 * WOLD_MAX_POSITION_M,
               .slip_m_per_s = dvec3_length(dvec3_of_floats(reaction->slip_m_per_s)),
               .dug_m3 = reaction->dug_m3,
               .wetness = reaction->wetness,
               .color = dvec3_of_floats(reaction->color)};
    m.lowest_y_m =
        m.place.center_m.y - (is_wheel ? m.half_m.y : reach_of_box(&m.place, m.half_m).y);
    if (reaction->water_depth_m > 0) {
        m.water_y_m = reaction->point_m[1] + reaction->water_depth_m;
        m.ford_m =
            fmax(m.sinkage_m > 0 ? mover_wading_m(&m) - m.sinkage_m : reaction->water_depth_m, 0);
    }
    return m;
}

static wold_result read_mover(const wold_log *log, const void *given_contact,
                              const void *given_reaction, mover *m)
{
    wold_contact_desc contact = wold_contact_defaults();
    wold_reaction reaction = wold_reaction_defaults();
    TRY(desc_overlay(log, &contact, sizeof contact, given_contact));
    TRY(desc_overlay(log, &reaction, sizeof reaction, given_reaction));
    checker check = {log, "spoil", WOLD_OK};
    check_contact(&check, &contact);
    check_reaction(&check, &reaction);
    TRY(check.result);
    *m = mover_of(&contact, &reaction);
    return WOLD_OK;
}

wold_result movers_read(const wold_log *log, const wold_contact_desc *contacts,
                        const wold_reaction *reactions, uint32_t count, double step_s, movers *m)
{
    if (count > WOLD_MAX_CONTACTS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "spoil", "a step has at most %d contacts",
                            WOLD_MAX_CONTACTS);
    if (count && (!contacts || !reactions))
        return report_null(log, "`contacts` or `reactions`");
    checker check = {log, "spoil", WOLD_OK};
    check_that(&check, step_s > 0 && step_s <= 0.1, "step_s must be above 0, and at most 0.1");
    TRY(check.result);
    m->count = count;
    m->step_s = step_s;
    sieve_clear(&m->near, count);
    for (uint32_t i = 0; i < count; i++) {
        mover *one = &m->all[i];
        TRY(read_mover(log, (const char *)contacts + i * contacts->struct_size,
                       (const char *)reactions + i * reactions->struct_size, one));
        sieve_add(&m->near, i, one->place.center_m,
                  dvec3_add(reach_of_box(&one->place, one->half_m),
                            (dvec3){MOVER_MARGIN_M, 0, MOVER_MARGIN_M}));
    }
    return WOLD_OK;
}

const mover *movers_find(const movers *m, uint32_t id, uint32_t *hint)
{
    for (uint32_t i = 0; i < m->count; i++) {
        const uint32_t index = (*hint + i) % m->count;
        if (m->all[index].id == id) {
            *hint = index;
            return &m->all[index];
        }
    }
    return NULL;
}

/* For a solid that is all that lies behind up to three faces, which are square to each other. */
static touch touch_of_faces(const dvec3 normals[], const double outside_m[], size_t count,
                            double radius_m)
{
    dvec3 away_m = {0, 0, 0};
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++) {
        away_m = dvec3_along(away_m, normals[i], fmax(outside_m[i], 0));
        if (outside_m[i] > outside_m[nearest])
            nearest = i;
    }
    const double distance_m = outside_m[nearest] > 0 ? dvec3_length(away_m) : outside_m[nearest];
    return (touch){unit_or(away_m, normals[nearest]), radius_m - distance_m, false};
}

touch mover_touch(const mover *m, dvec3 center_m, double radius_m)
{
    const dvec3 *axes = m->place.axes;
    const dvec3 own_m = point_in(&m->place, center_m);
    dvec3 normals[3] = {dvec3_scale(axes[0], copysign(1, own_m.x)),
                        dvec3_scale(axes[1], copysign(1, own_m.y)),
                        dvec3_scale(axes[2], copysign(1, own_m.z))};
    double outside_m[3] = {fabs(own_m.x) - m->half_m.x, fabs(own_m.y) - m->half_m.y,
                           fabs(own_m.z) - m->half_m.z};
    if (!m->is_wheel)
        return touch_of_faces(normals, outside_m, 3, radius_m);
    const dvec3 from_axle_m = dvec3_in_basis(axes, (dvec3){0, own_m.y, own_m.z});
    normals[1] = unit_or(from_axle_m, axes[1]);
    outside_m[1] = dvec3_length(from_axle_m) - m->half_m.y;
    touch found = touch_of_faces(normals, outside_m, 2, radius_m);
    found.on_tread = outside_m[0] < fmin(outside_m[1], 0);
    return found;
}

dvec3 mover_velocity_at(const mover *m, dvec3 point_m)
{
    return dvec3_along(m->velocity_m_per_s,
                       dvec3_cross(m->place.axes[0], dvec3_subtract(point_m, m->place.center_m)),
                       m->spin_rad_per_s);
}

dvec3 wheel_outwards(const mover *wheel, double angle_rad)
{
    return dvec3_in_basis(wheel->place.axes, (dvec3){0, cos(angle_rad), sin(angle_rad)});
}

dvec3 wheel_point(const mover *wheel, double angle_rad, double across_m, double above_tread_m)
{
    return dvec3_along(dvec3_along(wheel->place.center_m, wheel->place.axes[0], across_m),
                       wheel_outwards(wheel, angle_rad), wheel->half_m.y + above_tread_m);
}
