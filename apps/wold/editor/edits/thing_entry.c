#include "thing_entry.h"

#include <math.h>

#define MILLIMETRE_M 0.001
#define GREATEST_WHOLE 1e15

json_t *entry_copy(const json_t *entry)
{
    return json_is_string(entry) ? json_pack("{ss}", "effect", json_string_value(entry))
                                 : json_deep_copy(entry);
}

json_t *group_member(const json_t *group, const char *shorthand)
{
    /* As with Jansson's own getters, whether it may be changed is the caller's matter. */
    const union {
        const json_t *given;
        json_t *returned;
    } whole = {group};
    return json_is_object(group) ? json_object_get(group, shorthand) : whole.returned;
}

bool entry_has(const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    return value && !json_is_null(value);
}

bool entry_is_on(const json_t *entry, const char *key)
{
    const json_t *value = json_object_get(entry, key);
    return json_is_true(value);
}

const char *entry_text(const json_t *entry, const char *key)
{
    return json_string_value(json_object_get(entry, key));
}

bool entry_says(const json_t *entry, const char *key, const char *text)
{
    const char *said = entry_text(entry, key);
    return said && strcmp(said, text) == 0;
}

const char *entry_effect(const json_t *emitter)
{
    return json_string_value(group_member(emitter, "effect"));
}

double entry_number(const json_t *entry, const char *key, double otherwise)
{
    const json_t *value = json_object_get(entry, key);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

static size_t axis_of(size_t item, size_t count)
{
    return count == 2 ? 2 * item : item;
}

triple value_triple(const json_t *value, triple otherwise)
{
    const size_t count = json_array_size(value);
    for (size_t i = 0; i < 3; i++) {
        if (json_is_number(value))
            otherwise.at[i] = json_number_value(value);
        else if (i < count)
            otherwise.at[axis_of(i, count)] = json_number_value(json_array_get(value, i));
    }
    return otherwise;
}

triple entry_triple(const json_t *entry, const char *key, triple otherwise)
{
    return value_triple(json_object_get(entry, key), otherwise);
}

json_t *entry_path_keys(const json_t *entry)
{
    json_t *keys = group_member(json_object_get(entry, "path"), "keys");
    return json_array_size(keys) > 0 ? keys : NULL;
}

size_t entry_count_keys_with(const json_t *entry, const char *key)
{
    const json_t *keys = entry_path_keys(entry);
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(keys); i++)
        count += entry_has(json_array_get(keys, i), key);
    return count;
}

bool entry_faces_its_way(const json_t *entry)
{
    return entry_is_on(json_object_get(entry, "path"), "face") &&
           json_array_size(entry_path_keys(entry)) > 1;
}

static double steps_per_unit(rounding how, double value)
{
    if (how != ROUND_FACTOR)
        return how == ROUND_ANGLE ? 100 : 1000;
    const double magnitude = fabs(value);
    return magnitude >= 100 ? 100 : magnitude >= 0.01 || magnitude < 1e-6 ? 1e5 : 1e9;
}

bool rounding_shows(rounding how, double was, double value)
{
    /* A basis is of floats, so a size comes back from one with that much noise. */
    const double noise = how == ROUND_SIZE || how == ROUND_FACTOR ? 1e-6 * fabs(was) : 0;
    return fabs(value - was) > fmax(0.51 / steps_per_unit(how, value), noise);
}

json_t *number_of(double value, rounding how)
{
    const double steps = steps_per_unit(how, value);
    value = round(value * steps) / steps;
    if (how == ROUND_SIZE)
        value = fmax(value, MILLIMETRE_M);
    return value == floor(value) && fabs(value) < GREATEST_WHOLE ? json_integer((json_int_t)value)
                                                                 : json_real(value);
}

bool entry_put_number(json_t *entry, const char *key, double value, double unstated, rounding how)
{
    return !rounding_shows(how, entry_number(entry, key, unstated), value) ||
           json_object_set_new(entry, key, number_of(value, how)) == 0;
}

bool list_put_triple(json_t *list, triple value, rounding how)
{
    const size_t count = json_array_size(list);
    for (size_t i = 0; i < count && i < 3; i++) {
        const double number = value.at[axis_of(i, count)];
        if (rounding_shows(how, json_number_value(json_array_get(list, i)), number) &&
            json_array_set_new(list, i, number_of(number, how)) != 0)
            return false;
    }
    return true;
}

bool entry_put_triple(json_t *entry, const char *key, size_t count, triple value, triple unstated,
                      rounding how)
{
    json_t *stated = json_object_get(entry, key);
    if (json_is_array(stated))
        return list_put_triple(stated, value, how);
    const triple was = value_triple(stated, unstated);
    bool differs = false, is_even = true;
    for (size_t i = 0; i < count; i++) {
        const size_t axis = axis_of(i, count);
        differs |= rounding_shows(how, was.at[axis], value.at[axis]);
        is_even &= !rounding_shows(how, value.at[0], value.at[axis]);
    }
    if (!differs)
        return true;
    if (is_even && (json_is_number(stated) || (how == ROUND_FACTOR && strcmp(key, "scale") == 0)))
        return json_object_set_new(entry, key, number_of(value.at[0], how)) == 0;
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, number_of(value.at[axis_of(i, count)], how)) != 0) {
            json_decref(list);
            return false;
        }
    }
    return json_object_set_new(entry, key, list) == 0;
}
