#include "land.h"

#include <math.h>

#define NEAR_PLACE_M 5.0
#define LOW_EYE_M 12.0

land land_of(const wold_heightfield *terrain, const double min_m[3], const double max_m[3])
{
    land ground = {.terrain = terrain};
    for (int axis = 0; axis < 3; axis++) {
        ground.center_m[axis] = (min_m[axis] + max_m[axis]) / 2;
        ground.radius_m = hypot(ground.radius_m, (max_m[axis] - min_m[axis]) / 2);
    }
    if (!(ground.radius_m > 0))
        ground.radius_m = 10;
    /* A scene that is mostly above 0, or is a mere slab, has foundations and stands on 0. */
    const double width_m = fmin(max_m[0] - min_m[0], max_m[2] - min_m[2]);
    const bool stands_on_zero =
        min_m[1] <= 0 && max_m[1] >= 0 && -min_m[1] <= fmax(max_m[1] / 2, width_m / 10);
    ground.floor_m = stands_on_zero ? 0 : min_m[1];
    return ground;
}

bool land_undisturbed_height(const land *ground, double x_m, double z_m, double *y_m)
{
    double height_m = ground->floor_m;
    if (ground->terrain && !wold_heightfield_height(ground->terrain, x_m, z_m, &height_m))
        return false;
    *y_m = ground->paving_m ? fmax(height_m, ground->paving_m(x_m, z_m, height_m)) : height_m;
    return true;
}

/* Without soil there, it is neither deformed nor under water. */
static wold_soil_sample sample_soil(const land *ground, double x_m, double z_m)
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    if (!ground->soil || !wold_soil_sample_at(ground->soil, x_m, z_m, &sample))
        return (wold_soil_sample){.water_y_m = NAN};
    return sample;
}

double land_rut_depth_m(const land *ground, double x_m, double z_m)
{
    const wold_soil_sample sample = sample_soil(ground, x_m, z_m);
    return sample.base_y_m - sample.y_m;
}

bool land_height(const land *ground, double x_m, double z_m, double *y_m)
{
    if (!land_undisturbed_height(ground, x_m, z_m, y_m))
        return false;
    *y_m -= land_rut_depth_m(ground, x_m, z_m);
    return true;
}

bool land_or_water_height(const land *ground, double x_m, double z_m, double *y_m)
{
    if (!land_undisturbed_height(ground, x_m, z_m, y_m))
        return false;
    const wold_soil_sample sample = sample_soil(ground, x_m, z_m);
    *y_m = fmax(*y_m + sample.y_m - sample.base_y_m, sample.water_y_m);
    return true;
}

/* From the ground it is a few steps ahead, and from the air what is looked at. */
static double distance_to_place(const land *ground, const double eye_m[3], const double ahead[3])
{
    double under_m = 0, distance_m = NEAR_PLACE_M;
    if (land_height(ground, eye_m[0], eye_m[2], &under_m) && eye_m[1] - under_m < LOW_EYE_M)
        return NEAR_PLACE_M;
    if (ground->terrain)
        return wold_heightfield_ray(ground->terrain, eye_m, ahead, INFINITY, &distance_m, NULL)
                   ? distance_m
                   : NEAR_PLACE_M;
    return ahead[1] < -0.05 ? (under_m - eye_m[1]) / ahead[1] : NEAR_PLACE_M;
}

void land_find_place(const land *ground, const double eye_m[3], const double ahead[3],
                     double place_m[3])
{
    enum {
        STEPS = 64
    };
    const double distance_m = distance_to_place(ground, eye_m, ahead);
    const double *center_m =
        ground->terrain ? wold_heightfield_get_info(ground->terrain)->center_m : ground->center_m;
    place_m[1] = ground->floor_m;
    /* Where there is no ground, it is sought on the way to the middle. */
    for (int step = 0; step <= STEPS; step++) {
        for (int axis = 0; axis < 3; axis += 2) {
            const double seen_m = eye_m[axis] + distance_m * ahead[axis];
            place_m[axis] = seen_m + (center_m[axis] - seen_m) * step / STEPS;
        }
        if (land_height(ground, place_m[0], place_m[2], &place_m[1]))
            return;
    }
}
