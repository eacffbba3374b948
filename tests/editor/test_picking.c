/* Selecting and placing by pointer events, and the markers that are drawn. */
#include "editor/tools/markers.h"
#include "hand.h"

#define SKY ((pixel){{5, 5}})

static bool is_only_selection(const hand *h, thing which)
{
    return h->d.selection_count == 1 && desk_is_selected(&h->d, which);
}

static void assert_picks(hand *h, vec point_m, thing which)
{
    desk_select_none(&h->d);
    click(h, seen(h, point_m));
    assert_true(is_only_selection(h, which));
}

static void assert_picks_nothing(hand *h, vec point_m)
{
    desk_select_none(&h->d);
    click(h, seen(h, point_m));
    assert_int_equal(h->d.selection_count, 0);
}

static void markers_come_before_objects_and_those_before_water_and_roads(void **state)
{
    (void)state;
    hand h;
    sit_down(&h,
             "'terrain': {'soil': true, 'size': 129, 'roads': [{'points': [[-30, 8], [0, 8], "
             "[30, 8]], 'width': 3}]}, 'water': [{'position': [-9, -4], 'size': 8}],"
             "'objects': [{'shape': 'box', 'size': [4, 4, 4], 'position': [0, 2, 0]},"
             "{'shape': 'box', 'position': [6, -3, 0]}, {'shape': 'box', 'position': [3, 0.5, 8]}],"
             "'lights': [{'type': 'point', 'position': [0, 2, 0]},"
             "{'type': 'point', 'position': [0, 2, 0]},"
             "{'type': 'point', 'position': [9, -5, -3]}], 'vehicles': [{'position': [12, -12]}]");
    look(&h, AT(0, 20, 28), AT(0, 0, 0));
    assert_picks(&h, AT(0, 2, 0), LIGHT(0));
    assert_picks(&h, AT(-1.5, 4, -1), OBJECT(0));
    assert_picks(&h, AT(3, 1, 8), OBJECT(2));
    assert_picks(&h, AT(-11, 0, -3), (thing){THING_WATER, 0});
    assert_picks(&h, AT(-6, 0, 9.3), (thing){THING_ROAD, 0});
    assert_picks(&h, AT(12, 2.5, -13), (thing){THING_VEHICLE, 0});
    assert_picks_nothing(&h, AT(-6, 0, 9.8));
    assert_picks_nothing(&h, AT(6, -3, 0));
    assert_picks_nothing(&h, AT(9, -5, -3));

    /* Of two in one place, the second stands beside the first. */
    pixel beside = seen(&h, AT(0, 2, 0));
    beside.at[0] += 2 * ICON_RADIUS_POINTS * h.d.sight.px_per_point;
    click(&h, beside);
    assert_true(is_only_selection(&h, LIGHT(1)));
    get_up(&h);
}

static void clicks_go_from_root_to_part_and_toggle_and_clear(void **state)
{
    (void)state;
    hand h;
    sit_down(&h,
             "'objects': [{'shape': 'box'}, {'shape': 'box', 'attach': 0, 'position': [-5, 0, 0]},"
             "{'shape': 'box', 'position': [0, 0, -7]}]");
    assert_picks(&h, AT(-5, 0, 0), OBJECT(0));
    click(&h, seen(&h, AT(-5, 0, 0)));
    assert_true(is_only_selection(&h, OBJECT(1)));
    h.shift = true;
    click(&h, seen(&h, AT(0, 0, -7)));
    click(&h, SKY);
    assert_int_equal(h.d.selection_count, 2);
    h.shift = false;
    h.control = true;
    click(&h, seen(&h, AT(-5, 0, 0)));
    assert_true(is_only_selection(&h, OBJECT(2)));
    h.control = false;
    click(&h, SKY);
    assert_int_equal(h.d.selection_count, 0);
    assert_false(document_is_changed(h.d.doc));
    get_up(&h);
}

