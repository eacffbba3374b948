/* The forces on a vehicle at the end of a step, found together by projected Gauss-Seidel.
 *
 * Each is a row: a direction in the vehicle's coordinates, and a force along it that falls
 * linearly with the speed along it, between two bounds. That is implicit Euler, so no spring is too
 * stiff for the step. */
#include "sim/vehicle/machine.h"

enum {
    SWEEPS = 8,
    MOST_ROWS = 5 * CONTACTS_PER_AXLE * WOLD_MAX_AXLES + 4 * WOLD_MAX_WHEELS + 3
};

#define RIGID 1e15          /* a slope that allows no slip */
#define UNSPRUNG_SHARE 0.15 /* of the mass */
#define SPINNING_SHARE 0.12 /* the inertia of wheels and shafts, as mass at the tread */
#define TYRE_LOSS 0.015     /* the rolling resistance of a tyre on hard ground */
#define AIR_KG_PER_M3 1.2   /* with a drag coefficient of 1 */
#define WATER_KG_PER_M3 1000.0
#define THROWING_M_PER_S 3    /* the fastest that the ground pushes anything out of itself */
#define GREEN_WOOD_PA 4e7     /* at which a stem gives way */
#define MOST_BRUSH_SHARE 0.12 /* of its weight, that all saplings together resist with */

typedef struct row {
    dvec3 direction, moment_m;
    dvec3 turning;       /* that a unit impulse gives the chassis */
    uint32_t axle;       /* whose left and right wheel... */
    double travel[2];    /* ...travel along it by these shares */
    uint32_t shaft;      /* whose spin moves along it... */
    double spin;         /* ...by this lever */
    double force, slope; /* force - slope * speed */
    double low, high;
    double response; /* of the speed, to a unit impulse */
    double impulse;
} row;

typedef struct solver {
    const machine *m;
    dvec3 velocity, turning;
    double travels[WOLD_MAX_WHEELS], spins[WOLD_MAX_WHEELS];
    /* Locked wheels share the first one's shaft. */
    uint32_t shafts[WOLD_MAX_WHEELS];
    double per_chassis_kg, per_wheel_kg, per_shaft_kg_m2[WOLD_MAX_WHEELS];
    drive engine;
    double engine_impulse, driven_count;
    row rows[MOST_ROWS];
    uint32_t row_count;
} solver;

static double speed_along(const solver *s, const row *r)
{
    return dvec3_dot(r->direction, s->velocity) + dvec3_dot(r->moment_m, s->turning) +
           r->travel[0] * s->travels[2 * r->axle] + r->travel[1] * s->travels[2 * r->axle + 1] +
           r->spin * s->spins[r->shaft];
}

static void push(solver *s, const row *r, double impulse)
{
    s->velocity = dvec3_along(s->velocity, r->direction, impulse * s->per_chassis_kg);
    s->turning = dvec3_along(s->turning, r->turning, impulse);
    s->travels[2 * r->axle] += impulse * r->travel[0] * s->per_wheel_kg;
    s->travels[2 * r->axle + 1] += impulse * r->travel[1] * s->per_wheel_kg;
    s->spins[r->shaft] += impulse * r->spin * s->per_shaft_kg_m2[r->shaft];
}

/* Its force is `force` while its speed is `speed`. */
static void add_row(solver *s, row r, double force, double speed, double slope, double low,
                    double high)
{
    const rigid_body *body = &s->m->body;
    const dvec3 local = in_axes(body->axes, r.moment_m), inertia = body->inertia_kg_m2;
    r.turning = dvec3_in_basis(
        body->axes, (dvec3){local.x / inertia.x, local.y / inertia.y, local.z / inertia.z});
    r.response = dvec3_dot(r.direction, r.direction) * s->per_chassis_kg +
                 dvec3_dot(r.moment_m, r.turning) +
                 (r.travel[0] * r.travel[0] + r.travel[1] * r.travel[1]) * s->per_wheel_kg +
                 r.spin * r.spin * s->per_shaft_kg_m2[r.shaft];
    r.force = force + slope * speed;
    r.slope = slope;
    r.low = low;
    r.high = high;
    r.impulse = clamp_double(force, low, high) * STEP_S; /* the first guess */
    s->rows[s->row_count++] = r;
}

