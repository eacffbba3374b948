/* What is loaded when: the first input, a dropped one, files that have changed, and settings. */
#include <math.h>
#include <stdlib.h>

#include "settings.h"
#include "state.h"

/* The demo's lamps and mist are set for one hour, which its clock slowly leaves. */
#define DEMO_HOUR_LASTS_S 30

#define TRIAL_FRAMES 4
#define SLOW_FRAME_S 0.3

static status start(viewer *v, load_reason reason, const char *input, const overrides *changes)
{
    const wold_display_desc *size = &v->window.wish;
    const load_request request = {reason,
                                  input,
                                  changes,
                                  reason == LOAD_NEW ? v->given->time_s : v->clock_s,
                                  size->width ? size->width : 1,
                                  size->height ? size->height : 1};
    /* An error in a shader, say, is not mended by the demo's hour. */
    if (reason != LOAD_SETTINGS || v->changes.has_changed)
        notices_clear_error(&v->notices);
    if (reason != LOAD_NEW)
        v->changes.has_changed = false;
    return loader_start(&v->loader, &request, &v->live);
}

/* --set is meant for the input that it came with. */
static status start_new(viewer *v, const char *input, bool is_first)
{
    overrides changes = {0};
    overrides_copy(&changes, &v->defaults);
    for (uint32_t i = 0; is_first && i < v->given->override_count; i++)
        overrides_append(&changes, v->given->overrides[i]);
    /* From now, so that a change during the loading is not missed. */
    const status result =
        watch_add(&v->sources, input, NULL) ? start(v, LOAD_NEW, input, &changes) : OUT_OF_MEMORY();
    overrides_free(&changes);
    return result;
}

status loading_begin(viewer *v)
{
    if (v->window.is_software)
        overrides_append(&v->defaults, "quality.preset=low");
    return start_new(v, v->given->input, true);
}

/* An error names the file at fault between its colons. That may be one that the last good scene did
 * not use, or one that is still to be made. Watching the other parts too does no harm. */
static bool watch_culprits(watch *found, char *error, const watch *earlier)
{
    for (char *end; (end = strstr(error, ": ")); error = end + 2) {
        *end = 0;
        if (!watch_await(found, error, earlier))
            return false;
    }
    return true;
}

/* `error` may be null, and is cut up. */
static status watch_sources(viewer *v, char *error)
{
    watch found = {.is_changing = v->sources.is_changing};
    bool is_whole = true;
    if (!live_scene_is_demo(&v->live)) {
        is_whole = watch_add(&found, v->live.input, &v->sources) &&
                   (!error || watch_culprits(&found, error, &v->sources));
        for (uint32_t i = 0; is_whole && wold_scene_file_dependency(v->live.file, i); i++)
            is_whole = watch_add(&found, wold_scene_file_dependency(v->live.file, i), &v->sources);
    }
    watch_free(&v->sources);
    v->sources = found;
    return is_whole ? STATUS_DONE : OUT_OF_MEMORY();
}

static status refuse(viewer *v)
{
    if (!v->live.file)
        return v->loader.status;
    notice_board board = notices_read(&v->notices);
    if (!*board.error)
        notices_fail(&v->notices, "", "it could not be loaded; standard error says why");
    overrides_copy(&v->changes, &v->live.overrides);
    v->has_asked_for_camera = false;
    return watch_sources(v, v->loader.request.reason == LOAD_CHANGED ? board.error : NULL);
}

static status adopt(viewer *v, load_outcome outcome, double earlier_start_s)
{
    const load_reason reason = v->loader.request.reason;
    if (outcome == LOAD_BUILT) {
        explorer_change_scene(&v->explorer, reason != LOAD_NEW);
        pipeline_cache_store(&v->window.cache, v->window.renderer);
    }
    if (reason == LOAD_NEW) {
        overrides_copy(&v->changes, &v->live.overrides);
        v->clock_s = v->live.opened_at_s;
        v->camera_index = -1;
        v->frames_drawn = v->slow_frames = 0;
        v->has_asked_for_camera = v->must_reload = false;
    }
    if (v->has_asked_for_camera && !v->changes.has_changed) {
        explorer_release(&v->explorer);
        v->has_asked_for_camera = false;
    }
    const wold_sky_desc *sky = wold_scene_file_sky(v->live.file);
    if (sky && sky->site.unix_time_s != earlier_start_s)
        wold_view_reset(v->live.view);
    if (reason != LOAD_SETTINGS)
        notices_say(&v->notices, "%s %s", reason == LOAD_NEW ? "opened" : "reloaded",
                    v->live.input);
    else if (live_scene_is_demo(&v->live)) /* whose cameras drift with each description */
        TRY(viewer_check(explorer_hold_still(&v->explorer, &v->live, viewer_aspect(v))));
    return watch_sources(v, NULL);
}

static status collect(viewer *v)
{
    const wold_sky_desc *sky = v->live.file ? wold_scene_file_sky(v->live.file) : NULL;
    const double earlier_start_s = sky ? sky->site.unix_time_s : NAN;
    const load_outcome outcome = loader_collect(&v->loader);
    if (outcome == LOAD_UNDER_WAY)
        return STATUS_DONE;
    if (outcome == LOAD_FATAL)
        return viewer_check(v->loader.device_result);
    return outcome == LOAD_REFUSED ? refuse(v) : adopt(v, outcome, earlier_start_s);
}

static status start_what_is_due(viewer *v)
{
    if (v->dropped) {
        const status result = start_new(v, v->dropped, false);
        free(v->dropped);
        v->dropped = NULL;
        return result;
    }
    if (os_seconds() >= v->next_look_s) {
        v->must_reload |= watch_poll(&v->sources);
        v->next_look_s = os_seconds() + WATCH_PERIOD_S;
    }
    const bool is_hour_over =
        live_scene_is_demo(&v->live) && v->clock_s - v->loader.request.clock_s > DEMO_HOUR_LASTS_S;
    if (!v->must_reload && !v->changes.has_changed && !is_hour_over)
        return STATUS_DONE;
    const load_reason reason = v->must_reload ? LOAD_CHANGED : LOAD_SETTINGS;
    v->must_reload = false;
    return start(v, reason, v->live.input, &v->changes);
}

status loading_update(viewer *v)
{
    TRY(collect(v));
    return loader_is_busy(&v->loader) ? STATUS_DONE : start_what_is_due(v);
}

/* They are half of a large scene's frame, and a smaller picture saves little of the rest. */
void loading_note_frame(viewer *v, double took_s)
{
    if (!v->window.is_software || !v->live.file || v->frames_drawn == TRIAL_FRAMES)
        return;
    v->frames_drawn++;
    v->slow_frames += took_s > SLOW_FRAME_S;
    const char *preset = json_string_value(settings_find(v->live.values, "quality.preset"));
    if (v->slow_frames < TRIAL_FRAMES || settings_find(v->live.stated, "quality.shadows") ||
        !preset || strcmp(preset, "low") != 0)
        return;
    overrides_set(&v->changes, "quality.shadows", json_false());
    notices_say(&v->notices, "shadows are now off, for speed; the Quality tab has them");
}
