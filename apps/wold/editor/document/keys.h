/* JSON Pointers into a scene file's JSON, whose values are shared and never changed. */
#ifndef WOLD_EDITOR_KEYS_H
#define WOLD_EDITOR_KEYS_H

#include <jansson.h>
#include <stdbool.h>

typedef enum key_action {
    KEY_SET,
    KEY_INSERT,
    KEY_REMOVE
} key_action;

const json_t *keys_get(const json_t *root, const char *key);

/* A new reference to the changed root; or null, and `why` ends a sentence that starts with the key.
 * `schema` says how shorthands are written out, and may be null if there are none on the way. */
json_t *keys_change(json_t *root, const json_t *schema, const char *key, key_action action,
                    json_t *value, const char **why);

/* Unlike json_equal(), it minds the order of keys, and takes 1 and 1.0 as the same. */
bool keys_are_same(const json_t *first, const json_t *second);

/* Roughly what `value` takes in memory, less what it shares with `other`. */
size_t keys_unshared_bytes(const json_t *value, const json_t *other);

#endif
