/* What is loaded when: the first input, a dropped one, files that have changed, and settings. */
#include <math.h>
#include <stdlib.h>

#include "state.h"

/* The demo's lamps and mist are set for one hour, which its clock slowly leaves. */
#define DEMO_HOUR_LASTS_S 30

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

/* `culprit`, if it is not "", is a file that the scene would name if it were there and sound. */
static status watch_sources(viewer *v, const char *culprit)
{
    watch found = {.is_changing = v->sources.is_changing};
    bool is_whole = true;
    if (!live_scene_is_demo(&v->live)) {
        is_whole = watch_add(&found, v->live.input, &v->sources) &&
                   (!*culprit || watch_add(&found, culprit, &v->sources));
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
    const notice_board board = notices_read(&v->notices);
    if (!*board.error)
        notices_fail(&v->notices, "", "it could not be loaded; standard error says why");
    overrides_copy(&v->changes, &v->live.overrides);
    v->has_asked_for_camera = false;
    return watch_sources(v, v->loader.request.reason == LOAD_CHANGED ? board.error_label : "");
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
    return watch_sources(v, "");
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
