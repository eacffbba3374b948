#include "explorer.h"

#include <math.h>

#include <wold/vegetation.h>

#include "avatar.h"

/* The gait and the cloak are stepped at least so finely, however slow the frames are. */
#define LONGEST_STEP_S (1.0 / 60)

/* A character that was left further off than this is brought to the camera. */
#define NEARBY_M 25

/* In a vehicle's reaches: how far to its left a driver gets out, and the hole in what hides it. */
#define DOOR_DISTANCE 0.85
#define VEHICLE_DISSOLVE 0.6

typedef struct framing {
    double focus_m, follow_m;
    float dissolve_m;
} framing;

static const framing *framing_of(const walker *w)
{
    static const framing on_foot = {1.3, 4.6, 1.25F}, mounted = {1.75, 6.8, 1.9F};
    return w->rides ? &mounted : &on_foot;
}

void explorer_release(explorer *e)
{
    e->is_steered = false;
    e->cuts = true;
    if (camera_follows(&e->camera))
        e->camera.mode = CAMERA_FLY;
}

void explorer_change_scene(explorer *e, bool is_same_place)
{
    avatar_forget_scene(e->avatar);
    if (!is_same_place)
        *e = (explorer){.avatar = e->avatar};
}

static void take_over(explorer *e, const live_scene *live)
{
    if (!e->is_steered) {
        camera_take_over(&e->camera, &e->seen, &live->ground);
        if (e->camera.mode == CAMERA_FLY)
            camera_set_mode(&e->camera, CAMERA_FLY, 0, &live->ground);
    }
    e->is_steered = true;
}

wold_result explorer_hold_still(explorer *e, const live_scene *live, float aspect)
{
    if (e->is_steered || e->cuts || !e->seen.struct_size)
        return WOLD_OK;
    wold_camera_desc now = wold_camera_defaults();
    const wold_result result = wold_playback_camera(live->playback, aspect, &now);
    if (result == WOLD_OK && distance_between_m(now.position_m, e->seen.position_m) > 1e-3)
        take_over(e, live);
    return result;
}

static void bring_character(explorer *e, const live_scene *live)
{
    if (e->has_character && distance_between_m(e->walker.position_m, e->seen.position_m) < NEARBY_M)
        return;
    double axes[3][3];
    camera_axes(&e->camera, axes);
    e->walker = (walker){.heading_rad = atan2(axes[2][0], axes[2][2]), .rides = e->walker.rides};
    land_find_place(&live->ground, e->seen.position_m, axes[2], e->walker.position_m);
    e->has_character = e->cuts = true;
}

static void step_out(explorer *e, const live_scene *live)
{
    const double heading_rad = e->chase.heading_deg * RADIANS_PER_DEGREE;
    const double left[3] = {-cos(heading_rad), 0, -sin(heading_rad)};
    const double door_m = DOOR_DISTANCE * chase_reach_m(&e->cab.vehicle);
    walker *w = &e->walker;
    *w = (walker){.heading_rad = atan2(-left[2], left[0]), .rides = w->rides};
    for (int axis = 0; axis < 3; axis++)
        w->position_m[axis] = e->cab.vehicle.transform.position_m[axis] + door_m * left[axis];
    land_height(&live->ground, w->position_m[0], w->position_m[2], &w->position_m[1]);
    e->has_character = e->cuts = true;
}

void explorer_set_mode(explorer *e, camera_mode mode, const live_scene *live)
{
    if (!e->seen.struct_size || mode == e->camera.mode)
        return;
    take_over(e, live);
    if (mode == CAMERA_FOLLOW && explorer_is_driving(e))
        step_out(e, live);
    else if (mode == CAMERA_FOLLOW)
        bring_character(e, live);
    e->focus_m = framing_of(&e->walker)->focus_m;
    camera_set_mode(&e->camera, mode, framing_of(&e->walker)->follow_m, &live->ground);
}

