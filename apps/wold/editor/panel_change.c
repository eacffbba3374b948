/* Makes the change that a line of the inspector asked for. */
#include <stdlib.h>

#include "panel_form.h"

#define MOST_COMPARED 100

form_change *form_ask(form *f, form_verb verb, const form_slot *slot, json_t *value)
{
    json_decref(f->change.value);
    f->change = (form_change){verb, *slot, value, 0, 0, false};
    return &f->change;
}

/* The slot's key in another thing of the selection; false if the change is not for that. */
static bool key_in(const form *f, const form_slot *slot, thing other, char key[DOCUMENT_KEY_BYTES])
{
    char base[DOCUMENT_KEY_BYTES];
    if (!f->subject || other.kind != f->subject->kind || !thing_find_key(f->d->doc, other, base))
        return false;
    const char *rest = slot->key + strlen(f->key);
    const bool is_own_key = !strchr(rest + 1, '/');
    return (!is_own_key || keys_apply(slot->group, document_get(f->d->doc, base), &slot->row)) &&
           snprintf(key, DOCUMENT_KEY_BYTES, "%s%s", base, rest) < DOCUMENT_KEY_BYTES;
}

bool form_is_mixed(const form *f, const form_slot *slot, int component)
{
    const size_t count = slot->is_shared ? f->d->selection_count : 0;
    const json_t *own = slot->stated ? slot->stated : slot->usual;
    for (size_t i = 0; i + 1 < count && i < MOST_COMPARED; i++) {
        char key[DOCUMENT_KEY_BYTES];
        if (!key_in(f, slot, f->d->selection[i], key))
            continue;
        const json_t *other = document_get(f->d->doc, key);
        other = other ? other : slot->usual;
        if (component && own && other
                ? setting_number_at(own, component - 1) != setting_number_at(other, component - 1)
                : own != other && !json_equal(own, other))
            return true;
    }
    return false;
}

/* Another thing keeps the rest of its own vector. */
static json_t *value_for(const form *f, const char *key)
{
    const form_change *change = &f->change;
    const int count = (int)json_array_size(change->value), changed = change->component - 1;
    const json_t *own = document_get(f->d->doc, key);
    own = own ? own : change->slot.row.initial;
    const bool fits = json_is_number(own) || json_array_size(own) == json_array_size(change->value);
    if (changed < 0 || !fits || strcmp(key, change->slot.key) == 0)
        return json_deep_copy(change->value);
    double numbers[SETTING_MAX_NUMBERS];
    for (int i = 0; i < count; i++)
        numbers[i] = setting_number_at(i == changed ? change->value : own, i);
    return seed_vector(numbers, count);
}

static bool put(document *doc, const char *key, json_t *value)
{
    return value ? document_set(doc, key, value) : document_lacks_memory(doc);
}

/* Returns the last name. */
static const char *split_key(const char *key, char parent[DOCUMENT_KEY_BYTES])
{
    const char *slash = strrchr(key, '/');
    snprintf(parent, DOCUMENT_KEY_BYTES, "%.*s", (int)(slash - key), key);
    return slash + 1;
}

static bool set_key(const form *f, const char *key)
{
    document *doc = f->d->doc;
    const form_slot *slot = &f->change.slot;
    char parent[DOCUMENT_KEY_BYTES];
    split_key(key, parent);
    if (!put(doc, key, value_for(f, key)))
        return false;
    /* A path is also what turns its group on, which may make the thing another kind. */
    setting thing_row;
    if (f->subject && strstr(key, "/objects/") == key && strstr(key, "/cache/") &&
        keys_describe_thing(f->d->schema, f->subject->kind, &thing_row)) {
        char base[DOCUMENT_KEY_BYTES];
        return keys_follow_kind(doc, f->d->schema, thing_row.inner, base, split_key(parent, base));
    }
    return !slot->group || keys_follow_kind(doc, f->d->schema, slot->group, parent, slot->row.name);
}

/* A list that is left empty goes too, so that its default holds again. */
static bool remove_key(const form *f, const char *key)
{
    document *doc = f->d->doc;
    char parent[DOCUMENT_KEY_BYTES];
    split_key(key, parent);
    if (strcmp(key, f->change.slot.key) != 0 && !document_get(doc, key))
        return true;
    if (!document_remove(doc, key))
        return false;
    const json_t *rest = document_get(doc, parent);
    return f->change.slot.group || json_array_size(rest) + json_object_size(rest) > 0 ||
           document_remove(doc, parent);
}

/* A thing stays where it is when it is attached or set free, though its `position` then means
 * something else. */
static bool change_in_place(const form *f, thing which, const char *key,
                            bool (*change)(const form *f, const char *key))
{
    const char *rest = f->change.slot.key + strlen(f->key);
    thing_pose pose;
    const bool stays = (strcmp(rest, "/attach") == 0 || strcmp(rest, "/attach/to") == 0) &&
                       thing_get_pose(f->d->doc, which, f->d->clock_s, &pose);
    return change(f, key) &&
           (!stays || thing_set_pose(f->d->doc, which, f->d->clock_s, &pose.transform));
}

static bool change_all(const form *f, bool (*change)(const form *f, const char *key))
{
    const form_slot *slot = &f->change.slot;
    if (!slot->is_shared || !f->subject)
        return change(f, slot->key);
    const thing subject = *f->subject;
    for (size_t i = 0; i + 1 < f->d->selection_count; i++) {
        char key[DOCUMENT_KEY_BYTES];
        if (key_in(f, slot, f->d->selection[i], key) &&
            !change_in_place(f, f->d->selection[i], key, change))
            return false;
    }
    return change_in_place(f, subject, slot->key, change);
}