static void a_lamp_posts_marker_selects_the_post_and_then_its_light(void **state)
{
    (void)state;
    hand h;
    sit_down(&h,
             "'objects': [{'shape': 'box'}, {'shape': 'box', 'attach': 0, 'position': [0, 9, 0]}],"
             "'lights': [{'type': 'point', 'attach': 0, 'position': [0, 2, 0]}]");
    assert_picks(&h, AT(0, 2, 0), OBJECT(0));
    double center_m[3], radius_m;
    assert_true(desk_selection_bounds(&h.d, center_m, &radius_m));
    assert_at(vec_of(center_m), AT(0, 4.5, 0), 1e-5);
    click(&h, seen(&h, AT(0, 2, 0)));
    assert_true(is_only_selection(&h, LIGHT(0)));

    /* The marker follows an edit, and its undoing. */
    drag(&h, seen(&h, AT(0, 2, 0)), seen(&h, AT(5, 2, 0)));
    assert_picks(&h, AT(5, 2, 0), OBJECT(0));
    desk_undo(&h.d);
    assert_picks_nothing(&h, AT(5, 2, 0));
    get_up(&h);
}

static void a_box_selects_what_is_in_it(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, "'objects': [{'shape': 'box'}, {'shape': 'box', 'position': [6, 0, 0]},"
                 "{'shape': 'box', 'position': [1, 1, 0], 'hidden': true},"
                 "{'shape': 'box', 'position': [0, 0, 30]}],"
                 "'lights': [{'type': 'point', 'position': [-2, 2, 0]}]");
    look(&h, AT(0, 0, 15), AT(0, 0, 0));
    drag(&h, seen(&h, AT(3, -3, 0)), seen(&h, AT(-3, 3, 0)));
    assert_int_equal(h.d.selection_count, 2);
    assert_true(desk_is_selected(&h.d, OBJECT(0)) && desk_is_selected(&h.d, LIGHT(0)));
    h.shift = true;
    drag(&h, seen(&h, AT(8, -3, 0)), seen(&h, AT(-1, 1.5, 0)));
    assert_int_equal(h.d.selection_count, 3);

    double center_m[3], radius_m;
    assert_true(desk_selection_bounds(&h.d, center_m, &radius_m));
    assert_true(vec_length(vec_sub(AT(6.5, -0.5, 0.5), vec_of(center_m))) <= radius_m);
    assert_true(vec_length(vec_sub(AT(-2, 2, 0), vec_of(center_m))) <= radius_m);
    assert_true(radius_m < 6);
    desk_select_none(&h.d);
    assert_false(desk_selection_bounds(&h.d, center_m, &radius_m));
    get_up(&h);
}

/* How far the ground rises above the line from the eye, by small steps. */
static double most_cover_m(const hand *h, vec point_m)
{
    const vec eye_m = vec_of(h->d.sight.camera.position_m);
    double most_m = -INFINITY;
    for (int i = 0; i < 400; i++) {
        const vec at_m = vec_along(eye_m, vec_sub(point_m, eye_m), i / 400.0);
        most_m = fmax(most_m, over_ground(h, at_m.at[0], 0, at_m.at[2]).at[1] - at_m.at[1]);
    }
    return most_m;
}

static void a_thousand_lights_are_thinned_out_and_hills_hide_them(void **state)
{
    (void)state;
    static char keys[100000] = HILLY_GROUND ", 'lights': [";
    uint64_t seed = 2;
    size_t length = strlen(keys);
    for (int i = 0; i < 1000; i++) {
        const int x_m = (int)random_below(&seed, 240) - 120;
        const int z_m = (int)random_below(&seed, 220) - 120;
        length +=
            (size_t)snprintf(keys + length, sizeof keys - length,
                             "{'type': 'point', 'on_ground': true, 'position': [%d, 2, %d]}%c", x_m,
                             z_m, i < 999 ? ',' : ']');
    }
    hand h;
    sit_down(&h, keys);
    look(&h, over_ground(&h, 0, 4, 120), over_ground(&h, 0, 0, 0));
    int covered = 0;
    for (uint32_t i = 0; i < 1000; i++)
        covered += most_cover_m(&h, place_of(&h, LIGHT(i))) > 0;
    assert_true(covered > 100);

    markers layout;
    markers_lay_out(&h.d, &layout);
    assert_true(layout.count > 20);
    size_t icons = 0;
    for (size_t i = 0; i < layout.count; i++) {
        const marker *m = &layout.shown[i];
        icons += m->has_icon;
        assert_true(most_cover_m(&h, place_of(&h, m->which)) <= 0);
        assert_ptr_equal(marker_at(&h.d, &layout, m->at_px), m);
    }
    assert_in_range(icons, 1, MOST_ICONS);
    get_up(&h);
}

