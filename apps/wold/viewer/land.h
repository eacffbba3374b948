/* What a character stands on and a camera stays above: the terrain, or else a level floor. */
#ifndef WOLD_VIEWER_LAND_H
#define WOLD_VIEWER_LAND_H

#include <math.h>

#include <wold/soil.h>

typedef struct land {
    const wold_heightfield *terrain; /* may be null */
    wold_soil *soil;                 /* that deforms it; may be null */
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

/* The same, as if nothing had been driven over it. */
bool land_undisturbed_height(const land *ground, double x_m, double z_m, double *y_m);

/* The same, or that of the water on the soil if that is higher. */
bool land_or_water_height(const land *ground, double x_m, double z_m, double *y_m);

/* How far wheels have lowered it there; less than 0 on a berm. */
double land_rut_depth_m(const land *ground, double x_m, double z_m);

/* A place to stand that is seen from `eye_m`, along the unit vector `ahead`. */
void land_find_place(const land *ground, const double eye_m[3], const double ahead[3],
                     double place_m[3]);

static inline double distance_between_m(const double from_m[3], const double to_m[3])
{
    return hypot(hypot(to_m[0] - from_m[0], to_m[1] - from_m[1]), to_m[2] - from_m[2]);
}

#endif
