/* The settings that lie over the input, each KEY.PATH=VALUE as for --set. All that the panels
 * change is one of these. */
#ifndef WOLD_VIEWER_OVERRIDES_H
#define WOLD_VIEWER_OVERRIDES_H

#include <stdbool.h>
#include <stdint.h>

#include <jansson.h>

/* Zero is empty. Once memory has run out, it stays as it was. */
typedef struct overrides {
    char **lines;
    uint32_t count;
    bool has_changed; /* until its owner clears this */
    bool lacks_memory;
} overrides;

/* After all the others, which stay. */
void overrides_append(overrides *list, const char *line);

/* In place of those of the key and of the keys within it. It takes over `value`, whose null means a
 * lack of memory. */
void overrides_set(overrides *list, const char *key, json_t *value);
void overrides_remove(overrides *list, const char *key);

/* A new reference to what the key was last set to; null if it was not, or if its group was since.
 */
json_t *overrides_get(const overrides *list, const char *key);

/* Replaces all that `list` held, and leaves it unchanged in the sense of `has_changed`. */
void overrides_copy(overrides *list, const overrides *from);

void overrides_free(overrides *list);

#endif
