/* The keys of what is selected, or of one of the world's groups. */
#include "input.h"
#include "panel_form.h"

typedef enum header_wish {
    WISH_NOTHING,
    WISH_DUPLICATE,
    WISH_DROP,
    WISH_DELETE
} header_wish;

/* True if its cross was clicked. */
static bool show_title(const char *title, const char *closing)
{
    ui_next_width(ui_room() - PANEL_SLOT);
    ui_title(title);
    ui_same_line(0);
    return ui_icon_button(UI_ICON_CROSS, closing);
}

static bool show_thing_title(const desk *d, thing subject)
{
    const thing_kind_info *kind = thing_kind_describe(subject.kind);
    char label[PANEL_NAME_BYTES], title[PANEL_NAME_BYTES + 64];
    size_t alike = 0;
    for (size_t i = 0; i < d->selection_count; i++)
        alike += d->selection[i].kind == subject.kind;
    thing_label(d->doc, subject, label, sizeof label);
    if (d->selection_count == 1)
        snprintf(title, sizeof title, "%s (%s)", label, kind->singular);
    else if (alike == d->selection_count)
        snprintf(title, sizeof title, "%zu %s", alike, kind->plural);
    else
        snprintf(title, sizeof title, "%zu %s, of %zu things", alike,
                 alike > 1 ? kind->plural : kind->singular, d->selection_count);
    return show_title(title, "Select nothing");
}

static header_wish show_commands(desk *d)
{
    const float width = (ui_room() + UI_GAP) / 4 - UI_GAP;
    header_wish wish = WISH_NOTHING;
    if (panel_button("Frame", width, false, "Brings it into view (F)"))
        d->request = REQUEST_FRAME_SELECTION;
    ui_same_line(0);
    if (panel_button("Duplicate", width, false, "Makes a copy in its place (Ctrl+D)"))
        wish = WISH_DUPLICATE;
    ui_same_line(0);
    if (panel_button("Drop", width, false, "Stands it on the ground (End)"))
        wish = WISH_DROP;
    ui_same_line(0);
    return panel_button("Delete", width, false, "Removes it from the world (Delete)") ? WISH_DELETE
                                                                                      : wish;
}

/* A camera's name is its key in `cameras`, and so no key of its own. */
static void show_camera_name(form *f)
{
    json_t *name = json_string(thing_name(f->d->doc, *f->subject));
    form_slot slot = {
        .row = {.name = "name", .help = "What `camera.use` calls it.", .kind = SETTING_TEXT},
        .label = "name",
        .stated = name,
        .is_required = true};
    if (name && key_of_member(f->key, "name", slot.key))
        form_show_value(f, &slot);
    json_decref(name);
}

static float show_things(editor_panels *p, desk *d, const ui_panel *place)
{
    const thing subject = d->selection[d->selection_count - 1];
    form f = {p, d, &subject, "", {0}};
    form_slot slot = {.stated = thing_entry(d->doc, subject), .is_shared = true};
    if (!thing_find_key(d->doc, subject, f.key))
        return 0;
    if (!(strcmp(f.key, "/camera") == 0 ? keys_describe(d->schema, d->schema, "camera", &slot.row)
                                        : keys_describe_thing(d->schema, subject.kind, &slot.row)))
        return 0;
    memcpy(slot.key, f.key, sizeof slot.key);

    ui_begin_panel(place);
    const bool closes = show_thing_title(d, subject);
    const header_wish wish = show_commands(d);
    /* Things of one kind share which of their groups are open, and how far they are scrolled. */
    ui_begin_scrolling(thing_kind_describe(subject.kind)->list_key, place);
    if (strcmp(p->shown_key, f.key) != 0)
        ui_drop_typing();
    memcpy(p->shown_key, f.key, sizeof f.key);
    if (subject.kind == THING_CAMERA)
        show_camera_name(&f);
    form_show_inside(&f, &slot);
    ui_end_scrolling();
    const float height = ui_end_panel();

    form_make_change(&f);
    if (closes)
        desk_select_none(d);
    else if (wish != WISH_NOTHING)
        (wish == WISH_DUPLICATE ? desk_duplicate
         : wish == WISH_DROP    ? desk_drop_to_ground
                                : desk_delete)(d);
    return height;
}

static const json_t *effective_values(editor_panels *p, const document *doc)
{
    if (!p->effective || p->effective_revision != document_revision(doc)) {
        json_decref(p->effective);
        p->effective = input_values(document_file(doc), WOLD_SCENE_EFFECTIVE);
        p->effective_revision = document_revision(doc);
    }
    return p->effective;
}

/* Most of the world's groups always hold. Those with a seed are off until they are stated. */
static void show_presence(form *f, const form_slot *slot)
{
    json_t *seed = slot->row.kind == SETTING_GROUP
                       ? seed_members(keys_group_name(f->d->schema, slot->row.inner), NULL)
                       : NULL;
    const bool is_switched = seed != NULL;
    ui_text(UI_DIM, slot->row.help);
    if (slot->stated && ui_button(is_switched                       ? "Turn off"
                                  : slot->row.kind == SETTING_GROUP ? "Reset all"
                                                                    : "Remove all",
                                  100, false))
        form_ask(f, FORM_REMOVE, slot, NULL);
    else if (!slot->stated && is_switched && ui_button("Turn on", 100, false))
        form_ask(f, FORM_SET, slot, json_incref(seed));
    json_decref(seed);
    if (slot->row.kind == SETTING_GROUP)
        form_show_refusal(f, slot->key);
}

static float show_world_group(editor_panels *p, desk *d, const ui_panel *place)
{
    form f = {p, d, NULL, "", {0}};
    form_slot slot = {.group = d->schema,
                      .group_value = document_get(d->doc, ""),
                      .usual = json_object_get(effective_values(p, d->doc), p->group)};
    if (!keys_describe(d->schema, d->schema, p->group, &slot.row) ||
        !key_of_member("", p->group, slot.key))
        return 0;
    slot.stated = document_get(d->doc, slot.key);
    setting_label(p->group, slot.label, sizeof slot.label);

    ui_begin_panel(place);
    const bool closes = show_title(slot.label, "Close");
    ui_begin_scrolling(p->group, place);
    if (slot.row.kind < SETTING_GROUP) {
        ui_text(UI_DIM, slot.row.help);
        form_show_value(&f, &slot);
    } else {
        show_presence(&f, &slot);
        form_show_inside(&f, &slot);
    }
    ui_end_scrolling();
    const float height = ui_end_panel();

    form_make_change(&f);
    if (closes)
        p->group = NULL;
    return height;
}

float panel_show_inspector(editor_panels *p, desk *d, const ui_panel *place)
{
    if (d->selection_count > 0)
        p->group = NULL;
    /* A brush does nothing to what is selected, and needs the picture more. */
    if (d->selection_count > 0 && d->tool != TOOL_BRUSH)
        return show_things(p, d, place);
    return p->group ? show_world_group(p, d, place) : 0;
}
