/* What can be said about a row, for messages, the schema and the reference page. */
#include "io/scene_file/settings.h"

const setting setting_position = {
    .type = SETTING_VECTOR,
    .range = &(const setting_range){-WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M, false},
    .length = 3};

const setting *setting_find(const setting_group *group, const char *name)
{
    for (size_t i = 0; i < group->row_count; i++)
        if (strcmp(group->rows[i].name, name) == 0)
            return &group->rows[i];
    return NULL;
}

const setting *setting_of_shorthand(const setting_group *group, const json_t *json)
{
    if (group->text_shorthand && json_is_string(json))
        return setting_find(group, group->text_shorthand);
    const setting *row = group->shorthand ? setting_find(group, group->shorthand) : NULL;
    const bool takes_list = row && setting_is_written_as_list(row);
    const bool suits =
        json_is_string(json) || json_is_number(json) || (takes_list && json_is_array(json));
    return suits ? row : NULL;
}

bool setting_is_off(const setting_group *group, const json_t *json)
{
    const bool is_zero = json_is_number(json) && json_number_value(json) == 0;
    return group->is_switch && (json_is_false(json) || (group->zero_is_off && is_zero));
}

setting setting_of_item(const setting *row)
{
    return (setting){.type = row->type == SETTING_VECTORS ? SETTING_VECTOR : SETTING_REFERENCE,
                     .range = row->range,
                     .length = row->length,
                     .min_length = row->min_length};
}

wold_result setting_refuse_unknown(const setting_group *group, const scene_key *key,
                                   const char *name)
{
    name_search search = {.wanted = name};
    for (size_t i = 0; i < group->row_count; i++)
        name_search_offer(&search, group->rows[i].name);
    const phrase advice = name_search_advice(&search);
    if (group == scene_groups[0] && strcmp(name, "soil") == 0)
        return KEY_FAIL(
            key, WOLD_DIAGNOSTIC_UNKNOWN_KEY,
            "is a key of the terrain; \"terrain\": {\"soil\": \"clay\"} is a level one");
    return KEY_FAIL(key, WOLD_DIAGNOSTIC_UNKNOWN_KEY, "is not a key; %s", advice.text);
}

static void add_limit(phrase *text, const char *words, double limit)
{
    const int exponent = limit == 0 ? 0 : (int)lround(log10(fabs(limit)));
    if (exponent >= 6 && fabs(limit) == pow(10, exponent))
        phrase_add(text, "%s%s1e%d", words, limit < 0 ? "-" : "", exponent);
    else
        phrase_add(text, "%s%.10g", words, limit);
}

static void add_range(phrase *text, const setting_range *range)
{
    add_limit(text, range->above_min ? " above " : " from ", range->min);
    add_limit(text, range->above_min ? " and up to " : " to ", range->max);
}

static void add_numbers(phrase *text, const setting *row)
{
    if (row->range->min == row->range->max) {
        add_limit(text, "", row->range->min);
        return;
    }
    if (row->absent_word)
        phrase_add(text, "\"%s\" or ", row->absent_word);
    if (row->when_true != 0)
        phrase_add(text, "true (%g), false or ", row->when_true);
    if (row->type == SETTING_VECTORS)
        phrase_add(text, "a list of %d%s, each ", row->min_count, row->max_count ? "" : " or more");
    if (row->type == SETTING_INTEGER)
        phrase_add(text, "a whole number");
    else if (row->type == SETTING_FACTOR)
        phrase_add(text, "an image's path, or a number");
    else if (row->type == SETTING_NUMBER)
        phrase_add(text, "a number");
    else if (row->min_length)
        phrase_add(text, "a list of %d or %d numbers", row->min_length, row->length);
    else if (row->spreads)
        phrase_add(text, "a number or a list of %d,", row->length);
    else
        phrase_add(text, "a list of %d numbers", row->length);
    add_range(text, row->range);
}

static void add_choices(phrase *text, const char *const *choices)
{
    for (size_t i = 0; choices[i]; i++)
        phrase_add(text, "%s\"%s\"", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
}

phrase setting_expectation(const setting *row)
{
    static const char *const plain[SETTING_DICTIONARY + 1] = {
        [SETTING_SWITCH] = "true or false",
        [SETTING_OPEN_SWITCH] = "true or false",
        [SETTING_TEXT] = "a string",
        [SETTING_TIME] = "an ISO 8601 time with a zone, such as \"2026-06-21T19:45-04:00\"",
        [SETTING_FILE] = "a file's path",
        [SETTING_REFERENCE] = "a name or an index",
        [SETTING_REFERENCES] = "a list of names or indices",
        [SETTING_PLACE] = "a list of 3 numbers, or an object's name or index",
        [SETTING_GROUP] = "an object",
        [SETTING_LIST] = "a list of objects",
        [SETTING_DICTIONARY] = "an object of named objects"};
    phrase text = {""};
    if (row->range)
        add_numbers(&text, row);
    else if (row->choices)
        add_choices(&text, row->choices);
    else if (row->type == SETTING_GROUP && row->group->is_switch)
        phrase_add(&text, "true, false or an object");
    else
        phrase_add(&text, "%s", plain[row->type]);
    return text;
}

json_t *setting_number(double number)
{
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

json_t *setting_default(const setting *row)
{
    if (row->absent || row->required)
        return NULL;
    switch (row->type) {
    case SETTING_NUMBER:
    case SETTING_INTEGER:
    case SETTING_FACTOR:
        return setting_number(row->initial[0]);
    case SETTING_VECTOR: {
        json_t *numbers = json_array();
        for (size_t i = 0; i < row->length; i++)
            json_array_append_new(numbers, setting_number(row->initial[i]));
        return numbers;
    }
    case SETTING_SWITCH:
        return json_boolean(row->initial[0] != 0);
    case SETTING_CHOICE:
        return json_string(row->choices[(size_t)row->initial[0]]);
    default:
        return NULL;
    }
}
