/* What keys, buttons and panels ask for. */
#include "calendar.h"
#include "ruts.h"
#include "state.h"

#define TIME_STEP_S 1800

static int camera_count(const viewer *v)
{
    wold_scene_file_info info = wold_scene_file_info_defaults();
    wold_scene_file_describe(v->live.file, &info);
    return (int)info.cameras;
}

/* By name if that is its alone, since a name still means it after the file is edited. */
static json_t *camera_reference(const wold_scene_file *file, uint32_t index)
{
    const char *name = wold_scene_file_camera_name(file, index);
    bool is_unique = *name != 0;
    for (uint32_t i = 0; i < index; i++)
        is_unique &= strcmp(wold_scene_file_camera_name(file, i), name) != 0;
    return is_unique ? json_string(name) : json_integer(index);
}

/* -1 is the input's own. */
static void choose_camera(viewer *v, int index)
{
    if (index >= camera_count(v)) {
        notices_say(&v->notices, "there is no camera %d: the scene has %d", index + 1,
                    camera_count(v));
        return;
    }
    if (index < 0)
        overrides_remove(&v->changes, "camera");
    else
        overrides_set(&v->changes, "camera", camera_reference(v->live.file, (uint32_t)index));
    if (index >= 0)
        notices_say(&v->notices, "camera %d %s", index + 1,
                    wold_scene_file_camera_name(v->live.file, (uint32_t)index));
    v->camera_index = index;
    v->has_asked_for_camera = v->changes.has_changed = true;
}

static void step_camera(viewer *v, bool is_next)
{
    const int count = camera_count(v), next = v->camera_index + 1;
    if (is_next || count == 0)
        choose_camera(v, next < count ? next : 0);
    else
        choose_camera(v, v->camera_index > 0 ? v->camera_index - 1 : count - 1);
}

static void shift_time(viewer *v, double by_s)
{
    const wold_sky_desc *sky = wold_scene_file_sky(v->live.file);
    if (sky && !sky->fixed_sun)
        calendar_shift(&v->changes, sky, by_s);
    else
        notices_say(&v->notices, "this scene's light does not follow the time of day");
}

static void enter_vehicle(viewer *v)
{
    if (wold_scene_file_vehicle_count(v->live.file) == 0) {
        notices_say(&v->notices, "there is nothing to drive: the scene has no vehicles");
        return;
    }
    const bool had_error = *notices_read(&v->notices).error;
    v->lacks_physics = explorer_enter_vehicle(&v->explorer, &v->live) == WOLD_ERROR_UNSUPPORTED;
    if (v->lacks_physics && !had_error) /* which would stay, though the scene has no fault */
        notices_clear_error(&v->notices);
    if (v->lacks_physics)
        notices_say(&v->notices, "nothing can be driven, since Wold was built without ODE");
}

static void leave_vehicle(viewer *v)
{
    explorer *e = &v->explorer;
    const double *at_m = e->cab.vehicle.transform.position_m;
    notices_say(&v->notices, "the truck stands at x = %.1f, z = %.1f", at_m[0], at_m[2]);
    explorer_set_mode(e, e->mode_before_driving, &v->live);
}

static void act_in_cab(viewer *v, action wanted)
{
    explorer *e = &v->explorer;
    if (!explorer_is_driving(e) || !cab_has_vehicle(&e->cab, &v->live))
        return;
    if (wanted == ACTION_DIFFERENTIAL_LOCK)
        e->cab.driver.locks_differentials = !e->cab.driver.locks_differentials;
    else if (wanted == ACTION_HEADLAMPS)
        cab_toggle_lamps(&e->cab, &v->live);
    else if (explorer_reset_vehicle(e, &v->live) == WOLD_OK)
        notices_say(&v->notices, "the truck is back where it started");
}

static void act_on_scene(viewer *v, action wanted)
{
    explorer *e = &v->explorer;
    switch (wanted) {
    case ACTION_ORBIT:
    case ACTION_FLY:
        explorer_set_mode(e, wanted == ACTION_FLY ? CAMERA_FLY : CAMERA_ORBIT, &v->live);
        break;
    case ACTION_WALK:
        explorer_ride(e, false, &v->live);
        break;
    case ACTION_RIDE:
        explorer_ride(e, e->camera.mode != CAMERA_FOLLOW || !e->walker.rides, &v->live);
        break;
    case ACTION_DRIVE:
        if (explorer_is_driving(e))
            leave_vehicle(v);
        else
            enter_vehicle(v);
        break;
    case ACTION_DIFFERENTIAL_LOCK:
    case ACTION_HEADLAMPS:
    case ACTION_RESET_VEHICLE:
        act_in_cab(v, wanted);
        break;
    case ACTION_NEXT_MODE:
        explorer_set_mode(e, camera_follows(&e->camera) ? CAMERA_ORBIT : e->camera.mode + 1,
                          &v->live);
        break;
    case ACTION_NEXT_CAMERA:
    case ACTION_PREVIOUS_CAMERA:
        step_camera(v, wanted == ACTION_NEXT_CAMERA);
        break;
    case ACTION_OWN_CAMERA:
        choose_camera(v, -1);
        e->has_character = false;
        explorer_release(e);
        break;
    case ACTION_EARLIER:
    case ACTION_LATER:
        shift_time(v, wanted == ACTION_LATER ? TIME_STEP_S : -TIME_STEP_S);
        break;
    case ACTION_PAUSE:
        v->is_paused = !v->is_paused;
        break;
    case ACTION_RELOAD:
        v->must_reload = v->must_read_afresh = true;
        break;
    case ACTION_SCREENSHOT:
        v->wants_screenshot = true;
        break;
    case ACTION_SAVE_GROUND:
        ruts_save(&v->live, &v->notices);
        break;
    default:
        choose_camera(v, (int)wanted - ACTION_FIRST_CAMERA);
    }
}

void action_perform(viewer *v, action wanted)
{
    switch (wanted) {
    case ACTION_QUIT:
        v->is_quitting = true;
        break;
    case ACTION_PANELS:
        v->hides_panels = !v->hides_panels;
        break;
    case ACTION_HELP:
        v->shows_help = !v->shows_help;
        break;
    case ACTION_FULL_SCREEN:
        window_toggle_full_screen(&v->window);
        break;
    case ACTION_VSYNC:
        v->window.wish.vsync = !v->window.wish.vsync;
        v->window.is_stale = true;
        notices_say(&v->notices, "vsync %s", v->window.wish.vsync ? "on" : "off");
        break;
    default:
        if (v->live.file)
            act_on_scene(v, wanted);
    }
}

/* With the renderer, the loader has the playback too. */
static bool awaits_playback(const viewer *v, action wanted)
{
    return loader_has_renderer(&v->loader) &&
           (wanted == ACTION_DRIVE || wanted == ACTION_RESET_VEHICLE ||
            wanted == ACTION_SAVE_GROUND);
}

void actions_perform(viewer *v)
{
    controls *c = &v->controls;
    /* They keep their order, though these two take a frame or more. */
    while (!v->wants_screenshot && !v->has_asked_for_camera && c->action_count > 0 &&
           !awaits_playback(v, c->actions[0]))
        action_perform(v, controls_take_action(c));
    /* A load may take minutes. */
    for (int i = 0; i < c->action_count; i++)
        v->is_quitting |= c->actions[i] == ACTION_QUIT && loading_is_pending(v);
}
