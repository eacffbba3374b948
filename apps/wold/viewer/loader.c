#include "loader.h"

#include <math.h>

#include "input.h"
#include "os.h"
#include "sdl.h"
#include "settings.h"
#include "text.h"

/* For so long the window may go without a new frame, if the steps are short enough. */
#define LOAN_S 0.4

/* Where on the bar opening ends, and building. */
#define OPENED_SHARE 0.4F
#define BUILT_SHARE 0.85F

status loader_create(loader *empty, wold_renderer *renderer, notices *kept)
{
    empty->renderer = renderer;
    empty->notices = kept;
    empty->lent = sdl.CreateSemaphore(0);
    empty->progress_lock = sdl.CreateMutex();
    return empty->lent && empty->progress_lock ? STATUS_DONE : OUT_OF_MEMORY();
}

void loader_destroy(loader *l)
{
    l->is_cancelled = true;
    if (loader_is_busy(l))
        sdl.SemPost(l->lent);
    worker_wait(&l->worker);
    if (l->shown) /* first, since its playback may have switched to the next file */
        live_scene_free(l->shown);
    live_scene_free(&l->next);
    sdl.DestroySemaphore(l->lent);
    sdl.DestroyMutex(l->progress_lock);
}

static void set_progress(loader *l, float share, const char *step)
{
    sdl.LockMutex(l->progress_lock);
    l->progress.share = fmaxf(l->progress.share, share);
    snprintf(l->progress.step, sizeof l->progress.step, "%s", step);
    sdl.UnlockMutex(l->progress_lock);
}

load_progress loader_progress(loader *l)
{
    sdl.LockMutex(l->progress_lock);
    const load_progress progress = l->progress;
    sdl.UnlockMutex(l->progress_lock);
    return progress;
}

/* Hands the renderer back, if it has it, and so lets one frame be drawn. False once cancelled. */
static bool borrow(loader *l)
{
    if (l->is_cancelled || l->is_in_place)
        return !l->is_cancelled;
    l->has_renderer = false;
    l->wants_renderer = true;
    sdl.SemWait(l->lent);
    l->borrowed_s = os_seconds();
    return !l->is_cancelled;
}

void loader_lend(loader *l)
{
    if (!l->wants_renderer)
        return;
    l->wants_renderer = false;
    l->has_renderer = true;
    sdl.SemPost(l->lent);
}

static bool report_opening(void *user, float share, const char *step)
{
    loader *l = user;
    set_progress(l, share * OPENED_SHARE, step);
    return !l->is_cancelled;
}

static bool report_building(void *user, float share, const char *step)
{
    loader *l = user;
    set_progress(l, OPENED_SHARE + share * (BUILT_SHARE - OPENED_SHARE), step);
    return os_seconds() - l->borrowed_s < LOAN_S ? !l->is_cancelled : borrow(l);
}

static float aspect_of(const load_request *request)
{
    return (float)request->width / (float)request->height;
}

/* A software driver compiles as it draws, so the frames are waited for. */
static wold_result prepare(const loader *l, wold_view *view)
{
    const wold_result result = wold_view_prepare(view);
    return result == WOLD_OK ? wold_renderer_wait(l->renderer) : result;
}

static wold_result build(const loader *l, live_scene *live, wold_progress progress)
{
    wold_result result = wold_scene_file_play_with_progress(live->file, l->renderer, progress,
                                                            &live->scene, &live->playback);
    if (result == WOLD_OK)
        result = wold_playback_set_time(live->playback, l->request.clock_s);
    if (result == WOLD_OK)
        result = wold_view_create(live->scene, l->request.width, l->request.height, &live->view);
    return result == WOLD_OK
               ? wold_scene_file_configure_view(live->file, aspect_of(&l->request), live->view)
               : result;
}

static wold_result build_next(loader *l)
{
    const wold_result result = build(l, &l->next, (wold_progress){report_building, l});
    if (result != WOLD_OK)
        return result;
    set_progress(l, BUILT_SHARE, "compiling shaders, slow the first time");
    return borrow(l) ? prepare(l, l->next.view) : WOLD_ERROR_CANCELLED;
}

/* A switch that fails leaves the scene half changed. There is none to draw until it has been built
 * again, so the renderer is not handed back. */
static wold_result restore_shown(const loader *l)
{
    live_scene_unbuild(l->shown);
    const wold_result result = build(l, l->shown, (wold_progress){0});
    return result == WOLD_OK ? prepare(l, l->shown->view) : result;
}

/* Preparing resets the view, which would flicker while a slider is dragged. */
static bool may_need_other_pipelines(const live_scene *before, const live_scene *after)
{
    static const char *const keys[] = {"quality.preset", "quality.antialiasing", "quality.shadows",
                                       "shadows.soft_cascades", "environment.type"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const json_t *old = settings_find(before->values, keys[i]),
                     *new = settings_find(after->values, keys[i]);
        if ((old || new) && !json_equal(old, new))
            return true;
    }
    return !settings_find(before->stated, "fog") != !settings_find(after->stated, "fog");
}