static bool insert_at(document *doc, const char *list, size_t place, json_t *item)
{
    char key[DOCUMENT_KEY_BYTES + 24];
    snprintf(key, sizeof key, "%s/%zu", list, place);
    return item ? document_insert(doc, key, item) : document_lacks_memory(doc);
}

static bool move_up(const form *f)
{
    char list[DOCUMENT_KEY_BYTES];
    split_key(f->change.slot.key, list);
    return document_remove(f->d->doc, f->change.slot.key) &&
           insert_at(f->d->doc, list, f->change.place - 1, json_incref(f->change.value));
}

/* It keeps its place in the map. */
static bool rename_entry(const form *f)
{
    document *doc = f->d->doc;
    char map_key[DOCUMENT_KEY_BYTES];
    split_key(f->change.slot.key, map_key);
    const char *old = f->change.slot.label, *name = json_string_value(f->change.value);
    if (json_object_get(document_get(doc, map_key), name) || !*name)
        return document_refuse(
            doc, *name ? "there is one called \"%s\" already" : "it needs a name%s", name);
    json_t *map = json_deep_copy(document_get(doc, map_key)), *renamed = json_object();
    int failed = !map;
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at))
        failed |= json_object_set(
            renamed, strcmp(json_object_iter_key(at), old) == 0 ? name : json_object_iter_key(at),
            json_object_iter_value(at));
    json_decref(map);
    if (failed) {
        json_decref(renamed);
        return document_lacks_memory(doc);
    }
    return put(doc, map_key, renamed) && names_follow(doc, f->d->schema, map_key + 1, old, name);
}

/* A copy of the one that it had, so that nothing else changes with it. */
static bool add_material(form *f)
{
    document *doc = f->d->doc;
    const json_t *materials = document_get(doc, "/materials");
    const char *had = json_string_value(document_get(doc, f->change.slot.key));
    char name[32], key[DOCUMENT_KEY_BYTES];
    unsigned number = 1;
    do
        snprintf(name, sizeof name, "material %u", number++);
    while (json_object_get(materials, name));
    json_t *material = had ? json_deep_copy(json_object_get(materials, had)) : json_object();
    key_of_member("/materials", name, key);
    memcpy(f->p->unfolded_key, key, sizeof key);
    f->change.value = json_string(name);
    return put(doc, key, material) && change_all(f, set_key);
}

static bool set_name(const form *f)
{
    const char *name = f->change.verb == FORM_SET ? json_string_value(f->change.value) : "";
    return thing_rename(f->d->doc, *f->subject, name);
}

static bool set_layer_name(const form *f)
{
    document *doc = f->d->doc;
    const char *index = f->change.slot.key + strlen("/terrain/layers/");
    const char *old =
        wold_scene_file_layer_name(document_file(doc), (uint32_t)strtoul(index, NULL, 10));
    return (!old ||
            names_follow(doc, f->d->schema, "layers", old, json_string_value(f->change.value))) &&
           set_key(f, f->change.slot.key);
}

static bool carry_out(form *f)
{
    const form_change *change = &f->change;
    const char *key = change->slot.key;
    const bool is_name = strcmp(change->slot.row.name, "name") == 0;
    const bool needs_value = change->verb != FORM_REMOVE && change->verb != FORM_NEW_MATERIAL;
    if (needs_value && !change->value)
        return document_refuse(f->d->doc, "there is nothing yet that `%s` could be",
                               change->slot.row.name);
    if (is_name && f->subject && strncmp(key, f->key, strlen(f->key)) == 0 &&
        strcmp(key + strlen(f->key), "/name") == 0)
        return set_name(f);
    switch (change->verb) {
    case FORM_SET:
        return is_name && strstr(key, "/terrain/layers/") == key ? set_layer_name(f)
                                                                 : change_all(f, set_key);
    case FORM_REMOVE:
        return change_all(f, remove_key);
    case FORM_INSERT:
        return insert_at(f->d->doc, key, change->place, json_incref(change->value));
    case FORM_MOVE_UP:
        return move_up(f);
    case FORM_RENAME:
        return rename_entry(f);
    default:
        return add_material(f);
    }
}

void form_make_change(form *f)
{
    static const char *const verbs[] = {
        [FORM_SET] = "Set",         [FORM_REMOVE] = "Reset",  [FORM_INSERT] = "Add to",
        [FORM_MOVE_UP] = "Reorder", [FORM_RENAME] = "Rename", [FORM_NEW_MATERIAL] = "New"};
    form_change *change = &f->change;
    if (change->verb == FORM_NOTHING)
        return;
    char name[PANEL_NAME_BYTES], step[PANEL_NAME_BYTES + 16];
    setting_label(change->slot.row.name, name, sizeof name);
    snprintf(step, sizeof step, "%s %s",
             change->verb == FORM_REMOVE && !change->slot.group ? "Remove from"
                                                                : verbs[change->verb],
             name);
    panel_begin_change(f->p, f->d, step, change->is_dragged);
    panel_end_change(f->p, f->d, carry_out(f));
    memcpy(f->p->changed_key, change->slot.key, sizeof f->p->changed_key);
    json_decref(change->value);
    *change = (form_change){0};
}
