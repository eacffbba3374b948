/* The editor's panels, by mouse and keys. */
#include <math.h>
#include <stdlib.h>

#include "clicking.h"
#include "editor/edits/camera_keys.h"
#include "os.h"

/* From the end of a label to each of three fields, and to the end of the line. */
#define FIRST 14
#define SECOND 80
#define THIRD 135
#define LINE_END 165

#define TERRAIN "'terrain': {'fractal': {}, 'size': 33, 'cell_size': 2}"
#define LAMPS                                                                                      \
    "{'version': 1, 'lights': [{'type': 'point', 'name': 'a', 'position': [1, 2, 3]},"             \
    "{'type': 'spot', 'name': 'b', 'position': [4, 5, 6], 'outer_angle': 30},"                     \
    "{'type': 'directional', 'name': 'c'}]}"

static const char triangle[] =
    "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":[{"
    "\"attributes\":{\"POSITION\":0}}]}],\"accessors\":[{\"bufferView\":0,\"componentType\":5126,"
    "\"count\":3,\"type\":\"VEC3\",\"min\":[0,0,0],\"max\":[1,1,0]}],\"bufferViews\":[{\"buffer\":"
    "0,"
    "\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/octet-stream;"
    "base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";

static float middle_y(const char *label)
{
    assert_non_null(shown(label));
    return (shown(label)[1] + shown(label)[3]) / 2;
}

static void click_with(ui_key key, const char *label)
{
    hand.input.keys[key] = true;
    click(label);
    hand.input.keys[key] = false;
}

static void assert_one_step(void)
{
    assert_false(document_is_editing(hand.d.doc));
    assert_true(document_undo(hand.d.doc));
    assert_null(document_undo_name(hand.d.doc));
    assert_false(document_is_changed(hand.d.doc));
}

static void a_value_is_typed_refused_and_reset(void **state)
{
    (void)state;
    open_world(LAMPS);
    click("b");
    assert_null(shown("lux"));
    type_beside("candela", FIRST, "0.3");
    assert_stated("/lights/1/candela", "0.3");

    const uint64_t digest = document_digest(hand.d.doc);
    type_beside("inner angle", FIRST, "40");
    assert_non_null(strstr(hand.d.message, "must not exceed outer_angle"));
    type_beside("candela", FIRST, "bright");
    assert_non_null(strstr(hand.d.message, "takes a number"));
    click_beside("candela", FIRST);
    type("7");
    press(UI_KEY_ESCAPE);
    assert_int_equal(document_digest(hand.d.doc), digest);

    click_beside("position", FIRST);
    type("10");
    press(UI_KEY_TAB);
    type("20");
    click_at(640, 700);
    assert_stated("/lights/1/position", "[10,20,6]");

    click_beside("candela", LINE_END);
    assert_stated("/lights/1/candela", NULL);
    click_beside("type", FIRST);
    click("point");
    assert_stated("/lights/1", "{'type':'point','name':'b','position':[10,20,6]}");
}

static void a_drag_is_one_step_with_short_numbers(void **state)
{
    (void)state;
    open_world(LAMPS);
    click("a");
    drag_from(shown("position")[2] + SECOND, middle_y("position"), 12);
    assert_true(document_is_editing(hand.d.doc));
    let_go();
    assert_stated("/lights/0/position", "[1,2.6,3]");
    assert_one_step();

    click_beside("color", FIRST);
    const float *picker = shown("colour picker");
    assert_non_null(picker);
    drag_from(picker[0] + 20, picker[1] + 2, 400);
    let_go();
    const json_t *color = document_get(hand.d.doc, "/lights/0/color");
    assert_true(json_number_value(json_array_get(color, 0)) > 0.9);
    assert_true(json_number_value(json_array_get(color, 1)) == 0);
    assert_one_step();
}

static void a_change_goes_to_all_that_it_suits(void **state)
{
    (void)state;
    open_world(LAMPS);
    click("c");
    click_with(UI_KEY_SHIFT, "a");
    assert_int_equal(hand.d.selection_count, 3);
    type_beside("position", THIRD, "9");
    assert_stated("/lights/0/position", "[1,2,9]");
    assert_stated("/lights/1/position", "[4,5,9]");
    assert_stated("/lights/2/position", NULL);
    assert_one_step();
    type_beside("name", FIRST, "only");
    assert_stated("/lights/1/name", "'b'");
    click_with(UI_KEY_CONTROL, "b");
    assert_false(desk_is_selected(&hand.d, (thing){THING_LIGHT, 1}));
    assert_int_equal(hand.d.selection_count, 2);
}

static void names_are_text_and_references_follow_them(void **state)
{
    (void)state;
    open_world("{'version': 1, 'objects': [{'shape': 'box', 'name': 'post'},"
               "{'shape': 'sphere', 'name': 'knob', 'attach': 'post'}]}");
    assert_null(shown("knob"));
    click("post");
    type_beside("name", FIRST, "%s##/~1");
    assert_non_null(shown("%s##/~1"));
    assert_stated("/objects/1/attach", "'%s##/~1'");

    click_beside("material", FIRST);
    click("New material");
    type_beside("roughness", FIRST, "0.25");
    type_beside("  its alpha", FIRST, "0.5");
    assert_stated("/materials", "{'material 1':{'roughness':0.25,'base_color':[1,1,1,0.5]}}");
    click_beside("base color", LINE_END);
    click("World");
    click("materials");
    click("material 1");
    type_beside("name", FIRST, "a/b~0");
    assert_stated("/objects/0/material", "'a/b~0'");
    type_beside("metallic", FIRST, "1");
    assert_stated("/materials", "{'a/b~0':{'roughness':0.25,'metallic':1}}");
    click("Remove it");
    assert_true(hand.d.message_is_problem);
    assert_stated("/materials/a~1b~00/metallic", "1");

    desk_select_only(&hand.d, (thing){THING_OBJECT, 1});
    frames();
    assert_non_null(shown("knob"));
}

static void the_world_has_a_seed_and_classes(void **state)
{
    (void)state;
    open_world("{'version': 1}");
    click("classes");
    click("Add");
    click("Add");
    assert_stated("/classes", "{'class 1':{'number':32},'class 2':{'number':33}}");
    click("seed");
    type_beside("seed", FIRST, "7");
    assert_stated("/seed", "7");
}

static void what_is_attached_or_set_free_stays_in_its_place(void **state)
{
    (void)state;
    open_world(
        "{'version': 1, 'objects': [{'shape': 'box', 'name': 'post', 'position': [5, 1, 0]}],"
        "'lights': [{'type': 'point', 'name': 'lamp', 'position': [6, 4, 2]}]}");
    click("lamp");
    click("attach");
    click_beside("to", FIRST);
    click("post");
    assert_stated("/lights/0/attach", "{'to':'post'}");
    assert_stated("/lights/0/position", "[1,3,2]");
    click_beside("attach", FIRST);
    assert_stated("/lights/0", "{'type':'point','name':'lamp','position':[6,4,2]}");
}

static void groups_and_lists_are_made_and_unmade(void **state)
{
    (void)state;
    open_world("{'version': 1, 'fog': 0.01, " TERRAIN "}");
    click("fog");
    type_beside("noise", FIRST, "0.5");
    assert_stated("/fog", "{'extinction':0.01,'noise':0.5}");
    click("clouds");
    click("Turn on");
    assert_stated("/clouds", "{}");

    click("terrain");
    click_beside("soil", FIRST);
    assert_stated("/terrain/soil", "{}");
    click_beside("soil", FIRST);
    assert_stated("/terrain/soil", NULL);
    click("soil");
    click("layers");
    click("Add");
    const wold_scene_file *file = document_file(hand.d.doc);
    assert_string_equal(wold_scene_file_layer_name(file, 0), "grass");
    const size_t count = json_array_size(document_get(hand.d.doc, "/terrain/layers"));
    assert_string_equal(wold_scene_file_layer_name(file, (uint32_t)count - 1), "sand");
    click("Move it up");
    assert_string_equal(wold_scene_file_layer_name(document_file(hand.d.doc), (uint32_t)count - 2),
                        "sand");
    click("Remove it");
    assert_int_equal(json_array_size(document_get(hand.d.doc, "/terrain/layers")), count - 1);
    click("Remove them all");
    assert_stated("/terrain/layers", NULL);
}

static void the_outliner_shows_only_what_is_in_sight(void **state)
{
    (void)state;
    static char text[600000];
    int length = snprintf(text, sizeof text, "{'version': 1, 'objects': [");
    for (int i = 0; i < 10000; i++)
        length += snprintf(text + length, sizeof text - (size_t)length,
                           "%s{'shape': 'box', 'name': 'Crate %d'}", i ? "," : "", i);
    snprintf(text + length, sizeof text - (size_t)length, "]}");
    open_world(text);
    resize(960, 540, 1);
    assert_true(shown_count() < 60);
    desk_select_only(&hand.d, (thing){THING_OBJECT, 7000});
    frames();
    assert_non_null(shown("Crate 7000"));

    click("Filter");
    type("CRATE 9999");
    click("Crate 9999");
    assert_int_equal(hand.d.selection[0].index, 9999);
    assert_int_equal(hand.d.request, REQUEST_NONE);
    for (int i = 0; i < 4; i++) {
        hand.input.buttons[0] = i % 2 == 0;
        ui_begin_frame(&hand.input, 960, 540, 0.1F);
        editor_panels_show(hand.panels, &hand.d);
        ui_discard_frame();
    }
    assert_int_equal(hand.d.request, REQUEST_FRAME_SELECTION);
}

static void the_library_and_the_brush_offer_the_folders_models(void **state)
{
    (void)state;
    assert_true(os_make_folders(scratch_path("plants/tall")));
    scratch_write("plants/tall/Fir.GLTF", triangle, strlen(triangle));
    scratch_write("plants/notes.txt", "", 0);
    open_world("{'version': 1, " TERRAIN "}");
    click("Library");
    click(thing_template_at(1)->name);
    assert_int_equal(hand.d.tool, TOOL_PLACE);
    assert_ptr_equal(hand.d.placed_template, thing_template_at(1));
    assert_null(shown("notes.txt"));
    click("Fir.GLTF");
    assert_null(hand.d.placed_template);
    assert_true(os_same_file(hand.d.placed_model, scratch_path("plants/tall/Fir.GLTF")));

    click("Brush");
    click("A model's path");
    type("plants/notes.txt");
    press(UI_KEY_ENTER);
    assert_non_null(strstr(hand.d.message, "is not a model"));
    assert_int_equal(hand.d.tool, TOOL_BRUSH);

    click("Library");
    click("Scatter");
    type_beside("radius", FIRST, "12");
    assert_true(hand.d.brush.kind == BRUSH_SCATTER && hand.d.brush.radius_m == 12);
    click_beside("add a scatter", FIRST);
    click("Fir.GLTF");
    assert_stated("/terrain/scatter/0/model", "'plants/tall/Fir.GLTF'");
    type_beside("full density", FIRST, "0.02");
    assert_stated("/terrain/scatter/0/density", "0.02");
}

static void the_time_of_day_keeps_its_date_and_zone(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"'site': {'time': '2025-03-01T23:30:00-09:30'}", "'2025-03-01T06:15:00-09:30'"},
        {"'site': {'time': '2025-03-01T02:00Z', 'longitude': 135}", "'2025-02-28T21:15:00Z'"},
        {"'site': {'longitude': 30}", "'2026-06-21T06:15:00+02:00'"},
        {"'wind': {}", "'2026-06-21T06:15:00+00:00'"}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, "{'version': 1, %s}", cases[i][0]);
        open_world(text);
        drag_from(1100, middle_y("track"), 60);
        assert_true(document_is_editing(hand.d.doc));
        let_go();
        assert_one_step();

        hand.input.keys[UI_KEY_CONTROL] = true;
        click_at(1200, middle_y("track"));
        hand.input.keys[UI_KEY_CONTROL] = false;
        type("6:15");
        press(UI_KEY_ENTER);
        assert_stated("/site/time", cases[i][1]);
    }
}

