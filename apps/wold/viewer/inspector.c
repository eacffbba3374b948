#include "inspector.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "settings.h"
#include "ui.h"

static bool edit_power_of_two(const setting *row, double *number)
{
    char shown[32], typed[32];
    snprintf(shown, sizeof shown, "%.0f", *number);
    memcpy(typed, shown, sizeof typed);
    double exponent = log2(fmax(*number, row->least));
    const ui_edit edited =
        ui_worded_slider(&exponent, log2(row->least), log2(row->most), shown, typed, sizeof typed);
    if (edited == UI_TYPED) {
        char *end;
        const double wanted = strtod(typed, &end);
        if (end == typed || *end || isnan(wanted))
            return false;
        exponent = log2(fmin(fmax(wanted, row->least), row->most));
    }
    *number = exp2(round(exponent));
    return edited != UI_UNTOUCHED;
}

static json_t *rounded(const setting *row, double number)
{
    if (row->kind != SETTING_NUMBER)
        return json_integer(llround(number));
    return json_real(number);
}

static json_t *edit_numbers(const setting *row, const json_t *value)
{
    const bool is_set = json_is_number(value) || json_is_array(value);
    double numbers[SETTING_MAX_NUMBERS] = {0};
    for (int i = 0; i < row->count; i++)
        numbers[i] = is_set ? setting_number_at(value, i) : fmin(fmax(0, row->least), row->most);
    const bool is_whole = row->kind != SETTING_NUMBER || fabs(numbers[0]) >= 1000;
    const char *format = !is_set ? "not set" : is_whole ? "%.0f" : "%.3g";
    const bool has_changed =
        row->kind == SETTING_POWER_OF_TWO ? edit_power_of_two(row, numbers)
        : setting_suits_slider(row)
            ? ui_slider(numbers, row->least, row->most, format)
            : ui_drag(numbers, row->count, setting_drag_step(row, numbers, row->count), row->least,
                      row->most, format);
    if (!has_changed)
        return NULL;
    if (row->count == 1)
        return rounded(row, numbers[0]);
    json_t *vector = json_array();
    for (int i = 0; i < row->count; i++)
        json_array_append_new(vector, rounded(row, numbers[i]));
    return vector;
}

static json_t *edit_choice(const setting *row, const json_t *value)
{
    if (!ui_begin_choice(json_is_string(value) ? json_string_value(value) : "not set"))
        return NULL;
    json_t *chosen = NULL;
    for (size_t i = 0; i < json_array_size(row->choices); i++) {
        json_t *choice = json_array_get(row->choices, i);
        if (ui_choice(json_string_value(choice), json_equal(choice, value)))
            chosen = choice;
    }
    ui_end_choice();
    return json_incref(chosen);
}

/* The new value, or null if there is none. */
static json_t *edit(const setting *row, const json_t *value)
{
    bool is_on = json_is_true(value);
    if (row->kind == SETTING_SWITCH)
        return ui_switch(&is_on) ? json_boolean(is_on) : NULL;
    return row->kind == SETTING_CHOICE ? edit_choice(row, value) : edit_numbers(row, value);
}

static void show_row(void *user, const setting *row)
{
    const inspector *on = user;
    if (on->claims && on->claims(on->user, row->key))
        return;
    char label[64], help[1024];
    setting_label(row->name, label, sizeof label);
    json_t *changed = overrides_get(on->changes, row->key);
    snprintf(help, sizeof help, "%s\n%s%s", row->key, row->help,
             changed ? "\nA right click puts it back." : "");
    ui_begin_scope(row->key);
    if (ui_label(changed ? UI_ACCENT : UI_PLAIN, label, help))
        overrides_remove(on->changes, row->key);
    const json_t *value =
        changed && !json_is_null(changed) ? changed : settings_find(on->values, row->key);
    json_t *edited = edit(row, value);
    if (edited && !json_equal(edited, value))
        overrides_set(on->changes, row->key, json_incref(edited));
    ui_end_scope();
    json_decref(edited);
    json_decref(changed);
}

void inspector_show_group(const inspector *on, const char *group)
{
    inspector own = *on;
    settings_visit(on->schema, group, show_row, &own);
}
