#include "io/scene_file/read.h"

#include <stdlib.h>

#include <wold/scene_file.h>

#include "io/common/path.h"

enum {
    MAX_QUOTED_BYTES = 60,
    MAX_IGNORED_WARNINGS = 10
};

typedef struct reader {
    size_t ignored_count;
} reader;

static wold_result read_group(reader *in, const setting_group *group, const scene_key *key,
                              json_t *json, void *value);

/* A value as the user wrote it, if that is short. */
static phrase quote(const json_t *json)
{
    char dump[MAX_QUOTED_BYTES];
    const size_t size =
        json_dumpb(json, dump, sizeof dump, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    phrase text = {""};
    if (size == 0 || size > sizeof dump) {
        if (json_is_array(json))
            phrase_add(&text, "this list of %zu", json_array_size(json));
        else
            phrase_add(&text, "%s", json_is_object(json) ? "an object" : "a long string");
        return text;
    }
    /* Whole numbers were read as doubles, and would show as 7.0. */
    size_t used = 0;
    for (size_t i = 0; i < size; i++) {
        const bool is_empty_fraction = !json_is_string(json) && i + 1 < size && dump[i] == '.' &&
                                       dump[i + 1] == '0' &&
                                       (i + 2 == size || strchr(",]}", dump[i + 2]));
        if (is_empty_fraction)
            i++;
        else
            text.text[used++] = dump[i];
    }
    return text;
}

static wold_result refuse(const scene_key *key, const char *expectation, const json_t *json)
{
    const char *text = json_string_value(json);
    const bool is_broken_json = text && looks_like_json(text) && key_is_overridden(key);
    const phrase found = quote(json);
    return KEY_BAD_VALUE(key, "must be %s, not %s%s", expectation, found.text,
                         is_broken_json ? ", which is not JSON; check the shell's quoting" : "");
}

static wold_result refuse_value(const setting *row, const scene_key *key, const json_t *json)
{
    const phrase expectation = setting_expectation(row);
    return refuse(key, expectation.text, json);
}

/* A generated file can repeat one mistake thousands of times. */
static void warn_ignored(reader *in, const scene_key *key, const char *noun)
{
    if (++in->ignored_count <= MAX_IGNORED_WARNINGS)
        KEY_IGNORED(key, "has no effect on %s", noun);
}

static bool is_in_range(const setting_range *range, const json_t *json)
{
    const double number = json_number_value(json);
    /* An open end is tested as a float, which is what the renderer gets. */
    return json_is_number(json) && number >= range->min && number <= range->max &&
           !(range->above_min && (float)number <= (float)range->min);
}

static bool is_whole(const json_t *json)
{
    return json_number_value(json) == floor(json_number_value(json));
}

static bool is_word(const json_t *json, const char *word)
{
    return word && json_is_string(json) && strcmp(json_string_value(json), word) == 0;
}

static wold_result read_number(const setting *row, const scene_key *key, const json_t *json,
                               double *number)
{
    if (is_word(json, row->absent_word))
        return WOLD_OK;
    if (row->when_true != 0 && json_is_boolean(json)) {
        *number = json_is_true(json) ? row->when_true : 0;
        return WOLD_OK;
    }
    if (!is_in_range(row->range, json) || (row->type == SETTING_INTEGER && !is_whole(json)))
        return refuse_value(row, key, json);
    *number = json_number_value(json);
    return WOLD_OK;
}

static wold_result read_vector(const setting *row, const scene_key *key, const json_t *json,
                               double *numbers)
{
    const bool is_spread = row->spreads && json_is_number(json);
    const size_t count = is_spread ? row->length : json_array_size(json);
    if (count > row->length || count < (row->min_length ? row->min_length : row->length))
        return refuse_value(row, key, json);
    for (size_t i = 0; i < count; i++) {
        const json_t *number = is_spread ? json : json_array_get(json, i);
        if (!is_in_range(row->range, number))
            return refuse_value(row, key, json);
        numbers[i] = json_number_value(number);
    }
    return WOLD_OK;
}

static wold_result read_choice(const setting *row, const scene_key *key, const json_t *json,
                               int *choice)
{
    for (int i = 0; row->choices[i]; i++) {
        if (is_word(json, row->choices[i])) {
            *choice = i;
            return WOLD_OK;
        }
    }
    name_search search = {.wanted = json_string_value(json)};
    for (int i = 0; search.wanted && !looks_like_json(search.wanted) && row->choices[i]; i++)
        name_search_offer(&search, row->choices[i]);
    if (!search.nearest)
        return refuse_value(row, key, json);
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(key, "cannot be \"%s\"; %s", search.wanted, advice.text);
}

static wold_result read_file(const setting *row, const scene_key *key, const json_t *json,
                             const char **path)
{
    if (json_string_length(json) == 0)
        return refuse_value(row, key, json);
    /* "models\tree.glb" is valid JSON, with a tab in it. */
    if (strpbrk(json_string_value(json), "\b\f\n\r\t") && !key->source->bare_model &&
        !key->source->bare_terrain)
        return refuse(key, "a path with / or a doubled \\ between its folders", json);
    const char *base_file = key_is_overridden(key) ? NULL : key->source->base_file;
    *path = io_path_resolve(base_file, json_string_value(json));
    return *path ? WOLD_OK : IO_OUT_OF_MEMORY(&key->source->to);
}

static void refuse_time(void *user, const wold_diagnostic *diagnostic)
{
    key_report(user, diagnostic->severity, diagnostic->id, "cannot be used: %s",
               diagnostic->message);
}

static wold_result read_time(const setting *row, const scene_key *key, const json_t *json,
                             double *unix_time_s)
{
    if (!json_is_string(json))
        return refuse_value(row, key, json);
    scene_key blamed = *key;
    return wold_time_parse(json_string_value(json), (wold_log){refuse_time, &blamed}, unix_time_s);
}

static wold_result read_reference(const setting *row, const scene_key *key, const json_t *json,
                                  setting_reference *reference)
{
    const setting_range indices = {0, INT32_MAX, false};
    if (!json_is_string(json) && !(is_in_range(&indices, json) && is_whole(json)))
        return refuse_value(row, key, json);
    *reference =
        (setting_reference){json_string_value(json), (uint32_t)json_number_value(json), true};
    return WOLD_OK;
}

static wold_result read_place(const setting *row, const scene_key *key, const json_t *json,
                              setting_place *place)
{
    place->given = true;
    return json_is_array(json) ? read_vector(&setting_position, key, json, place->position)
                               : read_reference(row, key, json, &place->object);
}

static wold_result read_factor(const setting *row, const scene_key *key, const json_t *json,
                               setting_factor *factor)
{
    return json_is_string(json) ? read_file(row, key, json, &factor->file)
                                : read_number(row, key, json, &factor->number);
}

/* A list of vectors or of references. */
static wold_result read_plain_items(const setting *row, const scene_key *key, const json_t *json,
                                    setting_items *items)
{
    const size_t count = json_array_size(json);
    if (!json_is_array(json) || count < row->min_count ||
        (row->max_count && count > row->max_count))
        return refuse_value(row, key, json);
    const setting item_row = setting_of_item(row);
    const bool has_vectors = row->type == SETTING_VECTORS;
    items->given = true;
    items->values =
        calloc(count + 1, has_vectors ? row->length * sizeof(double) : sizeof(setting_reference));
    if (!items->values)
        return IO_OUT_OF_MEMORY(&key->source->to);
    for (size_t i = 0; i < count * row->length; i++)
        ((double *)items->values)[i] = (double)NAN;
    for (size_t i = 0; i < count; i++) {
        const scene_key item_key = key_item(key, i);
        const json_t *item = json_array_get(json, i);
        IO_TRY(has_vectors ? read_vector(&item_row, &item_key, item,
                                         (double *)items->values + i * row->length)
                           : read_reference(&item_row, &item_key, item,
                                            (setting_reference *)items->values + i));
        items->count++;
    }
    return WOLD_OK;
}

static wold_result read_items(reader *in, const setting *row, const scene_key *key, json_t *json,
                              setting_items *items)
{
    const bool is_list = row->type == SETTING_LIST;
    if (is_list ? !json_is_array(json) : !json_is_object(json))
        return refuse_value(row, key, json);
    const size_t count = is_list ? json_array_size(json) : json_object_size(json);
    items->given = true;
    items->values = calloc(count + 1, row->group->bytes);
    items->names = is_list ? NULL : calloc(count + 1, sizeof *items->names);
    if (!items->values || (!is_list && !items->names))
        return IO_OUT_OF_MEMORY(&key->source->to);

    void *member = json_object_iter(json);
    for (size_t i = 0; i < count; i++) {
        scene_key item_key = key_item(key, i);
        json_t *item = json_array_get(json, i);
        if (!is_list) {
            item_key.name = items->names[i] = json_object_iter_key(member);
            item = json_object_iter_value(member);
            member = json_object_iter_next(json, member);
            if (strlen(item_key.name) > SETTING_MAX_NAME_BYTES)
                return KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT, "has a name of more than %d bytes",
                                SETTING_MAX_NAME_BYTES);
        }
        items->count++;
        IO_TRY(read_group(in, row->group, &item_key, item,
                          (char *)items->values + i * row->group->bytes));
    }
    return WOLD_OK;
}

