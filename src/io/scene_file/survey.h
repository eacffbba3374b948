/* A coarse copy of a heightfield, of any size, to choose a camera and layers by. */
#ifndef WOLD_IO_SCENE_FILE_SURVEY_H
#define WOLD_IO_SCENE_FILE_SURVEY_H

#include <wold/heightfield.h>

#include "io/scene_file/vector.h"

typedef struct terrain_survey {
    float *heights_m; /* above the corner; NaN in voids */
    uint32_t columns, rows;
    vector corner; /* the north-west one */
    double step_m[2];
    double void_share;
    /* Values of y: the least, that which a tenth of the land is below, and the greatest. */
    double lowest_m, lowland_m, highest_m;
} terrain_survey;

/* False if memory ran out. Free `heights_m` afterwards. */
bool survey_make(const wold_heightfield *field, terrain_survey *survey);

/* Its y is NaN in a void. */
vector survey_point(const terrain_survey *survey, uint32_t column, uint32_t row);

/* NaN by a void, and outside. */
double survey_height(const terrain_survey *survey, double x_m, double z_m);

/* The exact y of the ground. Beyond the grid it is that of the edge, and over a hole the lowest. */
double ground_height_near(const wold_heightfield *field, double x_m, double z_m);

/* `point`, with its y taken as a height above that. */
static inline vector above_ground(const wold_heightfield *field, vector point)
{
    point.at[1] += field ? ground_height_near(field, point.at[0], point.at[2]) : 0;
    return point;
}

/* The other way. */
static inline vector from_ground(const wold_heightfield *field, vector point)
{
    point.at[1] -= field ? ground_height_near(field, point.at[0], point.at[2]) : 0;
    return point;
}

/* The least x and z, then the greatest. */
void ground_area(const wold_heightfield *field, double area_m[4]);

#endif
