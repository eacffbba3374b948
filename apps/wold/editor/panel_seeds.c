/* First values: for a group that is turned on, a new item, or a key without a default. */
#include <math.h>

#include "panel_keys.h"

#define NEXT_POINT_M 10

/* Where the schema's `required` is not enough. Each is by group, or by group and kind or key. */
static const char *const seeds[][3] = {
    {"terrain", "", "{\"fractal\": {}}"},
    {"clouds", "", "{}"},
    {"fog", "", "{\"extinction\": 0.002}"},
    {"layer", "", "{\"kind\": \"sand\", \"cover\": 0}"},
    {"scatter", "", "{\"shape\": \"sphere\", \"radius\": 0.5, \"density\": 0.001}"},
    {"path_key", "", "{\"time\": 0, \"position\": [0, 0, 0]}"},
    {"effect", "", "{\"commands\": [{\"do\": \"emit\", \"rate\": 10}]}"},
    {"command", "", "{\"do\": \"gravity\"}"},
    {"command", "emit", "{\"rate\": 10}"},
    {"command", "set", "{\"life\": 1}"},
    {"command", "randomise", "{\"life\": 0.2}"},
    {"command", "kill", "{\"when\": \"slow\", \"limit\": 0.1}"},
    {"command", "curve", "{\"of\": \"size\", \"keys\": [[0, 1], [1, 1]]}"},
    {"command", "keys", "[[0, 1], [1, 1]]"},
    {"terrain", "size", "[1025, 1025]"},
    {"", "slope", "[0, 90]"},
    {"", "altitude", "[0, 1000]"},
    {"", "area", "[-50, -50, 50, 50]"},
    {"", "height_range", "[0, 100]"},
    {"", "normal", "[0, 1, 0]"},
    {"", "camera_to_world", "[[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]]"},
    {"", "up", "[0, 1, 0]"},
    {"", "look_at", "[0, 0, -1]"}};

json_t *seed_members(const char *group_name, const char *kind)
{
    for (size_t i = 0; i < COUNT(seeds); i++)
        if (strcmp(seeds[i][0], group_name) == 0 && strcmp(seeds[i][1], kind ? kind : "") == 0)
            return json_loads(seeds[i][2], 0, NULL);
    return NULL;
}

