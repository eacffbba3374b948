/* Transforms in double precision, so that a deep tree or a distant node loses nothing. */
#ifndef WOLD_IO_GLTF_AFFINE_H
#define WOLD_IO_GLTF_AFFINE_H

#include <wold/core.h>

/* Far above any real scale, coordinate or factor, and within what libwold accepts. */
#define GLTF_LARGEST 1e12F

typedef struct gltf_affine {
    double column[4][3]; /* the images of X, Y and Z, then the translation */
} gltf_affine;

static inline gltf_affine gltf_affine_identity(void)
{
    return (gltf_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
}

typedef struct gltf_trs {
    double translation[3];
    double rotation[4]; /* a quaternion (x, y, z, w) of any length; zero turns nothing */
    double scale[3];
} gltf_trs;

gltf_affine gltf_affine_compose(const gltf_trs *trs);

/* Shear is lost. A mirror becomes a negative scale along X. */
gltf_trs gltf_affine_decompose(const gltf_affine *affine);

/* Zero becomes no turn. */
void gltf_normalize_rotation(double rotation[4]);

/* Inline, since posing spends most of its time here. */
static inline gltf_affine gltf_affine_multiply(const gltf_affine *parent, const gltf_affine *child)
{
    gltf_affine product;
    for (int column = 0; column < 4; column++) {
        const double *v = child->column[column];
        for (int row = 0; row < 3; row++)
            product.column[column][row] = parent->column[0][row] * v[0] +
                                          parent->column[1][row] * v[1] +
                                          parent->column[2][row] * v[2];
    }
    for (int row = 0; row < 3; row++)
        product.column[3][row] += parent->column[3][row];
    return product;
}

double gltf_affine_determinant(const gltf_affine *affine);

/* The unit vector along an axis, times `sign`. Leaves `direction` as it is if that is flattened. */
void gltf_affine_axis(const gltf_affine *affine, int axis, double sign, float direction[3]);

gltf_affine gltf_affine_of(const wold_transform *transform);
bool gltf_same_transform(const wold_transform *a, const wold_transform *b);

/* False if a number is too large for an instance. */
bool gltf_affine_to_transform(const gltf_affine *affine, wold_transform *transform);

#endif
