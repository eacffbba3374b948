/* An open file's keys, as JSON. */
#include "io/scene_file/contents.h"

typedef struct output {
    void (*write)(void *user, const char *text, size_t size);
    void *user;
} output;

static int put_piece(const char *text, size_t size, void *user)
{
    const output *out = user;
    out->write(out->user, text, size);
    return 0;
}

static bool has_value(const setting *row, const void *field)
{
    switch (row->type) {
    case SETTING_NUMBER:
    case SETTING_INTEGER:
    case SETTING_VECTOR:
        return is_given(*(const double *)field);
    case SETTING_OPEN_SWITCH:
    case SETTING_CHOICE:
        return *(const int *)field != SETTING_NO_CHOICE;
    case SETTING_TEXT:
        return *(const char *const *)field != NULL;
    default:
        return row->type == SETTING_SWITCH || row->type == SETTING_GROUP;
    }
}

/* Here and below, null means that memory ran out. */
static json_t *vector_value(const double *numbers, size_t length)
{
    json_t *list = json_array();
    for (size_t i = 0; list && i < length && is_given(numbers[i]); i++) {
        if (json_array_append_new(list, setting_number(numbers[i])) != 0) {
            json_decref(list);
            list = NULL;
        }
    }
    return list;
}

static json_t *group_value(const setting_group *group, const void *value);

static json_t *row_value(const setting *row, const void *field)
{
    switch (row->type) {
    case SETTING_VECTOR:
        return vector_value(field, row->length);
    case SETTING_SWITCH:
        return json_boolean(*(const bool *)field);
    case SETTING_OPEN_SWITCH:
        return json_boolean(*(const int *)field);
    case SETTING_CHOICE:
        return json_string(row->choices[*(const int *)field]);
    case SETTING_TEXT:
        return json_string_nocheck(*(const char *const *)field);
    case SETTING_GROUP:
        return group_value(row->group, field);
    default:
        return setting_number(*(const double *)field);
    }
}

static json_t *group_value(const setting_group *group, const void *value)
{
    json_t *object = json_object();
    for (const setting *row = group->rows; object && row < group->rows + group->row_count; row++) {
        const void *field = (const char *)value + row->offset;
        if (has_value(row, field) &&
            json_object_set_new(object, row->name, row_value(row, field)) != 0) {
            json_decref(object);
            object = NULL;
        }
    }
    return object;
}

wold_result wold_scene_file_values(const wold_scene_file *file, wold_scene_values which,
                                   void (*write)(void *user, const char *text, size_t size),
                                   void *user)
{
    if (!file)
        return WOLD_ERROR_INVALID;
    if (!write || (unsigned)which > WOLD_SCENE_EFFECTIVE)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "a file's values need a wold_scene_values and a function to write them");
    json_t *values = which == WOLD_SCENE_STATED ? json_incref(file->json)
                                                : group_value(scene_groups[0], &file->settings);
    if (!values)
        return IO_OUT_OF_MEMORY(&file->source.to);
    const int status = json_dump_callback(values, put_piece, &(output){write, user}, JSON_COMPACT);
    json_decref(values);
    if (status != 0)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "JSON cannot hold a path or an override that is not UTF-8");
    return WOLD_OK;
}
