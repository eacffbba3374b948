#include "settings.h"

#include <math.h>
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

static bool is_type(const json_t *form, const char *type)
{
    return strcmp(text_at(form, "type"), type) == 0;
}

static bool read_plain_kind(const json_t *form, setting *row)
{
    if (row->choices)
        row->kind = SETTING_CHOICE;
    else if (is_type(form, "boolean"))
        row->kind = SETTING_SWITCH;
    else if (is_type(form, "integer")) /* JSON Schema has no word for a power of two */
        row->kind = strstr(row->help, "power of two") ? SETTING_POWER_OF_TWO : SETTING_INTEGER;
    else if (is_type(form, "number"))
        row->kind = SETTING_NUMBER;
    else if (is_type(form, "string"))
        row->kind = row->file_kind ? SETTING_PATH : SETTING_TEXT;
    else if (json_is_array(json_object_get(form, "type")))
        row->kind = SETTING_REFERENCE;
    else
        return false;
    return true;
}

static bool read_form(const json_t *schema, const json_t *node, setting *row)
{
    const json_t *form = full_form(schema, node);
    row->choices = json_object_get(form, "enum");
    row->count = row->least_count = 1;
    if (is_type(form, "object")) {
        const bool is_group = json_object_get(form, "properties") != NULL;
        row->kind = is_group ? SETTING_GROUP : SETTING_MAP;
        row->inner = is_group ? form : json_object_get(form, "additionalProperties");
        return true;
    }
    if (is_type(form, "array")) {
        row->count = (int)json_integer_value(json_object_get(form, "maxItems"));
        row->least_count = (int)json_integer_value(json_object_get(form, "minItems"));
        form = json_object_get(form, "items");
        if (!is_type(form, "number")) {
            row->kind = SETTING_LIST;
            row->inner = form;
            return true;
        }
        row->spreads = is_type(json_array_get(json_object_get(node, "anyOf"), 1), "number");
    }
    read_range(form, row);
    return read_plain_kind(form, row) && row->count >= 1 && row->count <= SETTING_MAX_NUMBERS;
}

bool setting_describe(const json_t *schema, const char *name, const json_t *node, setting *row)
{
    *row = (setting){.name = name,
                     .help = text_at(node, "description"),
                     .initial = json_object_get(node, "default"),
                     .unit = json_string_value(json_object_get(node, "x-unit")),
                     .file_kind = json_string_value(json_object_get(node, "x-file")),
                     .names = json_string_value(json_object_get(node, "x-names")),
                     .kinds = json_object_get(node, "x-kinds"),
                     .is_color = json_is_true(json_object_get(node, "x-color"))};
    return read_form(schema, node, row);
}

bool setting_describe_item(const json_t *schema, const setting *list, setting *item)
{
    *item = *list;
    item->initial = item->inner = NULL;
    return read_form(schema, list->inner, item);
}

bool setting_suits_slider(const setting *row)
{
    const double span = row->most - row->least;
    return row->count == 1 && span <= (row->kind == SETTING_INTEGER || row->least < 0 ? 720 : 10);
}

double setting_drag_step(const setting *row, const double *numbers, int count)
{
    double size = fabs(setting_number_at(row->initial, 0)) / 10;
    for (int i = 0; i < count; i++)
        size = fmax(size, fabs(numbers[i]));
    const double finest = row->kind == SETTING_INTEGER ? 1
                          : row->least < 0             ? 0.05
                          : size > 0                   ? size / 1000
                                                       : 1e-4;
    return fmax(size / 100, finest);
}

void setting_label(const char *name, char *label, size_t size)
{
    snprintf(label, size, "%s", name);
    for (char *letter = label; (letter = strchr(letter, '_'));)
        *letter = ' ';
}

double setting_number_at(const json_t *value, int index)
{
    return json_number_value(json_is_array(value) ? json_array_get(value, (size_t)index) : value);
}

void settings_visit(const json_t *schema, const char *group,
                    void (*visit)(void *user, const setting *row), void *user)
{
    json_t *rows = json_object_get(schema, "properties");
    for (const char *rest = group; *rest;)
        rows = json_object_get(full_form(schema, step_into(rows, &rest)), "properties");
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        setting row;
        if (!setting_describe(schema, json_object_iter_key(at), json_object_iter_value(at), &row) ||
            row.kind > SETTING_CHOICE)
            continue;
        snprintf(row.key, sizeof row.key, "%s.%s", group, row.name);
        visit(user, &row);
    }
}
