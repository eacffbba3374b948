/* What the panels are made from, and what they write. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "input.h"
#include "viewer/calendar.h"
#include "viewer/settings.h"

static wold_scene_file *open_with(const overrides *changes)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.text = "{\"version\": 1, \"fog\": 0.01, \"exposure\": 12, \"clouds\": {}}";
    desc.overrides = (const char *const *)changes->lines;
    desc.override_count = changes->count;
    wold_scene_file *file = NULL;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_OK);
    return file;
}

static json_t *value_for(const setting *row)
{
    if (row->kind == SETTING_SWITCH)
        return json_boolean(!json_is_true(row->initial));
    if (row->kind == SETTING_CHOICE)
        return json_incref(json_array_get(row->choices, 2 % json_array_size(row->choices)));
    if (row->count == 1)
        return json_real(row->most);
    json_t *vector = json_array();
    for (int i = 0; i < row->count; i++)
        json_array_append_new(vector, json_real(row->most));
    return vector;
}

static void set_and_read_back(void *user, const setting *row)
{
    json_t *value = value_for(row);
    overrides changes = {0};
    overrides_set(&changes, row->key, json_incref(value));
    wold_scene_file *file = open_with(&changes);
    json_t *values = input_values(file, WOLD_SCENE_EFFECTIVE);
    const json_t *found = settings_find(values, row->key);
    if (row->kind == SETTING_SWITCH || row->kind == SETTING_CHOICE)
        assert_true(json_equal(found, value));
    else
        assert_true(json_number_value(row->count > 1 ? json_array_get(found, 0) : found) ==
                    row->most);
    assert_true(*row->help);
    json_object_set_new(user, row->key, json_integer(row->kind));
    json_decref(values);
    json_decref(value);
    wold_scene_file_close(file);
    overrides_free(&changes);
}

static void every_row_can_be_set_and_shows_what_was_set(void **state)
{
    (void)state;
    json_t *schema = input_schema(), *seen = json_object();
    const char *const groups[] = {"site", "clouds",  "fog",     "exposure",
                                  "post", "quality", "shadows", "debug"};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++)
        settings_visit(schema, groups[i], set_and_read_back, seen);
    const struct {
        const char *key;
        setting_kind kind;
    } expected[] = {
        {"fog.albedo", SETTING_NUMBER},          {"exposure.ev100", SETTING_NUMBER},
        {"quality.preset", SETTING_CHOICE},      {"quality.lod", SETTING_SWITCH},
        {"quality.anisotropy", SETTING_INTEGER}, {"shadows.atlas_size", SETTING_POWER_OF_TWO}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_non_null(json_object_get(seen, expected[i].key));
        assert_int_equal(json_integer_value(json_object_get(seen, expected[i].key)),
                         expected[i].kind);
    }
    assert_null(json_object_get(seen, "fog.volumes"));
    json_decref(seen);
    json_decref(schema);
}

static void an_override_replaces_its_key_and_those_within(void **state)
{
    (void)state;
    overrides list = {0};
    const char *const lines[] = {"fog.noise=1", "fog.noise_size=2", "camera.fov_y=30",
                                 "cameras.a={}", "post.tone_map=agx"};
    for (int i = 0; i < 5; i++)
        overrides_append(&list, lines[i]);
    overrides_set(&list, "fog.noise", json_real(0.5));
    overrides_set(&list, "camera", json_string("a"));
    const char *const left[] = {"fog.noise_size=2", "cameras.a={}", "post.tone_map=agx",
                                "fog.noise=0.5", "camera=\"a\""};
    assert_int_equal(list.count, 5);
    for (int i = 0; i < 5; i++)
        assert_string_equal(list.lines[i], left[i]);

    json_t *word = overrides_get(&list, "post.tone_map");
    assert_string_equal(json_string_value(word), "agx");
    json_decref(word);
    overrides_append(&list, "post=null");
    assert_null(overrides_get(&list, "post.tone_map"));
    list.has_changed = false;
    overrides_remove(&list, "fog.nois");
    assert_false(list.has_changed);
    overrides_free(&list);
}

static void times_are_written_as_the_library_reads_them(void **state)
{
    (void)state;
    wold_sky_desc sky = wold_sky_defaults();
    overrides changes = {0};
    for (int64_t time_s = (int64_t)WOLD_EARLIEST_UNIX_TIME_S; time_s < 32000000000;
         time_s += 23456789) {
        calendar_shift(&changes, &sky, (double)time_s - calendar_start_s(&changes, &sky));
        assert_true(calendar_start_s(&changes, &sky) == (double)time_s);
    }
    assert_int_equal(changes.count, 1);
    calendar_shift(&changes, &sky, 1e15);
    wold_scene_file_close(open_with(&changes));
    overrides_free(&changes);

    const calendar leap = calendar_of(1709251200 - 1800);
    assert_true(leap.year == 2024 && leap.month == 2 && leap.day == 29 && leap.day_of_year == 59 &&
                leap.hour == 23.5);
    sky.site.longitude_deg = 288.7;
    assert_int_equal(calendar_zone(&sky), -5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_can_be_set_and_shows_what_was_set),
        cmocka_unit_test(an_override_replaces_its_key_and_those_within),
        cmocka_unit_test(times_are_written_as_the_library_reads_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
