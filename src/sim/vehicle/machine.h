/* One vehicle. Its chassis is a rigid body, and each wheel adds two coordinates: travel and spin.
 */
#ifndef WOLD_SIM_VEHICLE_MACHINE_H
#define WOLD_SIM_VEHICLE_MACHINE_H

#include "sim/vehicle/rigid.h"

#define STEP_S WOLD_FLEET_STEP_S

/* For each axle: its two wheels, itself, and a length of the belly. */
#define CONTACTS_PER_AXLE 4

typedef struct machine_wheel {
    double travel_m, travel_m_per_s;
    double roll_rad, spin_rad_per_s; /* against the chassis */
    double steering_rad;
    float load_n, slip, sinkage_m;
} machine_wheel;

typedef struct machine_route {
    double *points_m; /* from malloc; null while the host has the controls */
    wold_route_desc desc;
    uint32_t next;
    dvec3 from_m;    /* where the leg to the next point began */
    double pedal;    /* the throttle that has been holding the speed */
    double locked_s; /* for which the differentials stay locked */
} machine_route;

typedef struct machine {
    wold_vehicle_desc spec;
    dvec3 mass_center_m;           /* in its own frame, as is the next */
    double pivot_z_m, wheelbase_m; /* it turns about a point abreast of the pivot */

    rigid_body body;
    machine_wheel wheels[WOLD_MAX_WHEELS];
    wold_controls_desc controls;
    machine_route route;
    double steering; /* as far as the wheels have followed */
    uint32_t gear;   /* from 0 */
    double engine_rpm;

    uint32_t first_contact;
    double belly_load_n, water_depth_m, distance_m;
    dvec3 last_progress_m;
    double straining_s; /* since then */
} machine;

static inline uint32_t machine_wheel_count(const machine *m)
{
    return 2 * m->spec.axle_count;
}

/* A point of its own frame, in the world. */
static inline dvec3 machine_point_m(const machine *m, dvec3 local_m)
{
    return dvec3_add(m->body.center_m,
                     dvec3_in_basis(m->body.axes, dvec3_subtract(local_m, m->mass_center_m)));
}

static inline dvec3 machine_hub_m(const machine *m, uint32_t wheel)
{
    return machine_point_m(
        m, dvec3_add(spec_hub_m(&m->spec, wheel), (dvec3){0, m->wheels[wheel].travel_m, 0}));
}

static inline dvec3 machine_wheel_axis(const machine *m, uint32_t wheel)
{
    const double angle = m->wheels[wheel].steering_rad;
    return dvec3_in_basis(m->body.axes, (dvec3){cos(angle), 0, sin(angle)});
}

static inline double machine_speed_m_per_s(const machine *m)
{
    return -dvec3_dot(m->body.velocity_m_per_s, m->body.axes[2]);
}

/* machine.c */
void machine_init(machine *m, const wold_vehicle_desc *spec);
wold_result machine_place(machine *m, const wold_fleet_desc *fleet, const double position_m[2],
                          float rotation_deg);
void machine_list_contacts(const machine *m, uint32_t first_id, wold_contact_desc *contacts);
rigid_box machine_hull(const machine *m, double bottom_y_m);

void machine_finish_step(machine *m, const wold_reaction *reactions);
wold_vehicle_state machine_state(const machine *m);

/* drivetrain.c: what the engine gives the driven wheels together, forwards or in reverse. */
typedef struct drive {
    double torque_n_m;        /* at most; below 0 in reverse */
    double fastest_rad_per_s; /* their mean, at which the governor cuts it */
    double drag_n_m;          /* of the engine, with the throttle shut */
} drive;

drive drivetrain_step(machine *m);

/* forces.c: sets the force and torque on the chassis, and the wheels' new speeds. */
void machine_find_forces(machine *m, const wold_reaction *reactions, const wold_obstacle *obstacles,
                         uint32_t obstacle_count);

/* driver.c: sets the controls, if it has a route. */
void driver_step(machine *m);

#endif