json_t *seed_number(double number)
{
    return number == floor(number) && fabs(number) < 1e15 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

json_t *seed_vector(const double *numbers, int count)
{
    json_t *vector = json_array();
    for (int i = 0; i < count; i++) {
        if (json_array_append_new(vector, seed_number(numbers[i])) != 0) {
            json_decref(vector);
            return NULL;
        }
    }
    return vector;
}

static json_t *seed_numbers(const setting *row)
{
    json_t *usual = row->count > 1 ? seed_members("", row->name) : NULL;
    if (usual)
        return usual;
    const double wanted = row->least > 0 || row->is_color ? 1 : 0;
    const double number = fmin(fmax(wanted, row->least), row->most);
    /* A place without a height is on the ground. */
    const int count = row->least < 0 ? row->least_count : row->count;
    return row->count == 1 ? seed_number(number)
                           : seed_vector((double[]){number, number, number, number}, count);
}

static json_t *seed_name(const document *doc, const setting *row)
{
    json_t *offers = names_offered(doc, row->names, NULL, NULL);
    json_t *first = json_incref(json_array_get(json_array_get(offers, 0), 0));
    json_decref(offers);
    return first || names_are_all_offered(row->names) ? first : json_integer(0);
}

/* The first number that no class has, so that the others keep theirs. */
static json_t *seed_class(const document *doc)
{
    uint32_t number = WOLD_FIRST_OWN_CLASS;
    while (number < WOLD_MAX_CLASS && wold_scene_file_class_name(document_file(doc), number))
        number++;
    return json_pack("{si}", "number", (int)number);
}

static json_t *seed_group(const document *doc, const json_t *schema, const json_t *group)
{
    if (strcmp(keys_group_name(schema, group), "class") == 0)
        return seed_class(doc);
    json_t *value = seed_members(keys_group_name(schema, group), NULL);
    if (value)
        return value;
    value = json_object();
    const json_t *required = json_object_get(group, "required");
    for (size_t i = 0; i < json_array_size(required); i++) {
        setting row;
        /* A path is left for the caller to add. */
        if (keys_describe(schema, group, json_string_value(json_array_get(required, i)), &row) &&
            row.kind != SETTING_PATH)
            json_object_set_new(value, row.name, seed_value(doc, schema, group, &row));
    }
    return value;
}

static json_t *seed_list(const document *doc, const json_t *schema, const setting *list)
{
    json_t *items = seed_members("", list->name);
    if (items)
        return items;
    items = json_array();
    for (int i = 0; i == 0 || i < list->least_count; i++) {
        size_t place;
        json_t *item = seed_item(doc, schema, list, items, &place);
        if (json_array_insert_new(items, place, item) != 0) {
            json_decref(items);
            return NULL;
        }
    }
    return items;
}

json_t *seed_value(const document *doc, const json_t *schema, const json_t *owner,
                   const setting *row)
{
    if (row->kind == SETTING_GROUP)
        return seed_group(doc, schema, row->inner);
    const char *owner_name = keys_group_name(schema, owner);
    json_t *own = row->initial  ? json_deep_copy(row->initial)
                  : *owner_name ? seed_members(owner_name, row->name)
                                : NULL;
    if (own)
        return own;
    switch (row->kind) {
    case SETTING_SWITCH:
        return json_true();
    case SETTING_CHOICE:
        return json_deep_copy(json_array_get(row->choices, 0));
    case SETTING_TEXT:
    case SETTING_REFERENCE:
        return row->names ? seed_name(doc, row) : NULL;
    case SETTING_PATH:
        return NULL;
    case SETTING_LIST:
        return seed_list(doc, schema, row);
    case SETTING_MAP:
        return json_object();
    default:
        return seed_numbers(row);
    }
}

/* Points go on as they were going; what has a range, as a curve does, gets one before its end. */
static json_t *seed_next_vector(const setting *item, const json_t *items, size_t *place)
{
    const json_t *last = json_array_get(items, *place - 1),
                 *before = json_array_get(items, *place - 2);
    const int count = (int)json_array_size(last);
    const bool has_way = json_array_size(before) == json_array_size(last),
               goes_on = item->least < 0;
    double numbers[SETTING_MAX_NUMBERS] = {0};
    for (int i = 0; i < count && i < SETTING_MAX_NUMBERS; i++) {
        const double end = setting_number_at(last, i);
        const double way = has_way             ? end - setting_number_at(before, i)
                           : i == 0 && goes_on ? NEXT_POINT_M
                                               : 0;
        numbers[i] = round(1000 * (goes_on ? end + way : end - way / 2)) / 1000;
    }
    *place -= !goes_on;
    return count <= SETTING_MAX_NUMBERS ? seed_vector(numbers, count) : NULL;
}

json_t *seed_item(const document *doc, const json_t *schema, const setting *list,
                  const json_t *items, size_t *place)
{
    static const char *const time_keys[] = {"time", "start"};
    setting item;
    *place = json_array_size(items);
    if (!setting_describe_item(schema, list, &item))
        return NULL;
    const json_t *last = json_array_get(items, *place - 1);
    if (last && item.kind == SETTING_NUMBER)
        return seed_next_vector(&item, items, place);
    for (size_t i = 0; last && i < COUNT(time_keys); i++) {
        if (!keys_require(item.inner, time_keys[i]))
            continue;
        json_t *later = json_deep_copy(last);
        json_object_set_new(later, time_keys[i],
                            seed_number(floor(entry_number(last, time_keys[i], 0)) + 1));
        return later;
    }
    return seed_value(doc, schema, NULL, &item);
}

json_t *seed_present_layers(const document *doc)
{
    static const char *const rules[][2] = {
        {"grass", "{}"},
        {"dirt", "{\"slope\": [33, 90]}"},
        {"rock", "{\"slope\": [41, 90], \"tint\": [0.6, 0.65, 0.68], \"ragged\": 2}"},
        {"alpine", "{\"kind\": \"grass\", \"cover\": 0}"},
        {"conifers", "{\"kind\": \"forest\", \"cover\": 0}"}};
    json_t *layers = json_array();
    const char *name;
    for (uint32_t i = 0; (name = wold_scene_file_layer_name(document_file(doc), i)); i++) {
        const char *rule = "{\"cover\": 0}";
        for (size_t known = 0; known < COUNT(rules); known++)
            rule = strcmp(rules[known][0], name) == 0 ? rules[known][1] : rule;
        json_t *layer = json_pack("{ss}", "name", name);
        json_object_update_new(layer, json_loads(rule, 0, NULL));
        json_array_append_new(layers, layer);
    }
    return layers;
}
