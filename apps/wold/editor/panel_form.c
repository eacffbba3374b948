/* The inspector's groups, lists and maps. */
#include "panel_form.h"
#include "os.h"

#define INDENT 10

static void show_slot(form *f, const form_slot *slot);

/* A heading that leaves room for so many buttons. */
static bool show_fold(form *f, const form_slot *slot, const char *label, int buttons)
{
    char help[FORM_HELP_BYTES];
    form_describe(slot, help, sizeof help);
    if (strcmp(f->p->unfolded_key, slot->key) == 0) {
        ui_unfold();
        *f->p->unfolded_key = 0;
    }
    const bool is_on = keys_group_is_on(slot->row.inner, slot->stated);
    ui_next_width(ui_room() - PANEL_SLOT * (float)buttons);
    return ui_fold(is_on ? UI_ACCENT : UI_PLAIN, label, help, false);
}

static void show_indented(form *f, const form_slot *slot)
{
    ui_indent(INDENT);
    form_show_inside(f, slot);
    ui_indent(-INDENT);
}

static void unfold_next(const form *f, const char *key)
{
    snprintf(f->p->unfolded_key, sizeof f->p->unfolded_key, "%s", key);
}

/* The key of a group that only the user can give; null if there is none. */
static const char *needed_choice(const form *f, const json_t *group, setting *row)
{
    const json_t *required = json_object_get(group, "required");
    for (size_t i = 0; i < json_array_size(required); i++)
        if (keys_describe(f->d->schema, group, json_string_value(json_array_get(required, i)),
                          row) &&
            (row->kind == SETTING_PATH || strcmp(row->name, "to") == 0))
            return row->name;
    return NULL;
}

static void turn_on(form *f, const form_slot *slot)
{
    setting needed;
    unfold_next(f, slot->key);
    if (needed_choice(f, slot->row.inner, &needed)) {
        desk_say(f->d, "To turn %s on, set its \"%s\"", slot->label, needed.name);
        return;
    }
    json_t *seed = seed_value(f->d->doc, f->d->schema, slot->group, &slot->row);
    /* A path starts where the thing is. */
    json_t *position = json_object_get(slot->group_value, "position");
    if (json_array_size(position) == 3)
        json_object_set_new(json_array_get(json_object_get(seed, "keys"), 0), "position",
                            json_deep_copy(position));
    form_ask(f, FORM_SET, slot, seed);
}

static void show_group(form *f, const form_slot *slot)
{
    const bool is_open = show_fold(f, slot, slot->label, 1);
    bool is_on = keys_group_is_on(slot->row.inner, slot->stated);
    if (!slot->is_required) {
        ui_same_line(0);
        if (ui_switch(&is_on)) {
            if (is_on)
                turn_on(f, slot);
            else
                form_ask(f, FORM_REMOVE, slot, NULL);
        }
        ui_help(is_on ? "Turns it off, and drops its keys" : "Turns it on");
    }
    form_show_refusal(f, slot->key);
    if (is_open)
        show_indented(f, slot);
}

static void show_collection(form *f, const form_slot *slot)
{
    char label[PANEL_NAME_BYTES + 32];
    const size_t count = json_array_size(slot->stated) + json_object_size(slot->stated);
    snprintf(label, sizeof label, count ? "%s (%zu)" : "%s", slot->label, count);
    const bool is_open = show_fold(f, slot, label, 1);
    if (slot->stated && !slot->is_required) {
        ui_same_line(0);
        if (ui_icon_button(UI_ICON_CROSS, "Remove them all"))
            form_ask(f, FORM_REMOVE, slot, NULL);
    }
    if (is_open)
        show_indented(f, slot);
    else
        form_show_refusal(f, slot->key);
}

static bool make_member(const form *f, const form_slot *owner, const char *name, form_slot *slot)
{
    const json_t *group = owner->row.inner;
    const char *model = json_string_value(keys_member(group, owner->stated, "model"));
    *slot = (form_slot){.stated = keys_member(group, owner->stated, name),
                        .group = group,
                        .group_value = owner->stated,
                        .model = model ? model : owner->model,
                        .is_required = keys_require(group, name)};
    if (!keys_describe(f->d->schema, group, name, &slot->row) ||
        !key_of_member(owner->key, name, slot->key))
        return false;
    if (json_is_null(slot->stated))
        slot->stated = NULL;
    slot->usual = json_object_get(owner->usual, name);
    slot->usual = slot->usual ? slot->usual : slot->row.initial;
    slot->is_shared = owner->is_shared && slot->row.kind <= SETTING_GROUP &&
                      strcmp(name, "name") != 0 && strcmp(name, "path") != 0;
    setting_label(name, slot->label, sizeof slot->label);
    return true;
}