static row row_on_chassis(const solver *s, dvec3 point_m, dvec3 direction)
{
    return (row){.direction = direction,
                 .moment_m = dvec3_cross(dvec3_subtract(point_m, s->m->body.center_m), direction)};
}

/* At a point of one of the vehicle's contacts. */
static row row_on_contact(const solver *s, uint32_t contact, dvec3 point_m, dvec3 direction)
{
    const machine *m = s->m;
    const uint32_t wheels = machine_wheel_count(m);
    const double up = dvec3_dot(direction, m->body.axes[1]);
    row r = row_on_chassis(s, point_m, direction);
    if (contact < wheels) {
        r.axle = contact / 2;
        r.travel[contact % 2] = up;
    } else if (contact < wheels + m->spec.axle_count) {
        r.axle = contact - wheels;
        const double across_m =
            dvec3_dot(dvec3_subtract(point_m, m->body.center_m), m->body.axes[0]);
        r.travel[1] = up * (0.5 + across_m / m->spec.axles[r.axle].track_m);
        r.travel[0] = up - r.travel[1];
    }
    return r;
}

/* Where and which way one of the vehicle's contacts meets the soil. */
typedef struct footing {
    uint32_t contact;
    bool is_wheel;
    dvec3 normal, ahead, aside;
    dvec3 bearing_m, shear_m; /* where those forces act */
    dvec3 tread_m;            /* how far `shear_m` moves for a radian of spin */
} footing;

static footing footing_of(const machine *m, uint32_t contact, const wold_reaction *soil)
{
    footing f = {.contact = contact,
                 .is_wheel = contact < machine_wheel_count(m),
                 .normal = dvec3_of_floats(soil->normal)};
    const dvec3 axis = f.is_wheel ? machine_wheel_axis(m, contact) : m->body.axes[0];
    const dvec3 across = dvec3_cross(f.normal, axis);
    const double uprightness = dvec3_length(across);
    f.ahead = dvec3_unit(uprightness > 0.1 ? across : dvec3_cross(f.normal, m->body.axes[1]));
    f.aside = dvec3_cross(f.ahead, f.normal);
    f.bearing_m = f.shear_m = dvec3_of(soil->point_m);
    if (f.is_wheel) {
        /* Pressure on a tread points at the wheel's axis. */
        const dvec3 hub_m = machine_hub_m(m, contact);
        f.bearing_m =
            dvec3_along(hub_m, f.aside, dvec3_dot(dvec3_subtract(f.shear_m, hub_m), f.aside));
        f.shear_m = dvec3_along(f.bearing_m, f.normal, -m->spec.wheel_radius_m * uprightness);
        f.tread_m = dvec3_cross(axis, dvec3_subtract(f.shear_m, hub_m));
    }
    return f;
}

static void add_shear(solver *s, const footing *f, const wold_reaction *soil, dvec3 direction)
{
    row r = row_on_contact(s, f->contact, f->shear_m, direction);
    r.shaft = f->is_wheel ? s->shafts[f->contact] : 0;
    r.spin = dvec3_dot(f->tread_m, direction);
    const double force = dvec3_dot(dvec3_of_floats(soil->shear_n), direction);
    const double most = fmax(soil->grip_n, fabs(force));
    add_row(s, r, force, speed_along(s, &r),
            soil->shear_stiffness_n_per_m * STEP_S + soil->shear_damping_n_s_per_m, -most, most);
}

/* The soil's pressure on a tilted face would throw a vehicle that lands on an edge. So, but for a
 * wheel that rolls down a berm, what is in the way may stop it and never drives it. */
