/* The scene on the device is first built on the loader's thread, and then follows the document in
 * place. */
#include <stdlib.h>

#include "state.h"
#include "text.h"

static const char *given_path(const editor *e)
{
    return e->viewer.given->input ? e->viewer.given->input : ".";
}

static status fetch_held_file(void *user, wold_progress progress, const wold_scene_file **file)
{
    (void)progress;
    const editor *e = user;
    *file = e->next_file;
    return STATUS_DONE;
}

static void hold_next_file(editor *e)
{
    e->next_file = document_hold_file(e->doc);
    e->followed_revision = document_revision(e->doc);
}

static status open_document(void *user, wold_progress progress, const wold_scene_file **file)
{
    editor *e = user;
    viewer *v = &e->viewer;
    const document_desc desc = {.path = given_path(e),
                                .log = notices_log(&v->notices),
                                .progress = progress,
                                .defaults = (const char *const *)v->defaults.lines,
                                .default_count = v->defaults.count,
                                .overrides = v->given->overrides,
                                .override_count = v->given->override_count};
    TRY(document_open(&desc, &e->doc));
    hold_next_file(e);
    return fetch_held_file(e, progress, file);
}

static load_request next_request(editor *e)
{
    const viewer *v = &e->viewer;
    const bool is_first = !editor_is_open(e);
    const wold_display_desc *size = &v->window.wish;
    return (load_request){.reason = is_first ? LOAD_NEW : LOAD_SETTINGS,
                          .input = is_first ? given_path(e) : document_path(e->doc),
                          .overrides = &v->changes,
                          .clock_s = is_first ? v->given->time_s : v->clock_s,
                          .width = size->width ? size->width : 1,
                          .height = size->height ? size->height : 1,
                          .fetch = is_first ? open_document : fetch_held_file,
                          .user = e};
}

status mirror_begin(editor *e)
{
    viewer *v = &e->viewer;
    loading_choose_defaults(v);
    for (uint32_t i = 0; i < v->given->override_count; i++)
        overrides_append(&v->changes, v->given->overrides[i]);
    v->changes.has_changed = false;
    const load_request request = next_request(e);
    return v->defaults.lacks_memory ? OUT_OF_MEMORY()
                                    : loader_start(&v->loader, &request, &v->live);
}

static status open_desk(editor *e)
{
    viewer *v = &e->viewer;
    free(v->live.input); /* which may be a folder, and names the screenshots */
    v->live.input = text_format("%s", document_path(e->doc));
    e->panels = editor_panels_create();
    if (!v->live.input || !e->panels || !desk_start(&e->desk, e->doc, v->schema))
        return OUT_OF_MEMORY();
    e->keeper.seen_revision = document_revision(e->doc);
    e->desk.clock_s = v->clock_s = v->given->time_s;
    wold_camera_desc own = wold_camera_defaults();
    TRY(viewer_check(wold_playback_camera(v->live.playback, viewer_aspect(v), &own)));
    navigator_look_through(&e->navigator, &e->desk, &own, &v->live.ground);
    notices_say(&v->notices, "editing %s", document_path(e->doc));
    if (document_has_autosave(e->doc))
        questions_ask(e, QUESTION_RECOVER);
    return STATUS_DONE;
}

static double sky_start_s(const wold_scene_file *file)
{
    const wold_sky_desc *sky = file ? wold_scene_file_sky(file) : NULL;
    return sky ? sky->site.unix_time_s : 0;
}

static void release(editor *e, const wold_scene_file **file)
{
    if (*file)
        document_release_file(e->doc, *file);
    *file = NULL;
}

static status adopt(editor *e, load_outcome outcome)
{
    viewer *v = &e->viewer;
    if (outcome == LOAD_BUILT)
        pipeline_cache_store(&v->window.cache, v->window.renderer);
    if (sky_start_s(e->shown_file) != sky_start_s(e->next_file))
        wold_view_reset(v->live.view);
    e->has_stale_frames = e->shown_file != NULL;
    release(e, &e->shown_file);
    e->shown_file = e->next_file;
    e->next_file = NULL;
    return editor_is_open(e) ? STATUS_DONE : open_desk(e);
}

static status conclude(editor *e, load_outcome outcome)
{
    viewer *v = &e->viewer;
    if (outcome == LOAD_UNDER_WAY)
        return STATUS_DONE;
    if (outcome == LOAD_FATAL)
        return viewer_check(v->loader.device_result);
    pace_unsettle(&e->pace);
    if (outcome == LOAD_BUILT || outcome == LOAD_RESTORED)
        explorer_change_scene(&v->explorer, true);
    if (outcome == LOAD_BUILT || outcome == LOAD_SWITCHED)
        return adopt(e, outcome);
    live_scene_free(&v->loader.next);
    release(e, &e->next_file);
    if (!editor_is_open(e))
        return v->loader.status;
    notices_say(&v->notices,
                "the picture is of the world before this change, which cannot be shown");
    return STATUS_DONE;
}

/* The temporal filter holds on to the colour of fine edges, so leaves would keep a rim of what was
 * behind them. During a drag that is better than a picture that is never smoothed. */
static void forget_stale_frames(editor *e)
{
    if (!e->has_stale_frames || document_is_editing(e->doc))
        return;
    e->has_stale_frames = false;
    wold_view_reset(e->viewer.live.view);
    pace_unsettle(&e->pace);
}

status mirror_update(editor *e)
{
    viewer *v = &e->viewer;
    TRY(conclude(e, loader_collect(&v->loader)));
    if (loader_is_busy(&v->loader))
        return STATUS_DONE;
    /* A drag may pass through what does not open. Its end says so, if it ends there. */
    if (document_is_editing(e->doc))
        document_check(e->doc);
    if (mirror_is_current(e)) {
        forget_stale_frames(e);
        return STATUS_DONE;
    }
    hold_next_file(e);
    const load_request request = next_request(e);
    return conclude(e, loader_load_in_place(&v->loader, &request, &v->live));
}

bool mirror_is_current(const editor *e)
{
    return !loader_is_busy(&e->viewer.loader) && e->followed_revision == document_revision(e->doc);
}

void mirror_close(editor *e)
{
    release(e, &e->shown_file);
    release(e, &e->next_file);
    document_close(e->doc);
}