/* So that a thing's look can be changed where the thing is. */
static void show_material(form *f, const char *name)
{
    form_slot slot = {.stated = json_object_get(document_get(f->d->doc, "/materials"), name)};
    setting materials;
    if (!slot.stated || !keys_describe(f->d->schema, f->d->schema, "materials", &materials) ||
        !setting_describe_item(f->d->schema, &materials, &slot.row) ||
        !key_of_member("/materials", name, slot.key))
        return;
    slot.row.help = "It changes for everything that has this material.";
    ui_indent(INDENT);
    if (show_fold(f, &slot, "edit the material", 1))
        form_show_inside(f, &slot);
    ui_indent(-INDENT);
}

static void show_members(form *f, const form_slot *owner)
{
    const char *names[KEYS_MOST];
    const size_t count = keys_in_order(f->d->schema, owner->row.inner, names);
    for (size_t i = 0; i < count; i++) {
        form_slot slot;
        /* A path is always offered, since it is what makes a value of its kind. */
        if (!make_member(f, owner, names[i], &slot) ||
            !(slot.stated || strcmp(names[i], "file") == 0 ||
              keys_apply(slot.group, owner->stated, &slot.row)))
            continue;
        ui_begin_scope(names[i]);
        show_slot(f, &slot);
        if (slot.row.names && strcmp(slot.row.names, "materials") == 0 &&
            json_is_string(slot.stated))
            show_material(f, json_string_value(slot.stated));
        ui_end_scope();
    }
}

static void label_item(form_slot *item, size_t index)
{
    static const char *const keys[] = {"name", "do", "model", "layer", "kind", "shape", "clip"};
    const char *word = item->row.kind == SETTING_GROUP ? json_string_value(item->stated) : NULL;
    for (size_t i = 0; !word && i < COUNT(keys); i++)
        word = json_string_value(json_object_get(item->stated, keys[i]));
    if (!word && json_object_get(item->stated, "time"))
        snprintf(item->label, sizeof item->label, "at %g s", entry_number(item->stated, "time", 0));
    else
        snprintf(item->label, sizeof item->label, "%zu  %s", index, word ? os_file_name(word) : "");
}

static void show_item(form *f, const form_slot *item, size_t index)
{
    if (item->row.kind != SETTING_GROUP) {
        form_show_value(f, item);
        return;
    }
    const bool is_open = show_fold(f, item, item->label, 2);
    if (index > 0 && !keys_require(item->row.inner, "time") &&
        !keys_require(item->row.inner, "start")) {
        ui_same_line(0);
        if (ui_icon_button(UI_ICON_UP, "Move it up"))
            form_ask(f, FORM_MOVE_UP, item, json_deep_copy(item->stated))->place = index;
    }
    ui_at_line_end(UI_LINE);
    if (ui_icon_button(UI_ICON_CROSS, "Remove it"))
        form_ask(f, FORM_REMOVE, item, NULL);
    form_show_refusal(f, item->key);
    if (is_open)
        show_indented(f, item);
}

/* `path`, unless it is null, goes into the new item's `path_key`. */
static void add_item(form *f, const form_slot *list, const char *path_key, const char *path)
{
    const document *doc = f->d->doc;
    size_t place = 0;
    json_t *items = NULL, *item = NULL;
    if (list->stated) {
        item = seed_item(doc, f->d->schema, &list->row, list->stated, &place);
    } else if (strcmp(list->key, "/terrain/layers") == 0) {
        items = seed_present_layers(doc);
        item = seed_item(doc, f->d->schema, &list->row, items, &place);
        json_array_append_new(items, item);
        desk_say(f->d, "The layers are now the world's own, with simple rules. Paint the new one "
                       "with the Layer brush.");
    } else {
        items = seed_value(doc, f->d->schema, list->group, &list->row);
        item = json_array_get(items, 0);
    }
    if (path) {
        /* A scatter has a model in place of its shape. */
        json_object_del(item, "shape");
        json_object_del(item, "radius");
        json_object_set_new(item, path_key, json_string(path));
    }
    char key[DOCUMENT_KEY_BYTES + 24];
    snprintf(key, sizeof key, "%s/%zu", list->key, place);
    if (strlen(key) < DOCUMENT_KEY_BYTES)
        unfold_next(f, key);
    form_ask(f, list->stated ? FORM_INSERT : FORM_SET, list, list->stated ? item : items)->place =
        place;
}

