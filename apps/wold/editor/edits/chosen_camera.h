/* Where the camera that a file chooses is written. */
#ifndef WOLD_EDITOR_CHOSEN_CAMERA_H
#define WOLD_EDITOR_CHOSEN_CAMERA_H

#include "editor/document/document.h"

/* Valid until the document next changes. */
typedef struct chosen_camera {
    const json_t *own;  /* `camera`, if that is an object */
    const json_t *used; /* the one of `cameras` that it starts from, if any */
    const char *name;   /* of that one, if the path is there; null if it is in `camera` */
    const json_t *path, *keys;
} chosen_camera;

chosen_camera camera_chosen(const document *doc);

/* What it has for a key such as "fov_y", wherever that is stated. */
const json_t *camera_member(const chosen_camera *camera, const char *member);

double camera_key_time_s(const chosen_camera *camera, size_t index);

/* Whether `camera` says where it is, and does not just change another. Accepts null. */
bool camera_has_own_place(const json_t *own);

/* What a y at that point counts from. */
double camera_base_y_m(const document *doc, const chosen_camera *camera, const double point_m[3]);

#endif
