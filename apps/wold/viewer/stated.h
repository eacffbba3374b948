/* Which keys an input states, even if its path or an override is not UTF-8. JSON cannot hold those,
 * so wold_scene_file_values() refuses them. */
#ifndef WOLD_VIEWER_STATED_H
#define WOLD_VIEWER_STATED_H

#include <wold/scene_file.h>

#include "overrides.h"

/* For a file that was opened from `input` with `changes`. Rely only on which keys are there, in
 * groups: not on their values, nor on lists. Null without memory. */
json_t *stated_values(const wold_scene_file *file, const char *input, const overrides *changes);

#endif
