/* KEY.PATH=VALUE: walks the table and the JSON together, creating what the path passes through. */
#include <stdlib.h>

#include "io/common/path.h"
#include "io/scene_file/read.h"

enum {
    MAX_STEPS = 8
};

typedef struct assignment {
    const char *steps[MAX_STEPS];
    size_t step_count;
    json_t *value;
} assignment;

/* Cuts a.b[0]["c.d"]=value into its steps, in place. Returns the value, or null if it is malformed.
 */
static const char *split(char *text, assignment *parsed)
{
    char separator = '.';
    if (*text == '[')
        separator = *text++;
    while (separator == '.' || separator == '[') {
        const bool is_quoted = separator == '[' && (*text == '"' || *text == '\'');
        const char *closer = !is_quoted ? "]" : *text == '"' ? "\"]" : "']";
        char *step = is_quoted ? text + 1 : text;
        char *end = separator == '[' ? strstr(step, closer) : step + strcspn(step, ".[=");
        if (!end || end == text || parsed->step_count == MAX_STEPS)
            return NULL;
        text = separator == '[' ? end + strlen(closer) : end;
        separator = *text++;
        *end = 0;
        parsed->steps[parsed->step_count++] = step;
    }
    return separator == '=' ? text : NULL;
}

static wold_result note_overridden(const scene_key *key)
{
    const phrase path = key_text(key);
    if (json_array_append_new(key->source->overridden, json_string_nocheck(path.text)) != 0)
        return IO_OUT_OF_MEMORY(&key->source->to);
    return WOLD_OK;
}

/* Takes over `value`. */
static wold_result store(json_t *container, const scene_key *key, json_t *value)
{
    int status;
    if (key->name)
        status = json_object_set_new_nocheck(container, key->name, value);
    else if (key->index < json_array_size(container))
        status = json_array_set_new(container, key->index, value);
    else
        status = json_array_append_new(container, value);
    return status == 0 ? WOLD_OK : IO_OUT_OF_MEMORY(&key->source->to);
}

static bool is_index(const char *step)
{
    return *step && strspn(step, "0123456789") == strlen(step);
}

/* A list that stands for a group, or for a place, takes an index as it is: path.0.time=1. */
static void narrow_to_list(setting *row, const json_t *present, const char *next_step)
{
    if (!is_index(next_step) || (present && !json_is_array(present)))
        return;
    if (row->type == SETTING_GROUP && row->group->shorthand) {
        const setting *inner = setting_find(row->group, row->group->shorthand);
        if (setting_is_written_as_list(inner))
            *row = *inner;
    }
    if (row->type == SETTING_PLACE)
        *row = setting_position;
}

static bool is_list(const setting *row)
{
    return row->type == SETTING_LIST || row->type == SETTING_VECTORS ||
           row->type == SETTING_REFERENCES;
}

/* The object or array that `row` should be, made from what is there now. */
static json_t *as_container(const setting *row, json_t *present)
{
    if (row->type == SETTING_VECTOR && !present)
        return row->absent ? json_array() : setting_default(row);
    if (row->type == SETTING_VECTOR && row->spreads && json_is_number(present)) {
        json_t *numbers = json_array();
        for (size_t i = 0; i < row->length; i++)
            json_array_append(numbers, present);
        return numbers;
    }
    if (!present)
        return is_list(row) ? json_array() : json_object();
    if (row->type == SETTING_GROUP && row->group->is_switch &&
        (json_is_true(present) || setting_is_off(row->group, present)))
        return json_object();
    if (row->type == SETTING_GROUP && row->group->text_shorthand && json_is_string(present))
        return json_pack("{sO}", row->group->text_shorthand, present);
    if (row->type == SETTING_GROUP && row->group->shorthand && !json_is_object(present))
        return json_pack("{sO}", row->group->shorthand, present);
    return json_incref(present);
}

static wold_result find_item(const scene_key *list_key, const json_t *list, const char *step,
                             scene_key *key)
{
    const size_t count = json_array_size(list);
    if (!is_index(step))
        return KEY_BAD_VALUE(list_key, "is a list, so it takes an index, not \"%s\"", step);
    const unsigned long long index = strtoull(step, NULL, 10);
    if (index > count)
        return KEY_FAIL(list_key, WOLD_DIAGNOSTIC_BAD_INDEX,
                        "has no item %s: it has %zu, counted from 0, and index %zu adds one", step,
                        count, count);
    *key = key_item(list_key, (size_t)index);
    return WOLD_OK;
}

