/* The demo's files: generating them, and telling whether a folder already holds them. */
#ifndef DEMO_ASSETS_H
#define DEMO_ASSETS_H

#include "../kit/world.h"

#include <jansson.h>
#include <wold/scene_file.h>

#define VILLAGE_FILE "village.glb"
#define OUTSKIRTS_FILE "outskirts.glb"
#define COUNTRY_FILE "country.glb"

/* The models that move. */
#define IRON_LANTERN_FILE "iron-lantern.glb"
#define AMBER_LANTERN_FILE "amber-lantern.glb"
#define RED_LANTERN_FILE "red-lantern.glb"

/* Of the time that the demo takes to open, when it must first be generated. */
#define ASSETS_SHARE 0.9F

/* Generates every file into `folder`, all or none, and then their manifest. The bytes are the same
 * each time, so two processes may do this at once. `progress` gets shares up to ASSETS_SHARE. */
wold_result assets_generate(const char *folder, wold_log log, wold_progress progress);

/* Reads the lamps and chimneys from the manifest into an empty world. False if the manifest, or a
 * file that it lists, is missing or has the wrong size. */
bool assets_read_manifest(const char *folder, world *moving);

/* An object whose keys are the files that the manifest lists, or null. json_decref() it. */
json_t *assets_list(const char *folder);

/* The scene file's `objects` for the things of the village and its outskirts, or null. Likewise. */
json_t *assets_things(const char *folder);

#endif
