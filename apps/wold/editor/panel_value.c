/* One line of the inspector: a label, a value, and a way back to the default. */
#include <math.h>
#include <stdlib.h>

#include "panel_form.h"

const char *form_absence(const form_slot *slot, char *text, size_t size)
{
    const char *said = strstr(slot->row.help, "Default: ");
    size_t length = 0;
    for (said = said ? said + strlen("Default: ") : "none.";
         said[0] && said[1] && length + 1 < size; said++)
        if (*said != '`' && *said != '"')
            text[length++] = *said;
    text[length] = 0;
    return text;
}

void form_describe(const form_slot *slot, char *help, size_t size)
{
    const setting *row = &slot->row;
    char range[80] = "";
    if (row->kind <= SETTING_POWER_OF_TWO && row->least > -1e5 && row->most < 1e5)
        snprintf(range, sizeof range, " From %g to %g.", row->least, row->most);
    const bool resets =
        slot->stated && slot->group && !slot->is_required && row->kind < SETTING_GROUP;
    snprintf(help, size, "%s\n%s%s%s", row->name, row->help, range,
             resets ? "\nA right click puts the default back." : "");
    char *kept = help;
    for (const char *letter = help; *letter; letter++)
        if (*letter != '`')
            *kept++ = *letter;
    *kept = 0;
}

void form_show_refusal(const form *f, const char *key)
{
    if (*f->p->refusal && f->p->refusal_revision == document_revision(f->d->doc) &&
        strcmp(f->p->changed_key, key) == 0)
        ui_text(UI_REFUSAL, f->p->refusal);
}

/* The word for a name or a number, or else for what holds without one. */
static const char *wording(const form *f, const form_slot *slot, char *text, size_t size)
{
    const json_t *value = form_value(slot);
    if (form_is_mixed(f, slot, 0))
        return "mixed";
    if (json_is_string(value))
        return json_string_value(value);
    if (!json_is_number(value))
        return json_is_array(value) ? "none" : form_absence(slot, text, size);
    snprintf(text, size, "%g", json_number_value(value));
    return text;
}

static void show_choices(form *f, const form_slot *slot, float width)
{
    char text[PANEL_NAME_BYTES];
    ui_next_width(width);
    if (!ui_begin_toned_choice(form_tone(slot), wording(f, slot, text, sizeof text)))
        return;
    for (size_t i = 0; i < json_array_size(slot->row.choices); i++) {
        const json_t *choice = json_array_get(slot->row.choices, i);
        if (ui_choice(json_string_value(choice), json_equal(choice, form_value(slot))))
            form_ask(f, FORM_SET, slot, json_deep_copy(choice));
    }
    for (int power = 0; slot->row.kind == SETTING_POWER_OF_TWO && power < 31; power++) {
        const double size = ldexp(1, power);
        snprintf(text, sizeof text, "%.0f", size);
        if (size >= slot->row.least && size <= slot->row.most &&
            ui_choice(text, size == json_number_value(form_value(slot))))
            form_ask(f, FORM_SET, slot, seed_number(size));
    }
    ui_end_choice();
}

static void show_switch(form *f, const form_slot *slot, float width)
{
    char text[PANEL_NAME_BYTES];
    const bool is_mixed = form_is_mixed(f, slot, 0);
    bool is_on = json_is_true(form_value(slot));
    if (form_value(slot) && !is_mixed) {
        if (ui_switch(&is_on))
            form_ask(f, FORM_SET, slot, json_boolean(is_on));
        return;
    }
    ui_next_width(width);
    if (!ui_begin_toned_choice(UI_DIM, is_mixed ? "mixed" : form_absence(slot, text, sizeof text)))
        return;
    if (ui_choice("on", false))
        form_ask(f, FORM_SET, slot, json_true());
    if (ui_choice("off", false))
        form_ask(f, FORM_SET, slot, json_false());
    ui_end_choice();
}

static void list_names(form *f, const form_slot *slot)
{
    json_t *offers = names_offered(f->d->doc, slot->row.names, slot->group_value, slot->model);
    for (size_t i = 0; i < json_array_size(offers); i++) {
        const json_t *offer = json_array_get(offers, i);
        if (ui_choice(json_string_value(json_array_get(offer, 1)),
                      json_equal(json_array_get(offer, 0), slot->stated)))
            form_ask(f, FORM_SET, slot, json_deep_copy(json_array_get(offer, 0)));
    }
    if (strcmp(slot->row.names, "materials") == 0 && ui_choice("New material", false))
        form_ask(f, FORM_NEW_MATERIAL, slot, NULL);
    else if (json_array_size(offers) == 0 && strcmp(slot->row.names, "materials") != 0)
        ui_text(UI_DIM, "There are none");
    json_decref(offers);
    ui_end_choice();
}

static void ask_text(form *f, const form_slot *slot, const char *text)
{
    const bool is_index =
        slot->row.kind == SETTING_REFERENCE && *text && !text[strspn(text, "0123456789")];
    if (*text)
        form_ask(f, FORM_SET, slot, is_index ? seed_number(strtod(text, NULL)) : json_string(text));
    else if (slot->stated)
        form_ask(f, FORM_REMOVE, slot, NULL);
}

