/* The table as a JSON Schema and as the reference page. */
#include <stdlib.h>

#include <wold/scene_file.h>

#include "io/scene_file/settings.h"

#define DUMP_FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(15))

typedef struct output {
    void (*write)(void *user, const char *text, size_t size);
    void *user;
} output;

static void put(const output *out, const char *text)
{
    out->write(out->user, text, strlen(text));
}

static json_t *number_schema(const setting *row)
{
    const setting_range *range = row->range;
    return json_pack("{ss so so}", "type", row->type == SETTING_INTEGER ? "integer" : "number",
                     range->above_min ? "exclusiveMinimum" : "minimum", setting_number(range->min),
                     "maximum", setting_number(range->max));
}

static json_t *either(json_t *first, json_t *second)
{
    return json_pack("{s[oo]}", "anyOf", first, second);
}

static json_t *vector_schema(const setting *row)
{
    json_t *list =
        json_pack("{ss so si si}", "type", "array", "items", number_schema(row), "minItems",
                  row->min_length ? row->min_length : row->length, "maxItems", row->length);
    return row->spreads ? either(list, number_schema(row)) : list;
}

static json_t *choice_schema(const setting *row)
{
    json_t *choices = json_array();
    for (size_t i = 0; row->choices[i]; i++)
        json_array_append_new(choices, json_string(row->choices[i]));
    return json_pack("{so}", "enum", choices);
}

static json_t *reference_schema(void)
{
    return json_pack("{s[ss] si}", "type", "string", "integer", "minimum", 0);
}

static json_t *path_schema(void)
{
    return json_pack("{ss si}", "type", "string", "minLength", 1);
}

static json_t *vectors_schema(const setting *row)
{
    return json_pack("{ss so si so*}", "type", "array", "items", vector_schema(row), "minItems",
                     row->min_count, "maxItems",
                     row->max_count ? json_integer(row->max_count) : NULL);
}

static json_t *group_link(const setting_group *group)
{
    return json_pack("{ss+}", "$ref", "#/definitions/", group->name);
}

static json_t *value_schema(const setting *row);

/* The fullest way to write it comes first. */
static json_t *group_ways(const setting_group *group)
{
    const char *const shorthands[] = {group->shorthand, group->text_shorthand};
    json_t *ways = json_pack("[o]", group_link(group));
    int failed = 0;
    if (group->is_switch)
        failed |= json_array_append_new(ways, json_pack("{ss}", "type", "boolean"));
    if (group->zero_is_off)
        failed |= json_array_append_new(ways, json_pack("{si}", "const", 0));
    for (size_t i = 0; i < 2; i++)
        if (shorthands[i])
            failed |= json_array_append_new(ways, value_schema(setting_find(group, shorthands[i])));
    if (failed) {
        json_decref(ways);
        return NULL;
    }
    /* Draft 7 ignores whatever stands beside a $ref, such as a description. */
    return json_pack("{so}", json_array_size(ways) > 1 ? "anyOf" : "allOf", ways);
}

static json_t *value_schema(const setting *row)
{
    switch (row->type) {
    case SETTING_NUMBER:
    case SETTING_INTEGER:
        if (row->absent_word)
            return either(number_schema(row), json_pack("{ss}", "const", row->absent_word));
        if (row->when_true != 0)
            return either(number_schema(row), json_pack("{ss}", "type", "boolean"));
        return number_schema(row);
    case SETTING_VECTOR:
        return vector_schema(row);
    case SETTING_VECTORS:
        return vectors_schema(row);
    case SETTING_SWITCH:
    case SETTING_OPEN_SWITCH:
        return json_pack("{ss}", "type", "boolean");
    case SETTING_CHOICE:
        return choice_schema(row);
    case SETTING_TEXT:
    case SETTING_TIME:
        return json_pack("{ss}", "type", "string");
    case SETTING_FILE:
        return path_schema();
    case SETTING_FACTOR:
        return either(number_schema(row), path_schema());
    case SETTING_REFERENCE:
        return reference_schema();
    case SETTING_REFERENCES:
        return json_pack("{ss so}", "type", "array", "items", reference_schema());
    case SETTING_PLACE:
        return either(vector_schema(&setting_position), reference_schema());
    case SETTING_GROUP:
        return group_ways(row->group);
    case SETTING_LIST:
        return json_pack("{ss so}", "type", "array", "items", group_link(row->group));
    case SETTING_DICTIONARY:
        return json_pack("{ss so}", "type", "object", "additionalProperties",
                         row->group->shorthand ? group_ways(row->group) : group_link(row->group));
    default:
        return json_object();
    }
}

/* Those that the row affects. */
static json_t *kinds_schema(const setting_group *group, const setting *row)
{
    json_t *kinds = json_array();
    for (size_t i = 0; group->kind_names[i]; i++) {
        if ((row->kinds & (1U << i)) &&
            json_array_append_new(kinds, json_string(group->kind_names[i])) != 0) {
            json_decref(kinds);
            return NULL;
        }
    }
    return json_pack("{so}", "x-kinds", kinds);
}

