#include "base/maths.h"

#include <wold/core.h>

static dvec3 rotate_about_fixed_axes(dvec3 v, const float angles_deg[3])
{
    double p[3] = {v.x, v.y, v.z};
    for (int axis = 0; axis < 3; axis++) {
        const double c = cos(radians(angles_deg[axis]));
        const double s = sin(radians(angles_deg[axis]));
        const double a = p[(axis + 1) % 3];
        const double b = p[(axis + 2) % 3];
        p[(axis + 1) % 3] = c * a - s * b;
        p[(axis + 2) % 3] = s * a + c * b;
    }
    return dvec3_of(p);
}

static void set_column(wold_transform *transform, size_t column, dvec3 v)
{
    transform->basis[3 * column] = (float)v.x;
    transform->basis[3 * column + 1] = (float)v.y;
    transform->basis[3 * column + 2] = (float)v.z;
}

wold_transform wold_transform_make(const double position_m[3], const float rotation_deg[3],
                                   const float scale[3])
{
    wold_transform made = wold_transform_identity();
    if (position_m)
        memcpy(made.position_m, position_m, sizeof made.position_m);
    for (size_t column = 0; column < 3; column++) {
        dvec3 axis = dvec3_of_floats(&made.basis[3 * column]);
        if (scale)
            axis = dvec3_scale(axis, scale[column]);
        if (rotation_deg)
            axis = rotate_about_fixed_axes(axis, rotation_deg);
        set_column(&made, column, axis);
    }
    return made;
}

static dvec3 apply_basis(const float basis[9], dvec3 v)
{
    return dvec3_add(dvec3_add(dvec3_scale(dvec3_of_floats(basis), v.x),
                               dvec3_scale(dvec3_of_floats(basis + 3), v.y)),
                     dvec3_scale(dvec3_of_floats(basis + 6), v.z));
}

wold_transform wold_transform_combine(const wold_transform *parent, const wold_transform *child)
{
    const dvec3 position = dvec3_add(dvec3_of(parent->position_m),
                                     apply_basis(parent->basis, dvec3_of(child->position_m)));
    wold_transform combined = {{position.x, position.y, position.z}, {0}};
    for (size_t column = 0; column < 3; column++)
        set_column(&combined, column,
                   apply_basis(parent->basis, dvec3_of_floats(&child->basis[3 * column])));
    return combined;
}

/* Gershgorin's bound on the largest singular value. */
