/* The editor's window, for the files that tie it together. It is a viewer whose scene follows a
 * document, and whose mouse and keys work a desk. */
#ifndef WOLD_EDITOR_STATE_H
#define WOLD_EDITOR_STATE_H

#include "navigator.h"
#include "pace.h"
#include "panels.h"
#include "viewer/state.h"

typedef enum outing_kind {
    OUTING_NONE,
    OUTING_WALK,
    OUTING_DRIVE
} outing_kind;

typedef struct outing {
    outing_kind wanted, begun; /* they differ until the scene is ready */
    bool has_lent_vehicle;
} outing;

typedef enum question_kind {
    QUESTION_NONE,
    QUESTION_RECOVER,
    QUESTION_QUIT,
    QUESTION_LOST,     /* on quitting, the disk no longer has the world */
    QUESTION_CONFLICT, /* someone else has changed the file */
    QUESTION_NAME,
    QUESTION_REPLACE, /* a file has that name */
    QUESTION_FAILURE
} question_kind;

typedef struct question {
    question_kind kind;
    size_t chosen; /* the answer that Enter gives */
    int passes_to_focus;
    bool took_last_key;
    char name[256];
    char problem[DOCUMENT_PROBLEM_BYTES];
} question;

typedef struct keeper {
    uint64_t seen_revision;
    bool owes_autosave;
    double first_change_s, last_change_s; /* since the last autosave, by os_seconds() */
    bool quits_once_saved, was_saving_as;
    watch disk; /* the scene file, and what it names */
    double next_look_s;
    bool has_told_of_conflict;
} keeper;

typedef struct editor {
    viewer viewer;
    document *doc; /* the loader's thread opens it; nothing else may use it before the desk does */
    desk desk;
    editor_panels *panels;

    const wold_scene_file *shown_file, *next_file; /* both held */
    uint64_t followed_revision;
    bool has_stale_frames; /* the view remembers the world before an edit */

    navigator navigator;
    gesture gesture;
    bool tool_has_pointer, has_pointer_moved, is_pointer_inside;
    uint16_t modifiers;
    bool expects_quit; /* SDL follows a window's closing with the event that a signal gives */

    outing outing;
    question question;
    keeper keeper;
    pace pace;
} editor;

static inline bool editor_is_open(const editor *e)
{
    return e->desk.doc != NULL;
}

/* Whether the mouse and the keys are the tools'. */
static inline bool editor_is_at_desk(const editor *e)
{
    return editor_is_open(e) && e->outing.wanted == OUTING_NONE &&
           e->question.kind == QUESTION_NONE;
}

/* mirror.c: the scene on the device follows the document. */
status mirror_begin(editor *e);
status mirror_update(editor *e); /* between frames */
bool mirror_is_current(const editor *e);
void mirror_close(editor *e); /* once the viewer has ended */

/* events.c */
void events_handle(editor *e, int wait_ms);
void events_rest_pointer(editor *e, double elapsed_s); /* once a frame */

/* Ends a drag where it is, so that no edit is open. */
void events_end_drag(editor *e);

/* commands.c: what keys and the panels' buttons ask for. */
void commands_press(editor *e, const SDL_Keysym *key, bool is_repeat);
void commands_perform(editor *e, action wanted); /* one of the viewer's */
void commands_serve_desk(editor *e);             /* its request and its message */
extern const control_help commands_help[], commands_walking_help[];

/* outing.c: walking and driving in the world. Asking for the one that is wanted already returns. */
void outing_toggle(editor *e, outing_kind kind);
wold_result outing_update(editor *e); /* in a frame */

/* keeper.c: saving, autosaving, and changes on disk. Each may ask a question. */
void keeper_save(editor *e, bool overwrites);
void keeper_save_as(editor *e, bool overwrites); /* under the question's name */
void keeper_reload(editor *e);
void keeper_quit(editor *e);
void keeper_update(editor *e);
void keeper_autosave(editor *e);

/* questions.c */
void questions_ask(editor *e, question_kind kind);
void questions_show(editor *e);
void questions_press(editor *e, const SDL_Keysym *key);

/* overlay.c: all that lies over the picture, and the title. */
panel_source overlay_panels(editor *e);
void overlay_update_title(editor *e);

#endif
