#include "io/gltf/affine.h"

#include <math.h>

gltf_affine gltf_affine_compose(const gltf_trs *trs)
{
    const double *translation = trs->translation, *rotation = trs->rotation;
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double length_squared = x * x + y * y + z * z + w * w;
    const double s = length_squared > 0 ? 2 / length_squared : 0;
    gltf_affine affine = {{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                           {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                           {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
                           {translation[0], translation[1], translation[2]}}};
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            affine.column[column][row] *= trs->scale[column];
    return affine;
}

static double length_of(const double v[3])
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

/* The quaternion of a rotation matrix. Each row below is that quaternion times 4 times one of its
 * own components; the row of the largest component loses least to rounding. */
static void rotation_of(const gltf_affine *turn, double rotation[4])
{
    const double *x = turn->column[0], *y = turn->column[1], *z = turn->column[2];
    const double rows[4][4] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]},
                               {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                               {z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                               {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}};
    int largest = 3;
    for (int i = 0; i < 3; i++)
        largest = rows[i][i] > rows[largest][largest] ? i : largest;
    memcpy(rotation, rows[largest], sizeof rows[largest]);
    gltf_normalize_rotation(rotation);
}

gltf_trs gltf_affine_decompose(const gltf_affine *affine)
{
    gltf_trs trs;
    gltf_affine turn = gltf_affine_identity();
    for (int axis = 0; axis < 3; axis++) {
        const bool mirrors = axis == 0 && gltf_affine_determinant(affine) < 0;
        trs.translation[axis] = affine->column[3][axis];
        trs.scale[axis] = length_of(affine->column[axis]) * (mirrors ? -1 : 1);
        for (int row = 0; trs.scale[axis] != 0 && row < 3; row++)
            turn.column[axis][row] = affine->column[axis][row] / trs.scale[axis];
    }
    rotation_of(&turn, trs.rotation);
    return trs;
}

void gltf_normalize_rotation(double rotation[4])
{
    double length_squared = 0;
    for (int i = 0; i < 4; i++)
        length_squared += rotation[i] * rotation[i];
    const double scale = length_squared > 0 ? 1 / sqrt(length_squared) : 0;
    for (int i = 0; i < 4; i++)
        rotation[i] *= scale;
    if (scale == 0)
        rotation[3] = 1;
}

double gltf_affine_determinant(const gltf_affine *affine)
{
    const double *x = affine->column[0], *y = affine->column[1], *z = affine->column[2];
    return x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) +
           x[2] * (y[0] * z[1] - y[1] * z[0]);
}

void gltf_affine_axis(const gltf_affine *affine, int axis, double sign, float direction[3])
{
    const double length = length_of(affine->column[axis]);
    for (int i = 0; length > 0 && isfinite(length) && i < 3; i++)
        direction[i] = (float)(sign * affine->column[axis][i] / length);
}

gltf_affine gltf_affine_of(const wold_transform *transform)
{
    const float *b = transform->basis;
    const double *at = transform->position_m;
    return (gltf_affine){
        {{b[0], b[1], b[2]}, {b[3], b[4], b[5]}, {b[6], b[7], b[8]}, {at[0], at[1], at[2]}}};
}

bool gltf_same_transform(const wold_transform *a, const wold_transform *b)
{
    for (int i = 0; i < 9; i++)
        if (a->basis[i] != b->basis[i] || a->position_m[i / 3] != b->position_m[i / 3])
            return false;
    return true;
}

bool gltf_affine_to_transform(const gltf_affine *affine, wold_transform *transform)
{
    for (int i = 0; i < 12; i++)
        if (!(fabs(affine->column[i / 3][i % 3]) <= (i < 9 ? GLTF_LARGEST : WOLD_MAX_POSITION_M)))
            return false;
    for (int i = 0; i < 9; i++)
        transform->basis[i] = (float)affine->column[i / 3][i % 3];
    memcpy(transform->position_m, affine->column[3], sizeof transform->position_m);
    return true;
}
