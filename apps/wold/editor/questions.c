/* The dialogs. Each is answered by a click, by an answer's first letter, or by Enter and Escape. */
#include <ctype.h>

#include "state.h"

#define MAX_ANSWERS 4

typedef struct answer {
    const char *label;
    void (*give)(editor *e);
} answer;

static void cancel(editor *e)
{
    e->keeper.quits_once_saved = false;
}

static void recover(editor *e)
{
    if (document_recover_autosave(e->doc)) {
        desk_say(&e->desk, "Recovered the unsaved changes");
        return;
    }
    desk_report(&e->desk, false);
    questions_ask(e, QUESTION_RECOVER);
}

static void discard_autosave(editor *e)
{
    document_discard_autosave(e->doc);
}

static void quit(editor *e)
{
    e->viewer.is_quitting = true;
}

static void discard_and_quit(editor *e)
{
    discard_autosave(e);
    quit(e);
}

static void save(editor *e)
{
    keeper_save(e, false);
}

static void save_and_quit(editor *e)
{
    e->keeper.quits_once_saved = true;
    save(e);
}

static void overwrite(editor *e)
{
    keeper_save(e, true);
}

static void ask_name(editor *e)
{
    questions_ask(e, QUESTION_NAME);
}

static void save_as(editor *e)
{
    char *name = e->question.name;
    const size_t length = strlen(name);
    if (length == 0) {
        ask_name(e);
        return;
    }
    if (!strchr(name, '.'))
        snprintf(name + length, sizeof e->question.name - length, ".json");
    keeper_save_as(e, false);
}

static void try_again(editor *e)
{
    if (e->keeper.was_saving_as)
        keeper_save_as(e, false);
    else
        save(e);
}

static void replace(editor *e)
{
    keeper_save_as(e, true);
}

/* Each text follows the file's name. Escape cancels, where that is an answer. */
static const struct dialog {
    const char *title, *text;
    answer answers[MAX_ANSWERS];
} dialogs[] = {
    [QUESTION_RECOVER] = {"Recover unsaved changes?",
                          "has changes that were not saved when the editor last ended.",
                          {{"Recover", recover}, {"Discard", discard_autosave}, {"Quit", quit}}},
    [QUESTION_QUIT] = {"Save before quitting?",
                       "has changes that are not saved.",
                       {{"Save", save_and_quit},
                        {"Discard", discard_and_quit},
                        {"Cancel", cancel}}},
    [QUESTION_LOST] = {"Save before quitting?",
                       "or an image of it was changed or deleted on disk, so this may be the only "
                       "copy of the world.",
                       {{"Save", save_and_quit},
                        {"Discard", discard_and_quit},
                        {"Cancel", cancel}}},
    [QUESTION_CONFLICT] = {"Changed on disk",
                           "was changed by someone else. Overwriting loses their changes. "
                           "Reloading can be undone.",
                           {{"Overwrite", overwrite},
                            {"Save as", ask_name},
                            {"Reload", keeper_reload},
                            {"Cancel", cancel}}},
    [QUESTION_NAME] = {"Save as",
                       "stays as it is. Type another name in its folder:",
                       {{"Save", save_as}, {"Cancel", cancel}}},
    [QUESTION_REPLACE] = {"Replace the file?",
                          "is there already.",
                          {{"Replace", replace}, {"Other name", ask_name}, {"Cancel", cancel}}},
    [QUESTION_FAILURE] = {"Not saved",
                          "is as it was, and your changes are still here.",
                          {{"Try again", try_again}, {"Save as", ask_name}, {"Cancel", cancel}}}};

static size_t answer_count(question_kind kind)
{
    size_t count = 0;
    while (count < MAX_ANSWERS && dialogs[kind].answers[count].label)
        count++;
    return count;
}

void questions_ask(editor *e, question_kind kind)
{
    question *q = &e->question;
    events_end_drag(e);
    e->gesture = GESTURE_NONE;
    q->kind = kind;
    q->passes_to_focus = 2; /* in its first, a dialog has no size yet */
    /* Enter alone never destroys another's work. */
    q->chosen = kind == QUESTION_CONFLICT || kind == QUESTION_REPLACE ? 1 : 0;
    if (kind == QUESTION_NAME)
        *q->name = 0;
    fprintf(stderr, "wold: asking: %s\n", dialogs[kind].title);
    pace_redraw(&e->pace);
}

static void give(editor *e, const answer *given)
{
    e->question.kind = QUESTION_NONE;
    given->give(e);
    pace_redraw(&e->pace);
}

void questions_press(editor *e, const SDL_Keysym *key)
{
    question *q = &e->question;
    const answer *answers = dialogs[q->kind].answers;
    const size_t count = answer_count(q->kind);
    if (key->sym == SDLK_ESCAPE && answers[count - 1].give == cancel) {
        give(e, &answers[count - 1]);
        return;
    }
    const bool is_enter = key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER;
    if ((q->kind == QUESTION_NAME && !is_enter) || (key->mod & (KMOD_CTRL | KMOD_GUI)))
        return;
    if (key->sym == SDLK_RIGHT || key->sym == SDLK_TAB)
        q->chosen = (q->chosen + 1) % count;
    else if (key->sym == SDLK_LEFT)
        q->chosen = (q->chosen + count - 1) % count;
    for (size_t i = 0; i < count; i++)
        if (is_enter ? i == q->chosen
                     : controls_letter_of(key) == tolower((unsigned char)*answers[i].label)) {
            q->took_last_key = true;
            give(e, &answers[i]);
            return;
        }
}

static void show_name(question *q)
{
    if (q->passes_to_focus > 0) {
        q->passes_to_focus--;
        ui_focus_line();
    }
    ui_line("name.json", q->name, sizeof q->name - strlen(".json"));
}

void questions_show(editor *e)
{
    question *q = &e->question;
    const struct dialog *shown = &dialogs[q->kind];
    const answer *given = NULL;
    char text[512];
    snprintf(text, sizeof text, "%s %s",
             q->kind == QUESTION_REPLACE ? q->name : os_file_name(document_path(e->doc)),
             shown->text);
    ui_begin_dialog("question", 400);
    ui_text(UI_ACCENT, shown->title);
    if (q->kind == QUESTION_FAILURE)
        ui_text(UI_ALARM, q->problem);
    ui_text(UI_PLAIN, text);
    if (q->kind == QUESTION_RECOVER && document_autosave_is_older(e->doc))
        ui_text(UI_ALARM, "It has been written since. Recovering sets that newer work aside, and "
                          "can be undone.");
    if (q->kind == QUESTION_NAME)
        show_name(q);
    ui_text(UI_PLAIN, "");
    for (size_t i = 0; i < answer_count(q->kind); i++) {
        if (i > 0)
            ui_same_line(0);
        if (ui_button(shown->answers[i].label, 86, i == q->chosen))
            given = &shown->answers[i];
    }
    ui_end_dialog();
    if (given)
        give(e, given);
}