static void take_template(hand *h, const char *name)
{
    size_t index = 0;
    while (strcmp(thing_template_at(index)->name, name) != 0)
        index++;
    desk_take_tool(&h->d, TOOL_PLACE);
    h->d.placed_template = thing_template_at(index);
}

static double base_of(const hand *h, thing which)
{
    thing_pose pose = {0};
    assert_true(thing_get_pose(h->d.doc, which, 0, &pose));
    return pose_base_m(&pose);
}

static void things_are_placed_on_the_ground_and_on_each_other(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, HILLY_GROUND);
    look(&h, over_ground(&h, 5, 25, 15), over_ground(&h, 0, 0, 0));
    take_template(&h, "Box");
    h.shift = h.control = true;
    click(&h, seen(&h, over_ground(&h, 3.3, 0, -1.8)));
    assert_int_equal(h.d.tool, TOOL_PLACE);
    assert_at(place_of(&h, OBJECT(0)), over_ground(&h, 3, 0.5, -2), 0.002);
    h.shift = h.control = false;
    click(&h, seen(&h, over_ground(&h, 3.2, 1, -2)));
    assert_near(base_of(&h, OBJECT(1)), over_ground(&h, 3, 1, -2).at[1], 0.002);
    assert_int_equal(h.d.tool, TOOL_SELECT);
    assert_true(is_only_selection(&h, OBJECT(1)));
    get_up(&h);
}

static void a_house_is_placed_on_the_ground_behind_another(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, HILLY_GROUND);
    look(&h, over_ground(&h, 5, 25, 15), over_ground(&h, 0, 0, 0));
    take_template(&h, "House");
    h.shift = true;
    click(&h, seen(&h, over_ground(&h, 0, 0, 0)));
    const uint32_t second = (uint32_t)things_count(h.d.doc, THING_OBJECT);
    click(&h, seen(&h, over_ground(&h, 0, 0, -4))); /* which the first one's roof hides */
    assert_at(place_of(&h, OBJECT(second)), over_ground(&h, 0, 1.6, -4), 0.002);
    get_up(&h);
}

static void without_a_terrain_things_stand_at_zero(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, "'objects': []");
    look(&h, AT(0, 2, 10), AT(0, 2, 0));
    take_template(&h, "Box");
    click(&h, SKY);
    feed(&h, POINTER_RELEASED, seen(&h, AT(1, 0, 0)));
    assert_int_equal(things_count(h.d.doc, THING_OBJECT), 0);
    click(&h, seen(&h, AT(1.25, 0, -2)));
    assert_at(place_of(&h, OBJECT(0)), AT(1.25, 0.5, -2), 0.002);
    take_template(&h, "Box");
    assert_true(place_tool.press(&h.d, TOOL_KEY_CANCEL));
    assert_int_equal(h.d.tool, TOOL_SELECT);
    get_up(&h);
}

static void a_dropped_file_lands_under_the_pointer_or_in_the_middle(void **state)
{
    (void)state;
    static const char triangle[] =
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\","
        "\"min\":[0,0,0],\"max\":[1,1,0]}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"byteLength\":36,\"uri\":\"corners.bin\"}]}";
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    scratch_write("corners.bin", corners, sizeof corners);
    scratch_write("sail.gltf", triangle, sizeof triangle - 1);
    hand h;
    sit_down(&h, LEVEL_GROUND);
    desk_drop_file(&h.d, scratch_path("sail.gltf"));
    assert_at(place_of(&h, OBJECT(0)), AT(0, 0, 0), 0.002);
    feed(&h, POINTER_MOVED, seen(&h, AT(4, 0, -3)));
    desk_drop_file(&h.d, scratch_path("sail.gltf"));
    assert_at(place_of(&h, OBJECT(1)), AT(4, 0, -3), 0.002);
    assert_true(is_only_selection(&h, OBJECT(1)));
    desk_drop_file(&h.d, scratch_path("absent.glb"));
    assert_true(h.d.message_is_problem);
    assert_non_null(strstr(h.d.message, "absent.glb"));
    assert_int_equal(things_count(h.d.doc, THING_OBJECT), 2);
    get_up(&h);
}

static int strokes;

static void check_place(const float at_px[2])
{
    assert_true(isfinite(at_px[0]) && isfinite(at_px[1]));
    strokes++;
}

static void check_line(const float from_px[2], const float to_px[2], float width, uint32_t color)
{
    (void)width, (void)color;
    check_place(from_px);
    check_place(to_px);
}

