/* The editor's inspector against the whole schema. */
#include "clicking.h"
#include "editor/panel_form.h"

static form_slot shown_slot;

static void show_group(void)
{
    form f = {hand.panels, &hand.d, NULL, "", {0}};
    ui_begin_panel(&(ui_panel){"group", .width = 320});
    form_show_inside(&f, &shown_slot);
    ui_end_panel();
}

/* Strikes from `missing` the keys that a value of the group gets a line for. Takes the value. */
static void strike_shown(const json_t *group, json_t *value, json_t *missing)
{
    shown_slot = (form_slot){{.kind = SETTING_GROUP, .inner = group}, .stated = value};
    frames();
    json_t *rows = json_object_get(group, "properties");
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
        char label[PANEL_NAME_BYTES];
        setting_label(json_object_iter_key(at), label, sizeof label);
        if (shown(label))
            json_object_del(missing, json_object_iter_key(at));
    }
    json_decref(value);
}

static void note_reach(const setting *row, json_t *reached)
{
    setting inner;
    if (row->kind > SETTING_GROUP) {
        assert_true(setting_describe_item(hand.schema, row, &inner));
        note_reach(&inner, reached);
    } else if (row->kind == SETTING_GROUP) {
        json_object_set_new(reached, keys_group_name(hand.schema, row->inner), json_true());
        json_t *rows = json_object_get(row->inner, "properties");
        for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at)) {
            if (!keys_describe(hand.schema, row->inner, json_object_iter_key(at), &inner))
                fail_msg("%s has no editor", json_object_iter_key(at));
            note_reach(&inner, reached);
        }
    }
}

static json_t *groups_within_reach(void)
{
    json_t *reached = json_object();
    const char *names[KEYS_MOST];
    const size_t count = keys_world_groups(hand.schema, names);
    setting row;
    size_t root_lists = 0;
    for (size_t i = 0; i < count; i++) {
        assert_true(keys_describe(hand.schema, hand.schema, names[i], &row));
        note_reach(&row, reached);
    }
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++) {
        assert_true(keys_describe_thing(hand.schema, kind, &row));
        note_reach(&row, reached);
        root_lists += !strchr(thing_kind_describe(kind)->list_key + 1, '/');
    }
    /* `version` and `$schema` are not the user's. */
    assert_int_equal(count + root_lists + 2,
                     json_object_size(json_object_get(hand.schema, "properties")));
    return reached;
}

static void every_key_gets_an_editor(void **state)
{
    (void)state;
    static const char *const word_keys[] = {"type", "shape", "do"}, *const sources[] = {
                                                                        "model", "cache", "file"};
    open_world("{'version': 1}");
    hand.show = show_group;
    json_t *reached = groups_within_reach(), *groups = json_object_get(hand.schema, "definitions");
    for (void *at = json_object_iter(groups); at; at = json_object_iter_next(groups, at)) {
        const json_t *group = json_object_iter_value(at),
                     *rows = json_object_get(group, "properties");
        json_t *missing = json_deep_copy(rows);
        strike_shown(group, NULL, missing);
        for (size_t i = 0; i < LENGTH_OF(word_keys); i++) {
            const json_t *words = json_object_get(json_object_get(rows, word_keys[i]), "enum");
            for (size_t k = 0; k < json_array_size(words); k++)
                strike_shown(group, json_pack("{sO}", word_keys[i], json_array_get(words, k)),
                             missing);
            if (json_object_get(rows, sources[i]))
                strike_shown(group, json_pack("{ss}", sources[i], "a file"), missing);
        }
        if (!json_object_get(reached, json_object_iter_key(at)))
            fail_msg("%s cannot be reached", json_object_iter_key(at));
        if (json_object_size(missing) > 0)
            fail_msg("%s.%s is never shown", json_object_iter_key(at),
                     json_object_iter_key(json_object_iter(missing)));
        json_decref(missing);
    }
    json_decref(reached);
}

static int refused_count;

/* Takes the value. */
static bool sets(const form_slot *slot, json_t *value)
{
    form f = {hand.panels, &hand.d, NULL, "", {0}};
    form_ask(&f, FORM_SET, slot, value);
    form_make_change(&f);
    if (*hand.panels->refusal) {
        print_error("%s: %s\n", slot->key, hand.panels->refusal);
        refused_count++;
    }
    return !*hand.panels->refusal;
}

