/* A vehicle's geometry: where it stands, what of it meets the soil, and what the host is told. */
#include "sim/vehicle/machine.h"

#include "base/report.h"

#define LOCK_TO_LOCK_S 1.6
#define TYRE_GIVE 0.035     /* the share of its radius by which its load at rest presses a tyre */
#define TYRE_LAG_S 0.006    /* its damping over its stiffness */
#define HULL_LAG_S 0.1      /* the same for steel, which crumples and does not bounce */
#define AXLE_THICKNESS 0.35 /* of a wheel's radius */
#define UPRIGHT_COSINE 0.7
#define STUCK_S 2
#define STUCK_M 0.3

static dvec3 hull_size_m(const wold_vehicle_desc *spec)
{
    return dvec3_subtract(dvec3_of_floats(spec->hull_max_m), dvec3_of_floats(spec->hull_min_m));
}

static void find_pivot(machine *m)
{
    const wold_axle *axles = m->spec.axles;
    double fixed = 0;
    for (uint32_t i = 0; i < m->spec.axle_count; i++) {
        fixed += !axles[i].steered;
        m->pivot_z_m += axles[i].steered ? 0 : axles[i].z_m;
    }
    m->pivot_z_m /= fixed;
    m->wheelbase_m = m->spec.wheel_radius_m;
    for (uint32_t i = 0; i < m->spec.axle_count; i++)
        if (axles[i].steered)
            m->wheelbase_m = fmax(m->wheelbase_m, fabs(axles[i].z_m - m->pivot_z_m));
}

void machine_init(machine *m, const wold_vehicle_desc *spec)
{
    *m = (machine){.spec = *spec, .controls = wold_controls_defaults()};
    m->controls.brake = 1;
    m->mass_center_m.y = spec->center_of_mass_y_m;
    for (uint32_t i = 0; i < spec->axle_count; i++)
        m->mass_center_m.z += (double)spec->axles[i].z_m / spec->axle_count;
    find_pivot(m);
    /* A solid box round the hull and the hubs. */
    const dvec3 hull_m = hull_size_m(spec);
    const double x = fmax(hull_m.x, spec->axles[0].track_m),
                 y = fmax(hull_m.y, 2 * spec->wheel_radius_m);
    const double z = fmax(hull_m.z, spec->axles[spec->axle_count - 1].z_m - spec->axles[0].z_m);
    m->body.mass_kg = spec->mass_kg;
    m->body.inertia_kg_m2 =
        dvec3_scale((dvec3){y * y + z * z, x * x + z * z, x * x + y * y}, spec->mass_kg / 12.0);
}

static wold_result find_ground(const wold_fleet_desc *fleet, dvec3 at_m, double *y_m)
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    if (!wold_soil_sample_at(fleet->soil, at_m.x, at_m.z, &sample))
        return report_error(&fleet->log, WOLD_DIAGNOSTIC_BAD_VALUE, "vehicle",
                            "there is no ground for a wheel at x = %.10g, z = %.10g", at_m.x,
                            at_m.z);
    *y_m = sample.y_m;
    return WOLD_OK;
}

/* Tilts level axes to the plane that best fits the ground under the wheels. */
static wold_result lean(const machine *m, const wold_fleet_desc *fleet, dvec3 origin_m,
                        dvec3 axes[3])
{
    double xy = 0, xx = 0, zy = 0, zz = 0;
    for (uint32_t i = 0; i < machine_wheel_count(m); i++) {
        const dvec3 hub_m = spec_hub_m(&m->spec, i);
        const double z_m = hub_m.z - m->mass_center_m.z;
        double y_m = 0;
        TRY(find_ground(fleet, dvec3_add(origin_m, dvec3_in_basis(axes, hub_m)), &y_m));
        xy += hub_m.x * y_m;
        xx += hub_m.x * hub_m.x;
        zy += z_m * y_m;
        zz += z_m * z_m;
    }
    axes[0].y = xy / xx;
    axes[2].y = zy / zz;
    axes[2] = dvec3_unit(axes[2]);
    axes[1] = dvec3_unit(dvec3_cross(axes[2], axes[0]));
    axes[0] = dvec3_cross(axes[1], axes[2]);
    return WOLD_OK;
}

