/* The room that things take up. */
#ifndef WOLD_EDITOR_SHAPES_H
#define WOLD_EDITOR_SHAPES_H

#include "desk.h"
#include "space.h"

/* Bits 0, 1 and 2 of `corner` choose the far side along X, Y and Z. */
vec pose_corner(const thing_pose *pose, int corner);
vec pose_middle(const thing_pose *pose);
bool pose_is_point(const thing_pose *pose);

/* Of its lowest corner. */
double pose_base_m(const thing_pose *pose);

/* Widens its bounds around the objects that are its parts and follow it in the list, as those of
 * the library's things and of copies do. Looking further would cost a pass over all objects. */
void pose_take_in_parts(const document *doc, thing which, double time_s, thing_pose *pose);

/* A key of the thing's entry; null if it is not stated. */
const json_t *thing_stated(const document *doc, thing which, const char *name);
double thing_number_or(const document *doc, thing which, const char *name, double otherwise);
bool thing_states(const document *doc, thing which, const char *name, const char *text);

/* False where there is no ground. */
bool ground_height_under(const document *doc, vec point_m, double *y_m);

/* Calls `piece` for each of the short straight lines that make up a road's middle. */
void road_trace(const document *doc, uint32_t road, void (*piece)(void *user, vec from_m, vec to_m),
                void *user);

#endif
