/* What is loaded when: the first input, a dropped one, files that have changed, and settings. */
#include <math.h>
#include <stdlib.h>

#include "settings.h"
#include "state.h"

/* The demo's lamps and mist are set for one hour, which its clock slowly leaves. */
#define DEMO_HOUR_LASTS_S 30

/* Files that do not open are tried again so often, but for at most a fifth of the time. */
#define TRIAL_PERIOD_S 1
#define REST_PER_TRIAL 4

#define TIMED_FRAMES 4
#define SLOW_FRAME_S 0.3

static status start(viewer *v, load_reason reason, const char *input, const overrides *changes)
{
    const wold_display_desc *size = &v->window.wish;
    const load_request request = {.reason = reason,
                                  .input = input,
                                  .overrides = changes,
                                  .clock_s = reason == LOAD_NEW ? v->given->time_s : v->clock_s,
                                  .width = size->width ? size->width : 1,
                                  .height = size->height ? size->height : 1,
                                  .reads_afresh = reason == LOAD_NEW || v->must_read_afresh};
    if (reason == LOAD_TRIAL)
        return loader_start(&v->loader, &request, &v->live);
    /* An error in a shader, say, is not mended by the demo's hour. */
    if (reason != LOAD_SETTINGS || v->changes.has_changed)
        notices_clear_error(&v->notices);
    if (reason != LOAD_NEW)
        v->changes.has_changed = v->must_read_afresh = false;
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
    watch_free(&v->newcomer);
    const status result = watch_add(&v->newcomer, input, NULL) ? start(v, LOAD_NEW, input, &changes)
                                                               : OUT_OF_MEMORY();
    overrides_free(&changes);
    return result;
}

void loading_choose_defaults(viewer *v)
{
    if (v->window.is_software)
        overrides_append(&v->defaults, "quality.preset=low");
}

status loading_begin(viewer *v)
{
    loading_choose_defaults(v);
    return start_new(v, v->given->input, true);
}

static bool watch_dependencies(viewer *v, watch *found, const wold_scene_file *file)
{
    for (uint32_t i = 0; wold_scene_file_dependency(file, i); i++)
        if (!watch_add(found, wold_scene_file_dependency(file, i), &v->sources))
            return false;
    return true;
}

/* They are known only once they have been read. One that was written meanwhile may have been read
 * in part, which the library cannot tell either. */
static bool doubt_dependencies(viewer *v, const wold_scene_file *file)
{
    bool is_doubted = false;
    for (uint32_t i = 0; wold_scene_file_dependency(file, i); i++)
        is_doubted |= watch_doubt(&v->sources, wold_scene_file_dependency(file, i),
                                  v->loader.started_stamp_time);
    return is_doubted;
}

/* `unbuilt` is a later state of the same input, or null. */
static status watch_sources(viewer *v, const wold_scene_file *unbuilt)
{
    watch found = {.is_changing = v->sources.is_changing};
    const bool is_demo = live_scene_is_demo(&v->live);
    const bool is_whole = is_demo || (watch_add(&found, v->live.input, &v->sources) &&
                                      watch_dependencies(v, &found, v->live.file) &&
                                      watch_dependencies(v, &found, unbuilt));
    watch_free(&v->sources);
    v->sources = found;
    v->must_read_afresh |= !is_demo && doubt_dependencies(v, unbuilt ? unbuilt : v->live.file);
    return is_whole ? STATUS_DONE : OUT_OF_MEMORY();
}

static void plan_trial(viewer *v)
{
    const double now_s = os_seconds();
    v->next_trial_s = now_s + fmax(TRIAL_PERIOD_S, REST_PER_TRIAL * (now_s - v->loader.started_s));
}

/* An edit may have removed or renamed the camera that a key chose. That is no fault of the file. */
static void give_up_camera(viewer *v)
{
    overrides_remove(&v->live.overrides, "camera");
    overrides_remove(&v->changes, "camera");
    v->camera_index = -1;
    v->must_reload = true;
    notices_say(&v->notices, "back to the scene's own camera");
}

