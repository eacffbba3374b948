/* Typing into the sliders whose place is not their value, without a window. */
#include "support/io_fixture.h"

#include "input.h"
#include "viewer/inspector.h"
#include "viewer/state.h"

#define WIDTH_PX 480
#define SKY_TAB 1

static viewer v;
static ui_input input;
static void (*show)(void);

static void frames(void)
{
    for (int i = 0; i < 2; i++) {
        ui_begin_frame(&input, WIDTH_PX, 600, 0.1F);
        show();
        ui_discard_frame();
        *input.text = 0;
    }
}

static void type_at(float y_px, const char *text)
{
    input = (ui_input){.pointer_px = {WIDTH_PX - 100, y_px}, .keys[UI_KEY_CONTROL] = true};
    frames();
    input.buttons[0] = true;
    frames();
    input.buttons[0] = input.keys[UI_KEY_CONTROL] = false;
    frames();
    assert_true(ui_takes_keys());
    snprintf(input.text, sizeof input.text, "%s", text);
    frames();
    input.keys[UI_KEY_ENTER] = true;
    frames();
    input.keys[UI_KEY_ENTER] = false;
    frames();
    assert_false(ui_takes_keys());
}

/* A null `expected` is for no override. */
static void assert_override(const char *expected)
{
    assert_int_equal(v.changes.count, expected != NULL);
    if (expected)
        assert_string_equal(v.changes.lines[0], expected);
    overrides_free(&v.changes);
}

static void show_panels(void)
{
    panels_show(&v);
}

static void a_time_and_a_date_are_typed_as_they_are_written(void **state)
{
    (void)state;
    if (!sdl_load())
        skip();
    assert_int_equal(notices_start(&v.notices), STATUS_DONE);
    show = show_panels;
    v.open_tab = SKY_TAB;
    const struct {
        float y_px;
        const char *typed, *override;
    } cases[] = {{66, "18:45", "site.time=\"2026-06-21T16:45:00Z\""},
                 {66, "9.5", "site.time=\"2026-06-21T07:30:00Z\""},
                 {90, "1999-12-31", "site.time=\"1999-12-31T10:00:00Z\""},
                 {66, "", NULL},
                 {66, "18:75", NULL},
                 {66, "24", NULL},
                 {66, "noon", NULL},
                 {90, "", NULL},
                 {90, "2026-02-30", NULL}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        type_at(cases[i].y_px, cases[i].typed);
        assert_override(cases[i].override);
    }
    assert_non_null(strstr(notices_read(&v.notices).news, "\"2026-02-30\" is not a date"));
    notices_stop(&v.notices);
}

static bool is_another_key(void *user, const char *key)
{
    (void)user;
    return strcmp(key, "shadows.atlas_size") != 0;
}

static void show_atlas_size(void)
{
    ui_begin_panel(&(ui_panel){"atlas", {1, 0}, .width = 308});
    inspector_show_group(&(inspector){v.schema, v.live.values, &v.changes, is_another_key, NULL},
                         "shadows");
    ui_end_panel();
}

static void a_power_of_two_is_typed_as_itself(void **state)
{
    (void)state;
    show = show_atlas_size;
    const char *const cases[][2] = {{"1024", "shadows.atlas_size=1024"},
                                    {"2000", "shadows.atlas_size=2048"},
                                    {"", NULL},
                                    {"large", NULL}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        type_at(26, cases[i][0]);
        assert_override(cases[i][1]);
    }
}

static int open_panels(void **state)
{
    uint32_t font_size_px[2];
    *state = ui_create();
    ui_set_scale(1, NULL, 0, font_size_px);
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.text = "{\"version\": 1, \"site\": {\"time\": \"2026-06-21T10:00Z\", \"latitude\": 45, "
                "\"longitude\": 30}}";
    v.schema = input_schema();
    if (wold_scene_file_open(&desc, &v.live.own_file) != WOLD_OK)
        return 1;
    v.live.file = v.live.own_file;
    v.live.values = input_values(v.live.file, WOLD_SCENE_EFFECTIVE);
    return 0;
}

static int close_panels(void **state)
{
    live_scene_free(&v.live);
    json_decref(v.schema);
    ui_destroy(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_and_a_date_are_typed_as_they_are_written),
        cmocka_unit_test(a_power_of_two_is_typed_as_itself),
    };
    return cmocka_run_group_tests(tests, open_panels, close_panels);
}
