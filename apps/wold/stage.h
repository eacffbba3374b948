/* What `render` and `bench` draw with: the input on a device, and the files that result. */
#ifndef WOLD_APP_STAGE_H
#define WOLD_APP_STAGE_H

#include <wold/save.h>
#include <wold/scene_file.h>

#include "command.h"

typedef struct stage {
    const options *given;
    const output_request *outputs;
    size_t output_count;
    wold_scene_file *file;
    wold_renderer *renderer;
    wold_scene *scene;
    wold_view *view;
    wold_playback *playback;
    float aspect;
    bool has_motion; /* of a still: the view has been told how things stood a frame earlier */
    wold_save *save; /* what is added here appears if the whole run succeeds */
    uint64_t triangles;
    double load_ms; /* reading the input, starting the device and uploading */
} stage;

/* Checks that `outputs` and the report can be written, opens the input, and only then starts a
 * device. Calls `draw`, shuts down, and commits the files. Folders are made as needed, and
 * removed again after a failure. */
status stage_run(const options *given, const output_request *outputs, size_t output_count,
                 status (*draw)(const stage *on));

/* Sets the scene, and the view's camera and dissolve, to a time. */
status stage_set_time(const stage *on, double time_s);

#endif