static float track_x(double time_s)
{
    const float *track = shown("track");
    return track[0] + 8 + (track[2] - track[0] - 16) * (float)(time_s / hand.panels->track_span_s);
}

static void camera_keys_are_added_visited_retimed_and_removed(void **state)
{
    (void)state;
    open_world("{'version': 1}");
    for (int i = 0; i < 3; i++) {
        hand.d.sight.camera.position_m[0] = 10 + i;
        click("Add key");
    }
    assert_int_equal(camera_key_count(hand.d.doc), 3);
    click_at(track_x(2), middle_y("track"));
    assert_true(hand.d.clock_s == 2 && hand.d.request == REQUEST_LOOK_THROUGH);
    assert_true(hand.d.wanted_view.position_m[0] == 11);

    drag_from(track_x(2), middle_y("track"), track_x(8) - track_x(2));
    let_go();
    double time_s = 0;
    wold_camera_desc view = wold_camera_defaults();
    assert_true(camera_key_get(hand.d.doc, 2, &time_s, &view));
    assert_true(time_s == 8 && view.position_m[0] == 11);
    click("Remove");
    assert_int_equal(camera_key_count(hand.d.doc), 2);
    click("Preview");
    assert_true(hand.d.follows_camera && hand.d.is_playing && hand.d.clock_s == 0);
}

