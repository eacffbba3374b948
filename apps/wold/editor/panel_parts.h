/* What the files behind panels.h share. */
#ifndef WOLD_EDITOR_PANEL_PARTS_H
#define WOLD_EDITOR_PANEL_PARTS_H

#include "panels.h"
#include "viewer/ui.h"

/* What a thing of UI_LINE takes, with its gap. */
#define PANEL_SLOT (UI_LINE + UI_GAP)
#define PANEL_NAME_BYTES 256

typedef struct outline outline;

/* The files in and below the world's folder. */
typedef struct found_files {
    json_t *paths;  /* from that folder, in order */
    json_t *models; /* each is [path from the current folder, whether the world uses it] */
    uint64_t revision;
    double next_search_s;
} found_files;

typedef enum left_tab {
    TAB_OUTLINER,
    TAB_LIBRARY,
    TAB_NONE
} left_tab;

struct editor_panels {
    editor_margins margins;
    left_tab tab;
    outline *outline;
    found_files files;
    char typed_model[DESK_PATH_BYTES];

    bool is_dragging; /* and so holds an edit open */

    const char
        *group; /* of the schema's root, which the inspector shows while nothing is selected */
    json_t *effective; /* the values of the world's groups, as of: */
    uint64_t effective_revision;
    /* Shown under the key that was last changed, until the world changes. */
    char changed_key[DOCUMENT_KEY_BYTES], refusal[DOCUMENT_PROBLEM_BYTES];
    uint64_t refusal_revision;
    char unfolded_key[DOCUMENT_KEY_BYTES]; /* to open when it is next shown */
    char shown_key[DOCUMENT_KEY_BYTES];    /* of the thing that was last shown */

    double track_span_s;
    size_t held_key; /* of the camera, plus 1; 0 is none */
    double held_key_s;
};

/* What is changed between these two is one step; or, with `is_dragged`, part of a step that lasts
 * until the button is let go. The second shows the problem unless `went_well`. */
void panel_begin_change(editor_panels *p, desk *d, const char *name, bool is_dragged);
bool panel_end_change(editor_panels *p, desk *d, bool went_well);

void panel_complain(desk *d, const char *format, ...) PRINTF_LIKE(2, 3);

/* True when it is clicked. */
bool panel_button(const char *label, float width, bool is_lit, const char *help);

/* For a number that is not the world's. What is typed is brought into the range. */
bool panel_number(desk *d, const ui_field *field, double *value);

/* These four make a panel of their own in `place`, and return its height, or 0. */
float panel_show_tool_bar(editor_panels *p, desk *d);
float panel_show_timeline(editor_panels *p, desk *d);
float panel_show_options(editor_panels *p, desk *d, const ui_panel *place);
float panel_show_inspector(editor_panels *p, desk *d, const ui_panel *place);

/* These two go into the panel that is open, and take at most `height`. */
void panel_show_outliner(editor_panels *p, desk *d, float height);
void panel_show_library(editor_panels *p, desk *d, float height);

/* Null without memory. */
outline *outline_create(void);
void outline_destroy(outline *o);

/* Each looks through the folder again now and then. */
const json_t *found_paths(found_files *files, const document *doc);
const json_t *found_models(found_files *files, const document *doc);
void found_files_free(found_files *files);

/* By its ending. `file_kind` is as in the schema's "x-file". */
bool path_is_of_kind(const char *path, const char *file_kind);

#endif