static json_t *row_schema(const setting_group *group, const setting *row)
{
    phrase description = {""};
    phrase_add(&description, "%s", row->help);
    if (row->unit)
        phrase_add(&description, " In %s.", row->unit);
    if (row->absent && *row->absent)
        phrase_add(&description, " Default: %s.", row->absent);
    json_t *schema =
        json_pack("{ss so* ss* ss* ss* so*}", "description", description.text, "default",
                  setting_default(row), "x-unit", row->unit, "x-file", row->file_kind, "x-names",
                  row->names, "x-color", row->is_color ? json_true() : NULL);
    if (json_object_update_new(schema, value_schema(row)) == 0 &&
        (!row->kinds || !group->kind_names ||
         json_object_update_new(schema, kinds_schema(group, row)) == 0))
        return schema;
    json_decref(schema);
    return NULL;
}

/* Null if memory ran out. */
static json_t *group_schema(const setting_group *group)
{
    json_t *properties = json_object();
    json_t *required = json_array();
    int failed = 0;
    for (const setting *row = group->rows; row < group->rows + group->row_count; row++) {
        failed |= json_object_set_new(properties, row->name, row_schema(group, row));
        if (row->required)
            failed |= json_array_append_new(required, json_string(row->name));
    }
    json_t *schema = json_pack("{ss ss* ss* so* so sb so}", "type", "object", "x-shorthand",
                               group->shorthand, "x-text-shorthand", group->text_shorthand,
                               "x-switch", group->is_switch ? json_true() : NULL, "required",
                               required, "additionalProperties", 0, "properties", properties);
    if (!failed)
        return schema;
    json_decref(schema);
    return NULL;
}

static int put_json_piece(const char *text, size_t size, void *user)
{
    const output *out = user;
    out->write(out->user, text, size);
    return 0;
}

static wold_result write_json_schema(output *out)
{
    json_t *schema = json_pack("{ss ss}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "Wold scene file");
    json_t *definitions = json_object();
    int failed = json_object_update_new(schema, group_schema(scene_groups[0]));
    for (const setting_group *const *group = scene_groups + 1; *group; group++)
        failed |= json_object_set_new(definitions, (*group)->name, group_schema(*group));
    failed |= json_object_set_new(schema, "definitions", definitions);
    if (!failed)
        failed = json_dump_callback(schema, put_json_piece, out, DUMP_FLAGS | JSON_INDENT(2));
    json_decref(schema);
    if (failed)
        return WOLD_ERROR_MEMORY;
    put(out, "\n");
    return WOLD_OK;
}

static void write_default(output *out, const setting *row)
{
    json_t *initial = setting_default(row);
    if (initial) {
        put(out, "`");
        json_dump_callback(initial, put_json_piece, out, DUMP_FLAGS);
        put(out, "`");
    } else {
        put(out, row->required ? "required" : row->absent ? row->absent : "");
    }
    json_decref(initial);
}

static void write_table(output *out, const setting_group *group)
{
    phrase heading = {""};
    phrase_add(&heading, "\n## %s\n\n", group->where);
    if (group->text_shorthand)
        phrase_add(
            &heading,
            "In place of the object, a number stands for its `%s`, and a string for its `%s`.\n\n",
            group->shorthand, group->text_shorthand);
    else if (group->shorthand)
        phrase_add(&heading, "A value in place of the object stands for `{\"%s\": value}`.\n\n",
                   group->shorthand);
    put(out, heading.text);
    put(out, "| Key | Value | Unit | Default | Meaning |\n| --- | --- | --- | --- | --- |\n");

    for (const setting *row = group->rows; row < group->rows + group->row_count; row++) {
        const phrase expectation = setting_expectation(row);
        phrase cells = {""};
        phrase_add(&cells, "| `%s` | %s | %s | ", row->name, expectation.text,
                   row->unit ? row->unit : "");
        put(out, cells.text);
        write_default(out, row);
        put(out, " | ");
        put(out, row->help);
        put(out, " |\n");
    }
}

static void write_reference(output *out)
{
    put(out, "# Scene file reference\n\n"
             "Every key of a [scene file](scene-file.md). `wold schema --markdown` writes this "
             "page from the tables in\n`src/io/scene_file/`.\n");
    for (const setting_group *const *group = scene_groups; *group; group++)
        if ((*group)->where)
            write_table(out, *group);
}

wold_result wold_scene_file_schema(wold_schema_format format,
                                   void (*write)(void *user, const char *text, size_t size),
                                   void *user)
{
    output out = {write, user};
    if (write && format == WOLD_SCHEMA_JSON)
        return write_json_schema(&out);
    if (!write || format != WOLD_SCHEMA_MARKDOWN)
        return WOLD_ERROR_INVALID;
    write_reference(&out);
    return WOLD_OK;
}
