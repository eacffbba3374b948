/* The inspector's numbers, vectors and colours. */
#include <math.h>

#include "panel_form.h"

#define BAR_POINTS 150
#define SWATCH_WIDTH 20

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
    static const uint32_t axes[] = {0xE0605AFFU, 0x7CC25EFFU, 0x5C93E8FFU};
    const bool is_flat_place =
        count == 2 && (slot->row.count == 3 || strcmp(slot->row.name, "position") == 0);
    if (is_flat_place)
        return axes[index ? 2 : 0];
    return count == 3 || (count > 1 && index < 3 && slot->row.is_color) ? axes[index] : 0;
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
    ui_after(FORM_GAP);
}

static void show_number(form *f, const form_slot *slot, const double *numbers, int index, int count,
                        const char *stand_in)
{
    const setting *row = &slot->row;
    const ui_field field = {form_tone(slot),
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
    const json_t *value = json_is_boolean(slot->stated) ? slot->usual : form_value(slot);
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

void form_show_numbers(form *f, const form_slot *slot, float width)
{
    double numbers[SETTING_MAX_NUMBERS];
    char text[PANEL_NAME_BYTES];
    const int count = read_numbers(slot, numbers);
    const char *word = json_string_value(slot->stated);
    ui_next_width(width);
    if (count == 0 && slot->row.count == 1) {
        numbers[0] = fmin(fmax(slot->row.least > 0, slot->row.least), slot->row.most);
        show_number(f, slot, numbers, 0, 1, word ? word : form_absence(slot, text, sizeof text));
    } else if (count == 0) {
        if (ui_blank_field(word || slot->stated ? "none" : form_absence(slot, text, sizeof text)))
            form_ask(f, FORM_SET, slot, first_value(f, slot));
    } else if (slot->row.is_color && count >= 3) {
        show_swatch(f, slot, numbers, count);
        width -= SWATCH_WIDTH + FORM_GAP;
    }
    const int in_line = slot->row.is_color && count == 4 ? 3 : count; /* see form_show_alpha() */
    for (int i = 0; i < in_line; i++) {
        if (i > 0)
            ui_after(FORM_GAP);
        ui_next_width((width + FORM_GAP) / (float)in_line - FORM_GAP);
        show_number(f, slot, numbers, i, count, NULL);
    }
}

void form_show_alpha(form *f, const form_slot *slot, float width)
{
    double numbers[SETTING_MAX_NUMBERS];
    if (!slot->row.is_color || read_numbers(slot, numbers) < 4)
        return;
    ui_label(UI_DIM, "  its alpha", NULL);
    ui_next_width(width);
    show_number(f, slot, numbers, 3, 4, NULL);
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

static int shortest_of(const setting *row)
{
    /* The length of a `size` follows from the shape. */
    return row->spreads ? 1 : row->least > 0 ? row->count : row->least_count;
}

bool form_has_lengths(const form_slot *slot)
{
    double numbers[SETTING_MAX_NUMBERS];
    return slot->row.kind == SETTING_NUMBER && !slot->row.is_color &&
           shortest_of(&slot->row) < slot->row.count && read_numbers(slot, numbers) > 0;
}

void form_list_lengths(form *f, const form_slot *slot)
{
    double numbers[SETTING_MAX_NUMBERS];
    const int count = read_numbers(slot, numbers), shortest = shortest_of(&slot->row);
    const bool is_place = shortest == 2 && slot->row.count == 3;
    if (count == 0)
        return;
    if (ui_choice(is_place ? "x and z, on the ground" : "One number for all", count == shortest))
        ask_other_length(f, slot, numbers, count, shortest);
    if (ui_choice(is_place ? "x, y and z" : "A number for each", count == slot->row.count))
        ask_other_length(f, slot, numbers, count, slot->row.count);
}