static void undo_to(uint64_t digest)
{
    while (document_digest(hand.d.doc) != digest)
        assert_true(document_undo(hand.d.doc));
}

static bool needs_a_choice(const setting *row)
{
    setting item = *row;
    if (row->kind == SETTING_LIST)
        assert_true(setting_describe_item(hand.schema, row, &item));
    return keys_require(item.inner, "file") || keys_require(item.inner, "to");
}

/* A panorama, or another command of the effect: the refusal says which. */
static bool needs_more(const char *kind)
{
    return strcmp(kind, "image") == 0 || strcmp(kind, "wind") == 0 ||
           strcmp(kind, "curl_noise") == 0 || strcmp(kind, "spawn") == 0;
}

static void try_slot(const form_slot *slot);

static void try_members(const form_slot *owner)
{
    const char *names[KEYS_MOST];
    const size_t count = keys_in_order(hand.schema, owner->row.inner, names);
    for (size_t i = 0; i < count; i++) {
        form_slot slot = {.group = owner->row.inner};
        assert_true(keys_describe(hand.schema, slot.group, names[i], &slot.row));
        assert_true(key_of_member(owner->key, names[i], slot.key));
        const uint64_t digest = document_digest(hand.d.doc);
        if (keys_apply(slot.group, document_get(hand.d.doc, owner->key), &slot.row))
            try_slot(&slot);
        undo_to(digest);
    }
}

static void try_items(const form_slot *list)
{
    form_slot item = {0};
    assert_true(setting_describe_item(hand.schema, &list->row, &item.row));
    const json_t *items = document_get(hand.d.doc, list->key);
    size_t place = 0;
    /* The library adds these, each in a place of its own. */
    const bool is_placed =
        strcmp(list->key, "/objects") == 0 || strcmp(list->key, "/vehicles") == 0;
    if (!is_placed && list->row.kind == SETTING_LIST &&
        (list->row.count == 0 || json_array_size(items) < (size_t)list->row.count)) {
        json_t *longer = json_deep_copy(items),
               *added = seed_item(hand.d.doc, hand.schema, &list->row, items, &place);
        assert_int_equal(json_array_insert_new(longer, place, added), 0);
        sets(list, longer);
    }
    assert_true(key_of_member(list->key, place ? "1" : "0", item.key));
    if (item.row.kind == SETTING_GROUP)
        try_slot(&item);
}

static void try_slot(const form_slot *slot)
{
    const setting *row = &slot->row;
    const bool is_kind = strcmp(row->name, "type") == 0 || strcmp(row->name, "shape") == 0 ||
                         strcmp(row->name, "do") == 0;
    for (size_t i = 0; is_kind && i < json_array_size(row->choices); i++)
        if (!needs_more(json_string_value(json_array_get(row->choices, i))))
            sets(slot, json_deep_copy(json_array_get(row->choices, i)));
    const bool is_blank_vector = row->kind == SETTING_NUMBER && row->count > 1 && !row->initial;
    if ((row->kind < SETTING_GROUP && !is_blank_vector) || needs_a_choice(row))
        return;
    if (!document_get(hand.d.doc, slot->key) &&
        !sets(slot, seed_value(hand.d.doc, hand.schema, slot->group, row)))
        return;
    if (row->kind == SETTING_GROUP)
        try_members(slot);
    else if (row->kind > SETTING_GROUP)
        try_items(slot);
}

static void first_values_and_changes_of_kind_are_accepted(void **state)
{
    (void)state;
    open_world("{'version': 1, 'terrain': {'fractal': {}, 'size': 33, 'cell_size': 4},"
               "'materials': {'chalk': {}}, 'objects': [{'shape': 'box', 'size': [1, 2, 3]}]}");
    try_members(&(form_slot){.row = {.kind = SETTING_GROUP, .inner = hand.schema}});
    assert_int_equal(refused_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_key_gets_an_editor),
        cmocka_unit_test(first_values_and_changes_of_kind_are_accepted),
    };
    return cmocka_run_group_tests(tests, clicking_start, clicking_stop);
}