void explorer_ride(explorer *e, bool rides, const live_scene *live)
{
    explorer_set_mode(e, CAMERA_FOLLOW, live);
    const double follow_m = framing_of(&e->walker)->follow_m;
    e->walker.rides = rides;
    e->camera.distance_m *= framing_of(&e->walker)->follow_m / follow_m;
}

static void start_chase(explorer *e, const live_scene *live)
{
    chase_start(&e->chase, &e->camera, &e->cab.vehicle, &live->ground);
    e->cuts = true;
}

wold_result explorer_enter_vehicle(explorer *e, const live_scene *live)
{
    if (!e->seen.struct_size)
        return WOLD_OK;
    const bool walks = e->camera.mode == CAMERA_FOLLOW;
    const wold_result result =
        cab_enter(&e->cab, live, walks ? e->walker.position_m : e->seen.position_m);
    if (result != WOLD_OK)
        return result;
    take_over(e, live);
    e->mode_before_driving = e->camera.mode;
    e->has_character &= !walks;
    start_chase(e, live);
    return WOLD_OK;
}

wold_result explorer_reset_vehicle(explorer *e, const live_scene *live)
{
    const wold_result result = cab_reset_vehicle(&e->cab, live);
    if (result == WOLD_OK)
        start_chase(e, live);
    return result;
}

wold_result explorer_drive(explorer *e, const live_scene *live, const intent *wish, double step_s)
{
    if (explorer_is_driving(e) && !cab_has_vehicle(&e->cab, live))
        explorer_set_mode(e, e->mode_before_driving, live);
    const wold_result result =
        explorer_is_driving(e) ? cab_drive(&e->cab, live, wish, step_s) : cab_leave(&e->cab, live);
    return result == WOLD_OK ? cab_show_lamps(&e->cab, live) : result;
}

/* The stick pushes it the way that the camera looks. */
static wold_result move_character(explorer *e, const live_scene *live, const intent *wish,
                                  double elapsed_s)
{
    double axes[3][3];
    camera_axes(&e->camera, axes);
    const double *right = axes[0];
    const double way[2] = {wish->move[0] * right[0] + wish->move[2] * right[2],
                           wish->move[0] * right[2] - wish->move[2] * right[0]};
    const int steps = (int)fmax(1, ceil(elapsed_s / LONGEST_STEP_S));
    if (!e->avatar)
        e->avatar = avatar_create();
    const double *place_m = e->walker.position_m;
    const double rut_m = land_rut_depth_m(&live->ground, place_m[0], place_m[2]);
    for (int step = 0; e->avatar && step < steps; step++) {
        walker_step(&e->walker, &live->ground, way, wish->hurries, elapsed_s / steps);
        avatar_step(e->avatar, &e->walker, &live->ground, elapsed_s / steps);
    }
    /* So the camera eases into a rut, and does not drop. */
    e->focus_m += land_rut_depth_m(&live->ground, place_m[0], place_m[2]) - rut_m;
    return e->avatar ? avatar_show(e->avatar, live->scene) : WOLD_ERROR_MEMORY;
}

static wold_result bend_grass(explorer *e, const live_scene *live)
{
    const walker *w = &e->walker;
    const bool bends = e->camera.mode == CAMERA_FOLLOW;
    if (!bends && !e->bends_grass)
        return WOLD_OK;
    e->bends_grass = bends;
    wold_bender legs[2];
    for (int i = 0; i < 2; i++) {
        const double ahead_m = w->rides ? (i ? -0.55 : 0.55) : 0;
        legs[i] =
            (wold_bender){{w->position_m[0] + ahead_m * sin(w->heading_rad), w->position_m[1] + 0.2,
                           w->position_m[2] + ahead_m * cos(w->heading_rad)},
                          w->rides ? 0.9 : 0.7};
    }
    return wold_scene_set_benders(live->scene, legs, !bends ? 0 : w->rides ? 2 : 1);
}

