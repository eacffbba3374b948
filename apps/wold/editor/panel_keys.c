#include "panel_keys.h"

static const char *const common_keys[] = {
    "name",  "type",   "do",       "preset", "kind",      "use",     "shape",      "model",
    "file",  "effect", "material", "time",   "position",  "look_at", "rotation",   "direction",
    "scale", "size",   "radius",   "width",  "on_ground", "color",   "base_color", "candela",
    "lux",   "range",  "density",  "cover",  "hidden"};
static const char *const common_groups[] = {"terrain", "site",  "environment", "clouds",
                                            "wind",    "fog",   "materials",   "exposure",
                                            "post",    "camera"};

/* The keys whose word is a value's kind, and those that make it one by being there. */
static const char *const word_keys[] = {"type", "shape", "do"};
static const char *const source_keys[][2] = {{"cache", "cache"},
                                             {"model", "model"},
                                             {"file", "file"},
                                             {"file", "image"},
                                             {"luminance", "uniform"}};
static const char *const rivals[][2][4] = {{{"object"}, {"shape", "model", "cache"}},
                                           {{"scatter"}, {"shape", "model"}},
                                           {{"terrain"}, {"file", "fractal"}}};
/* With none of those keys. */
static const char *const usual_kinds[] = {"atmosphere", "fractal", "generated"};

static size_t place_among(const char *const *names, size_t count, const char *name)
{
    size_t place = 0;
    while (place < count && !(names[place] && strcmp(names[place], name) == 0))
        place++;
    return place;
}

bool keys_describe(const json_t *schema, const json_t *group, const char *name, setting *row)
{
    return setting_describe(schema, name,
                            json_object_get(json_object_get(group, "properties"), name), row);
}

bool keys_describe_thing(const json_t *schema, thing_kind kind, setting *row)
{
    const json_t *group = schema;
    for (const char *rest = thing_kind_describe(kind)->list_key; *rest;) {
        const size_t length = strcspn(++rest, "/");
        const json_t *node = json_object_getn(json_object_get(group, "properties"), rest, length);
        if (!setting_describe(schema, thing_kind_describe(kind)->singular, node, row))
            return false;
        group = row->inner;
        rest += length;
    }
    const setting list = *row;
    return setting_describe_item(schema, &list, row);
}

const char *keys_group_name(const json_t *schema, const json_t *group)
{
    json_t *all = json_object_get(schema, "definitions");
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
        if (json_object_iter_value(at) == group)
            return json_object_iter_key(at);
    return "";
}

bool keys_require(const json_t *group, const char *name)
{
    const json_t *required = json_object_get(group, "required");
    for (size_t i = 0; i < json_array_size(required); i++)
        if (strcmp(json_string_value(json_array_get(required, i)), name) == 0)
            return true;
    return false;
}

/* Keeps the schema's order among equals. */
static size_t insert_ranked(const char **names, size_t *ranks, size_t count, const char *name,
                            size_t rank)
{
    if (count == KEYS_MOST)
        return count;
    size_t place = count;
    for (; place > 0 && ranks[place - 1] > rank; place--) {
        names[place] = names[place - 1];
        ranks[place] = ranks[place - 1];
    }
    names[place] = name;
    ranks[place] = rank;
    return count + 1;
}

size_t keys_in_order(const json_t *schema, const json_t *group, const char *names[KEYS_MOST])
{
    size_t ranks[KEYS_MOST], count = 0;
    json_t *rows = json_object_get(group, "properties");
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        setting row;
        if (!setting_describe(schema, json_object_iter_key(at), json_object_iter_value(at), &row))
            continue;
        size_t rank = place_among(common_keys, COUNT(common_keys), row.name);
        if (row.kind >= SETTING_GROUP)
            rank = COUNT(common_keys) + 2;
        else if (rank == COUNT(common_keys) && !keys_require(group, row.name))
            rank++;
        count = insert_ranked(names, ranks, count, row.name, rank);
    }
    return count;
}

static bool lists_things(const char *name)
{
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++)
        if (strcmp(thing_kind_describe(kind)->list_key + 1, name) == 0)
            return true;
    return false;
}

size_t keys_world_groups(const json_t *schema, const char *names[KEYS_MOST])
{
    size_t ranks[KEYS_MOST], count = 0;
    json_t *rows = json_object_get(schema, "properties");
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        setting row;
        if (setting_describe(schema, json_object_iter_key(at), json_object_iter_value(at), &row) &&
            (row.kind >= SETTING_GROUP || strcmp(row.name, "seed") == 0) && !lists_things(row.name))
            count = insert_ranked(names, ranks, count, row.name,
                                  place_among(common_groups, COUNT(common_groups), row.name));
    }
    return count;
}

bool keys_group_is_on(const json_t *group, const json_t *value)
{
    /* For the switches whose shorthand can be 0, that does nothing either. */
    const bool is_zero = json_is_number(value) && json_number_value(value) == 0;
    return value && !json_is_null(value) &&
           !(json_object_get(group, "x-switch") && (json_is_false(value) || is_zero));
}

