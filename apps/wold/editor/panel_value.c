/* One line of the inspector: a label, a value, and a way back to the default. */
#include <math.h>
#include <stdlib.h>

#include "panel_form.h"

#define HELP_BYTES 1536
#define BAR_POINTS 150
#define SWATCH_WIDTH 20
#define NUMBER_GAP 2

static const json_t *value_of(const form_slot *slot)
{
    return slot->stated ? slot->stated : slot->usual;
}

static ui_tone tone_of(const form_slot *slot)
{
    return slot->stated ? UI_PLAIN : UI_DIM;
}

/* The schema says in words what leaving a key out means, where that is no fixed value. */
static const char *absence(const form_slot *slot, char *text, size_t size)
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
}

void form_show_refusal(const form *f, const char *key)
{
    if (*f->p->refusal && f->p->refusal_revision == document_revision(f->d->doc) &&
        strcmp(f->p->changed_key, key) == 0)
        ui_text(UI_REFUSAL, f->p->refusal);
}

static double drag_step(const setting *row, const double *number)
{
    if (setting_suits_slider(row))
        return (row->most - row->least) / BAR_POINTS;
    if (row->unit && strcmp(row->unit, "degrees") == 0)
        return 0.5;
    if (row->is_color)
        return fmax(*number, 1) / BAR_POINTS;
    /* A place moves as finely far from the origin as near it. */
    if (row->least < 0 && row->unit)
        return 0.05;
    return fmax(setting_drag_step(row, number, 1), row->least < 0 || *number == 0 ? 0.01 : 0);
}

static uint32_t stripe_of(const form_slot *slot, int index, int count)
{
    static const uint32_t axes[] = {0xE0605AFFU, 0x7CC25EFFU, 0x5C93E8FFU, 0xC8C8C8FFU};
    const bool is_flat_place =
        count == 2 && (slot->row.count == 3 || strcmp(slot->row.name, "position") == 0);
    if (is_flat_place)
        return axes[index ? 2 : 0];
    return count == 3 || (count > 1 && slot->row.is_color) ? axes[index] : 0;
}

static void ask_numbers(form *f, const form_slot *slot, const double *numbers, int count,
                        int component, bool is_dragged)
{
    /* An alpha of 1 is written only where it was. */
    if (slot->row.is_color && count == 4 && numbers[3] == 1 && json_array_size(slot->stated) < 4)
        count = 3;
    form_change *change = form_ask(
        f, FORM_SET, slot, count == 1 ? seed_number(numbers[0]) : seed_vector(numbers, count));
    change->component = count > 1 && component <= count ? component : 0;
    change->is_dragged = is_dragged;
}