static void show_adding(form *f, const form_slot *list, const setting *item)
{
    setting path_row;
    const bool needs_path = needed_choice(f, item->inner, &path_row) != NULL;
    const bool takes_model = !needs_path && strcmp(list->row.name, "scatter") == 0 &&
                             keys_describe(f->d->schema, item->inner, "model", &path_row);
    if (needs_path || takes_model) {
        char path[DESK_PATH_BYTES] = "";
        ui_label(UI_PLAIN, takes_model ? "add a model" : "add an image", path_row.help);
        if (form_choose_path(f, path_row.file_kind, &(ui_field){.stand_in = "a path"}, path) &&
            *path)
            add_item(f, list, path_row.name, path);
    }
    if (!needs_path && ui_button(takes_model                    ? "Add a shape"
                                 : !list->stated && list->usual ? "Change"
                                                                : "Add",
                                 100, false))
        add_item(f, list, NULL, NULL);
}

static void show_items(form *f, const form_slot *list, form_slot *item)
{
    const size_t count = json_array_size(list->stated);
    item->is_required = count <= (size_t)list->row.least_count;
    for (size_t i = 0; i < count; i++) {
        char index[24];
        snprintf(index, sizeof index, "%zu", i);
        item->stated = json_array_get(list->stated, i);
        label_item(item, i);
        ui_begin_numbered_scope(i);
        if (key_of_member(list->key, index, item->key))
            show_item(f, item, i);
        ui_end_scope();
    }
    if (list->row.count == 0 || count < (size_t)list->row.count)
        show_adding(f, list, &item->row);
}

static void show_entry(form *f, const form_slot *entry)
{
    const bool is_open = show_fold(f, entry, entry->label, 1);
    ui_same_line(0);
    if (ui_icon_button(UI_ICON_CROSS, "Remove it"))
        form_ask(f, FORM_REMOVE, entry, NULL);
    form_show_refusal(f, entry->key);
    if (!is_open)
        return;
    char name[PANEL_NAME_BYTES];
    memcpy(name, entry->label, sizeof name);
    ui_indent(INDENT);
    ui_label(UI_ACCENT, "name", "What refers to it follows.");
    ui_next_width(ui_room() - PANEL_SLOT);
    if (ui_text_field(&(ui_field){0}, name, sizeof name) == UI_TYPED &&
        strcmp(name, entry->label) != 0)
        form_ask(f, FORM_RENAME, entry, json_string(name));
    form_show_inside(f, entry);
    ui_indent(-INDENT);
}

static void show_entries(form *f, const form_slot *map, form_slot *entry)
{
    /* Walking it takes a pointer that is not const. */
    json_t *entries = json_object_get(map->group_value, map->row.name);
    size_t index = 0;
    for (void *at = json_object_iter(entries); at; at = json_object_iter_next(entries, at)) {
        entry->stated = json_object_iter_value(at);
        snprintf(entry->label, sizeof entry->label, "%s", json_object_iter_key(at));
        ui_begin_numbered_scope(index++);
        if (key_of_member(map->key, json_object_iter_key(at), entry->key))
            show_entry(f, entry);
        ui_end_scope();
    }
    if (!ui_button("Add", 100, false))
        return;
    index = 1;
    do
        snprintf(entry->label, sizeof entry->label, "%s %zu",
                 keys_group_name(f->d->schema, entry->row.inner), index++);
    while (json_object_get(entries, entry->label));
    key_of_member(map->key, entry->label, entry->key);
    unfold_next(f, entry->key);
    form_ask(f, FORM_SET, entry, seed_value(f->d->doc, f->d->schema, NULL, &entry->row));
}

void form_show_inside(form *f, const form_slot *slot)
{
    if (slot->row.kind == SETTING_GROUP) {
        show_members(f, slot);
        return;
    }
    form_slot item = {.model = slot->model};
    if (setting_describe_item(f->d->schema, &slot->row, &item.row))
        (slot->row.kind == SETTING_LIST ? show_items : show_entries)(f, slot, &item);
    form_show_refusal(f, slot->key);
}

static void show_slot(form *f, const form_slot *slot)
{
    if (slot->row.kind == SETTING_GROUP)
        show_group(f, slot);
    else if (slot->row.kind > SETTING_GROUP)
        show_collection(f, slot);
    else
        form_show_value(f, slot);
}
