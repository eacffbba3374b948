/* What a character stands on and a camera stays above: the terrain, or else a level floor. */
#ifndef WOLD_VIEWER_LAND_H
#define WOLD_VIEWER_LAND_H

#include <wold/heightfield.h>

typedef struct land {
    const wold_heightfield *terrain; /* may be null */
    double floor_m;
    double center_m[3], radius_m; /* of the scene */
    /* What is laid over the terrain at a place; no more than `terrain_m` if nothing. May be null.
     */
    double (*paving_m)(double x_m, double z_m, double terrain_m);
} land;

/* From the box around the scene. */
land land_of(const wold_heightfield *terrain, const double min_m[3], const double max_m[3]);

/* False, and `y_m` is unchanged, over a hole and beyond the terrain's edge. */
bool land_height(const land *ground, double x_m, double z_m, double *y_m);

/* A place to stand that is seen from `eye_m`, along the unit vector `ahead`. */
void land_find_place(const land *ground, const double eye_m[3], const double ahead[3],
                     double place_m[3]);

#endif