/* Fills `text` with the value, and the field with what to show instead if there is none. */
static ui_field text_field(const form *f, const form_slot *slot, char text[DESK_PATH_BYTES],
                           char words[PANEL_NAME_BYTES])
{
    const char *shown = wording(f, slot, words, PANEL_NAME_BYTES);
    const json_t *value = form_value(slot);
    const bool has_text =
        !form_is_mixed(f, slot, 0) &&
        (json_is_string(value) || (json_is_number(value) && slot->row.kind == SETTING_REFERENCE));
    snprintf(text, DESK_PATH_BYTES, "%s", has_text ? shown : "");
    return (ui_field){form_tone(slot), .stand_in = has_text                ? NULL
                                                   : json_is_number(value) ? "none"
                                                                           : shown};
}

static void show_text(form *f, const form_slot *slot, float width)
{
    char text[DESK_PATH_BYTES], words[PANEL_NAME_BYTES];
    const char *names = slot->row.names;
    if (names_are_all_offered(names)) {
        ui_next_width(width);
        if (ui_begin_toned_choice(form_tone(slot), wording(f, slot, words, sizeof words)))
            list_names(f, slot);
        return;
    }
    const ui_field field = text_field(f, slot, text, words);
    ui_next_width(names ? width - UI_LINE - FORM_GAP : width);
    if (ui_text_field(&field, text, sizeof text) == UI_TYPED)
        ask_text(f, slot, text);
    if (!names)
        return;
    ui_after(FORM_GAP);
    if (ui_begin_menu())
        list_names(f, slot);
}

bool form_choose_path(form *f, const char *file_kind, const ui_field *field,
                      char path[DESK_PATH_BYTES])
{
    ui_next_width(ui_room() - PANEL_SLOT - UI_LINE - FORM_GAP);
    bool is_chosen = ui_text_field(field, path, DESK_PATH_BYTES) == UI_TYPED;
    ui_help(*path ? path : "A path from the world's folder");
    ui_after(FORM_GAP);
    if (!ui_begin_menu())
        return is_chosen;
    const json_t *paths = found_paths(&f->p->files, f->d->doc);
    bool has_any = false;
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *found = json_string_value(json_array_get(paths, i));
        if (!path_is_of_kind(found, file_kind))
            continue;
        has_any = true;
        if (ui_choice(found, strcmp(found, path) == 0)) {
            snprintf(path, DESK_PATH_BYTES, "%s", found);
            is_chosen = true;
        }
    }
    if (!has_any)
        ui_text(UI_DIM, "The world's folder has no such file");
    ui_end_choice();
    return is_chosen;
}

static void show_path(form *f, const form_slot *slot)
{
    char path[DESK_PATH_BYTES], words[PANEL_NAME_BYTES];
    const ui_field field = text_field(f, slot, path, words);
    if (form_choose_path(f, slot->row.file_kind, &field, path))
        ask_text(f, slot, path);
}

/* At the end of the line: a cross, or a menu if there is more to offer. */
static void show_reset(form *f, const form_slot *slot)
{
    const bool is_removable = slot->stated && !slot->is_required;
    const char *removal = slot->group ? "Put the default back" : "Remove it";
    const bool has_lengths = form_has_lengths(slot);
    if (!has_lengths && !is_removable)
        return;
    ui_at_line_end(UI_LINE);
    if (!has_lengths) {
        if (ui_icon_button(UI_ICON_CROSS, removal))
            form_ask(f, FORM_REMOVE, slot, NULL);
    } else if (ui_begin_menu()) {
        form_list_lengths(f, slot);
        if (is_removable && ui_choice(removal, false))
            form_ask(f, FORM_REMOVE, slot, NULL);
        ui_end_choice();
    }
}

void form_show_value(form *f, const form_slot *slot)
{
    const setting *row = &slot->row;
    char help[FORM_HELP_BYTES];
    form_describe(slot, help, sizeof help);
    if (ui_label(slot->stated ? UI_ACCENT : UI_PLAIN, slot->label, help) && slot->stated &&
        slot->group && !slot->is_required)
        form_ask(f, FORM_REMOVE, slot, NULL);
    const float width = ui_room() - PANEL_SLOT;
    if (row->kind <= SETTING_INTEGER)
        form_show_numbers(f, slot, width);
    else if (row->kind == SETTING_SWITCH)
        show_switch(f, slot, width);
    else if (row->kind <= SETTING_CHOICE)
        show_choices(f, slot, width);
    else if (row->kind == SETTING_PATH)
        show_path(f, slot);
    else
        show_text(f, slot, width);
    ui_begin_scope("reset");
    show_reset(f, slot);
    ui_end_scope();

    if (row->kind == SETTING_NUMBER)
        form_show_alpha(f, slot, width);
    if (row->kind == SETTING_NUMBER && (row->file_kind || row->names)) {
        ui_label(UI_DIM, row->file_kind ? "  or an image" : "  or a thing", help);
        ui_begin_scope("instead");
        if (row->file_kind)
            show_path(f, slot);
        else
            show_text(f, slot, width);
        ui_end_scope();
    }
    form_show_refusal(f, slot->key);
}
