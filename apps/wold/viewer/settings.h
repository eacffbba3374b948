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
    SETTING_CHOICE
} setting_kind;

/* Its pointers are into the schema. */
typedef struct setting {
    char key[96]; /* the whole path */
    const char *name, *help;
    setting_kind kind;
    int count; /* of its numbers */
    double least, most;
    const json_t *initial; /* null if leaving it out means no fixed value */
    const json_t *choices;
} setting;

/* For each key of a group, such as "environment.sun", that is a number, a vector, a switch or a
 * choice. */
void settings_visit(const json_t *schema, const char *group,
                    void (*visit)(void *user, const setting *row), void *user);

/* Null if the key has none. */
const json_t *settings_find(const json_t *values, const char *key);

#endif
