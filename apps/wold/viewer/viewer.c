/* The frame loop. */
#include "viewer.h"

#include <math.h>
#include <stdlib.h>

#include "dashboard.h"
#include "input.h"
#include "screenshot.h"
#include "state.h"
#include "text.h"

/* After a longer frame, the scene falls behind and does not leap. */
#define LONGEST_FRAME_S 0.5

/* A load that is quicker shows no progress bar. */
#define QUICK_LOAD_S 0.7

/* How long the loop sleeps, unless an event comes, when it has no scene to draw. */
#define LENT_WAIT_MS 4
#define LOADING_WAIT_MS 100
#define MINIMISED_WAIT_MS 250

status viewer_check(wold_result result)
{
    if (result == WOLD_OK)
        return STATUS_DONE;
    if (result == WOLD_ERROR_DEVICE)
        return FAIL(STATUS_FAILED,
                    "the viewer must close, since the graphics device has failed or was lost");
    if (result == WOLD_ERROR_MEMORY)
        return FAIL(STATUS_FAILED, "the viewer must close, since memory has run out; a smaller "
                                   "window or --set quality.preset=low needs less");
    return FAIL(STATUS_FAILED, "the viewer must close: %s", wold_result_text(result));
}

static bool covers_nothing(const float pointer_px[2])
{
    (void)pointer_px;
    return false;
}

static void handle_event(viewer *v, const SDL_Event *event)
{
    const window *w = &v->window;
    const controls_context context = {
        w->px_per_point, (float)w->wish.height, v->hud.ui ? ui_covers : covers_nothing,
        v->hud.ui && ui_takes_keys(), explorer_is_driving(&v->explorer)};
    controls_handle(&v->controls, event, &context);
    if (event->type == SDL_QUIT) {
        v->is_quitting = true;
    } else if (event->type == SDL_DROPFILE) {
        free(v->dropped);
        v->dropped = text_format("%s", event->drop.file);
        sdl.free(event->drop.file);
    } else if (event->type == SDL_DROPTEXT) {
        sdl.free(event->drop.file);
    } else if (event->type == SDL_DISPLAYEVENT) {
        v->window.is_stale = true;
    } else if (event->type == SDL_WINDOWEVENT) {
        const uint8_t kind = event->window.event;
        v->window.is_stale |= kind == SDL_WINDOWEVENT_SIZE_CHANGED ||
                              kind == SDL_WINDOWEVENT_DISPLAY_CHANGED ||
                              kind == SDL_WINDOWEVENT_RESTORED;
    }
}

static bool shows_progress(const viewer *v)
{
    return loader_is_loading(&v->loader) &&
           (!v->live.file || os_seconds() - v->loader.started_s > QUICK_LOAD_S);
}

static void handle_events(viewer *v, int wait_ms)
{
    if (v->has_event)
        handle_event(v, &v->event);
    v->has_event =
        wait_ms > 0 ? sdl.WaitEventTimeout(&v->event, wait_ms) : sdl.PollEvent(&v->event);
    for (; v->has_event && !controls_await_panels(&v->controls, &v->event);
         v->has_event = sdl.PollEvent(&v->event))
        handle_event(v, &v->event);
    actions_perform(v);
}

static void update_title(viewer *v)
{
    char title[256];
    const char *input = shows_progress(v) ? v->loader.next.input : v->live.input;
    snprintf(title, sizeof title, "%s (%s) - Wold", os_file_name(input),
             shows_progress(v) ? "loading" : explorer_mode_name(&v->explorer));
    if (!text_is_utf8(title)) /* which SDL would pass over */
        for (char *letter = title; *letter; letter++)
            if ((unsigned char)*letter > 127)
                *letter = '?';
    window_set_title(&v->window, title);
}

static const char *invitation(const viewer *v)
{
    const uint32_t count = wold_scene_file_vehicle_count(v->live.file);
    if (count == 0 || v->lacks_physics || explorer_is_driving(&v->explorer))
        return NULL;
    return count == 1 ? "Press T to drive the truck" : "Press T to drive the nearest truck";
}

