/* Places with axes, and the few rules of vectors that spoil needs besides those of base/. */
#ifndef WOLD_SIM_SPOIL_STANCE_H
#define WOLD_SIM_SPOIL_STANCE_H

#include "base/maths.h"

#include <wold/core.h>

#define GRAVITY_M_PER_S2 9.80665
#define SKYWARDS ((dvec3){0, 1, 0})

typedef struct stance {
    dvec3 center_m;
    dvec3 axes[3]; /* of length 1, and square to each other */
} stance;

static inline dvec3 blended(dvec3 from, dvec3 to, double share)
{
    return dvec3_along(from, dvec3_subtract(to, from), share);
}

static inline dvec3 square_to(dvec3 v, dvec3 normal)
{
    return dvec3_along(v, normal, -dvec3_dot(v, normal));
}

static inline dvec3 unit_or(dvec3 v, dvec3 otherwise)
{
    return dvec3_dot(v, v) > 1e-12 ? dvec3_unit(v) : otherwise;
}

static inline void fly(dvec3 *position_m, dvec3 *velocity_m_per_s, double step_s)
{
    *position_m = dvec3_along(*position_m, *velocity_m_per_s, step_s);
    position_m->y -= 0.5 * GRAVITY_M_PER_S2 * step_s * step_s;
    velocity_m_per_s->y -= GRAVITY_M_PER_S2 * step_s;
}

/* Rodrigues's formula. */
static inline dvec3 turned_about(dvec3 v, dvec3 axis, double angle_rad)
{
    const dvec3 across = square_to(v, axis);
    return dvec3_along(dvec3_along(v, across, cos(angle_rad) - 1), dvec3_cross(axis, across),
                       sin(angle_rad));
}

static inline void store_floats(float out[3], dvec3 v)
{
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

static inline void store_doubles(double out[3], dvec3 v)
{
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

static inline dvec3 direction_in(const stance *s, dvec3 v)
{
    return (dvec3){dvec3_dot(v, s->axes[0]), dvec3_dot(v, s->axes[1]), dvec3_dot(v, s->axes[2])};
}

static inline dvec3 point_in(const stance *s, dvec3 world_m)
{
    return direction_in(s, dvec3_subtract(world_m, s->center_m));
}

static inline dvec3 point_from(const stance *s, dvec3 own_m)
{
    return dvec3_add(s->center_m, dvec3_in_basis(s->axes, own_m));
}

/* Of a box about the centre, along the world's axes. */
static inline dvec3 reach_of_box(const stance *s, dvec3 half_m)
{
    const dvec3 sizes[3] = {{fabs(s->axes[0].x), fabs(s->axes[0].y), fabs(s->axes[0].z)},
                            {fabs(s->axes[1].x), fabs(s->axes[1].y), fabs(s->axes[1].z)},
                            {fabs(s->axes[2].x), fabs(s->axes[2].y), fabs(s->axes[2].z)}};
    return dvec3_in_basis(sizes, half_m);
}

/* The axes need not be of length 1 for this. */
static inline wold_transform transform_of(const stance *s)
{
    wold_transform transform;
    store_doubles(transform.position_m, s->center_m);
    for (size_t i = 0; i < 3; i++)
        store_floats(transform.basis + 3 * i, s->axes[i]);
    return transform;
}

/* 0 up to `from`, and 1 from `to`. */
static inline double ramp(double value, double from, double to)
{
    return clamp_double((value - from) / (to - from), 0, 1);
}

#endif