/* What is brighter than white keeps its brightness. */
static void show_swatch(form *f, const form_slot *slot, const double *numbers, int count)
{
    const double peak = fmax(1, fmax(numbers[0], fmax(numbers[1], numbers[2])));
    float srgb[3];
    for (int i = 0; i < 3; i++) {
        const double linear = fmax(numbers[i] / peak, 0);
        srgb[i] =
            (float)(linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
    }
    ui_next_width(SWATCH_WIDTH);
    if (ui_color(srgb)) {
        double picked[SETTING_MAX_NUMBERS] = {0, 0, 0, numbers[3]};
        for (int i = 0; i < 3; i++) {
            const double linear =
                srgb[i] <= 0.04045 ? srgb[i] / 12.92 : pow((srgb[i] + 0.055) / 1.055, 2.4);
            picked[i] =
                fmin(fmax(round(1000 * linear * peak) / 1000, slot->row.least), slot->row.most);
        }
        ask_numbers(f, slot, picked, count, 0, true);
    }
    ui_after(NUMBER_GAP);
}

static void show_number(form *f, const form_slot *slot, const double *numbers, int index, int count,
                        const char *stand_in)
{
    const setting *row = &slot->row;
    const ui_field field = {tone_of(slot),
                            form_is_mixed(f, slot, index + 1) ? "mixed" : stand_in,
                            count < 3 ? row->unit : NULL,
                            drag_step(row, &numbers[index]),
                            row->least,
                            row->most,
                            row->kind != SETTING_NUMBER ||
                                (row->unit && strcmp(row->unit, "vertices") == 0),
                            setting_suits_slider(row),
                            stripe_of(slot, index, count)};
    double edited[SETTING_MAX_NUMBERS];
    memcpy(edited, numbers, sizeof edited);
    ui_begin_numbered_scope((size_t)index);
    const ui_edit edit = ui_number_field(&field, &edited[index]);
    ui_end_scope();
    if (edit == UI_MISTYPED)
        panel_complain(f->d, "%s takes a number, such as 12.5", slot->label);
    else if (edit == UI_TYPED || (edit == UI_MOVED && edited[index] != numbers[index]))
        ask_numbers(f, slot, edited, count, index + 1, edit == UI_MOVED);
}

/* Returns how many there are; 0 if it has none. */
static int read_numbers(const form_slot *slot, double numbers[SETTING_MAX_NUMBERS])
{
    const json_t *value = json_is_boolean(slot->stated) ? slot->usual : value_of(slot);
    int count = json_is_array(value) ? (int)json_array_size(value) : json_is_number(value);
    count = count > SETTING_MAX_NUMBERS ? SETTING_MAX_NUMBERS : count;
    const bool is_rgba = count > 0 && slot->row.is_color && slot->row.count == 4;
    for (int i = 0; i < SETTING_MAX_NUMBERS; i++)
        numbers[i] = is_rgba && i == 3 && count < 4 ? 1 : setting_number_at(value, i);
    return count > 0 && slot->row.is_color ? slot->row.count : count;
}

static json_t *first_value(const form *f, const form_slot *slot)
{
    json_t *seed = seed_value(f->d->doc, f->d->schema, slot->group, &slot->row);
    if (entry_says(slot->group_value, "shape", "plane") && strcmp(slot->row.name, "size") == 0 &&
        slot->row.least_count == 2)
        json_array_remove(seed, 2);
    return seed;
}

static void show_numbers(form *f, const form_slot *slot, float width)
{
    double numbers[SETTING_MAX_NUMBERS];
    char text[PANEL_NAME_BYTES];
    const int count = read_numbers(slot, numbers);
    const char *word = json_string_value(slot->stated);
    ui_next_width(width);
    if (count == 0 && slot->row.count == 1) {
        numbers[0] = fmin(fmax(slot->row.least > 0, slot->row.least), slot->row.most);
        show_number(f, slot, numbers, 0, 1, word ? word : absence(slot, text, sizeof text));
    } else if (count == 0) {
        if (ui_blank_field(word || slot->stated ? "none" : absence(slot, text, sizeof text)))
            form_ask(f, FORM_SET, slot, first_value(f, slot));
    } else if (slot->row.is_color && count >= 3) {
        show_swatch(f, slot, numbers, count);
        width -= SWATCH_WIDTH + NUMBER_GAP;
    }
    for (int i = 0; i < count; i++) {
        if (i > 0)
            ui_after(NUMBER_GAP);
        ui_next_width((width + NUMBER_GAP) / (float)count - NUMBER_GAP);
        show_number(f, slot, numbers, i, count, NULL);
    }
}

/* The word for a name or a number, or else for what holds without one. */
static const char *wording(const form *f, const form_slot *slot, char *text, size_t size)
{
    const json_t *value = value_of(slot);
    if (form_is_mixed(f, slot, 0))
        return "mixed";
    if (json_is_string(value))
        return json_string_value(value);
    if (!json_is_number(value))
        return json_is_array(value) ? "none" : absence(slot, text, size);
    snprintf(text, size, "%g", json_number_value(value));
    return text;
}

static void show_choices(form *f, const form_slot *slot, float width)
{
    char text[PANEL_NAME_BYTES];
    ui_next_width(width);
    if (!ui_begin_toned_choice(tone_of(slot), wording(f, slot, text, sizeof text)))
        return;
    for (size_t i = 0; i < json_array_size(slot->row.choices); i++) {
        const json_t *choice = json_array_get(slot->row.choices, i);
        if (ui_choice(json_string_value(choice), json_equal(choice, value_of(slot))))
            form_ask(f, FORM_SET, slot, json_deep_copy(choice));
    }
    for (int power = 0; slot->row.kind == SETTING_POWER_OF_TWO && power < 31; power++) {
        const double size = ldexp(1, power);
        snprintf(text, sizeof text, "%.0f", size);
        if (size >= slot->row.least && size <= slot->row.most &&
            ui_choice(text, size == json_number_value(value_of(slot))))
            form_ask(f, FORM_SET, slot, seed_number(size));
    }
    ui_end_choice();
}

static void show_switch(form *f, const form_slot *slot, float width)
{
    char text[PANEL_NAME_BYTES];
    const bool is_mixed = form_is_mixed(f, slot, 0);
    bool is_on = json_is_true(value_of(slot));
    if (value_of(slot) && !is_mixed) {
        if (ui_switch(&is_on))
            form_ask(f, FORM_SET, slot, json_boolean(is_on));
        return;
    }
    ui_next_width(width);
    if (!ui_begin_toned_choice(UI_DIM, is_mixed ? "mixed" : absence(slot, text, sizeof text)))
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
    const json_t *value = value_of(slot);
    const bool has_text =
        !form_is_mixed(f, slot, 0) &&
        (json_is_string(value) || (json_is_number(value) && slot->row.kind == SETTING_REFERENCE));
    snprintf(text, DESK_PATH_BYTES, "%s", has_text ? shown : "");
    return (ui_field){tone_of(slot), .stand_in = has_text                ? NULL
                                                 : json_is_number(value) ? "none"
                                                                         : shown};
}

static void show_text(form *f, const form_slot *slot, float width)
{
    char text[DESK_PATH_BYTES], words[PANEL_NAME_BYTES];
    const char *names = slot->row.names;
    if (names_are_all_offered(names)) {
        ui_next_width(width);
        if (ui_begin_toned_choice(tone_of(slot), wording(f, slot, words, sizeof words)))
            list_names(f, slot);
        return;
    }
    const ui_field field = text_field(f, slot, text, words);
    ui_next_width(names ? width - UI_LINE - NUMBER_GAP : width);
    if (ui_text_field(&field, text, sizeof text) == UI_TYPED)
        ask_text(f, slot, text);
    if (!names)
        return;
    ui_after(NUMBER_GAP);
    if (ui_begin_menu())
        list_names(f, slot);
}

bool form_choose_path(form *f, const char *file_kind, const ui_field *field,
                      char path[DESK_PATH_BYTES])
{
    ui_next_width(ui_room() - PANEL_SLOT - UI_LINE - NUMBER_GAP);
    bool is_chosen = ui_text_field(field, path, DESK_PATH_BYTES) == UI_TYPED;
    ui_help(*path ? path : "A path from the world's folder");
    ui_after(NUMBER_GAP);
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

/* Between [x, z] and [x, y, z], or between one number for all and one for each. */
static void ask_other_length(form *f, const form_slot *slot, const double *numbers, int count,
                             int wanted)
{
    double others[SETTING_MAX_NUMBERS] = {0};
    for (int i = 0; i < wanted; i++)
        others[i] = numbers[i < count ? i : count - 1];
    if (count == 3 && wanted == 2)
        others[1] = numbers[2];
    if (count == 2 && wanted == 3) {
        const wold_heightfield *ground = wold_scene_file_heightfield(document_file(f->d->doc));
        double y_m = 0;
        if (ground)
            wold_heightfield_height(ground, numbers[0], numbers[1], &y_m);
        others[1] = round(100 * y_m) / 100;
    }
    ask_numbers(f, slot, others, wanted, 0, false);
}

/* At the end of the line: a cross, or a menu if there is more to offer. */
static void show_reset(form *f, const form_slot *slot)
{
    const setting *row = &slot->row;
    const bool is_removable = slot->stated && !slot->is_required;
    const char *removal = slot->group ? "Put the default back" : "Remove it";
    double numbers[SETTING_MAX_NUMBERS];
    const int count =
        row->kind == SETTING_NUMBER && !row->is_color ? read_numbers(slot, numbers) : 0;
    /* The length of a `size` follows from the shape. */
    const int shortest = row->spreads ? 1 : row->least > 0 ? row->count : row->least_count;
    const bool has_lengths = count > 0 && shortest < row->count;
    if (!has_lengths && !is_removable)
        return;
    ui_at_line_end(UI_LINE);
    if (!has_lengths) {
        if (ui_icon_button(UI_ICON_CROSS, removal))
            form_ask(f, FORM_REMOVE, slot, NULL);
        return;
    }
    if (!ui_begin_menu())
        return;
    const bool is_place = shortest == 2 && row->count == 3;
    if (ui_choice(is_place ? "x and z, on the ground" : "One number for all", count == shortest))
        ask_other_length(f, slot, numbers, count, shortest);
    if (ui_choice(is_place ? "x, y and z" : "A number for each", count == row->count))
        ask_other_length(f, slot, numbers, count, row->count);
    if (is_removable && ui_choice(removal, false))
        form_ask(f, FORM_REMOVE, slot, NULL);
    ui_end_choice();
}

void form_show_value(form *f, const form_slot *slot)
{
    const setting *row = &slot->row;
    char help[HELP_BYTES];
    form_describe(slot, help, sizeof help);
    if (ui_label(slot->stated ? UI_ACCENT : UI_PLAIN, slot->label, help) && slot->stated &&
        slot->group && !slot->is_required)
        form_ask(f, FORM_REMOVE, slot, NULL);
    const float width = ui_room() - PANEL_SLOT;
    if (row->kind <= SETTING_INTEGER)
        show_numbers(f, slot, width);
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