static void show_panels(viewer *v)
{
    const bool has_panels = v->live.file && !v->hides_panels && !v->shows_help;
    const bool is_driving = explorer_is_driving(&v->explorer);
    const cab *seat = &v->explorer.cab;
    char line[96];
    snprintf(line, sizeof line, "%s%s, %.0f ms. F1 for help", explorer_mode_name(&v->explorer),
             v->is_paused ? ", paused" : "", 1000 * v->frame_s);
    hud_show_status(has_panels ? line : NULL, has_panels ? invitation(v) : NULL, &v->notices);
    if (has_panels && is_driving && !shows_progress(v))
        dashboard_show(seat, cab_has_lamps_on(seat, &v->live), v->is_paused);
    if (v->shows_help)
        hud_show_help(is_driving);
    else if (has_panels)
        panels_show(v);
    if (shows_progress(v)) {
        const load_progress progress = loader_progress(&v->loader);
        hud_show_progress(v->loader.next.input, progress.share, progress.step,
                          os_seconds() - v->loader.started_s, !v->live.file);
    }
}

/* The panels take one click or key at a time, and find their size a pass later. Frames can be slow,
 * so all those passes are made at once. */
static wold_result lay_out_hud(viewer *v, wold_view *view, const wold_display_info *display,
                               float elapsed_s)
{
    for (int passes_left = 2;;) {
        passes_left = v->controls.panel_event_count > 0 ? 2 : passes_left - 1;
        const ui_input input = controls_take_panel_input(&v->controls, v->window.px_per_point);
        const wold_result result = hud_begin(&v->hud, v->window.renderer, v->window.panel_scale,
                                             &input, display->width, display->height, elapsed_s);
        if (result != WOLD_OK)
            return result;
        show_panels(v);
        if (passes_left == 0)
            return hud_end(&v->hud, view);
        ui_discard_frame();
        elapsed_s = 0;
    }
}

wold_result viewer_advance_scene(viewer *v, const intent *wish, float aspect, double elapsed_s)
{
    if (!v->live.file)
        return WOLD_OK;
    const double step_s = v->is_paused ? 0 : elapsed_s;
    v->clock_s += step_s;
    wold_result result = explorer_drive(&v->explorer, &v->live, wish, step_s);
    if (result == WOLD_OK)
        result = wold_playback_set_time(v->live.playback, v->clock_s);
    return result == WOLD_OK ? explorer_advance(&v->explorer, &v->live, wish, aspect, elapsed_s)
                             : result;
}

static status draw_frame(viewer *v, double elapsed_s)
{
    TRY(viewer_check(window_refit(&v->window)));
    const wold_display_info display = *wold_display_get_info(v->window.display);
    wold_view *view = v->live.file ? v->live.view : v->blank_view;
    if (display.width == 0 || display.height == 0) {
        v->window.is_stale = true;
        return STATUS_DONE;
    }
    TRY(viewer_check(shader_watch_update(v->shaders, v->window.renderer)));
    TRY(viewer_check(wold_view_resize(view, display.width, display.height)));
    const intent wish = controls_take_intent(&v->controls, (float)elapsed_s);
    TRY(viewer_check(viewer_advance_scene(v, &wish, viewer_aspect(v), elapsed_s)));
    if (v->wants_screenshot && !loading_is_pending(v)) {
        v->wants_screenshot = false;
        TRY(viewer_check(
            screenshot_take(view, display.width, display.height, v->live.input, &v->notices)));
    }
    TRY(viewer_check(lay_out_hud(v, view, &display, (float)elapsed_s)));
    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = 0;
    frame.elapsed_s = (float)elapsed_s;
    TRY(viewer_check(wold_display_show(v->window.display, view, &frame, NULL)));
    /* A CPU gains nothing by running ahead of itself, and would answer a frame later. */
    return v->window.is_software ? viewer_check(wold_renderer_wait(v->window.renderer))
                                 : STATUS_DONE;
}

