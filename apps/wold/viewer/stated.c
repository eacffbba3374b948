#include "stated.h"

#include <stdlib.h>

#include "input.h"
#include "os.h"

static json_t *read_scene_file(const char *path)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t size = 0;
    char *text = os_read_file(path, &size);
    const size_t start = size >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    json_t *values = text ? json_loadb(text + start, size - start, 0, NULL) : NULL;
    free(text);
    return values ? values : json_object();
}

static void note_override(json_t *group, const char *line)
{
    const bool removes = strcmp(line + strcspn(line, "="), "=null") == 0;
    for (;;) {
        const size_t length = strcspn(line, ".[=");
        if (removes && line[length] == '=') {
            json_object_deln(group, line, length);
            return;
        }
        if (!removes && !json_is_object(json_object_getn(group, line, length)))
            json_object_setn_new(group, line, length, json_object());
        if (line[length] != '.')
            return;
        group = json_object_getn(group, line, length);
        line += length + 1;
    }
}

json_t *stated_values(const wold_scene_file *file, const char *input, const overrides *changes)
{
    if (input_fits_json(file, input, (const char *const *)changes->lines, changes->count))
        return input_values(file, WOLD_SCENE_STATED);
    json_t *values = input_is_bare(file, input) ? json_object() : read_scene_file(input);
    for (uint32_t i = 0; values && i < changes->count; i++)
        note_override(values, changes->lines[i]);
    return values;
}
