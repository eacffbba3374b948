/* The viewer's frame loop. */
#include "viewer.h"

#include <math.h>
#include <stdlib.h>

#include "state.h"
#include "text.h"

static void handle_event(viewer *v, const SDL_Event *event)
{
    viewer_note_event(v, event);
    if (event->type == SDL_QUIT) {
        v->is_quitting = true;
    } else if (event->type == SDL_DROPFILE) {
        free(v->dropped);
        v->dropped = text_format("%s", event->drop.file);
        sdl.free(event->drop.file);
    }
}

static void handle_events(viewer *v)
{
    /* One that was put off has had its frame. */
    if (v->has_event)
        handle_event(v, &v->event);
    v->has_event = false;
    for (int wait_ms = viewer_wait_ms(v);
         viewer_await_event(v, wait_ms) && !controls_await_panels(&v->controls, &v->event);
         wait_ms = 0) {
        v->has_event = false;
        handle_event(v, &v->event);
    }
    actions_perform(v);
}

static void update_title(viewer *v)
{
    if (viewer_shows_progress(v))
        viewer_set_title(v, "", v->loader.next.input, "loading");
    else
        viewer_set_title(v, "", v->live.input, explorer_mode_name(&v->explorer));
}

static const char *invitation(const viewer *v)
{
    const uint32_t count = wold_scene_file_vehicle_count(v->live.file);
    if (count == 0 || v->lacks_physics || explorer_is_driving(&v->explorer))
        return NULL;
    return count == 1 ? "Press T to drive the truck" : "Press T to drive the nearest truck";
}

static void show_panels(void *user)
{
    viewer *v = user;
    const bool has_panels = v->live.file && !v->hides_panels && !v->shows_help;
    char line[96];
    snprintf(line, sizeof line, "%s%s, %.0f ms. F1 for help", explorer_mode_name(&v->explorer),
             v->is_paused ? ", paused" : "", 1000 * v->frame_s);
    hud_show_status((ui_panel){0}, has_panels ? line : NULL, has_panels ? invitation(v) : NULL,
                    &v->notices);
    if (has_panels)
        viewer_show_dashboard(v);
    if (v->shows_help)
        hud_show_help(explorer_is_driving(&v->explorer) ? controls_driving_help : controls_help);
    else if (has_panels)
        panels_show(v);
    viewer_show_progress(v, (ui_panel){0});
}

static status draw_frame(viewer *v, double elapsed_s)
{
    bool has_room;
    TRY(viewer_begin_frame(v, &has_room));
    if (!has_room)
        return STATUS_DONE;
    const intent wish = controls_take_intent(&v->controls, (float)elapsed_s);
    TRY(viewer_check(viewer_advance_scene(v, &wish, viewer_aspect(v), elapsed_s)));
    TRY(viewer_take_screenshot(v));
    return viewer_end_frame(v, &(panel_source){show_panels, v}, elapsed_s);
}

static status run_frames(void *user)
{
    viewer *v = user;
    TRY(loading_begin(v));
    double last_frame_s = os_seconds();
    for (;;) {
        handle_events(v);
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

status viewer_run(const options *given)
{
    viewer *v = calloc(1, sizeof *v);
    const status result = v ? viewer_host(v, given, run_frames, v) : OUT_OF_MEMORY();
    free(v);
    return result;
}