static void add_resistance(solver *s, const footing *f, const wold_reaction *soil, dvec3 direction,
                           bool may_drive)
{
    const double force = dvec3_dot(
        dvec3_subtract(dvec3_of_floats(soil->force_n), dvec3_of_floats(soil->shear_n)), direction);
    const double least = may_drive ? force : 0;
    if (force != 0)
        add_row(s, row_on_contact(s, f->contact, f->bearing_m, direction), force, 0, RIGID,
                fmin(force, least), fmax(force, least));
}

static void add_bearing(solver *s, const footing *f, const wold_reaction *soil)
{
    const row r = row_on_contact(s, f->contact, f->bearing_m, f->normal);
    const double rising = speed_along(s, &r), spring = soil->stiffness_n_per_m * STEP_S;
    const double slope = spring + soil->damping_n_s_per_m;
    const double at_rest_n = soil->bearing_n + soil->damping_n_s_per_m * rising;
    /* What meets a bank or a hole's rim side on is suddenly deep in it, and would be shot out. */
    if (at_rest_n > slope * THROWING_M_PER_S)
        add_row(s, r, at_rest_n, 0, at_rest_n / THROWING_M_PER_S, 0, INFINITY);
    else
        add_row(s, r, soil->bearing_n - spring * rising, rising, slope, 0, INFINITY);
}

static void add_soil(solver *s, uint32_t contact, const wold_reaction *soil)
{
    const footing f = footing_of(s->m, contact, soil);
    add_bearing(s, &f, soil);
    add_shear(s, &f, soil, f.ahead);
    add_shear(s, &f, soil, f.aside);
    add_resistance(s, &f, soil, f.ahead, f.is_wheel);
    add_resistance(s, &f, soil, f.aside, false);
}

/* A force of `slope` times the velocity of a point, against it. */
static void add_drag(solver *s, dvec3 point_m, dvec3 velocity, double slope)
{
    if (slope > 0 && dvec3_length(velocity) > 1e-6)
        add_row(s, row_on_chassis(s, point_m, dvec3_unit(velocity)), 0, 0, slope, -INFINITY,
                INFINITY);
}

/* Half the density, times the area that a box shows to the flow, times the speed. */
static void add_fluid(solver *s, dvec3 point_m, dvec3 size_m, double kg_per_m3)
{
    const dvec3 velocity = rigid_velocity_at(&s->m->body, point_m),
                flow = in_axes(s->m->body.axes, velocity);
    add_drag(s, point_m, velocity,
             kg_per_m3 / 2 *
                 (fabs(flow.x) * size_m.y * size_m.z + fabs(flow.y) * size_m.x * size_m.z +
                  fabs(flow.z) * size_m.x * size_m.y));
}

static void add_air_and_water(solver *s, const wold_reaction *reactions)
{
    const machine *m = s->m;
    const double diameter_m = 2 * m->spec.wheel_radius_m;
    double level_y_m = -INFINITY;
    for (uint32_t i = 0; i < machine_wheel_count(m); i++) {
        if (!(reactions[i].water_depth_m > 0))
            continue;
        const dvec3 hub_m = machine_hub_m(m, i);
        const double y_m = reactions[i].point_m[1] + reactions[i].water_depth_m;
        const double depth_m =
            fmin(fmin(y_m - hub_m.y + diameter_m / 2, reactions[i].water_depth_m), diameter_m);
        level_y_m = fmax(level_y_m, y_m);
        if (depth_m > 0)
            add_fluid(s, hub_m, (dvec3){m->spec.wheel_width_m, depth_m, depth_m}, WATER_KG_PER_M3);
    }
    const rigid_box hull = machine_hull(m, m->spec.hull_min_m[1]);
    const double wet_m = fmin(level_y_m - hull.center_m.y + hull.size_m.y / 2, hull.size_m.y);
    if (wet_m > 0)
        add_fluid(s, m->body.center_m, (dvec3){hull.size_m.x, wet_m, hull.size_m.z},
                  WATER_KG_PER_M3);
    add_fluid(s, m->body.center_m, hull.size_m, AIR_KG_PER_M3);
}