wold_result machine_place(machine *m, const wold_fleet_desc *fleet, const double position_m[2],
                          float rotation_deg)
{
    dvec3 origin_m = {position_m[0], 0, position_m[1]};
    checker check = {&fleet->log, "vehicle", WOLD_OK};
    check_position(&check, "position_m", (const double[]){origin_m.x, 0, origin_m.z});
    check_range(&check, "rotation_deg", rotation_deg, -HUGE_VALUE, HUGE_VALUE);
    TRY(check.result);
    const double c = cos(radians(rotation_deg)), s = sin(radians(rotation_deg));
    dvec3 axes[3] = {{c, 0, -s}, {0, 1, 0}, {s, 0, c}};
    TRY(lean(m, fleet, origin_m, axes));

    const uint32_t count = machine_wheel_count(m);
    double heights_m[WOLD_MAX_WHEELS] = {0}, mean_m = 0, highest_m = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const dvec3 hub_m = spec_hub_m(&m->spec, i);
        const dvec3 foot_m =
            dvec3_add(origin_m, dvec3_in_basis(axes, (dvec3){hub_m.x, 0, hub_m.z}));
        TRY(find_ground(fleet, foot_m, &heights_m[i]));
        heights_m[i] -= foot_m.y;
        mean_m += heights_m[i] / count;
        highest_m = fmax(highest_m, heights_m[i]);
    }
    origin_m.y = fmax(mean_m, highest_m - m->spec.travel_m);
    for (uint32_t i = 0; i < count; i++)
        m->wheels[i] =
            (machine_wheel){.travel_m = fmax(heights_m[i] - origin_m.y, -m->spec.travel_m)};
    memcpy(m->body.axes, axes, sizeof axes);
    m->body.center_m = m->last_progress_m =
        dvec3_add(origin_m, dvec3_in_basis(axes, m->mass_center_m));
    m->body.velocity_m_per_s = m->body.turning_rad_per_s = (dvec3){0, 0, 0};
    m->route.from_m = m->body.center_m;
    m->steering = m->straining_s = m->belly_load_n = m->water_depth_m = 0;
    m->gear = 0;
    return WOLD_OK;
}

rigid_box machine_hull(const machine *m, double bottom_y_m)
{
    dvec3 low_m = dvec3_of_floats(m->spec.hull_min_m);
    low_m.y = bottom_y_m;
    rigid_box box = {.size_m = dvec3_subtract(dvec3_of_floats(m->spec.hull_max_m), low_m)};
    box.center_m = machine_point_m(m, dvec3_along(low_m, box.size_m, 0.5));
    memcpy(box.axes, m->body.axes, sizeof box.axes);
    return box;
}

static wold_contact_desc contact_of(const machine *m, const rigid_box *box, double travel_m_per_s)
{
    wold_contact_desc contact = wold_contact_defaults();
    contact.shape = WOLD_CONTACT_BOX;
    contact.tread = WOLD_TREAD_SMOOTH;
    contact.transform = transform_of_axes(box->center_m, box->axes);
    dvec3_store(box->size_m, contact.size_m);
    dvec3_store(
        dvec3_along(rigid_velocity_at(&m->body, box->center_m), m->body.axes[1], travel_m_per_s),
        contact.velocity_m_per_s);
    const double load_n = m->spec.mass_kg * GRAVITY_M_PER_S2 / machine_wheel_count(m);
    contact.stiffness_n_per_m = (float)(load_n / (TYRE_GIVE * m->spec.wheel_radius_m));
    contact.damping_n_s_per_m = (float)(contact.stiffness_n_per_m * HULL_LAG_S);
    return contact;
}

