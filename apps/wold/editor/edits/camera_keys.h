/* The path of the file's chosen camera. Each command is one edit. */
#ifndef WOLD_EDITOR_CAMERA_KEYS_H
#define WOLD_EDITOR_CAMERA_KEYS_H

#include "editor/document/document.h"

/* Makes `view` the camera that `wold render` uses. It refuses if that camera has keys. */
bool camera_set_view(document *doc, const wold_camera_desc *view);

/* Adds `view` to `cameras`, under a name that is not yet there. */
bool camera_add_named(document *doc, const char *name, const wold_camera_desc *view);

size_t camera_key_count(const document *doc);

/* `view` is in the world. For a camera that is attached, it is the view at time 0. */
bool camera_key_get(const document *doc, size_t index, double *time_s, wold_camera_desc *view);

/* Adds a key in its place, or replaces the one at that time. It refuses if the camera is
 * attached. */
bool camera_key_set(document *doc, double time_s, const wold_camera_desc *view);
bool camera_key_retime(document *doc, size_t index, double time_s);
bool camera_key_remove(document *doc, size_t index);

/* Where the camera is, `share` of the way from the time of key `index` to that of the next, before
 * its `clearance` lifts it. False if there is no next, or the camera is attached. */
bool camera_path_at(const document *doc, size_t index, double share, double position_m[3]);

#endif
