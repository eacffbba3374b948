/* What `render` and `bench` draw with: the input on a device, and the files that result. */
#ifndef WOLD_APP_STAGE_H
#define WOLD_APP_STAGE_H

#include <wold/save.h>
#include <wold/scene_file.h>

#include "cameras.h"

typedef struct stage {
    const options *given;
    const output_request *outputs; /* for all its cameras */
    size_t output_count;
    camera_list cameras;
    uint32_t camera; /* which of them the view has */
    wold_scene_file *file;
    wold_renderer *renderer;
    wold_scene *scene;
    wold_view *view;
    wold_playback *playback;
    float aspect;
    float peak_nits; /* of HDR10 */
    bool has_motion; /* of a still: the view has been told how things stood a frame earlier */
    wold_save *save; /* what is added here appears if the whole run succeeds */
    uint64_t triangles;
    double start_s; /* by os_seconds() */
    double load_ms; /* reading the input, starting the device and uploading */
    messages seen;
} stage;

typedef status stage_drawing(stage *on);
typedef status stage_work(stage *on, void *user);

/* Checks that the outputs of `patterns` and the report can be written, opens the input, and only
 * then starts a device. Calls `draw` with the first camera, shuts down, and commits the files.
 * Folders are made as needed, and removed again after a failure. */
status stage_run(const options *given, const output_request *patterns, size_t count,
                 stage_drawing *draw);

/* Gives the stage a new view, for one of its cameras at --time. */
status stage_use_camera(stage *on, uint32_t camera);

/* Sets the scene, and the view's camera and dissolve, to a time. */
status stage_set_time(const stage *on, double time_s);

/* The parts of a run, for a film. Begin with stage_begin(), and whatever happens end with
 * stage_end(), which commits the files if `result` is STATUS_DONE. */
status stage_begin(const options *given, stage *on);
status stage_open_input(stage *on);
status stage_end(stage *on, status result);

/* Calls `work` with a renderer, and destroys that and the stage's playback afterwards. */
status stage_with_device(stage *on, stage_work *work, void *user);

/* Refuses a debug.image that the view lacks. That is known only once a frame is drawn. */
status stage_check_debug_image(const stage *on, const wold_view *view);

#endif