/* Each stem under the hull resists with the force that bends it over, at the hull's height. */
static void add_saplings(solver *s, const wold_obstacle *obstacles, uint32_t count)
{
    const machine *m = s->m;
    const rigid_box hull = machine_hull(m, 0);
    const double lever_m = m->spec.hull_min_m[1];
    double force_n = 0;
    for (const wold_obstacle *stem = obstacles; stem < obstacles + count; stem++) {
        const dvec3 foot_m =
            in_axes(hull.axes, dvec3_subtract(dvec3_of(stem->foot_m), hull.center_m));
        const double diameter_m = stem->size_m[0];
        if (stem->kind == WOLD_OBSTACLE_SAPLING &&
            2 * fabs(foot_m.x) < hull.size_m.x + diameter_m &&
            2 * fabs(foot_m.z) < hull.size_m.z + diameter_m && foot_m.y < hull.size_m.y / 2 &&
            foot_m.y + stem->size_m[1] > lever_m - hull.size_m.y / 2)
            force_n += GREEN_WOOD_PA * PI * diameter_m * diameter_m * diameter_m / (32 * lever_m);
    }
    force_n = fmin(force_n, MOST_BRUSH_SHARE * m->spec.mass_kg * GRAVITY_M_PER_S2);
    /* It fades below a walking pace, so that brush never holds a vehicle. */
    add_drag(s, m->body.center_m, m->body.velocity_m_per_s,
             force_n / (dvec3_length(m->body.velocity_m_per_s) + 0.5));
}

static void add_suspension(solver *s, uint32_t wheel)
{
    const wold_vehicle_desc *spec = &s->m->spec;
    const double mass_kg = (double)spec->mass_kg / machine_wheel_count(s->m),
                 rate = 2 * PI * spec->spring_hz;
    const double stiffness = mass_kg * rate * rate, damping = 2 * spec->damping * mass_kg * rate;
    const double travel_m = s->m->wheels[wheel].travel_m;
    row r = {.axle = wheel / 2};
    r.travel[wheel % 2] = 1;
    add_row(s, r, -mass_kg * GRAVITY_M_PER_S2 - stiffness * travel_m, 0,
            stiffness * STEP_S + damping, -INFINITY, INFINITY);
    /* The nearer stop. */
    if (spec->travel_m == 0)
        add_row(s, r, 0, 0, RIGID, -INFINITY, INFINITY);
    else if (travel_m > 0)
        add_row(s, r, 0, (spec->travel_m - travel_m) / STEP_S, RIGID, -INFINITY, 0);
    else
        add_row(s, r, 0, (-spec->travel_m - travel_m) / STEP_S, RIGID, 0, INFINITY);
}

static void add_brake(solver *s, uint32_t wheel, double load_n)
{
    const machine *m = s->m;
    double most_n_m = (double)m->controls.brake * m->spec.brake_n_m / machine_wheel_count(m) +
                      TYRE_LOSS * load_n * m->spec.wheel_radius_m;
    if (m->spec.axles[wheel / 2].driven)
        most_n_m += s->engine.drag_n_m / s->driven_count;
    add_row(s, (row){.shaft = s->shafts[wheel], .spin = 1}, 0, 0, RIGID, -most_n_m, most_n_m);
}

static void couple_shafts(solver *s)
{
    const machine *m = s->m;
    const uint32_t count = machine_wheel_count(m);
    const double radius_m = m->spec.wheel_radius_m,
                 wheel_kg_m2 = SPINNING_SHARE * m->spec.mass_kg / count * radius_m * radius_m;
    double sharers[WOLD_MAX_WHEELS] = {0};
    uint32_t first_driven = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool driven = m->spec.axles[i / 2].driven;
        first_driven = s->driven_count == 0 ? i : first_driven;
        s->driven_count += driven;
        s->shafts[i] = driven && m->controls.differential_lock ? first_driven : i;
        s->spins[s->shafts[i]] += m->wheels[i].spin_rad_per_s;
        sharers[s->shafts[i]]++;
    }
    for (uint32_t i = 0; i < count; i++) {
        s->spins[i] /= fmax(sharers[i], 1);
        s->per_shaft_kg_m2[i] = 1 / (wheel_kg_m2 * fmax(sharers[i], 1));
    }
}