static wold_result read_value(reader *in, const setting *row, const scene_key *key, json_t *json,
                              void *value)
{
    switch (row->type) {
    case SETTING_NUMBER:
    case SETTING_INTEGER:
        return read_number(row, key, json, value);
    case SETTING_VECTOR:
        return read_vector(row, key, json, value);
    case SETTING_VECTORS:
    case SETTING_REFERENCES:
        return read_plain_items(row, key, json, value);
    case SETTING_SWITCH:
        *(bool *)value = json_is_true(json);
        return json_is_boolean(json) ? WOLD_OK : refuse_value(row, key, json);
    case SETTING_OPEN_SWITCH:
        *(int *)value = json_is_true(json);
        return json_is_boolean(json) ? WOLD_OK : refuse_value(row, key, json);
    case SETTING_CHOICE:
        return read_choice(row, key, json, value);
    case SETTING_TEXT:
        *(const char **)value = json_string_value(json);
        return json_is_string(json) ? WOLD_OK : refuse_value(row, key, json);
    case SETTING_TIME:
        return read_time(row, key, json, value);
    case SETTING_FILE:
        return read_file(row, key, json, value);
    case SETTING_FACTOR:
        return read_factor(row, key, json, value);
    case SETTING_REFERENCE:
        return read_reference(row, key, json, value);
    case SETTING_PLACE:
        return read_place(row, key, json, value);
    case SETTING_GROUP:
        return read_group(in, row->group, key, json, value);
    case SETTING_LIST:
    case SETTING_DICTIONARY:
        break;
    }
    return read_items(in, row, key, json, value);
}

