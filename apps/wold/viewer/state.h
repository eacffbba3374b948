/* The viewer's parts, for the files that tie them together: viewer.c runs the frames with the
 * steps in frames.c, loading.c decides what to load, actions.c does what keys ask, and panels.c
 * shows it all. The editor has a loop of its own around the same parts. */
#ifndef WOLD_VIEWER_STATE_H
#define WOLD_VIEWER_STATE_H

#include "controls.h"
#include "explorer.h"
#include "hud.h"
#include "loader.h"
#include "shader_watch.h"
#include "watch.h"
#include "window.h"

/* After a longer frame, the scene falls behind and does not leap. */
#define LONGEST_FRAME_S 0.5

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

/* Opens the window, calls `run`, and frees all that the viewer has. */
status viewer_host(viewer *empty, const options *given, status (*run)(void *user), void *user);

/* Whether `event` holds one. It stays there until `has_event` is cleared. */
bool viewer_await_event(viewer *v, int wait_ms);

/* How long the loop may wait for one, if it draws whenever it can. */
int viewer_wait_ms(const viewer *v);

/* Tells the controls and the window. Quitting and dropped files are left to the caller. */
void viewer_note_event(viewer *v, const SDL_Event *event);

/* Declares what lies over the picture, in each pass of "ui.h". */
typedef struct panel_source {
    void (*show)(void *user);
    void *user;
} panel_source;

/* Lets the panels answer the input that is queued for them, between frames. */
void viewer_run_panels(viewer *v, const panel_source *panels, float elapsed_s);

/* A frame's steps. Without room, there are no more. */
status viewer_begin_frame(viewer *v, bool *has_room);
status viewer_take_screenshot(viewer *v); /* if one is wanted */
status viewer_end_frame(viewer *v, const panel_source *panels, double elapsed_s);

bool viewer_shows_progress(const viewer *v);

/* Each is a panel, if there is anything to show. */
void viewer_show_progress(viewer *v, ui_panel within);
void viewer_show_dashboard(const viewer *v);

void viewer_set_title(viewer *v, const char *mark, const char *path, const char *state);

/* Says why the viewer must end, unless `result` is WOLD_OK. */
status viewer_check(wold_result result);

/* Moves the scene's clock, and all that the user steers, on by a frame. */
wold_result viewer_advance_scene(viewer *v, const intent *wish, float aspect, double elapsed_s);

/* Fills `defaults`. */
void loading_choose_defaults(viewer *v);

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

/* At once. One that uses the playback needs the renderer. */
void action_perform(viewer *v, action wanted);

void panels_show(viewer *v);

#endif
