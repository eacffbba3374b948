/* The names that a key may refer to. */
#include <stdlib.h>

#include <wold/animation.h>

#include "os.h"
#include "panel_keys.h"
#include "panel_parts.h"

static bool is(const char *names, const char *wanted)
{
    return strcmp(names, wanted) == 0;
}

bool names_are_all_offered(const char *names)
{
    return names && (is(names, "materials") || is(names, "effects") || is(names, "layers") ||
                     is(names, "objects") || is(names, "vehicles"));
}

/* What has no name is referred to by its index. */
static void offer(json_t *offers, const char *name, uint32_t index, const char *label)
{
    json_array_append_new(offers, name && *name ? json_pack("[ss]", name, name)
                                                : json_pack("[Io]", (json_int_t)index,
                                                            json_sprintf("%s %u", label, index)));
}

static void offer_members(json_t *offers, const document *doc, const char *name)
{
    json_t *map = json_object_get(document_get(doc, ""), name);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at))
        offer(offers, json_object_iter_key(at), 0, "");
}

static void offer_things(json_t *offers, const document *doc, thing_kind kind, bool takes_indices)
{
    const uint32_t count = things_count(doc, kind);
    for (thing which = {kind, 0}; which.index < count; which.index++) {
        char label[PANEL_NAME_BYTES];
        const char *name = thing_name(doc, which);
        thing_label(doc, which, label, sizeof label);
        if (takes_indices || (name && *name))
            offer(offers, name, which.index, label);
    }
}

static const wold_model *model_at(const document *doc, const char *written)
{
    const wold_scene_file *file = document_file(doc);
    char *path = written ? document_resolved_path(doc, written) : NULL;
    uint32_t index = 0;
    while (path && wold_scene_file_model(file, index) &&
           !os_same_file(wold_scene_file_model_path(file, index), path))
        index++;
    const wold_model *model = path ? wold_scene_file_model(file, index) : NULL;
    free(path);
    return model;
}

static const char *model_of_carrier(const document *doc, const json_t *attach)
{
    const json_t *to = group_member(attach, "to"), *objects = document_get(doc, "/objects");
    for (size_t i = 0; to && i < json_array_size(objects); i++)
        if (json_is_number(to)
                ? json_number_value(to) == (double)i
                : json_equal(json_object_get(json_array_get(objects, i), "name"), to))
            return entry_text(json_array_get(objects, i), "model");
    return NULL;
}

static void offer_in_model(json_t *offers, const wold_model *model, const char *names)
{
    for (uint32_t i = 0; is(names, "scenes") && wold_model_get_scene(model, i); i++)
        offer(offers, wold_model_get_scene(model, i)->name, i, "scene");
    for (uint32_t i = 0; is(names, "variants") && wold_model_get_variant_name(model, i); i++)
        offer(offers, wold_model_get_variant_name(model, i), i, "variant");
    for (uint32_t i = 0; is(names, "clips") && wold_model_get_clip(model, i); i++)
        offer(offers, wold_model_get_clip(model, i)->name, i, "clip");
    for (uint32_t i = 0; is(names, "joints") && wold_model_get_node_name(model, i); i++)
        offer(offers, wold_model_get_node_name(model, i), i, "node");
}

json_t *names_offered(const document *doc, const char *names, const json_t *owner,
                      const char *model)
{
    static const char *const ready_effects[] = {"fire", "smoke",  "sparks",    "dust",       "rain",
                                                "snow", "splash", "mud_spray", "water_spray"};
    const wold_scene_file *file = document_file(doc);
    json_t *offers = json_array();
    if (is(names, "materials") || is(names, "effects")) {
        offer_members(offers, doc, names);
        for (size_t i = 0; is(names, "effects") && i < COUNT(ready_effects); i++)
            if (!json_object_get(document_get(doc, "/effects"), ready_effects[i]))
                offer(offers, ready_effects[i], 0, "");
    } else if (is(names, "layers")) {
        for (uint32_t i = 0; wold_scene_file_layer_name(file, i); i++)
            offer(offers, wold_scene_file_layer_name(file, i), i, "layer");
    } else if (is(names, "cameras")) {
        for (uint32_t i = 0; wold_scene_file_camera_name(file, i); i++)
            offer(offers, wold_scene_file_camera_name(file, i), i, "camera");
    } else if (is(names, "objects") || is(names, "vehicles")) {
        if (is(names, "objects"))
            offer_things(offers, doc, THING_OBJECT, true);
        offer_things(offers, doc, THING_VEHICLE, is(names, "vehicles"));
    } else {
        const wold_model *found =
            model_at(doc, is(names, "joints") && !json_object_get(owner, "model")
                              ? model_of_carrier(doc, owner)
                              : model);
        if (found)
            offer_in_model(offers, found, names);
    }
    return offers;
}

typedef struct renaming {
    const json_t *schema;
    const char *names, *old;
    json_t *keys; /* that say it */
} renaming;

static bool find_uses(const renaming *r, const setting *row, const json_t *value, const char *key);

static bool find_uses_in(const renaming *r, const setting *row, const json_t *value,
                         const char *parent, const char *name)
{
    char key[DOCUMENT_KEY_BYTES];
    return !value || !key_of_member(parent, name, key) || find_uses(r, row, value, key);
}

static bool find_uses(const renaming *r, const setting *row, const json_t *value, const char *key)
{
    setting inner;
    bool went_well = true;
    if (row->kind == SETTING_GROUP) {
        json_t *rows = json_object_get(row->inner, "properties");
        for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
            const char *name = json_object_iter_key(at);
            const json_t *member = keys_member(row->inner, value, name);
            if (member && keys_describe(r->schema, row->inner, name, &inner))
                went_well &= find_uses_in(r, &inner, member, key, name);
        }
    } else if (row->kind > SETTING_GROUP && setting_describe_item(r->schema, row, &inner)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            char index[24];
            snprintf(index, sizeof index, "%zu", i);
            went_well &= find_uses_in(r, &inner, json_array_get(value, i), key, index);
        }
        json_t *map = json_is_object(value) ? json_deep_copy(value) : NULL;
        for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at))
            went_well &=
                find_uses_in(r, &inner, json_object_iter_value(at), key, json_object_iter_key(at));
        json_decref(map);
    } else if (row->names && is(row->names, r->names) && json_is_string(value) &&
               strcmp(json_string_value(value), r->old) == 0) {
        return json_array_append_new(r->keys, json_string(key)) == 0;
    }
    return went_well;
}

bool names_follow(document *doc, const json_t *schema, const char *names, const char *old,
                  const char *name)
{
    const renaming r = {schema, names, old, json_array()};
    const setting root = {.kind = SETTING_GROUP, .inner = schema};
    bool went_well = find_uses(&r, &root, document_get(doc, ""), "") || document_lacks_memory(doc);
    for (size_t i = 0; went_well && i < json_array_size(r.keys); i++) {
        json_t *text = json_string(name);
        went_well = text ? document_set(doc, json_string_value(json_array_get(r.keys, i)), text)
                         : document_lacks_memory(doc);
    }
    json_decref(r.keys);
    return went_well;
}