static wold_result open_hole(const explorer *e, const live_scene *live, float radius_m)
{
    wold_dissolve_desc hole = wold_dissolve_defaults();
    memcpy(hole.target_m, e->camera.pivot_m, sizeof hole.target_m);
    hole.target_m[1] -= 0.2;
    hole.radius_m = radius_m;
    return wold_view_set_dissolve(live->view, &hole);
}

static wold_result follow_character(explorer *e, const live_scene *live, double elapsed_s)
{
    const framing *wanted = framing_of(&e->walker);
    e->focus_m += (wanted->focus_m - e->focus_m) * (1 - exp(-6 * elapsed_s));
    memcpy(e->camera.pivot_m, e->walker.position_m, sizeof e->camera.pivot_m);
    e->camera.pivot_m[1] += e->focus_m;
    return open_hole(e, live, wanted->dissolve_m);
}

static wold_result follow_vehicle(explorer *e, const live_scene *live, double elapsed_s)
{
    const wold_result result = cab_look(&e->cab, live);
    if (result != WOLD_OK)
        return result;
    chase_step(&e->chase, &e->camera, &e->cab.vehicle, &live->ground, elapsed_s);
    return open_hole(e, live, (float)(VEHICLE_DISSOLVE * chase_reach_m(&e->cab.vehicle)));
}

/* It comes only with the file's camera, which would reset a view of the other projection in each
 * frame. */
static wold_result use_files_dissolve(const explorer *e, const live_scene *live,
                                      const wold_camera_desc *own, float aspect)
{
    const wold_dissolve_desc none = wold_dissolve_defaults();
    if (e->is_steered && own->projection != e->camera.lens.projection)
        return wold_view_set_dissolve(live->view, &none);
    return wold_playback_aim_view(live->playback, aspect, live->view);
}

static wold_result move_all(explorer *e, const live_scene *live, const intent *wish, float aspect,
                            double elapsed_s)
{
    const bool follows = e->camera.mode == CAMERA_FOLLOW;
    wold_camera_desc view = wold_camera_defaults();
    wold_result result = wold_playback_camera(live->playback, aspect, &view);
    if (result == WOLD_OK && !camera_follows(&e->camera))
        result = use_files_dissolve(e, live, &view, aspect);
    if (!e->is_steered)
        e->seen = view;
    if (result == WOLD_OK && camera_is_moved_by(wish))
        take_over(e, live);
    if (e->is_steered)
        camera_steer(&e->camera, wish, &live->ground, elapsed_s);
    if (!e->has_character)
        avatar_hide(e->avatar, live->scene);
    if (result == WOLD_OK && e->has_character)
        result = move_character(e, live, follows ? wish : &(intent){0}, elapsed_s);
    if (result == WOLD_OK && follows)
        result = follow_character(e, live, elapsed_s);
    if (result == WOLD_OK && explorer_is_driving(e))
        result = follow_vehicle(e, live, elapsed_s);
    if (result == WOLD_OK)
        result = bend_grass(e, live);
    if (e->is_steered)
        e->seen = camera_view(&e->camera, &live->ground);
    return result;
}

wold_result explorer_advance(explorer *e, const live_scene *live, const intent *wish, float aspect,
                             double elapsed_s)
{
    /* Between frames the loader may replace the soil, so only this copy has it. */
    live_scene deformed = *live;
    deformed.ground.soil = wold_playback_soil(live->playback);
    wold_result result = move_all(e, &deformed, wish, aspect, elapsed_s);
    if (e->cuts)
        wold_view_reset(live->view);
    e->cuts = false;
    if (result == WOLD_OK)
        result = wold_playback_set_eye(live->playback, e->seen.position_m);
    return result == WOLD_OK ? wold_view_set_camera(live->view, &e->seen) : result;
}

const char *explorer_mode_name(const explorer *e)
{
    if (explorer_is_driving(e))
        return "drive";
    if (e->camera.mode == CAMERA_FOLLOW)
        return e->walker.rides ? "ride" : "walk";
    return e->camera.mode == CAMERA_FLY ? "fly" : "orbit";
}

void explorer_free(explorer *e)
{
    avatar_destroy(e->avatar);
}
