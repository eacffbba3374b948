/* The viewer's parts, for the files that tie them together: viewer.c runs the frames, loading.c
 * decides what to load, actions.c does what keys ask, and panels.c shows it all. */
#ifndef WOLD_VIEWER_STATE_H
#define WOLD_VIEWER_STATE_H

#include "controls.h"
#include "explorer.h"
#include "hud.h"
#include "loader.h"
#include "shader_watch.h"
#include "watch.h"
#include "window.h"

typedef struct viewer {
    const options *given;
    notices notices;
    window window;
    controls controls;
    SDL_Event event;
    bool has_event; /* which has been put off for a frame */
    hud hud;
    shader_watch *shaders;
    wold_view *blank_view; /* until there is a scene */

    loader loader;
    live_scene live;
    overrides defaults; /* that suit the device */
    overrides changes;  /* ahead of the scene's own while they are being loaded */
    watch sources;
    watch newcomer; /* another input, while it is being loaded */
    double next_look_s;
    char *dropped; /* the path that is to be opened next */
    bool must_reload;
    bool must_read_afresh;      /* at the next load */
    char refusal[NOTICE_BYTES]; /* why the input's files do not open; "" if they do */
    double next_trial_s;
    bool has_asked_for_camera;

    explorer explorer;
    int camera_index; /* of the named camera that was last chosen; -1 for the input's own */
    double clock_s, frame_s;
    int frames_drawn; /* of this input, as far as they are counted */
    int slow_frames;
    bool is_paused, wants_screenshot, is_quitting;
    bool lacks_physics; /* known once the user has tried to drive */

    json_t *schema;
    bool hides_panels, shows_help;
    int open_tab; /* from 1; 0 if none is */
    char typed[256];
} viewer;

static inline float viewer_aspect(const viewer *v)
{
    const wold_display_info *display = wold_display_get_info(v->window.display);
    return display->width && display->height ? (float)display->width / (float)display->height : 1;
}

/* Says why the viewer must end, unless `result` is WOLD_OK. */
status viewer_check(wold_result result);

/* Moves the scene's clock, and all that the user steers, on by a frame. */
wold_result viewer_advance_scene(viewer *v, const intent *wish, float aspect, double elapsed_s);

/* Starts on the command line's input. */
status loading_begin(viewer *v);

/* Between frames: takes what has been loaded, and starts on what is due. */
status loading_update(viewer *v);

/* After each frame. On a software driver, gives up the shadows if the first frames are too slow to
 * steer by. */
void loading_note_frame(viewer *v, double took_s);

/* Whether the scene is about to change. */
bool loading_is_pending(const viewer *v);

/* Those that are queued, as far as none must wait. */
void actions_perform(viewer *v);

void panels_show(viewer *v);

#endif
