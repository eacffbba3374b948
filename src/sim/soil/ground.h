/* The ground before anything has touched it: what soil lies where, and how wet it is. */
#ifndef WOLD_SIM_SOIL_GROUND_H
#define WOLD_SIM_SOIL_GROUND_H

#include "base/array.h"
#include "sim/soil/lanes.h"

#include <wold/soil.h>

#define SOIL_WEIGHT_N_PER_M3 18000.0F

/* An image over the whole heightfield. */
typedef struct soil_drape {
    uint8_t *texels; /* null if there is none */
    uint32_t width, height, channels;
} soil_drape;

typedef struct soil_ground {
    const wold_heightfield *heightfield;
    wold_soil_material material;
    float wetness;
    array patches;
    soil_drape tint, mask;
} soil_ground;

typedef struct soil_place {
    wold_soil_material material; /* as wetness and the tint have left it */
    float wetness, bare;
    double pond_y_m; /* or NaN */
} soil_place;

wold_result soil_ground_init(soil_ground *ground, const wold_soil_desc *desc);
void soil_ground_free(soil_ground *ground);

/* Makes `part` a ground that is the same within a square, and has only the patches that reach it.
 * It owns its `patches` alone. False when out of memory. */
bool soil_ground_crop(const soil_ground *ground, double x_m, double z_m, double side_m,
                      soil_ground *part);

/* NaN where there is no ground. */
double soil_base_y(const soil_ground *ground, double x_m, double z_m);

soil_place soil_place_at(const soil_ground *ground, double x_m, double z_m, double base_y_m);

/* The base's slope is taken over this far to each side, for the water table. */
#define SOIL_SLOPE_REACH_M 0.8

/* From the base's y to the west, east, north and south; any may be NaN. */
double soil_slope_of(const double around_y_m[4]);

/* NaN where it is out of reach. */
double soil_water_table_y(double base_y_m, float wetness, double slope);

/* Smooth noise from 0 to 1, with a lattice of 1 that repeats after `mask` + 1. */
float soil_noise(double x, double z, uint32_t mask, uint32_t seed);

#endif
