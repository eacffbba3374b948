/* An input that is open and on the device. */
#ifndef WOLD_VIEWER_LIVE_SCENE_H
#define WOLD_VIEWER_LIVE_SCENE_H

#include <wold/scene_file.h>

#include "land.h"
#include "overrides.h"

/* Zero is none. */
typedef struct live_scene {
    char *input;
    overrides overrides;
    double opened_at_s; /* by the scene's clock */
    const wold_scene_file *file;
    wold_scene_file *own_file; /* the same, unless it is another's to close */
    json_t *values, *stated;   /* its settings as they take effect, and as they are written */
    land ground;
    wold_scene *scene;
    wold_playback *playback;
    wold_view *view;
} live_scene;

/* Fills in what follows from `file`. False without memory. */
bool live_scene_describe(live_scene *live);

bool live_scene_is_demo(const live_scene *live);

/* Takes it off the device. The file stays open. */
void live_scene_unbuild(live_scene *live);

void live_scene_free(live_scene *live);

#endif