static wold_contact_desc wheel_contact(const machine *m, uint32_t wheel)
{
    const dvec3 axis = machine_wheel_axis(m, wheel), up = m->body.axes[1];
    const double diameter_m = 2 * m->spec.wheel_radius_m;
    const rigid_box box = {machine_hub_m(m, wheel),
                           {axis, up, dvec3_cross(axis, up)},
                           {m->spec.wheel_width_m, diameter_m, diameter_m}};
    wold_contact_desc contact = contact_of(m, &box, m->wheels[wheel].travel_m_per_s);
    contact.shape = WOLD_CONTACT_WHEEL;
    contact.spin_rad_per_s =
        (float)(m->wheels[wheel].spin_rad_per_s + dvec3_dot(m->body.turning_rad_per_s, axis));
    contact.damping_n_s_per_m = (float)(contact.stiffness_n_per_m * TYRE_LAG_S);
    contact.tread = m->spec.tread;
    contact.tread_pitch_m = (float)(PI * diameter_m / spec_lug_count(&m->spec));
    return contact;
}

static double width_between_wheels_m(const machine *m, uint32_t axle)
{
    return 0.9 * (m->spec.axles[axle].track_m - m->spec.wheel_width_m);
}

static wold_contact_desc axle_contact(const machine *m, uint32_t axle)
{
    const dvec3 left_m = machine_hub_m(m, 2 * axle), back = m->body.axes[2];
    const dvec3 span_m = dvec3_subtract(machine_hub_m(m, 2 * axle + 1), left_m),
                along = dvec3_unit(span_m);
    const double thickness_m = AXLE_THICKNESS * m->spec.wheel_radius_m;
    const rigid_box box = {dvec3_along(left_m, span_m, 0.5),
                           {along, dvec3_cross(back, along), back},
                           {width_between_wheels_m(m, axle), thickness_m, thickness_m}};
    return contact_of(
        m, &box, (m->wheels[2 * axle].travel_m_per_s + m->wheels[2 * axle + 1].travel_m_per_s) / 2);
}

/* One length of the hull. Its sides and its roof count once it is falling over. */
static wold_contact_desc belly_contact(const machine *m, uint32_t axle)
{
    rigid_box box = machine_hull(m, m->spec.hull_min_m[1]);
    box.size_m.z /= m->spec.axle_count;
    box.center_m = dvec3_along(box.center_m, box.axes[2],
                               box.size_m.z * (axle - (m->spec.axle_count - 1) / 2.0));
    if (box.axes[1].y > UPRIGHT_COSINE) {
        const double height_m = fmin(box.size_m.y, m->spec.wheel_radius_m);
        box.center_m = dvec3_along(box.center_m, box.axes[1], (height_m - box.size_m.y) / 2);
        box.size_m.x = fmin(box.size_m.x, width_between_wheels_m(m, axle));
        box.size_m.y = height_m;
    }
    return contact_of(m, &box, 0);
}

void machine_list_contacts(const machine *m, uint32_t first_id, wold_contact_desc *contacts)
{
    const uint32_t axles = m->spec.axle_count;
    for (uint32_t i = 0; i < CONTACTS_PER_AXLE * axles; i++) {
        contacts[i] = i < 2 * axles   ? wheel_contact(m, i)
                      : i < 3 * axles ? axle_contact(m, i - 2 * axles)
                                      : belly_contact(m, i - 3 * axles);
        contacts[i].id = first_id + i;
    }
}

/* Ackermann's rule: every wheel's axis passes through the centre of the turn. */
static void steer(machine *m)
{
    const double most = 2 * STEP_S / LOCK_TO_LOCK_S;
    m->steering += clamp_double(m->controls.steering - m->steering, -most, most);
    const double curvature = tan(m->steering * radians(m->spec.steering_deg)) / m->wheelbase_m;
    for (uint32_t i = 0; i < machine_wheel_count(m); i++) {
        const dvec3 hub_m = spec_hub_m(&m->spec, i);
        if (m->spec.axles[i / 2].steered)
            m->wheels[i].steering_rad =
                atan2(curvature * (m->pivot_z_m - hub_m.z), 1 - curvature * hub_m.x);
    }
}

