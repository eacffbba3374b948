/* The scene file's keys, as its JSON Schema describes them, and the values that a file gives them.
 */
#ifndef WOLD_VIEWER_SETTINGS_H
#define WOLD_VIEWER_SETTINGS_H

#include <stdbool.h>

#include <jansson.h>

#define SETTING_MAX_NUMBERS 4

typedef enum setting_kind {
    SETTING_NUMBER, /* or a vector of them */
    SETTING_INTEGER,
    SETTING_POWER_OF_TWO,
    SETTING_SWITCH,
    SETTING_CHOICE,
    SETTING_TEXT,
    SETTING_PATH,
    SETTING_REFERENCE, /* a name, or an index */
    SETTING_GROUP,
    SETTING_LIST,
    SETTING_MAP /* of groups, by name */
} setting_kind;

/* Its pointers are into the schema. */
typedef struct setting {
    char key[96]; /* the whole path */
    const char *name, *help;
    setting_kind kind;
    int count, least_count; /* of its numbers or a list's items; a `count` of 0 is any */
    double least, most;
    const json_t *initial; /* null if leaving it out means no fixed value */
    const json_t *choices;
    /* Each is null if it does not apply. A number with either of the last two may be a path or a
     * name instead. */
    const char *unit, *file_kind, *names;
    const json_t *kinds; /* the nouns for those of its group's kinds that it affects */
    const json_t *inner; /* a group's definition, or what a list or a map holds */
    bool is_color;
    bool spreads; /* one number may stand for all */
} setting;

/* Fills all but `key`, from one of a group's properties. False if it is of no known kind. */
bool setting_describe(const json_t *schema, const char *name, const json_t *node, setting *row);

/* The same for the items of a list or a map. */
bool setting_describe_item(const json_t *schema, const setting *list, setting *item);

/* Whether the whole length of its range is of use. */
bool setting_suits_slider(const setting *row);

/* For each point of a drag: a hundredth of the value, so that any size is soon reached. */
double setting_drag_step(const setting *row, const double *numbers, int count);

/* Its name in words. */
void setting_label(const char *name, char *label, size_t size);

/* Of a vector, or the one number that stands for all of it. */
double setting_number_at(const json_t *value, int index);

/* For each key of a group, such as "environment.sun", that is a number, a vector, a switch or a
 * choice. */
void settings_visit(const json_t *schema, const char *group,
                    void (*visit)(void *user, const setting *row), void *user);

/* Null if the key has none. */
const json_t *settings_find(const json_t *values, const char *key);

#endif
