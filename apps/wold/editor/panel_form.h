/* The inspector's lines, which are made from the schema. While they are shown, the document must
 * stay as it is; so they only ask for a change, which is made afterwards. */
#ifndef WOLD_EDITOR_PANEL_FORM_H
#define WOLD_EDITOR_PANEL_FORM_H

#include "panel_keys.h"
#include "panel_parts.h"

#define FORM_HELP_BYTES 1536
#define FORM_GAP 2 /* between the fields of a line */

/* One key, or one item. */
typedef struct form_slot {
    setting row;
    char key[DOCUMENT_KEY_BYTES], label[PANEL_NAME_BYTES];
    const json_t *stated, *usual;      /* the second is what holds if the first is null */
    const json_t *group, *group_value; /* that it is a key of; null for an item */
    const char *model;                 /* that the nearest group around it names */
    bool is_required;
    bool is_shared; /* by all that are selected */
} form_slot;

static inline const json_t *form_value(const form_slot *slot)
{
    return slot->stated ? slot->stated : slot->usual;
}

static inline ui_tone form_tone(const form_slot *slot)
{
    return slot->stated ? UI_PLAIN : UI_DIM;
}

typedef enum form_verb {
    FORM_NOTHING,
    FORM_SET,
    FORM_REMOVE,
    FORM_INSERT, /* at `place` of a list */
    FORM_MOVE_UP,
    FORM_RENAME, /* an entry of a map */
    FORM_NEW_MATERIAL
} form_verb;

typedef struct form_change {
    form_verb verb;
    form_slot slot; /* whose values are not to be used */
    json_t *value;
    int component; /* the one number of a vector that was changed, from 1; or 0 */
    size_t place;
    bool is_dragged;
} form_change;

typedef struct form {
    editor_panels *p;
    desk *d;
    const thing *subject; /* null for one of the world's groups */
    char key[DOCUMENT_KEY_BYTES];
    form_change change;
} form;

/* In panel_form.c. What a group, a list or a map holds. */
void form_show_inside(form *f, const form_slot *slot);

/* In panel_value.c. One line, for any other kind. */
void form_show_value(form *f, const form_slot *slot);

/* A line to type or choose a path. True if there is a new one in `path`. */
bool form_choose_path(form *f, const char *file_kind, const ui_field *field,
                      char path[DESK_PATH_BYTES]);

void form_describe(const form_slot *slot, char *help, size_t size);

/* What leaving the key out means, in the schema's words. Returns `text`. */
const char *form_absence(const form_slot *slot, char *text, size_t size);

/* Under a line, if its last change was refused. */
void form_show_refusal(const form *f, const char *key);

/* In panel_numbers.c. The fields of a line; and the next line, if it is a colour with an alpha. */
void form_show_numbers(form *f, const form_slot *slot, float width);
void form_show_alpha(form *f, const form_slot *slot, float width);

/* Whether a vector may have another length, and the choices for that. */
bool form_has_lengths(const form_slot *slot);
void form_list_lengths(form *f, const form_slot *slot);

/* In panel_change.c. It takes over `value`, which only removing and moving can do without. */
form_change *form_ask(form *f, form_verb verb, const form_slot *slot, json_t *value);
void form_make_change(form *f);

/* Whether the things that are selected differ in that key; `component` is as above. */
bool form_is_mixed(const form *f, const form_slot *slot, int component);

#endif
