#include "settings.h"

#include <stdio.h>
#include <string.h>

static const char *text_at(const json_t *node, const char *key)
{
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

/* Of the ways in which a value may be written, the schema lists the fullest first. */
static const json_t *full_form(const json_t *schema, const json_t *node)
{
    for (;;) {
        const json_t *ways =
            json_object_get(node, json_object_get(node, "anyOf") ? "anyOf" : "allOf");
        const char *name = strrchr(text_at(node, "$ref"), '/');
        if (ways)
            node = json_array_get(ways, 0);
        else if (name)
            node = json_object_get(json_object_get(schema, "definitions"), name + 1);
        else
            return node;
    }
}

/* Steps into `object` by the first name of `*path`, and drops that from it. */
static const json_t *step_into(const json_t *object, const char **path)
{
    const size_t length = strcspn(*path, ".");
    const json_t *inner = json_object_getn(object, *path, length);
    *path += length + ((*path)[length] == '.');
    return inner;
}

const json_t *settings_find(const json_t *values, const char *key)
{
    while (*key)
        values = step_into(values, &key);
    return values;
}

static void read_range(const json_t *form, setting *row)
{
    const json_t *least = json_object_get(form, "minimum"),
                 *most = json_object_get(form, "maximum");
    const json_t *above = json_object_get(form, "exclusiveMinimum");
    row->least = least ? json_number_value(least) : above ? json_number_value(above) + 1e-3 : -1e30;
    row->most = most ? json_number_value(most) : 1e30;
}

static bool describe(const json_t *schema, const json_t *node, setting *row)
{
    const json_t *form = full_form(schema, node);
    row->help = text_at(node, "description");
    row->initial = json_object_get(node, "default");
    row->choices = json_object_get(form, "enum");
    row->count = 1;
    if (strcmp(text_at(form, "type"), "array") == 0) {
        row->count = (int)json_integer_value(json_object_get(form, "maxItems"));
        form = json_object_get(form, "items");
    }
    const char *type = text_at(form, "type");
    read_range(form, row);
    if (row->choices)
        row->kind = SETTING_CHOICE;
    else if (strcmp(type, "boolean") == 0)
        row->kind = SETTING_SWITCH;
    else if (strcmp(type, "integer") == 0) /* JSON Schema has no word for a power of two */
        row->kind = strstr(row->help, "power of two") ? SETTING_POWER_OF_TWO : SETTING_INTEGER;
    else if (strcmp(type, "number") == 0)
        row->kind = SETTING_NUMBER;
    else
        return false;
    return row->count >= 1 && row->count <= SETTING_MAX_NUMBERS;
}

void settings_visit(const json_t *schema, const char *group,
                    void (*visit)(void *user, const setting *row), void *user)
{
    json_t *rows = json_object_get(schema, "properties");
    for (const char *rest = group; *rest;)
        rows = json_object_get(full_form(schema, step_into(rows, &rest)), "properties");
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        setting row = {.name = json_object_iter_key(at)};
        snprintf(row.key, sizeof row.key, "%s.%s", group, row.name);
        if (describe(schema, json_object_iter_value(at), &row))
            visit(user, &row);
    }
}
