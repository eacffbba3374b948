/* The user's seat in one of the scene's vehicles. All of these use the playback, so none may be
 * called while the loader has the renderer. */
#ifndef WOLD_VIEWER_CAB_H
#define WOLD_VIEWER_CAB_H

#include "driver.h"
#include "live_scene.h"

typedef struct lamp_switch {
    bool is_touched, is_on; /* until it is touched, the file decides */
} lamp_switch;

/* Zero is empty. */
typedef struct cab {
    bool is_taken;
    uint32_t index; /* among the file's vehicles */
    driver driver;
    wold_vehicle_state vehicle; /* as it was last seen */
    bool is_stuck;              /* and has not got away since */
    double stuck_at_m[3];
    lamp_switch lamps[WOLD_MAX_VEHICLES];
} cab;

/* Of the vehicle nearest to `near_m`; the scene must have one. WOLD_ERROR_UNSUPPORTED without ODE.
 */
wold_result cab_enter(cab *seat, const live_scene *live, const double near_m[3]);

/* Leaves the vehicle with its brakes on. The seat may be empty, and a reload may have removed the
 * vehicle. */
wold_result cab_leave(cab *seat, const live_scene *live);

/* Whether it is taken, and the scene still has its vehicle. The next five need that. */
bool cab_has_vehicle(const cab *seat, const live_scene *live);

/* Before the playback's time goes on by `step_s`, and after it has. */
wold_result cab_drive(cab *seat, const live_scene *live, const intent *wish, double step_s);
wold_result cab_look(cab *seat, const live_scene *live);

wold_result cab_reset_vehicle(cab *seat, const live_scene *live);
bool cab_has_lamps_on(const cab *seat, const live_scene *live);
void cab_toggle_lamps(cab *seat, const live_scene *live);

/* Empties it, and switches the lamps back to what the file states. */
wold_result cab_forget(cab *seat, const live_scene *live);

/* In each frame, since a reload makes the playback forget them. */
wold_result cab_show_lamps(const cab *seat, const live_scene *live);

#endif