static wold_result switch_scene(loader *l)
{
    const live_scene *shown = l->shown;
    wold_result result = wold_playback_switch(shown->playback, l->next.file);
    if (result == WOLD_OK)
        result = wold_scene_file_configure_view(l->next.file, aspect_of(&l->request), shown->view);
    if (result == WOLD_OK &&
        (l->request.reason == LOAD_CHANGED || may_need_other_pipelines(shown, &l->next)))
        result = prepare(l, shown->view);
    return result;
}

static status open_next(loader *l, wold_log log)
{
    live_scene *next = &l->next;
    const wold_progress progress = {report_opening, l};
    if (l->request.fetch)
        return l->request.fetch(l->request.user, progress, &next->file);
    const options given = {.input = next->input,
                           .overrides = (const char **)next->overrides.lines,
                           .override_count = next->overrides.count,
                           .time_s = next->opened_at_s};
    const status result = input_open_after(l->request.reads_afresh ? NULL : l->shown->file, &given,
                                           log, progress, &next->own_file);
    next->file = next->own_file;
    return result;
}

static status load_next(loader *l)
{
    if (l->request.reason == LOAD_TRIAL)
        return open_next(l, notices_silent_log(l->trial_error));
    TRY(open_next(l, notices_log(l->notices)));
    if (!live_scene_describe(&l->next)) {
        l->device_result = WOLD_ERROR_MEMORY;
        return STATUS_FAILED;
    }
    if (!borrow(l))
        return STATUS_FAILED;
    l->is_switch =
        l->request.reason != LOAD_NEW && wold_playback_can_switch(l->shown->playback, l->next.file);
    const wold_result result = l->device_result = l->is_switch ? switch_scene(l) : build_next(l);
    if (l->is_switch && result != WOLD_OK && result != WOLD_ERROR_DEVICE) {
        const wold_result restoring = restore_shown(l);
        l->is_restored = restoring == WOLD_OK;
        l->device_result = l->is_restored ? result : restoring;
    }
    return status_of_input(result);
}

static void load(void *data)
{
    loader *l = data;
    l->status = load_next(l);
}

/* False without memory. */
static bool take_request(loader *l, const load_request *request, live_scene *shown)
{
    l->request = *request;
    l->shown = shown;
    l->is_switch = l->is_restored = false;
    *l->trial_error = 0;
    l->device_result = WOLD_OK;
    l->started_s = os_seconds();
    l->started_stamp_time = os_stamp_time();
    l->progress = (load_progress){0, "opening"};
    l->next =
        (live_scene){.input = text_format("%s", request->input), .opened_at_s = request->clock_s};
    l->request.input = NULL;
    l->request.overrides = NULL;
    overrides_copy(&l->next.overrides, request->overrides);
    return l->next.input && !l->next.overrides.lacks_memory && !request->overrides->lacks_memory;
}

status loader_start(loader *l, const load_request *request, live_scene *shown)
{
    if (!take_request(l, request, shown))
        return OUT_OF_MEMORY();
    return worker_start(&l->worker, load, l)
               ? STATUS_DONE
               : FAIL(STATUS_FAILED, "no thread could be started to load on");
}

bool loader_is_busy(const loader *l)
{
    return l->worker.thread != NULL;
}

bool loader_is_loading(const loader *l)
{
    return loader_is_busy(l) && l->request.reason != LOAD_TRIAL;
}

bool loader_has_renderer(const loader *l)
{
    return l->has_renderer;
}

static load_outcome conclude(loader *l)
{
    l->has_renderer = false;
    const bool has_failed = l->status != STATUS_DONE;
    /* A playback that failed to switch may point at either file, so both stay open. */
    if (l->device_result == WOLD_ERROR_DEVICE || (l->is_switch && has_failed && !l->is_restored))
        return LOAD_FATAL;
    if (has_failed || l->request.reason == LOAD_TRIAL) {
        live_scene_unbuild(&l->next);
        return l->request.reason == LOAD_TRIAL ? LOAD_TRIED
               : l->is_restored                ? LOAD_RESTORED
                                               : LOAD_REFUSED;
    }
    live_scene *shown = l->shown;
    if (l->is_switch) {
        l->next.scene = shown->scene;
        l->next.playback = shown->playback;
        l->next.view = shown->view;
        shown->scene = NULL;
        shown->playback = NULL;
    }
    live_scene_free(shown);
    *shown = l->next;
    l->next = (live_scene){0};
    return l->is_switch ? LOAD_SWITCHED : LOAD_BUILT;
}

load_outcome loader_collect(loader *l)
{
    return worker_finished(&l->worker) ? conclude(l) : LOAD_UNDER_WAY;
}

load_outcome loader_load_in_place(loader *l, const load_request *request, live_scene *shown)
{
    l->is_in_place = true;
    l->status = take_request(l, request, shown) ? load_next(l) : OUT_OF_MEMORY();
    l->is_in_place = false;
    return conclude(l);
}