/* Rows whose default is zero or null are left as they are. */
static void set_defaults(const setting_group *group, void *value)
{
    for (const setting *row = group->rows; row < group->rows + group->row_count; row++) {
        void *field = (char *)value + row->offset;
        if (row->range && row->type != SETTING_VECTORS) {
            for (size_t i = 0; i < (row->type == SETTING_VECTOR ? row->length : 1U); i++)
                ((double *)field)[i] = row->absent ? (double)NAN : row->initial[i];
        } else if (row->type == SETTING_TIME) {
            *(double *)field = (double)NAN;
        } else if (row->type == SETTING_SWITCH) {
            *(bool *)field = row->initial[0] != 0;
        } else if (row->type == SETTING_CHOICE || row->type == SETTING_OPEN_SWITCH) {
            *(int *)field = row->absent ? SETTING_NO_CHOICE : (int)row->initial[0];
        } else if (row->type == SETTING_GROUP) {
            set_defaults(row->group, field);
        }
    }
}

static wold_result read_members(reader *in, const setting_group *group, const scene_key *key,
                                json_t *json, void *value)
{
    const char *name;
    json_t *member;
    json_object_foreach(json, name, member)
    {
        const scene_key member_key = key_member(key, name);
        const setting *row = setting_find(group, name);
        if (!row)
            return setting_refuse_unknown(group, &member_key, name);
        IO_TRY(read_value(in, row, &member_key, member, (char *)value + row->offset));
    }
    for (const setting *row = group->rows; row < group->rows + group->row_count; row++) {
        if (row->required && !json_object_get(json, row->name)) {
            const scene_key missing = key_member(key, row->name);
            const phrase expectation = setting_expectation(row);
            return KEY_BAD_VALUE(&missing, "is missing; it must be %s", expectation.text);
        }
    }
    return WOLD_OK;
}

