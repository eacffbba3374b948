/* The steps of a frame loop, and its start and end, which the viewer and the editor share. */
#include <math.h>
#include <stdlib.h>

#include "dashboard.h"
#include "input.h"
#include "screenshot.h"
#include "state.h"
#include "text.h"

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

void viewer_note_event(viewer *v, const SDL_Event *event)
{
    const window *w = &v->window;
    const controls_context context = {
        w->px_per_point, (float)w->wish.height, v->hud.ui ? ui_covers : covers_nothing,
        v->hud.ui && ui_takes_keys(), explorer_is_driving(&v->explorer)};
    controls_handle(&v->controls, event, &context);
    if (event->type == SDL_DROPTEXT) {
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

bool viewer_await_event(viewer *v, int wait_ms)
{
    if (!v->has_event)
        v->has_event =
            wait_ms > 0 ? sdl.WaitEventTimeout(&v->event, wait_ms) : sdl.PollEvent(&v->event);
    return v->has_event;
}

int viewer_wait_ms(const viewer *v)
{
    if (window_is_minimised(&v->window) || wold_display_get_info(v->window.display)->width == 0)
        return MINIMISED_WAIT_MS;
    return loader_has_renderer(&v->loader) ? LENT_WAIT_MS : v->live.file ? 0 : LOADING_WAIT_MS;
}

bool viewer_shows_progress(const viewer *v)
{
    return loader_is_loading(&v->loader) &&
           (!v->live.file || os_seconds() - v->loader.started_s > QUICK_LOAD_S);
}

void viewer_show_progress(viewer *v, ui_panel within)
{
    if (!viewer_shows_progress(v))
        return;
    const load_progress progress = loader_progress(&v->loader);
    hud_show_progress(within, v->loader.next.input, progress.share, progress.step,
                      os_seconds() - v->loader.started_s, !v->live.file);
}

void viewer_show_dashboard(const viewer *v)
{
    const cab *seat = &v->explorer.cab;
    if (explorer_is_driving(&v->explorer) && !viewer_shows_progress(v))
        dashboard_show(seat, cab_has_lamps_on(seat, &v->live), v->is_paused);
}

void viewer_set_title(viewer *v, const char *mark, const char *path, const char *state)
{
    char title[256];
    snprintf(title, sizeof title, "%s%s (%s) - Wold", mark, os_file_name(path), state);
    if (!text_is_utf8(title)) /* which SDL would pass over */
        for (char *letter = title; *letter; letter++)
            if ((unsigned char)*letter > 127)
                *letter = '?';
    window_set_title(&v->window, title);
}

/* The panels take one click or key at a time, and find their size a pass later. Frames can be slow,
 * so all those passes are made at once. The last is left open. */
static wold_result lay_out(viewer *v, const panel_source *panels, float scale, float elapsed_s)
{
    const wold_display_info *display = wold_display_get_info(v->window.display);
    for (int passes_left = 2;;) {
        passes_left = v->controls.panel_event_count > 0 ? 2 : passes_left - 1;
        const ui_input input = controls_take_panel_input(&v->controls, v->window.px_per_point);
        const wold_result result = hud_begin(&v->hud, v->window.renderer, scale, &input,
                                             display->width, display->height, elapsed_s);
        if (result != WOLD_OK)
            return result;
        panels->show(panels->user);
        if (passes_left == 0)
            return WOLD_OK;
        ui_discard_frame();
        elapsed_s = 0;
    }
}

void viewer_run_panels(viewer *v, const panel_source *panels, float elapsed_s)
{
    /* At the scale that they have, they need no new font, and so no renderer. */
    if (v->hud.ui && lay_out(v, panels, v->hud.scale, elapsed_s) == WOLD_OK)
        ui_discard_frame();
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

static wold_view *shown_view(const viewer *v)
{
    return v->live.file ? v->live.view : v->blank_view;
}

status viewer_begin_frame(viewer *v, bool *has_room)
{
    TRY(viewer_check(window_refit(&v->window)));
    const wold_display_info *display = wold_display_get_info(v->window.display);
    *has_room = display->width > 0 && display->height > 0;
    v->window.is_stale |= !*has_room;
    if (!*has_room)
        return STATUS_DONE;
    TRY(viewer_check(shader_watch_update(v->shaders, v->window.renderer)));
    return viewer_check(wold_view_resize(shown_view(v), display->width, display->height));
}

status viewer_take_screenshot(viewer *v)
{
    if (!v->wants_screenshot || loading_is_pending(v))
        return STATUS_DONE;
    v->wants_screenshot = false;
    const wold_display_info *display = wold_display_get_info(v->window.display);
    return viewer_check(screenshot_take(shown_view(v), display->width, display->height,
                                        v->live.input, &v->notices));
}

status viewer_end_frame(viewer *v, const panel_source *panels, double elapsed_s)
{
    TRY(viewer_check(lay_out(v, panels, v->window.panel_scale, (float)elapsed_s)));
    TRY(viewer_check(hud_end(&v->hud, shown_view(v))));
    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = 0;
    frame.elapsed_s = (float)elapsed_s;
    TRY(viewer_check(wold_display_show(v->window.display, shown_view(v), &frame, NULL)));
    /* A CPU gains nothing by running ahead of itself, and would answer a frame later. */
    return v->window.is_software ? viewer_check(wold_renderer_wait(v->window.renderer))
                                 : STATUS_DONE;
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

static status start(viewer *v)
{
    const options *given = v->given;
    v->schema = input_schema();
    if (!v->schema)
        return OUT_OF_MEMORY();
    if (given->shader_folder)
        TRY(shader_watch_create(given->shader_folder, &v->notices, &v->shaders));
    TRY(window_open(&v->window, given, &v->notices));
    TRY(viewer_check(make_blank_view(v)));
    return loader_create(&v->loader, v->window.renderer, &v->notices);
}

static void shut_down(viewer *v)
{
    /* A step of loading cannot be cut short, but need not be watched, and a signal ends it. */
    if (viewer_shows_progress(v)) {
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

status viewer_host(viewer *empty, const options *given, status (*run)(void *user), void *user)
{
    if (!sdl_load())
        return STATUS_FAILED;
    viewer *v = empty;
    v->given = given;
    status result = notices_start(&v->notices);
    if (result == STATUS_DONE)
        result = start(v);
    if (result == STATUS_DONE)
        result = run(user);
    if (result == STATUS_DONE && !loader_has_renderer(&v->loader))
        pipeline_cache_store(&v->window.cache, v->window.renderer);
    shut_down(v);
    const uint32_t complaints = v->notices.board.seen.validation_count;
    if (result == STATUS_DONE && complaints > 0)
        result = FAIL(STATUS_FAILED, "the validation layer gave %u messages", complaints);
    notices_stop(&v->notices);
    return result;
}
