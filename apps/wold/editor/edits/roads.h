/* Drawing and reshaping roads. Each command is one edit. */
#ifndef WOLD_EDITOR_ROADS_H
#define WOLD_EDITOR_ROADS_H

#include "editor/document/document.h"

/* `points_m` are x and z in the world. The road follows the ground, and is the last one. */
bool road_add(document *doc, const double (*points_m)[2], size_t count, double width_m);

size_t road_point_count(const document *doc, uint32_t road);
bool road_get_point(const document *doc, uint32_t road, size_t point, double position_m[3]);
bool road_move_point(document *doc, uint32_t road, size_t point, double x_m, double z_m);

/* Before `point`, which may be the count. */
bool road_insert_point(document *doc, uint32_t road, size_t point, double x_m, double z_m);

/* A road that would have too few points is deleted. */
bool road_remove_point(document *doc, uint32_t road, size_t point);

#endif