static void check_triangle(const float corners_px[3][2], uint32_t color)
{
    (void)color;
    for (int i = 0; i < 3; i++)
        check_place(corners_px[i]);
}

static void check_disc(const float center_px[2], float radius, uint32_t color)
{
    (void)radius, (void)color;
    check_place(center_px);
}

static void check_text(const float top_left_px[2], const char *text, uint32_t color)
{
    (void)color;
    assert_true(strlen(text) > 0);
    check_place(top_left_px);
}

static void every_template_is_placed_outlined_and_dragged(void **state)
{
    (void)state;
    const sketch checker = {check_line, check_triangle, check_disc, check_text};
    hand h;
    sit_down(&h, LEVEL_GROUND);
    look(&h, AT(20, 25, 30), AT(0, 0, 0));
    for (size_t i = 0; thing_template_at(i); i++) {
        take_template(&h, thing_template_at(i)->name);
        feed(&h, POINTER_MOVED, seen(&h, AT(0, 0, 0)));
        place_tool.draw(&h.d, &checker);
        click(&h, seen(&h, AT(0, 0, 0)));
        assert_int_equal(h.d.selection_count, 1);
        const thing added = h.d.selection[0];
        thing_pose pose;
        if (!thing_get_pose(h.d.doc, added, 0, &pose)) { /* rain goes with the camera */
            assert_int_equal(added.kind, THING_EMITTER);
            desk_undo(&h.d);
            continue;
        }
        strokes = 0;
        desk_draw_markers(&h.d, &checker);
        assert_true(strokes > 0);
        for (h.d.gizmo = GIZMO_MOVE; h.d.gizmo <= GIZMO_SCALE; h.d.gizmo++)
            select_tool.draw(&h.d, &checker);
        h.d.gizmo = GIZMO_MOVE;
        const vec start_m = place_of(&h, added), goal_m = vec_add(start_m, AT(5, 0, -4));
        feed(&h, POINTER_PRESSED, seen(&h, start_m));
        feed(&h, POINTER_MOVED, seen(&h, AT(-3, 0, 3)));
        assert_edited(h.d.doc, document_check(h.d.doc));
        select_tool.draw(&h.d, &checker);
        feed(&h, POINTER_RELEASED, seen(&h, goal_m));
        assert_at(place_of(&h, added), goal_m, 0.002);
        desk_undo(&h.d);
        desk_undo(&h.d);
        assert_false(document_is_changed(h.d.doc));
    }
    get_up(&h);
}

static void a_calibrated_camera_picks_where_it_shows(void **state)
{
    (void)state;
    hand h;
    sit_down(&h, "'objects': [{'shape': 'box', 'position': [3, 2, -10]}]");
    look(&h, AT(0, 0, 0), AT(0, 0, -1));
    wold_camera_use_intrinsics(&h.d.sight.camera, (wold_intrinsics){1500, 1000, 299.5, 899.5}, 1600,
                               1200);
    const pixel shown = seen(&h, AT(3, 2, -10));
    assert_near(shown.at[0], 300 + 1500 * 0.3, 0.01);
    assert_near(shown.at[1], 900 - 1000 * 0.2, 0.01);
    assert_picks(&h, AT(3.4, 2.4, -9.5), OBJECT(0));
    assert_picks_nothing(&h, AT(3.6, 2, -9.5));
    get_up(&h);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markers_come_before_objects_and_those_before_water_and_roads),
        cmocka_unit_test(clicks_go_from_root_to_part_and_toggle_and_clear),
        cmocka_unit_test(a_lamp_posts_marker_selects_the_post_and_then_its_light),
        cmocka_unit_test(a_calibrated_camera_picks_where_it_shows),
        cmocka_unit_test(a_box_selects_what_is_in_it),
        cmocka_unit_test(a_thousand_lights_are_thinned_out_and_hills_hide_them),
        cmocka_unit_test(things_are_placed_on_the_ground_and_on_each_other),
        cmocka_unit_test(a_house_is_placed_on_the_ground_behind_another),
        cmocka_unit_test(without_a_terrain_things_stand_at_zero),
        cmocka_unit_test(a_dropped_file_lands_under_the_pointer_or_in_the_middle),
        cmocka_unit_test(every_template_is_placed_outlined_and_dragged),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
