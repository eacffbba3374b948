#include "overrides.h"

#include <stdlib.h>

#include "text.h"

void overrides_append(overrides *list, const char *line)
{
    char **larger = realloc(list->lines, (list->count + 1) * sizeof *larger);
    char *copy = larger && line ? text_format("%s", line) : NULL;
    list->lines = larger ? larger : list->lines;
    if (copy)
        list->lines[list->count++] = copy;
    list->lacks_memory |= !copy;
    list->has_changed = true;
}

/* Whether `inner` is the key `outer`, or one within it. Each ends at an equals sign, if it has one.
 */
static bool is_within(const char *inner, const char *outer)
{
    const size_t length = strcspn(outer, "=");
    return strncmp(inner, outer, length) == 0 && strchr(".=", inner[length]);
}

void overrides_remove(overrides *list, const char *key)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (is_within(list->lines[i], key))
            free(list->lines[i]);
        else
            list->lines[kept++] = list->lines[i];
    }
    list->has_changed |= kept < list->count;
    list->count = kept;
}

void overrides_set(overrides *list, const char *key, json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(13));
    char *line = text ? text_format("%s=%s", key, text) : NULL;
    if (line)
        overrides_remove(list, key);
    overrides_append(list, line);
    free(line);
    free(text);
    json_decref(value);
}

json_t *overrides_get(const overrides *list, const char *key)
{
    for (uint32_t i = list->count; i-- > 0;) {
        const char *line = list->lines[i], *equals = strchr(line, '=');
        if (!equals || !is_within(key, line))
            continue;
        if (!is_within(line, key))
            return NULL;
        json_t *value = json_loads(equals + 1, JSON_DECODE_ANY, NULL);
        return value ? value : json_string(equals + 1);
    }
    return NULL;
}

void overrides_copy(overrides *list, const overrides *from)
{
    overrides_free(list);
    for (uint32_t i = 0; i < from->count; i++)
        overrides_append(list, from->lines[i]);
    list->has_changed = false;
}

void overrides_free(overrides *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        free(list->lines[i]);
    free(list->lines);
    *list = (overrides){0};
}
