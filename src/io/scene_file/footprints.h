/* Where an object meets the ground. */
#ifndef WOLD_IO_SCENE_FILE_FOOTPRINTS_H
#define WOLD_IO_SCENE_FILE_FOOTPRINTS_H

#include "io/scene_file/contents.h"

/* The part of an object that is near the ground, in a frame that is turned as it is about +Y. */
typedef struct footprint {
    wold_transform frame;
    double heading_deg;
    double area_m[4];
    double whole_area_m[4]; /* with what overhangs */
    double bottom_m, top_m; /* values of y, of the whole object */
} footprint;

wold_result footprint_find(wold_scene_file *file, const scene_object *object, footprint *foot);

/* False if the object draws nothing near the ground. */
static inline bool footprint_exists(const footprint *foot)
{
    return foot->area_m[0] <= foot->area_m[2];
}

bool footprint_rests_on(const wold_heightfield *field, const footprint *foot);

/* The middle of one of its two areas, at y = 0. */
static inline vector footprint_middle(const footprint *foot, const double area_m[4])
{
    return transform_point(&foot->frame,
                           (vector){{(area_m[0] + area_m[2]) / 2, 0, (area_m[1] + area_m[3]) / 2}});
}

static inline bool object_stands_still(const scene_object *object)
{
    return !object->cache && !object->settings->first_person &&
           !(object->track && (object->track->moves || object->track->timeline.count > 0));
}

#endif
