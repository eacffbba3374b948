/* Follows a route by pure pursuit: it steers along the arc to a point a little way ahead on it. */
#include "sim/vehicle/machine.h"

#define CORNERING_M_PER_S2 1.2
#define SLOWING_M_PER_S2 1.5
#define LOOK_AHEAD_S 0.8
#define ARRIVAL_M 0.15
#define SPINNING_RATIO 1.5 /* of a tread's speed to the vehicle's */
#define LOCKED_S 3

enum {
    MOST_LEGS = 256 /* that it looks along, or passes, in a step */
};

typedef struct plan {
    dvec3 target_m;
    double speed_m_per_s;
} plan;

static dvec3 level(dvec3 v)
{
    return (dvec3){v.x, 0, v.z};
}

static dvec3 point_of(const machine_route *route, uint32_t index)
{
    const double *point_m = route->points_m + (size_t)2 * (index % route->desc.point_count);
    return (dvec3){point_m[0], 0, point_m[1]};
}

static bool is_last(const machine_route *route, uint32_t index)
{
    return !route->desc.closed && index + 1 == route->desc.point_count;
}

/* Along the present leg, to its end. Below 0 past that. */
static double remaining_m(const machine_route *route, dvec3 at_m)
{
    const dvec3 end_m = point_of(route, route->next),
                leg_m = level(dvec3_subtract(end_m, route->from_m));
    return dvec3_length(leg_m) > 0 ? dvec3_dot(dvec3_subtract(end_m, at_m), dvec3_unit(leg_m)) : 0;
}

static void pass_points(machine_route *route, dvec3 at_m, double look_m)
{
    for (int i = 0; i < MOST_LEGS && route->next < route->desc.point_count; i++) {
        if (remaining_m(route, at_m) > (is_last(route, route->next) ? ARRIVAL_M : look_m / 2))
            return;
        route->from_m = point_of(route, route->next++);
        if (route->desc.closed)
            route->next %= route->desc.point_count;
    }
}

/* From which it can slow to `later_m_per_s` in a distance. */
static double speed_before(double later_m_per_s, double distance_m)
{
    return sqrt(later_m_per_s * later_m_per_s + 2 * SLOWING_M_PER_S2 * fmax(distance_m, 0));
}

static plan look_ahead(const machine *m, dvec3 at_m, double look_m)
{
    const machine_route *route = &m->route;
    plan made = {point_of(route, route->next), route->desc.speed_m_per_s};
    const double horizon_m =
        look_m + made.speed_m_per_s * made.speed_m_per_s / (2 * SLOWING_M_PER_S2);
    double distance_m = remaining_m(route, at_m); /* to the end of each leg in turn */
    dvec3 heading = dvec3_unit(level(dvec3_subtract(made.target_m, route->from_m)));
    made.target_m = dvec3_along(made.target_m, heading, look_m - distance_m);
    for (uint32_t i = route->next; i < route->next + MOST_LEGS && distance_m < horizon_m; i++) {
        if (is_last(route, i)) {
            made.speed_m_per_s = fmin(made.speed_m_per_s, speed_before(0, distance_m));
            if (distance_m < look_m)
                made.target_m = dvec3_along(point_of(route, i), heading, m->wheelbase_m / 4);
            break;
        }
        const dvec3 leg_m = dvec3_subtract(point_of(route, i + 1), point_of(route, i));
        if (dvec3_length(leg_m) == 0)
            continue;
        const dvec3 turned = dvec3_unit(leg_m);
        const double radius_m =
            2 * m->wheelbase_m / fmax(dvec3_length(dvec3_subtract(turned, heading)), 1e-6);
        made.speed_m_per_s =
            fmin(made.speed_m_per_s,
                 speed_before(sqrt(CORNERING_M_PER_S2 * radius_m), distance_m - look_m));
        if (distance_m < look_m)
            made.target_m = dvec3_along(point_of(route, i), turned, look_m - distance_m);
        heading = turned;
        distance_m += dvec3_length(leg_m);
    }
    return made;
}

/* Gives the speed that the turn allows. */
static double steer_towards(machine *m, dvec3 target_m)
{
    const dvec3 way_m =
        level(dvec3_subtract(target_m, machine_point_m(m, (dvec3){0, 0, m->pivot_z_m})));
    const double right_m = dvec3_dot(way_m, m->body.axes[0]);
    const double lock_rad = fmax(radians(m->spec.steering_deg), 1e-6);
    double angle = atan2(2 * right_m * m->wheelbase_m, dvec3_dot(way_m, way_m));
    if (dvec3_dot(way_m, m->body.axes[2]) > 0) /* it is behind */
        angle = copysign(lock_rad, right_m);
    angle = clamp_double(angle, -lock_rad, lock_rad);
    m->controls.steering = (float)(angle / lock_rad);
    return sqrt(CORNERING_M_PER_S2 * m->wheelbase_m / fmax(fabs(tan(angle)), 1e-6));
}

static bool spins_a_wheel(const machine *m)
{
    const double fastest_m_per_s = SPINNING_RATIO * fabs(machine_speed_m_per_s(m)) + 1;
    for (uint32_t i = 0; i < machine_wheel_count(m); i++)
        if (fabs(m->wheels[i].spin_rad_per_s) * m->spec.wheel_radius_m > fastest_m_per_s)
            return true;
    return false;
}

static void hold_speed(machine *m, double wanted_m_per_s)
{
    machine_route *route = &m->route;
    const double lack_m_per_s = wanted_m_per_s - machine_speed_m_per_s(m);
    const double effort = route->pedal + 0.7 * lack_m_per_s;
    if (effort < 1) /* else it would wind up while it gathers speed */
        route->pedal = clamp_double(route->pedal + 0.4 * lack_m_per_s * STEP_S, 0, 1);
    m->controls.throttle = (float)clamp_double(effort, 0, 1);
    m->controls.brake = (float)clamp_double(-effort, 0, 1);
    route->locked_s = spins_a_wheel(m) ? LOCKED_S : route->locked_s - STEP_S;
    m->controls.differential_lock = route->desc.differential_lock || route->locked_s > 0;
}

void driver_step(machine *m)
{
    machine_route *route = &m->route;
    if (!route->points_m)
        return;
    const dvec3 at_m = level(m->body.center_m);
    const double turning_m = m->wheelbase_m / fmax(tan(radians(m->spec.steering_deg)), 0.25);
    const double look_m = turning_m + LOOK_AHEAD_S * fabs(machine_speed_m_per_s(m));
    pass_points(route, at_m, look_m);
    if (route->next == route->desc.point_count || remaining_m(route, at_m) <= 0) {
        m->controls.throttle = 0;
        m->controls.brake = 1;
        return;
    }
    const plan made = look_ahead(m, at_m, look_m);
    hold_speed(m, fmin(made.speed_m_per_s, steer_towards(m, made.target_m)));
}