static int wait_ms(const viewer *v)
{
    if (window_is_minimised(&v->window) || wold_display_get_info(v->window.display)->width == 0)
        return MINIMISED_WAIT_MS;
    return loader_has_renderer(&v->loader) ? LENT_WAIT_MS : v->live.file ? 0 : LOADING_WAIT_MS;
}

static status run_frames(viewer *v)
{
    double last_frame_s = os_seconds();
    for (;;) {
        handle_events(v, wait_ms(v));
        if (v->is_quitting)
            return STATUS_DONE;
        TRY(loading_update(v));
        update_title(v);
        if (loader_has_renderer(&v->loader))
            continue;
        if (!window_is_minimised(&v->window)) {
            const double start_s = os_seconds();
            TRY(draw_frame(v, fmin(start_s - last_frame_s, LONGEST_FRAME_S)));
            last_frame_s = start_s;
            const double took_s = os_seconds() - start_s;
            loading_note_frame(v, took_s);
            v->frame_s += (took_s - v->frame_s) * fmin(1, took_s / 0.5);
        }
        loader_lend(&v->loader);
    }
}

/* The cheapest frame that can carry a progress bar. */
static wold_result make_blank_view(viewer *v)
{
    wold_scene *scene = NULL;
    wold_exposure_desc exposure = wold_exposure_defaults();
    wold_post_desc post = wold_post_defaults();
    wold_quality_desc quality = wold_quality_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    post.bloom = 0;
    post.dither = false;
    quality.antialiasing = WOLD_ANTIALIASING_NONE;
    wold_result result = wold_scene_create(v->window.renderer, &scene);
    if (result == WOLD_OK)
        result = wold_view_create(scene, 1, 1, &v->blank_view);
    if (result == WOLD_OK)
        result = wold_view_set_exposure(v->blank_view, &exposure);
    if (result == WOLD_OK)
        result = wold_view_set_post(v->blank_view, &post);
    return result == WOLD_OK ? wold_view_set_quality(v->blank_view, &quality) : result;
}

static status run(viewer *v)
{
    const options *given = v->given;
    v->schema = input_schema();
    if (!v->schema)
        return OUT_OF_MEMORY();
    if (given->shader_folder)
        TRY(shader_watch_create(given->shader_folder, &v->notices, &v->shaders));
    TRY(window_open(&v->window, given, &v->notices));
    TRY(viewer_check(make_blank_view(v)));
    TRY(loader_create(&v->loader, v->window.renderer, &v->notices));
    TRY(loading_begin(v));
    TRY(run_frames(v));
    if (!loader_has_renderer(&v->loader))
        pipeline_cache_store(&v->window.cache, v->window.renderer);
    return STATUS_DONE;
}

static void shut_down(viewer *v)
{
    /* A step of loading cannot be cut short, but need not be watched, and a signal ends it. */
    if (shows_progress(v)) {
        sdl.HideWindow(v->window.handle);
        os_let_signals_end_process();
    }
    loader_destroy(&v->loader);
    shader_watch_destroy(v->shaders);
    explorer_free(&v->explorer);
    hud_free(&v->hud);
    window_close(&v->window);
    watch_free(&v->sources);
    watch_free(&v->newcomer);
    overrides_free(&v->changes);
    overrides_free(&v->defaults);
    json_decref(v->schema);
    free(v->dropped);
}

status viewer_run(const options *given)
{
    if (!sdl_load())
        return STATUS_FAILED;
    viewer *v = calloc(1, sizeof *v);
    if (!v)
        return OUT_OF_MEMORY();
    v->given = given;
    status result = notices_start(&v->notices);
    if (result == STATUS_DONE)
        result = run(v);
    shut_down(v);
    const uint32_t complaints = v->notices.board.seen.validation_count;
    if (result == STATUS_DONE && complaints > 0)
        result = FAIL(STATUS_FAILED, "the validation layer gave %u messages", complaints);
    notices_stop(&v->notices);
    free(v);
    return result;
}