static void watch_progress(machine *m)
{
    m->distance_m += dvec3_length(m->body.velocity_m_per_s) * STEP_S;
    if (m->controls.throttle != 0)
        m->straining_s += STEP_S;
    const dvec3 moved_m = dvec3_subtract(m->body.center_m, m->last_progress_m);
    if (hypot(moved_m.x, moved_m.z) > STUCK_M) {
        m->last_progress_m = m->body.center_m;
        m->straining_s = 0;
    }
}

void machine_finish_step(machine *m, const wold_reaction *reactions)
{
    const uint32_t count = machine_wheel_count(m);
    m->belly_load_n = m->water_depth_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        machine_wheel *wheel = &m->wheels[i];
        wheel->travel_m = clamp_double(wheel->travel_m + wheel->travel_m_per_s * STEP_S,
                                       -m->spec.travel_m, m->spec.travel_m);
        wheel->roll_rad = fmod(wheel->roll_rad + wheel->spin_rad_per_s * STEP_S, 2 * PI);
        wheel->load_n = reactions[i].force_n[1];
        wheel->slip = reactions[i].slip;
        wheel->sinkage_m = reactions[i].sinkage_m;
        m->water_depth_m = fmax(m->water_depth_m, reactions[i].water_depth_m);
        m->belly_load_n += reactions[count + i].force_n[1];
    }
    steer(m);
    watch_progress(m);
}

static double mean_slip(const machine *m)
{
    double sum = 0, driven = 0;
    for (uint32_t i = 0; i < machine_wheel_count(m); i++)
        if (m->spec.axles[i / 2].driven) {
            sum += m->wheels[i].slip;
            driven++;
        }
    return sum / fmax(driven, 1);
}

static wold_wheel_state wheel_state(const machine *m, uint32_t index)
{
    const machine_wheel *wheel = &m->wheels[index];
    const dvec3 axis = machine_wheel_axis(m, index), up = m->body.axes[1];
    const dvec3 top = dvec3_along(dvec3_scale(up, cos(wheel->roll_rad)), dvec3_cross(axis, up),
                                  sin(wheel->roll_rad));
    wold_wheel_state state;
    memset(&state, 0, sizeof state);
    state.transform = transform_of_axes(machine_hub_m(m, index),
                                        (const dvec3[]){axis, top, dvec3_cross(axis, top)});
    state.contact = m->first_contact + index;
    state.load_n = wheel->load_n;
    state.spin_rad_per_s = (float)wheel->spin_rad_per_s;
    state.slip = wheel->slip;
    state.sinkage_m = wheel->sinkage_m;
    state.travel_m = (float)wheel->travel_m;
    state.steering_deg = (float)(wheel->steering_rad / radians(1));
    return state;
}

wold_vehicle_state machine_state(const machine *m)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    state.transform = transform_of_axes(machine_point_m(m, (dvec3){0, 0, 0}), m->body.axes);
    const rigid_box hull = machine_hull(m, m->spec.hull_min_m[1]);
    state.hull =
        transform_of_axes(hull.center_m, (const dvec3[]){dvec3_scale(hull.axes[0], hull.size_m.x),
                                                         dvec3_scale(hull.axes[1], hull.size_m.y),
                                                         dvec3_scale(hull.axes[2], hull.size_m.z)});
    state.wheel_count = machine_wheel_count(m);
    for (uint32_t i = 0; i < state.wheel_count; i++)
        state.wheels[i] = wheel_state(m, i);
    state.distance_m = m->distance_m;
    dvec3_store(m->body.velocity_m_per_s, state.velocity_m_per_s);
    state.speed_m_per_s = (float)machine_speed_m_per_s(m);
    state.throttle = m->controls.throttle;
    state.steering = m->controls.steering;
    state.brake = m->controls.brake;
    state.gear = m->controls.throttle < 0 ? -1 : (int32_t)m->gear + 1;
    state.engine_rpm = (float)m->engine_rpm;
    state.slip = (float)mean_slip(m);
    state.belly_load_n = (float)m->belly_load_n;
    state.water_depth_m = (float)m->water_depth_m;
    state.next_point = m->route.next;
    state.differential_lock = m->controls.differential_lock;
    state.stuck = m->straining_s >= STUCK_S;
    return state;
}
