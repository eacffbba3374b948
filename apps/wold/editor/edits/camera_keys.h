/* The path of the file's chosen camera. Each command is one edit. */
#ifndef WOLD_EDITOR_CAMERA_KEYS_H
#define WOLD_EDITOR_CAMERA_KEYS_H

#include "editor/document/document.h"

/* Makes `view` the camera that `wold render` uses. It refuses if that camera has keys. */
bool camera_set_view(document *doc, const wold_camera_desc *view);

/* Adds `view` to `cameras`. */
bool camera_add_named(document *doc, const char *name, const wold_camera_desc *view);

size_t camera_key_count(const document *doc);
bool camera_key_get(const document *doc, size_t index, double *time_s, wold_camera_desc *view);

/* Adds a key in its place, or replaces the one at that time. */
bool camera_key_set(document *doc, double time_s, const wold_camera_desc *view);
bool camera_key_retime(document *doc, size_t index, double time_s);
bool camera_key_remove(document *doc, size_t index);

#endif
