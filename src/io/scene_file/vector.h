/* Vectors of doubles: a scene may lie 1,000 km from the origin, and cglm has only floats. */
#ifndef WOLD_IO_SCENE_FILE_VECTOR_H
#define WOLD_IO_SCENE_FILE_VECTOR_H

#include <math.h>

#include <wold/core.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

typedef struct vector {
    double at[3];
} vector;

static inline vector vector_of(const double xyz[3])
{
    return (vector){{xyz[0], xyz[1], xyz[2]}};
}

static inline vector vector_of_floats(const float xyz[3])
{
    return (vector){{xyz[0], xyz[1], xyz[2]}};
}

static inline void floats_of(float *floats, const double *doubles, size_t count)
{
    for (size_t i = 0; i < count; i++)
        floats[i] = (float)doubles[i];
}

/* a + b * times */
static inline vector vector_add(vector a, vector b, double times)
{
    return (vector){
        {a.at[0] + b.at[0] * times, a.at[1] + b.at[1] * times, a.at[2] + b.at[2] * times}};
}

static inline vector vector_times(vector a, double times)
{
    return vector_add((vector){{0}}, a, times);
}

static inline bool vector_equals(vector a, vector b)
{
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

/* Whether it is long enough to have a direction once it is a float. */
static inline bool vector_has_direction(vector a)
{
    return fabs(a.at[0]) + fabs(a.at[1]) + fabs(a.at[2]) >= 1e-15;
}

static inline double vector_dot(vector a, vector b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline double vector_length(vector a)
{
    return sqrt(vector_dot(a, a));
}

static inline vector vector_unit(vector a)
{
    return vector_times(a, 1 / vector_length(a));
}

static inline vector vector_cross(vector a, vector b)
{
    return (vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

/* The unit vector towards an azimuth, from north through east, and an elevation. */
static inline vector vector_towards(double azimuth_deg, double elevation_deg)
{
    const double azimuth = azimuth_deg * RADIANS_PER_DEGREE;
    const double elevation = elevation_deg * RADIANS_PER_DEGREE;
    return (vector){
        {sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation)}};
}

/* The angles lose their whole turns before they become floats. */
static inline wold_transform transform_from(const double position_m[3],
                                            const double rotation_deg[3], vector scale)
{
    float angles_deg[3], factors[3];
    for (size_t i = 0; i < 3; i++)
        angles_deg[i] = (float)fmod(rotation_deg[i], 360);
    floats_of(factors, scale.at, 3);
    return wold_transform_make(position_m, angles_deg, factors);
}

static inline vector transform_direction(const wold_transform *transform, vector direction)
{
    vector turned = {{0}};
    for (size_t i = 0; i < 3; i++)
        turned = vector_add(turned, vector_of_floats(transform->basis + 3 * i), direction.at[i]);
    return turned;
}

static inline vector transform_point(const wold_transform *transform, vector point)
{
    return vector_add(vector_of(transform->position_m), transform_direction(transform, point), 1);
}

/* From the frame of `placed` to distances along the axes. */
static inline wold_transform transform_along_axes(const wold_transform *placed, vector origin,
                                                  const vector axes[3])
{
    wold_transform result;
    const vector offset = vector_add(vector_of(placed->position_m), origin, -1);
    for (size_t row = 0; row < 3; row++) {
        result.position_m[row] = vector_dot(axes[row], offset);
        for (size_t column = 0; column < 3; column++)
            result.basis[3 * column + row] =
                (float)vector_dot(axes[row], vector_of_floats(placed->basis + 3 * column));
    }
    return result;
}

static inline bool transforms_equal(const wold_transform *a, const wold_transform *b)
{
    bool equal = vector_equals(vector_of(a->position_m), vector_of(b->position_m));
    for (size_t i = 0; equal && i < 9; i++)
        equal = a->basis[i] == b->basis[i];
    return equal;
}

#endif
