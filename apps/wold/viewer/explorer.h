/* How the user moves through a scene: the camera, and the character or the vehicle that it may
 * follow. */
#ifndef WOLD_VIEWER_EXPLORER_H
#define WOLD_VIEWER_EXPLORER_H

#include "cab.h"
#include "chase.h"
#include "walker.h"

/* Zero is at the file's camera, and will orbit from there. */
typedef struct explorer {
    camera camera;
    bool is_steered;       /* until then it stays with the file's camera, which may move */
    wold_camera_desc seen; /* in the last frame; without a size before the first */
    bool cuts;             /* the next frame has nothing in common with it */
    bool has_character;
    walker walker;
    struct avatar *avatar;
    double focus_m; /* above the character's feet */
    bool bends_grass;
    cab cab; /* which is left in the next frame, once the camera has another mode */
    chase chase;
    camera_mode mode_before_driving;
} explorer;

static inline bool explorer_is_driving(const explorer *e)
{
    return e->camera.mode == CAMERA_CHASE;
}

/* Back to the file's camera. */
void explorer_release(explorer *e);

/* After `live` has replaced another scene, and not merely been changed. */
void explorer_change_scene(explorer *e, bool is_same_place);

/* After the file's settings have changed. If that has moved its camera, the view stays where it
 * was. */
wold_result explorer_hold_still(explorer *e, const live_scene *live, float aspect);

/* Any but CAMERA_CHASE. */
void explorer_set_mode(explorer *e, camera_mode mode, const live_scene *live);
void explorer_ride(explorer *e, bool rides, const live_scene *live);

/* As cab_enter() and cab_reset_vehicle(), with the camera. */
wold_result explorer_enter_vehicle(explorer *e, const live_scene *live);
wold_result explorer_reset_vehicle(explorer *e, const live_scene *live);

/* Works the vehicle's controls. Call it before the playback's time goes on by `step_s`. */
wold_result explorer_drive(explorer *e, const live_scene *live, const intent *wish, double step_s);

/* Moves all, and sets the view's camera and dissolve, the playback's eye and the grass's benders.
 * Call it after the playback's time is set. */
wold_result explorer_advance(explorer *e, const live_scene *live, const intent *wish, float aspect,
                             double elapsed_s);

/* "orbit", "fly", "walk", "ride" or "drive". */
const char *explorer_mode_name(const explorer *e);

/* What it has on the device goes with the renderer. */
void explorer_free(explorer *e);

#endif
