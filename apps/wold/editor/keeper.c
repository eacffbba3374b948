/* Keeps the world safe: saving, autosaving, and what others do to its files. */
#include <stdlib.h>

#include "state.h"

/* An autosave waits for changes to rest, but not for ever. */
#define AUTOSAVE_REST_S 3
#define AUTOSAVE_LONGEST_S 60

static void conclude_save(editor *e, save_outcome outcome, question_kind if_in_the_way)
{
    keeper *k = &e->keeper;
    if (outcome == SAVE_DONE) {
        desk_say(&e->desk, "Saved %s", document_path(e->doc));
        k->has_told_of_conflict = false;
        e->viewer.is_quitting = k->quits_once_saved;
        if (!k->quits_once_saved && document_has_autosave(e->doc)) /* under a new name */
            questions_ask(e, QUESTION_RECOVER);
    } else if (outcome == SAVE_CHANGED_ON_DISK) {
        questions_ask(e, if_in_the_way);
    } else {
        snprintf(e->question.problem, sizeof e->question.problem, "%s", document_problem(e->doc));
        print_failure("%s", e->question.problem);
        questions_ask(e, QUESTION_FAILURE);
    }
}

void keeper_save(editor *e, bool overwrites)
{
    events_end_drag(e);
    e->keeper.was_saving_as = false;
    conclude_save(e, document_save(e->doc, overwrites), QUESTION_CONFLICT);
}

void keeper_save_as(editor *e, bool overwrites)
{
    e->keeper.was_saving_as = true;
    conclude_save(e, document_save_as(e->doc, e->question.name, overwrites), QUESTION_REPLACE);
}

void keeper_reload(editor *e)
{
    desk *d = &e->desk;
    desk_take_tool(d, d->tool);
    e->keeper.has_told_of_conflict = e->keeper.quits_once_saved = false;
    if (!desk_report(d, document_reload(e->doc)))
        return;
    desk_select_none(d);
    notices_clear_error(&e->viewer.notices);
    desk_say(d, "Reloaded %s", document_path(e->doc));
}

void keeper_quit(editor *e)
{
    events_end_drag(e);
    if (document_is_changed(e->doc)) {
        questions_ask(e, QUESTION_QUIT);
    } else if (document_is_lost_on_disk(e->doc)) {
        questions_ask(e, QUESTION_LOST);
    } else {
        keeper_autosave(e);
        e->viewer.is_quitting = true;
    }
}

void keeper_autosave(editor *e)
{
    events_end_drag(e);
    e->keeper.owes_autosave = false;
    if (document_has_autosave(e->doc)) /* an earlier one, which is still on offer */
        return;
    if (document_autosave(e->doc)) { /* which removes it, if nothing is changed any more */
        if (document_is_changed(e->doc))
            fputs("wold: autosaved\n", stderr);
    } else {
        notices_clear_error(&e->viewer.notices);
        notices_fail(&e->viewer.notices, "no autosave", document_problem(e->doc));
        pace_redraw(&e->pace);
    }
}

static void autosave_if_due(editor *e)
{
    keeper *k = &e->keeper;
    const double now_s = os_seconds();
    if (k->seen_revision != document_revision(e->doc)) {
        k->seen_revision = document_revision(e->doc);
        k->first_change_s = k->owes_autosave ? k->first_change_s : now_s;
        k->last_change_s = now_s;
        k->owes_autosave = true;
    }
    if (k->owes_autosave && (now_s - k->last_change_s > AUTOSAVE_REST_S ||
                             now_s - k->first_change_s > AUTOSAVE_LONGEST_S))
        keeper_autosave(e);
}

/* Without memory, some go unwatched. A save still notices. */
static void watch_files(editor *e)
{
    keeper *k = &e->keeper;
    const wold_scene_file *file = document_file(e->doc);
    watch found = {.is_changing = k->disk.is_changing};
    watch_add(&found, document_path(e->doc), &k->disk);
    for (uint32_t i = 0; wold_scene_file_dependency(file, i); i++)
        watch_add(&found, wold_scene_file_dependency(file, i), &k->disk);
    for (size_t i = 0; document_image_name(e->doc, i); i++) {
        char *path = os_join(document_folder(e->doc), document_image_name(e->doc, i));
        if (path)
            watch_add(&found, path, &k->disk);
        free(path);
    }
    watch_free(&k->disk);
    k->disk = found;
}

static void look_at_disk(editor *e)
{
    keeper *k = &e->keeper;
    watch_files(e);
    if (!watch_poll(&k->disk))
        return;
    const overrides *shown = &e->viewer.changes;
    if (!document_has_changed_on_disk(e->doc)) {
        /* It may be a model that was exported again, which opening reads. */
        desk_report(&e->desk,
                    document_preview(e->doc, (const char *const *)shown->lines, shown->count));
    } else if (!document_is_changed(e->doc)) {
        keeper_reload(e);
    } else if (!k->has_told_of_conflict) {
        k->has_told_of_conflict = true;
        desk_say(&e->desk, "Someone else has changed %s; saving will ask what to do",
                 os_file_name(document_path(e->doc)));
    }
}

void keeper_update(editor *e)
{
    keeper *k = &e->keeper;
    if (e->tool_has_pointer || document_is_editing(e->doc))
        return;
    autosave_if_due(e);
    if (editor_is_at_desk(e) && os_seconds() >= k->next_look_s) {
        look_at_disk(e);
        k->next_look_s = os_seconds() + WATCH_PERIOD_S;
    }
    commands_serve_desk(e);
}