/* A file that does not open cannot tell which others it needs, so it is tried until it does. */
static status refuse_change(viewer *v, const notice_board *board)
{
    const wold_scene_file *unbuilt = v->loader.next.file;
    snprintf(v->refusal, sizeof v->refusal, "%s", unbuilt ? "" : board->error);
    plan_trial(v);
    if (board->blames_override && v->camera_index >= 0)
        give_up_camera(v);
    return watch_sources(v, unbuilt);
}

static status refuse(viewer *v)
{
    if (!v->live.file)
        return v->dropped ? STATUS_DONE : v->loader.status;
    const notice_board board = notices_read(&v->notices);
    if (!*board.error)
        notices_fail(&v->notices, "", "it could not be loaded; standard error says why");
    overrides_copy(&v->changes, &v->live.overrides);
    v->has_asked_for_camera = false;
    const load_reason reason = v->loader.request.reason;
    if (reason != LOAD_NEW && !v->loader.next.file) /* so that the wish outlasts the fault */
        v->must_read_afresh |= v->loader.request.reads_afresh;
    if (reason == LOAD_SETTINGS && *v->refusal)
        notices_say(&v->notices, "nothing can be set until the scene's files are mended");
    return reason == LOAD_CHANGED ? refuse_change(v, &board) : STATUS_DONE;
}

/* Another error is news too, and only a real load shows it. */
static status weigh_trial(viewer *v)
{
    v->must_reload |= strcmp(v->loader.trial_error, v->refusal) != 0;
    plan_trial(v);
    return STATUS_DONE;
}

static status adopt(viewer *v, load_outcome outcome, double earlier_start_s)
{
    const load_reason reason = v->loader.request.reason;
    *v->refusal = 0;
    if (outcome == LOAD_BUILT) {
        explorer_change_scene(&v->explorer, reason != LOAD_NEW);
        pipeline_cache_store(&v->window.cache, v->window.renderer);
    }
    if (reason == LOAD_NEW) {
        overrides_copy(&v->changes, &v->live.overrides);
        watch_free(&v->sources);
        v->sources = v->newcomer;
        v->newcomer = (watch){0};
        v->clock_s = v->live.opened_at_s;
        v->camera_index = -1;
        v->frames_drawn = v->slow_frames = 0;
        v->has_asked_for_camera = v->must_reload = v->must_read_afresh = false;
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
    if (outcome == LOAD_BUILT || outcome == LOAD_SWITCHED)
        return adopt(v, outcome, earlier_start_s);
    if (outcome == LOAD_RESTORED)
        explorer_change_scene(&v->explorer, true);
    const status result = outcome == LOAD_TRIED ? weigh_trial(v) : refuse(v);
    live_scene_free(&v->loader.next);
    return result;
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
    if (!v->must_reload && !v->changes.has_changed && !is_hour_over) {
        const bool is_trial_due =
            *v->refusal && !v->sources.is_changing && os_seconds() >= v->next_trial_s;
        return is_trial_due ? start(v, LOAD_TRIAL, v->live.input, &v->changes) : STATUS_DONE;
    }
    const load_reason reason = v->must_reload ? LOAD_CHANGED : LOAD_SETTINGS;
    v->must_reload = false;
    return start(v, reason, v->live.input, &v->changes);
}

status loading_update(viewer *v)
{
    TRY(collect(v));
    return loader_is_busy(&v->loader) ? STATUS_DONE : start_what_is_due(v);
}

bool loading_is_pending(const viewer *v)
{
    return v->changes.has_changed || loader_is_loading(&v->loader);
}

/* They are half of a large scene's frame, and a smaller picture saves little of the rest. */
void loading_note_frame(viewer *v, double took_s)
{
    if (!v->window.is_software || !v->live.file || v->frames_drawn == TIMED_FRAMES)
        return;
    v->frames_drawn++;
    v->slow_frames += took_s > SLOW_FRAME_S;
    const char *preset = json_string_value(settings_find(v->live.values, "quality.preset"));
    if (v->slow_frames < TIMED_FRAMES || settings_find(v->live.stated, "quality.shadows") ||
        !preset || strcmp(preset, "low") != 0)
        return;
    overrides_set(&v->changes, "quality.shadows", json_false());
    notices_say(&v->notices, "shadows are now off, for speed; the Quality tab has them");
}