static void warn_of_other_kinds(reader *in, const setting_group *group, const scene_key *key,
                                const json_t *json, int kind)
{
    for (const setting *row = group->rows; row < group->rows + group->row_count; row++) {
        if (row->kinds && !(row->kinds & (1U << kind)) && json_object_get(json, row->name)) {
            const scene_key unused = key_member(key, row->name);
            warn_ignored(in, &unused, group->kind_names[kind]);
        }
    }
}

static wold_result read_group(reader *in, const setting_group *group, const scene_key *key,
                              json_t *json, void *value)
{
    set_defaults(group, value);
    if (setting_is_off(group, json))
        return WOLD_OK;
    if (group->given_offset)
        *(bool *)((char *)value + group->given_offset) = true;
    const setting *row = setting_of_shorthand(group, json);
    if (json_is_object(json) || (group->is_switch && json_is_true(json))) {
        IO_TRY(read_members(in, group, key, json, value));
    } else if (row) {
        IO_TRY(read_value(in, row, key, json, (char *)value + row->offset));
    } else if (group->how_to_switch && json_is_boolean(json)) {
        return KEY_BAD_VALUE(key, "must be an object, not %s; %s",
                             json_is_true(json) ? "true" : "false", group->how_to_switch);
    } else if (group->shorthand) {
        phrase expectation = setting_expectation(setting_find(group, group->shorthand));
        if (group->text_shorthand)
            phrase_add(&expectation, ", %s",
                       setting_expectation(setting_find(group, group->text_shorthand)).text);
        phrase_add(&expectation, ", or an object");
        return refuse(key, expectation.text, json);
    } else {
        return refuse(key, group->is_switch ? "true, false or an object" : "an object", json);
    }
    if (group->check)
        IO_TRY(group->check(key, value));
    if (group->kind)
        warn_of_other_kinds(in, group, key, json, group->kind(value));
    return WOLD_OK;
}

wold_result settings_check_version(const scene_source *source, const json_t *root)
{
    const scene_key key = key_root(source);
    if (!json_is_object(root))
        return refuse(&key, "an object, such as {\"version\": 1}", root);
    const double version = json_number_value(json_object_get(root, "version"));
    if (version >= WOLD_SCENE_FILE_VERSION + 1) {
        const scene_key version_key = key_member(&key, "version");
        return KEY_FAIL(&version_key, WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION,
                        "%g needs a newer Wold: this one, %s, reads up to version %d", version,
                        wold_version(), WOLD_SCENE_FILE_VERSION);
    }
    return WOLD_OK;
}

wold_result settings_read(const scene_source *source, json_t *root, scene_settings *settings)
{
    reader in = {0};
    const scene_key key = key_root(source);
    IO_TRY(read_group(&in, scene_groups[0], &key, root, settings));
    if (in.ignored_count > MAX_IGNORED_WARNINGS)
        KEY_IGNORED(&key, "has %zu more keys without effect",
                    in.ignored_count - MAX_IGNORED_WARNINGS);
    return WOLD_OK;
}

static void free_group(const setting_group *group, void *value)
{
    for (const setting *row = group->rows; row < group->rows + group->row_count; row++) {
        void *field = (char *)value + row->offset;
        if (row->type == SETTING_FILE) {
            free(*(char **)field);
        } else if (row->type == SETTING_FACTOR) {
            free((char *)((setting_factor *)field)->file);
        } else if (row->type == SETTING_VECTORS || row->type == SETTING_REFERENCES) {
            free(((setting_items *)field)->values);
        } else if (row->type == SETTING_GROUP) {
            free_group(row->group, field);
        } else if (row->group) {
            setting_items *items = field;
            for (size_t i = 0; i < items->count; i++)
                free_group(row->group, (char *)items->values + i * row->group->bytes);
            free(items->values);
            free(items->names);
        }
    }
}

void settings_free(scene_settings *settings)
{
    free_group(scene_groups[0], settings);
}