/* Open differentials give each wheel the same torque, and the governor sees their mean speed. */
static void relax_engine(solver *s)
{
    const machine *m = s->m;
    const double sense = s->engine.torque_n_m < 0 ? 1 : -1;
    double speed = 0, response = 0;
    for (uint32_t i = 0; i < machine_wheel_count(m); i++)
        if (m->spec.axles[i / 2].driven) {
            speed += sense * s->spins[s->shafts[i]] / s->driven_count;
            response = s->per_shaft_kg_m2[s->shafts[i]] /
                       (m->controls.differential_lock ? 1 : s->driven_count);
        }
    if (response == 0)
        return;
    const double impulse =
        clamp_double(s->engine_impulse + (s->engine.fastest_rad_per_s - speed) / response, 0,
                     fabs(s->engine.torque_n_m) * STEP_S);
    for (uint32_t i = 0; i < machine_wheel_count(m); i++)
        if (m->spec.axles[i / 2].driven)
            s->spins[s->shafts[i]] += sense * (impulse - s->engine_impulse) / s->driven_count *
                                      s->per_shaft_kg_m2[s->shafts[i]];
    s->engine_impulse = impulse;
}

static void relax(solver *s)
{
    s->velocity.y -= GRAVITY_M_PER_S2 * STEP_S;
    for (const row *r = s->rows; r < s->rows + s->row_count; r++)
        push(s, r, r->impulse);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        relax_engine(s);
        for (row *r = s->rows; r < s->rows + s->row_count; r++) {
            const double wanted = (r->force - r->slope * speed_along(s, r)) * STEP_S;
            const double impulse = clamp_double(
                r->impulse + (wanted - r->impulse) / (1 + r->slope * STEP_S * r->response),
                r->low * STEP_S, r->high * STEP_S);
            push(s, r, impulse - r->impulse);
            r->impulse = impulse;
        }
    }
}

void machine_find_forces(machine *m, const wold_reaction *reactions, const wold_obstacle *obstacles,
                         uint32_t obstacle_count)
{
    const uint32_t wheels = machine_wheel_count(m);
    solver s = {.m = m,
                .velocity = m->body.velocity_m_per_s,
                .turning = m->body.turning_rad_per_s,
                .per_chassis_kg = 1 / m->body.mass_kg,
                .per_wheel_kg = wheels / (UNSPRUNG_SHARE * m->body.mass_kg),
                .engine = drivetrain_step(m)};
    couple_shafts(&s);
    for (uint32_t i = 0; i < wheels; i++)
        s.travels[i] = m->wheels[i].travel_m_per_s;
    add_air_and_water(&s, reactions);
    if (obstacle_count > 0)
        add_saplings(&s, obstacles, obstacle_count);
    for (uint32_t i = 0; i < CONTACTS_PER_AXLE * m->spec.axle_count; i++)
        if (reactions[i].area_m2 > 0)
            add_soil(&s, i, &reactions[i]);
    for (uint32_t i = 0; i < wheels; i++) {
        add_suspension(&s, i);
        add_brake(&s, i, reactions[i].bearing_n);
    }
    relax(&s);

    m->body.force_n = m->body.torque_n_m = (dvec3){0, 0, 0};
    for (const row *r = s.rows; r < s.rows + s.row_count; r++) {
        m->body.force_n = dvec3_along(m->body.force_n, r->direction, r->impulse / STEP_S);
        m->body.torque_n_m = dvec3_along(m->body.torque_n_m, r->moment_m, r->impulse / STEP_S);
    }
    for (uint32_t i = 0; i < wheels; i++) {
        m->wheels[i].travel_m_per_s = s.travels[i];
        m->wheels[i].spin_rad_per_s = s.spins[s.shafts[i]];
    }
}
