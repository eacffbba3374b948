/* Vector arithmetic in doubles, which cglm lacks and worlds far from the origin need. */
#ifndef WOLD_EDITOR_SPACE_H
#define WOLD_EDITOR_SPACE_H

#include <math.h>

#include "sight.h"

#define FULL_TURN_RAD 6.283185307179586

typedef struct vec {
    double at[3];
} vec;

static inline vec vec_of(const double v[3])
{
    return (vec){{v[0], v[1], v[2]}};
}

static inline vec vec_axis(int axis)
{
    return (vec){{axis == 0, axis == 1, axis == 2}};
}

static inline vec vec_times(vec v, double factor)
{
    return (vec){{v.at[0] * factor, v.at[1] * factor, v.at[2] * factor}};
}

static inline vec vec_add(vec a, vec b)
{
    return (vec){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2]}};
}

static inline vec vec_sub(vec a, vec b)
{
    return vec_add(a, vec_times(b, -1));
}

static inline vec vec_along(vec from, vec way, double distance)
{
    return vec_add(from, vec_times(way, distance));
}

static inline double vec_dot(vec a, vec b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline vec vec_cross(vec a, vec b)
{
    return (vec){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                  a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline double vec_length(vec v)
{
    return sqrt(vec_dot(v, v));
}

static inline vec vec_unit_or(vec v, vec otherwise)
{
    const double length = vec_length(v);
    return length > 1e-12 ? vec_times(v, 1 / length) : otherwise;
}

/* The part of `v` at right angles to a unit vector. */
static inline vec vec_across(vec v, vec unit)
{
    return vec_along(v, unit, -vec_dot(v, unit));
}

/* Anticlockwise, as seen from the tip of the unit vector `axis`. */
static inline vec vec_turned(vec v, vec axis, double angle_rad)
{
    return vec_along(vec_along(v, vec_across(v, axis), cos(angle_rad) - 1), vec_cross(axis, v),
                     sin(angle_rad));
}

static inline vec transform_column(const wold_transform *t, int axis)
{
    return (vec){{t->basis[3 * axis], t->basis[3 * axis + 1], t->basis[3 * axis + 2]}};
}

static inline void transform_set_column(wold_transform *t, int axis, vec column)
{
    for (int i = 0; i < 3; i++)
        t->basis[3 * axis + i] = (float)column.at[i];
}

static inline vec transform_point(const wold_transform *t, vec local)
{
    vec point_m = vec_of(t->position_m);
    for (int axis = 0; axis < 3; axis++)
        point_m = vec_along(point_m, transform_column(t, axis), local.at[axis]);
    return point_m;
}

static inline vec ray_point(const ray *r, double distance_m)
{
    return vec_along(vec_of(r->start_m), vec_of(r->direction), distance_m);
}

/* False if the plane lies behind the ray or along it. */
static inline bool ray_meets_plane(const ray *r, vec point_m, vec normal, double *distance_m)
{
    const double approach = vec_dot(vec_of(r->direction), normal);
    if (fabs(approach) < 1e-6)
        return false;
    *distance_m = vec_dot(vec_sub(point_m, vec_of(r->start_m)), normal) / approach;
    return *distance_m > 0;
}

/* The unit vector along which the camera sees a point. */
static inline vec sight_toward(const sight *s, vec point_m)
{
    const vec eye_m = vec_of(s->camera.position_m);
    const vec ahead = vec_unit_or(vec_sub(vec_of(s->camera.look_at_m), eye_m), vec_axis(2));
    return s->camera.projection == WOLD_ORTHOGRAPHIC ? ahead
                                                     : vec_unit_or(vec_sub(point_m, eye_m), ahead);
}

static inline float pixels_apart(const float a_px[2], const float b_px[2])
{
    return hypotf(a_px[0] - b_px[0], a_px[1] - b_px[1]);
}

static inline double rounded_to_step(double value, double step)
{
    return step > 0 ? round(value / step) * step : value;
}

#endif
