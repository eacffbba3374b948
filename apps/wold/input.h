/* INPUT: a scene file, a model, or the demo. */
#ifndef WOLD_APP_INPUT_H
#define WOLD_APP_INPUT_H

#include <jansson.h>

#include <wold/scene_file.h>

#include "command.h"

/* Reads and checks all of it, without a device. */
status input_open(const options *given, wold_log log, wold_scene_file **file);

/* The same, for a program that stays open: to change a setting, call it with more overrides and the
 * open file as `earlier`, and then see wold_playback_switch(). `earlier` may be null. The demo is
 * described anew for the hour that the overrides and `given->time_s` come to. One call at a time,
 * on any thread. A cancelled call gives STATUS_FAILED, and prints nothing. */
status input_open_after(const wold_scene_file *earlier, const options *given, wold_log log,
                        wold_progress progress, wold_scene_file **file);

/* Whether the site's time is one that the sky can show, when the scene's clock is at `time_s`. */
bool input_has_time(const wold_scene_file *file, double time_s);

/* Whether it is a model, a cache or an elevation file, and not a scene file. */
bool input_is_bare(const wold_scene_file *file, const char *input);

/* Whether it has WOLD_SCENE_STATED: a path may be in another encoding, which JSON cannot hold. */
bool input_fits_json(const wold_scene_file *file, const char *input, const char *const *overrides,
                     uint32_t override_count);

/* wold_scene_file_values() and wold_scene_file_schema(), parsed. Null on failure. */
json_t *input_values(const wold_scene_file *file, wold_scene_values which);
json_t *input_schema(void);

/* For files that Wold wrote. Null unless it is all there. */
json_t *read_json_file(const char *path);

/* Calls `work` with Wold's cache folder or, if that cannot be written, with a temporary one that
 * lasts until the program ends. */
status input_with_demo_cache(status (*work)(const char *folder, void *context), void *context);

#endif
