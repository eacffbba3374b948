/* Drawing and reshaping roads. Each command is one edit. */
#ifndef WOLD_EDITOR_ROADS_H
#define WOLD_EDITOR_ROADS_H

#include "editor/document/document.h"

/* `points_m` are x and z in the world. The road follows the ground, and is the last one. */
bool road_add(document *doc, const double (*points_m)[2], size_t count, double width_m);

size_t road_point_count(const document *doc, uint32_t road);

/* Its y is the stated one, or else the ground's. */
bool road_get_point(const document *doc, uint32_t road, size_t point, double position_m[3]);

/* A stated height stays. */
bool road_move_point(document *doc, uint32_t road, size_t point, double x_m, double z_m);

/* Before `point`, which may be the count. Between two stated heights it gets one too. */
bool road_insert_point(document *doc, uint32_t road, size_t point, double x_m, double z_m);

/* A road that would have too few points is deleted. */
bool road_remove_point(document *doc, uint32_t road, size_t point);

/* A road as it is seen from above. */
typedef struct road_plan {
    double (*points_m)[2];
    size_t count;
    double width_m;
    bool is_closed;
} road_plan;

/* False if there is no such road, or no memory. free() its points. */
bool road_get_plan(const document *doc, uint32_t road, road_plan *plan);

/* Stretch i leads from point i to the next. */
size_t road_plan_stretches(const road_plan *plan);

/* The place on its curve, `share` of the way through a stretch. */
void road_plan_at(const road_plan *plan, size_t stretch, double share, double place_m[2]);

#endif
