/* The editor's frame loop. */
#include "editor.h"

#include <math.h>
#include <stdlib.h>

#include "state.h"

/* At rest it still looks at the disk. */
#define RESTING_WAIT_MS 250

static wold_result aim_view(editor *e)
{
    const live_scene *live = &e->viewer.live;
    wold_camera_desc *seen = &e->desk.sight.camera;
    const float aspect = viewer_aspect(&e->viewer);
    const wold_dissolve_desc none = wold_dissolve_defaults();
    *seen = e->desk.follows_camera ? wold_camera_defaults() : navigator_view(&e->navigator);
    wold_result result = e->desk.follows_camera ? wold_playback_camera(live->playback, aspect, seen)
                                                : wold_view_set_dissolve(live->view, &none);
    if (result == WOLD_OK)
        result = e->desk.follows_camera ? wold_playback_aim_view(live->playback, aspect, live->view)
                                        : wold_view_set_camera(live->view, seen);
    return result == WOLD_OK ? wold_playback_set_eye(live->playback, seen->position_m) : result;
}

static bool is_same_view(const wold_camera_desc *a, const wold_camera_desc *b)
{
    return distance_between_m(a->position_m, b->position_m) == 0 &&
           distance_between_m(a->look_at_m, b->look_at_m) == 0 && a->fov_y_deg == b->fov_y_deg;
}

static wold_result advance_desk(editor *e, const intent *wish, double elapsed_s)
{
    viewer *v = &e->viewer;
    desk *d = &e->desk;
    if (editor_is_at_desk(e) && camera_is_moved_by(wish))
        navigator_fly(&e->navigator, d, wish, &v->live.ground, elapsed_s);
    d->clock_s += d->is_playing ? elapsed_s : 0;
    wold_result result = wold_playback_set_time(v->live.playback, d->clock_s);
    if (result == WOLD_OK)
        result = aim_view(e);
    if (v->clock_s != d->clock_s || !is_same_view(&v->explorer.seen, &d->sight.camera))
        pace_unsettle(&e->pace);
    v->clock_s = d->clock_s;
    v->explorer.seen = d->sight.camera;
    return result;
}

static wold_result advance(editor *e, double elapsed_s)
{
    viewer *v = &e->viewer;
    const wold_display_info *display = wold_display_get_info(v->window.display);
    const intent wish = controls_take_intent(&v->controls, (float)elapsed_s);
    if (!editor_is_open(e))
        return WOLD_OK;
    sight *s = &e->desk.sight;
    if (s->size_px[0] != (float)display->width || s->size_px[1] != (float)display->height)
        pace_unsettle(&e->pace);
    *s = (sight){s->camera, {(float)display->width, (float)display->height}, v->window.panel_scale};
    const wold_result result = outing_update(e);
    if (result != WOLD_OK)
        return result;
    if (e->outing.begun == OUTING_NONE)
        return advance_desk(e, &wish, elapsed_s);
    pace_unsettle(&e->pace);
    return viewer_advance_scene(v, &wish, viewer_aspect(v), elapsed_s);
}

static status draw_frame(editor *e, double elapsed_s)
{
    viewer *v = &e->viewer;
    bool has_room;
    TRY(viewer_begin_frame(v, &has_room));
    if (!has_room)
        return STATUS_DONE;
    TRY(viewer_check(advance(e, elapsed_s)));
    TRY(viewer_take_screenshot(v));
    const panel_source panels = overlay_panels(e);
    TRY(viewer_end_frame(v, &panels, elapsed_s));
    wold_stats stats = wold_stats_defaults();
    if (v->live.view)
        wold_view_stats(v->live.view, &stats);
    pace_note_frame(&e->pace, &stats, elapsed_s);
    return STATUS_DONE;
}

static bool wants_frame(const editor *e)
{
    const viewer *v = &e->viewer;
    return pace_wants_frame(&e->pace) || v->has_event || v->window.is_stale ||
           e->tool_has_pointer || e->desk.is_playing || e->desk.clock_s != v->clock_s ||
           e->outing.wanted != e->outing.begun || controls_are_held(&v->controls) ||
           !mirror_is_current(e);
}

static status run_frames(editor *e)
{
    viewer *v = &e->viewer;
    TRY(mirror_begin(e));
    for (double last_frame_s = os_seconds();;) {
        const bool is_resting = !wants_frame(e);
        events_handle(e, is_resting ? RESTING_WAIT_MS : viewer_wait_ms(v));
        if (v->is_quitting)
            return STATUS_DONE;
        const double start_s = os_seconds();
        const double elapsed_s = is_resting ? 0 : fmin(start_s - last_frame_s, LONGEST_FRAME_S);
        if (editor_is_open(e) && !loader_has_renderer(&v->loader)) {
            events_rest_pointer(e, elapsed_s);
            keeper_update(e);
        }
        TRY(mirror_update(e));
        overlay_update_title(e);
        if (loader_has_renderer(&v->loader))
            continue;
        last_frame_s = start_s;
        if (wants_frame(e) && !window_is_minimised(&v->window))
            TRY(draw_frame(e, elapsed_s));
        loader_lend(&v->loader);
    }
}

static status run(void *user)
{
    editor *e = user;
    const status result = run_frames(e);
    if (result != STATUS_DONE && editor_is_open(e))
        keeper_autosave(e);
    editor_panels_destroy(e->panels);
    desk_free(&e->desk);
    watch_free(&e->keeper.disk);
    return result;
}

status editor_run(const options *given)
{
    if (given->input && strcmp(given->input, "demo") == 0 && !os_stamp_of("demo").changed)
        return FAIL(STATUS_BAD_INPUT, "the built-in demo has no files to edit; write them with "
                                      "`wold demo DIR`, and then run `wold edit DIR`");
    editor *e = calloc(1, sizeof *e);
    if (!e)
        return OUT_OF_MEMORY();
    const status result = viewer_host(&e->viewer, given, run, e);
    mirror_close(e);
    free(e);
    return result;
}
