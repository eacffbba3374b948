#include "live_scene.h"

#include <stdlib.h>

#include "input.h"
#include "paving.h"
#include "stated.h"

bool live_scene_describe(live_scene *live)
{
    wold_scene_file_info info = wold_scene_file_info_defaults();
    wold_scene_file_describe(live->file, &info);
    live->ground =
        land_of(wold_scene_file_heightfield(live->file), info.bounds_min_m, info.bounds_max_m);
    live->ground.paving_m = live_scene_is_demo(live) ? paving_of_demo_m : NULL;
    live->values = input_values(live->file, WOLD_SCENE_EFFECTIVE);
    live->stated = stated_values(live->file, live->input, &live->overrides);
    return live->values && live->stated;
}

bool live_scene_is_demo(const live_scene *live)
{
    return live->own_file && live->input && strcmp(live->input, "demo") == 0;
}

void live_scene_unbuild(live_scene *live)
{
    wold_playback_destroy(live->playback);
    wold_scene_destroy(live->scene);
    live->playback = NULL;
    live->scene = NULL;
    live->view = NULL;
}

void live_scene_free(live_scene *live)
{
    live_scene_unbuild(live);
    wold_scene_file_close(live->own_file);
    json_decref(live->values);
    json_decref(live->stated);
    overrides_free(&live->overrides);
    free(live->input);
    *live = (live_scene){0};
}