const json_t *keys_member(const json_t *group, const json_t *value, const char *name)
{
    if (json_is_object(value))
        return json_object_get(value, name);
    if (json_is_boolean(value) || !keys_group_is_on(group, value))
        return NULL;
    const json_t *for_text = json_object_get(group, "x-text-shorthand");
    const char *shorthand = json_string_value(
        for_text && json_is_string(value) ? for_text : json_object_get(group, "x-shorthand"));
    return shorthand && strcmp(shorthand, name) == 0 ? value : NULL;
}

/* Whether one of the nouns, such as "a spot light", has a word, such as "spot". */
static bool nouns_have(const json_t *nouns, const char *word)
{
    char spaced[64];
    setting_label(word, spaced, sizeof spaced);
    for (size_t i = 0; i < json_array_size(nouns); i++)
        if (strstr(json_string_value(json_array_get(nouns, i)), spaced))
            return true;
    return false;
}

static const char *kind_word(const json_t *group, const json_t *value)
{
    for (size_t i = 0; i < COUNT(word_keys); i++) {
        const json_t *node = json_object_get(json_object_get(group, "properties"), word_keys[i]);
        const char *word = json_string_value(keys_member(group, value, word_keys[i]));
        /* The `shape` of a particle is a key of one kind of command, and no kind itself. */
        if (word && !json_object_get(node, "x-kinds"))
            return word;
    }
    return NULL;
}

bool keys_apply(const json_t *group, const json_t *value, const setting *row)
{
    const char *word = kind_word(group, value);
    if (!row->kinds || word)
        return !row->kinds || nouns_have(row->kinds, word);
    bool has_source = false;
    for (size_t i = 0; i < COUNT(source_keys); i++) {
        if (!keys_member(group, value, source_keys[i][0]))
            continue;
        if (nouns_have(row->kinds, source_keys[i][1]))
            return true;
        has_source = true;
    }
    for (size_t i = 0; !has_source && i < COUNT(usual_kinds); i++)
        if (nouns_have(row->kinds, usual_kinds[i]))
            return true;
    return false;
}

static bool set_member(document *doc, const char *parent, const char *name, json_t *value)
{
    char key[DOCUMENT_KEY_BYTES];
    if (!key_of_member(parent, name, key)) {
        json_decref(value);
        return document_refuse(doc, "the name is too long");
    }
    return (!value && !document_get(doc, key)) || document_set(doc, key, value);
}

static bool remove_rivals(document *doc, const char *group_name, const char *key, const char *name)
{
    for (size_t i = 0; i < COUNT(rivals); i++) {
        const char *const *names = rivals[i][1];
        if (strcmp(rivals[i][0][0], group_name) != 0 || place_among(names, 4, name) == 4)
            continue;
        for (; *names; names++)
            if (strcmp(*names, name) != 0 && !set_member(doc, key, *names, NULL))
                return false;
    }
    return true;
}

/* A plane has two sides, and a box three. */
static bool fit_size(document *doc, const char *key, const char *shape)
{
    const json_t *size = json_object_get(document_get(doc, key), "size");
    const size_t count = json_array_size(size);
    json_t *x = json_array_get(size, 0), *z = json_array_get(size, count - 1);
    if (count == 3 && strcmp(shape, "plane") == 0)
        return set_member(doc, key, "size", json_pack("[OO]", x, z));
    return count != 2 || strcmp(shape, "box") != 0 ||
           set_member(doc, key, "size", json_pack("[OiO]", x, 1, z));
}

static bool add_needed(document *doc, const char *group_name, const char *key, const char *kind)
{
    json_t *needed = seed_members(group_name, kind);
    bool went_well = true;
    for (void *at = json_object_iter(needed); at && went_well;
         at = json_object_iter_next(needed, at))
        if (!json_object_get(document_get(doc, key), json_object_iter_key(at)))
            went_well = set_member(doc, key, json_object_iter_key(at),
                                   json_incref(json_object_iter_value(at)));
    json_decref(needed);
    return went_well;
}

bool keys_follow_kind(document *doc, const json_t *schema, const json_t *group, const char *key,
                      const char *name)
{
    static const char *const deciders[] = {"type",  "shape", "do",     "model",
                                           "cache", "file",  "fractal"};
    if (place_among(deciders, COUNT(deciders), name) == COUNT(deciders))
        return true;
    const char *group_name = keys_group_name(schema, group);
    const bool is_panorama = strcmp(group_name, "environment") == 0 && strcmp(name, "file") == 0;
    if (!remove_rivals(doc, group_name, key, name) ||
        (is_panorama && !set_member(doc, key, "type", json_string("image"))))
        return false;
    const char *names[KEYS_MOST];
    const size_t count = keys_in_order(schema, group, names);
    for (size_t i = 0; i < count; i++) {
        setting row;
        if (keys_describe(schema, group, names[i], &row) &&
            !keys_apply(group, document_get(doc, key), &row) &&
            !set_member(doc, key, names[i], NULL))
            return false;
    }
    char kind[64];
    const char *word = kind_word(group, document_get(doc, key));
    snprintf(kind, sizeof kind, "%s", word ? word : "");
    return !*kind || (fit_size(doc, key, kind) && add_needed(doc, group_name, key, kind));
}
