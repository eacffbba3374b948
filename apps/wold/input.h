/* INPUT: a scene file, a model, or the demo. */
#ifndef WOLD_APP_INPUT_H
#define WOLD_APP_INPUT_H

#include <wold/scene_file.h>

#include "command.h"

/* Reads and checks all of it, without a device. */
status input_open(const options *given, wold_log log, wold_scene_file **file);

/* Calls `work` with Wold's cache folder or, if that cannot be written, with a temporary one. */
status input_with_demo_cache(status (*work)(const char *folder, void *context), void *context);

#endif
