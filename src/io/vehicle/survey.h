/* Finds a model's wheels, and measures it in a vehicle's frame. */
#ifndef WOLD_IO_VEHICLE_SURVEY_H
#define WOLD_IO_VEHICLE_SURVEY_H

#include <wold/vehicle_model.h>

#include "io/common/report.h"
#include "io/gltf/model.h"

typedef struct survey_box {
    double min_m[3], max_m[3];
} survey_box;

typedef struct survey {
    io_reporter to;
    wold_vehicle_model_desc desc;
    const gltf_scene *scene;
    wold_transform transform; /* from the model to the vehicle, whose frame all below is in */
    survey_box hull, wheels[WOLD_MAX_WHEELS];
    uint32_t wheel_count;
    double radius_m;       /* the mean */
    uint32_t *draw_wheels; /* for each draw, which wheel it is of, or GLTF_NONE */
} survey;

/* Call survey_free even if it fails. */
wold_result survey_model(const wold_vehicle_model_desc *desc, survey *found);
void survey_free(survey *found);

static inline double survey_middle_m(const survey_box *box, int axis)
{
    return (box->min_m[axis] + box->max_m[axis]) / 2;
}

static inline double survey_size_m(const survey_box *box, int axis)
{
    return box->max_m[axis] - box->min_m[axis];
}

#endif