/* The key that `step` names inside `container`, and the row that describes it. */
static wold_result take_step(const setting *row, const scene_key *key, const json_t *container,
                             const char *step, scene_key *child_key, setting *child_row)
{
    *child_key = key_member(key, step);
    *child_row = (setting){.type = SETTING_GROUP, .group = row->group};
    const bool takes_index = is_list(row) || row->type == SETTING_VECTOR;
    const bool takes_name = row->type == SETTING_GROUP || row->type == SETTING_DICTIONARY;
    if (takes_index && json_is_array(container)) {
        if (row->type == SETTING_VECTOR)
            child_row->type = SETTING_TEXT; /* a leaf, like any other without parts */
        else if (row->type != SETTING_LIST)
            *child_row = setting_of_item(row);
        return find_item(key, container, step, child_key);
    } else if (takes_name && json_is_object(container)) {
        if (row->type == SETTING_DICTIONARY)
            return WOLD_OK;
        const setting *member = setting_find(row->group, step);
        if (!member)
            return setting_refuse_unknown(row->group, child_key, step);
        *child_row = *member;
        return WOLD_OK;
    }
    return KEY_BAD_VALUE(key, "has no part \"%s\"", step);
}

/* Follows the path from `step` on, inside `container`, which `row` describes and `key` names. */
static wold_result assign(const assignment *change, size_t step, const setting *row,
                          const scene_key *key, json_t *container)
{
    scene_key child_key;
    setting child_row;
    IO_TRY(take_step(row, key, container, change->steps[step], &child_key, &child_row));
    const bool removes = json_is_null(change->value);

    if (step + 1 == change->step_count) {
        if (removes && !child_key.name)
            return KEY_BAD_VALUE(&child_key, "is an item of a list, which cannot be removed");
        if (removes)
            json_object_del(container, child_key.name);
        else
            IO_TRY(store(container, &child_key, json_incref(change->value)));
        return note_overridden(row->type == SETTING_VECTOR ? key : &child_key);
    }

    json_t *present = child_key.name ? json_object_get(container, child_key.name)
                                     : json_array_get(container, child_key.index);
    narrow_to_list(&child_row, present, change->steps[step + 1]);
    json_t *child = as_container(&child_row, present);
    if (!child)
        return IO_OUT_OF_MEMORY(&key->source->to);
    wold_result result = assign(change, step + 1, &child_row, &child_key, child);
    /* Removing a key from something that is not there must not create it. */
    const bool is_off = child_row.type == SETTING_GROUP && setting_is_off(child_row.group, present);
    if (result == WOLD_OK && ((present && !is_off) || !removes))
        result = store(container, &child_key, json_incref(child));
    if (result == WOLD_OK && !present)
        result = note_overridden(&child_key);
    json_decref(child);
    return result;
}

static wold_result parse_value(const io_reporter *to, const char *text, json_t **value)
{
    json_error_t error;
    *value = json_loads(text, SCENE_JSON_FLAGS, &error);
    if (!*value && json_error_code(&error) == json_error_duplicate_key)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_SYNTAX, "%s", error.text);
    if (!*value)
        *value = json_string_nocheck(text);
    return *value ? WOLD_OK : IO_OUT_OF_MEMORY(to);
}

wold_result settings_override(const scene_source *source, json_t *root, const char *text)
{
    scene_source blamed = *source;
    blamed.to.label = "--set";
    char *copy = io_text_copy(text);
    if (!copy)
        return IO_OUT_OF_MEMORY(&blamed.to);

    assignment change = {0};
    const char *value = split(copy, &change);
    wold_result result =
        value ? parse_value(&blamed.to, value, &change.value)
              : IO_FAIL(&blamed.to, WOLD_DIAGNOSTIC_SYNTAX,
                        "\"%s\" is not KEY.PATH=VALUE, such as camera.fov_y=40", text);
    if (result == WOLD_OK) {
        const setting whole = {.type = SETTING_GROUP, .group = scene_groups[0]};
        const scene_key key = key_root(&blamed);
        result = assign(&change, 0, &whole, &key, root);
    }
    json_decref(change.value);
    free(copy);
    return result;
}
