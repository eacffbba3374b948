/* The JSON of one thing, in all the ways that it may be written. What reads accepts null. What
 * writes is false without memory. */
#ifndef WOLD_EDITOR_THING_ENTRY_H
#define WOLD_EDITOR_THING_ENTRY_H

#include "thing_geometry.h"
#include "things.h"

#define THING_NAME_BYTES 201 /* the longest that a camera or a material may have, and its end */

/* In thing_kinds.c. */

/* Null if it is not there. */
const json_t *thing_entry(const document *doc, thing which);

/* Its name, or null. The lone `camera` has none. */
const char *thing_name(const document *doc, thing which);

/* Of the first of `cameras`: 1 if `camera` is a thing too, and otherwise 0. */
uint32_t things_first_named_camera(const document *doc);

/* Refuses unless it is there. */
bool thing_require(document *doc, thing which);

/* Begins an edit that is named such as "Move light", or "Move 3 things". */
void things_begin_edit(document *doc, const char *verb, const thing *things, size_t count);

/* Inside an edit; each takes over `entry`, and refuses if that is null. */
bool thing_replace_entry(document *doc, thing which, json_t *entry);
bool things_append(document *doc, thing_kind kind, json_t *entry, thing *added);

/* The key of a member of `parent`, whatever its name. False if that is too long. */
bool key_of_member(const char *parent, const char *name, char key[DOCUMENT_KEY_BYTES]);

/* In thing_entry.c. */

/* A copy that can be changed; an emitter that is just its effect's name is written out. */
json_t *entry_copy(const json_t *entry);

/* A member of a group that may be written as that member alone. */
json_t *group_member(const json_t *group, const char *shorthand);

bool entry_has(const json_t *entry, const char *key);
bool entry_is_on(const json_t *entry, const char *key);
bool entry_says(const json_t *entry, const char *key, const char *text);
const char *entry_text(const json_t *entry, const char *key);
const char *entry_effect(const json_t *emitter);
double entry_number(const json_t *entry, const char *key, double otherwise);

/* One number is all three. Two are x and z, and take the y of `otherwise`. */
triple value_triple(const json_t *value, triple otherwise);
triple entry_triple(const json_t *entry, const char *key, triple otherwise);

/* Of its `path`; null without one. */
json_t *entry_path_keys(const json_t *entry);
size_t entry_count_keys_with(const json_t *entry, const char *key);

/* Whether it moves on a path that turns it the way it goes. */
bool entry_faces_its_way(const json_t *entry);

typedef enum rounding {
    ROUND_LENGTH, /* to a millimetre */
    ROUND_SIZE,   /* the same, but never to nothing */
    ROUND_ANGLE,  /* to a hundredth of a degree */
    ROUND_FACTOR  /* to five places, and more if it is small */
} rounding;

/* Whether `value` differs from `was` by enough to be written. */
bool rounding_shows(rounding how, double was, double value);

json_t *number_of(double value, rounding how);

/* Each leaves alone the numbers that do not differ from what is there, or else from `unstated`.
 * Two numbers are x and z. */
bool entry_put_number(json_t *entry, const char *key, double value, double unstated, rounding how);
bool entry_put_triple(json_t *entry, const char *key, size_t count, triple value, triple unstated,
                      rounding how);
bool list_put_triple(json_t *list, triple value, rounding how);

#endif