static void the_panels_fit_and_leave_most_of_the_picture(void **state)
{
    (void)state;
    static const uint32_t windows[][3] = {
        {960, 540, 1}, {1920, 1080, 1}, {1920, 1080, 2}, {640, 480, 1}};
    static const char *const labels[] = {"Help", "Use view", "track", "Delete", "Library"};
    for (size_t i = 0; i < LENGTH_OF(windows); i++) {
        open_world(LAMPS);
        resize(windows[i][0], windows[i][1], (float)windows[i][2]);
        click("a");
        for (size_t k = 0; k < LENGTH_OF(labels); k++) {
            const float *edges = shown(labels[k]);
            assert_true(edges[2] <= (float)windows[i][0] && edges[3] <= (float)windows[i][1]);
        }
        if (windows[i][0] < 960)
            continue;
        assert_true(middle_y("Help") == middle_y("Undo") &&
                    middle_y("Use view") == middle_y("track"));
        int free_count = 0;
        for (uint32_t k = 0; k < 100 * 100; k++) {
            const uint32_t x_px = windows[i][0] * (k % 100) / 100,
                           y_px = windows[i][1] * (k / 100) / 100;
            free_count += !ui_covers((float[]){(float)x_px, (float)y_px});
        }
        assert_in_range(free_count, 5000, 10000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_typed_refused_and_reset),
        cmocka_unit_test(a_drag_is_one_step_with_short_numbers),
        cmocka_unit_test(a_change_goes_to_all_that_it_suits),
        cmocka_unit_test(names_are_text_and_references_follow_them),
        cmocka_unit_test(the_world_has_a_seed_and_classes),
        cmocka_unit_test(what_is_attached_or_set_free_stays_in_its_place),
        cmocka_unit_test(groups_and_lists_are_made_and_unmade),
        cmocka_unit_test(the_outliner_shows_only_what_is_in_sight),
        cmocka_unit_test(the_library_and_the_brush_offer_the_folders_models),
        cmocka_unit_test(the_time_of_day_keeps_its_date_and_zone),
        cmocka_unit_test(camera_keys_are_added_visited_retimed_and_removed),
        cmocka_unit_test(the_panels_fit_and_leave_most_of_the_picture),
    };
    return cmocka_run_group_tests(tests, clicking_start, clicking_stop);
}
