/* Rigid boxes that move and collide. This is all that knows of ODE. */
#ifndef WOLD_SIM_VEHICLE_RIGID_H
#define WOLD_SIM_VEHICLE_RIGID_H

#include "sim/vehicle/spec.h"

#define GRAVITY_M_PER_S2 9.81

typedef struct rigid_world rigid_world;

typedef struct rigid_body {
    dvec3 center_m; /* of its mass */
    dvec3 axes[3];
    dvec3 velocity_m_per_s, turning_rad_per_s;
    double mass_kg;
    dvec3 inertia_kg_m2;       /* about its own axes */
    dvec3 force_n, torque_n_m; /* for the next step, beside its weight */
} rigid_body;

typedef struct rigid_box {
    dvec3 center_m, axes[3], size_m;
} rigid_box;

#define RIGID_FIXED UINT32_MAX

/* It has WOLD_MAX_VEHICLES slots. */
wold_result rigid_create(const wold_log *log, rigid_world **world);
void rigid_destroy(rigid_world *world);

/* A step is: load the bodies, collide their boxes, and advance. `other` may be RIGID_FIXED. */
void rigid_load(rigid_world *world, uint32_t slot, rigid_body *body);
void rigid_collide(rigid_world *world, uint32_t slot, const rigid_box *box, uint32_t other,
                   const rigid_box *other_box);
wold_result rigid_advance(rigid_world *world, const wold_log *log);

static inline dvec3 in_axes(const dvec3 axes[3], dvec3 v)
{
    return (dvec3){dvec3_dot(axes[0], v), dvec3_dot(axes[1], v), dvec3_dot(axes[2], v)};
}

static inline dvec3 rigid_velocity_at(const rigid_body *body, dvec3 point_m)
{
    return dvec3_add(body->velocity_m_per_s,
                     dvec3_cross(body->turning_rad_per_s, dvec3_subtract(point_m, body->center_m)));
}

#endif
