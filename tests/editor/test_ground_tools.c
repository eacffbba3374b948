/* The brush and the road tool, by pointer and keys, and the drawing of the camera's path. */
#include "editor/edits/camera_keys.h"
#include "editor/edits/roads.h"
#include "editor/tools/desk.h"
#include "ground_bench.h"

#define POINTS "/terrain/roads/0/points"
#define MOST_LINES 1000

static desk d;
static bool shift, control;

static struct {
    float ends_px[MOST_LINES][2];
    size_t lines, discs;
    char text[256];
} drawn;

static void note_line(const float from_px[2], const float to_px[2], float width, uint32_t color)
{
    (void)from_px, (void)width, (void)color;
    assert_true(drawn.lines < MOST_LINES);
    memcpy(drawn.ends_px[drawn.lines++], to_px, sizeof *drawn.ends_px);
}

static void note_disc(const float center_px[2], float radius, uint32_t color)
{
    (void)center_px, (void)radius, (void)color;
    drawn.discs++;
}

static void note_text(const float top_left_px[2], const char *text, uint32_t color)
{
    (void)top_left_px, (void)color;
    const size_t used = strlen(drawn.text);
    snprintf(drawn.text + used, sizeof drawn.text - used, "%s;", text);
}

static void draw_with(void (*draw)(const desk *d, const sketch *onto))
{
    memset(&drawn, 0, sizeof drawn);
    draw(&d, &(sketch){.line = note_line, .disc = note_disc, .text = note_text});
}

static void sit_down(const char *world, tool_kind kind, double eye_y_m)
{
    assert_true(desk_start(&d, bench_open_text("tools.json", world), NULL));
    d.sight = (sight){wold_camera_defaults(), {1200, 800}, 1};
    memcpy(d.sight.camera.position_m, (double[]){0, eye_y_m, 100}, 3 * sizeof(double));
    d.sight.camera.look_at_m[2] = 0;
    d.is_pointing = true;
    shift = control = false;
    desk_take_tool(&d, kind);
}

static void get_up(void)
{
    document *doc = d.doc;
    desk_free(&d);
    assert_false(document_is_editing(doc));
    document_close(doc);
}

/* Where it last was; and the window's check of the frame. */
static void send(pointer_change change)
{
    const pointer_event event = {change, {d.pointer_px[0], d.pointer_px[1]}, shift, control, 0.1};
    desk_tool(&d)->point(&d, &event);
    if (document_is_editing(d.doc))
        assert_edited(d.doc, document_check(d.doc));
}

static void move_to_height(double x_m, double y_m, double z_m)
{
    assert_true(sight_project(&d.sight, (double[]){x_m, y_m, z_m}, d.pointer_px));
    send(POINTER_MOVED);
}

static void move_to(double x_m, double z_m)
{
    move_to_height(x_m, 0, z_m);
}

static void click(double x_m, double z_m)
{
    move_to(x_m, z_m);
    send(POINTER_PRESSED);
    send(POINTER_RELEASED);
}

static bool key(tool_key which)
{
    return desk_tool(&d)->press(&d, which);
}

static void a_rising_hill_stays_where_it_was_begun(void **state)
{
    (void)state;
    sit_down(LEVEL_WORLD(""), TOOL_BRUSH, 20);
    move_to(0, 0);
    send(POINTER_PRESSED);
    for (int i = 0; i < 39; i++) {
        send(POINTER_RESTED);
        move_to(i % 2 * 0.01, 0);
    }
    send(POINTER_RELEASED);
    assert_near(height_of(d.doc, 0, 0), 10, 0.01);
    assert_near(height_of(d.doc, 0, 10), height_of(d.doc, 0, -10), 0.01);
    assert_near(height_of(d.doc, 0, 21), 0, 0);
    assert_int_equal(count_steps(d.doc), 1);
    get_up();
}

static void keys_invert_smooth_and_cancel(void **state)
{
    (void)state;
    sit_down(LEVEL_WORLD(""), TOOL_BRUSH, 100);
    control = true;
    click(-40, 0);
    const double pit_m = height_of(d.doc, -40, 0);
    assert_true(pit_m < -0.1);
    control = false;
    shift = true;
    click(-40, 0);
    assert_string_equal(document_undo_name(d.doc), "Smooth brush");
    assert_true(height_of(d.doc, -40, 0) > pit_m);
    shift = false;

    const uint64_t before = document_digest(d.doc);
    assert_false(key(TOOL_KEY_CANCEL));
    move_to(20, 0);
    send(POINTER_PRESSED);
    move_to(60, 0);
    assert_true(height_of(d.doc, 40, 0) > 0.5);
    assert_true(key(TOOL_KEY_CANCEL));
    move_to(30, 0);
    send(POINTER_RELEASED);
    assert_true(document_digest(d.doc) == before);
    assert_near(height_of(d.doc, 40, 0), 0, 0);

    d.brush.kind = BRUSH_SCATTER;
    click(0, 0);
    assert_true(d.message_is_problem && strstr(d.message, "choose a model"));
    d.brush.kind = BRUSH_GRASS;
    hold_at(d.doc, brush_of(BRUSH_GRASS, 60, 1, 1), 0, 0, 5);
    click(0, 0);
    assert_non_null(strstr(d.message, "full density"));
    d.brush.kind = BRUSH_TINT;
    send(POINTER_PRESSED);
    get_up();
}

static double ridge_m(double x_m, double z_m)
{
    (void)x_m;
    return fmax(10 - fabs(z_m - 50), 0);
}

static void ground_behind_a_crest_or_beside_the_sky_is_left_alone(void **state)
{
    (void)state;
    write_grid("ridge.asc", ridge_m);
    sit_down(WORLD_START "'terrain': 'ridge.asc'}", TOOL_BRUSH, 16);
    d.brush.radius_m = 4;
    move_to_height(0, 9, 51);
    send(POINTER_PRESSED);
    move_to(0, -50);
    move_to_height(0, 40, 0);
    send(POINTER_RESTED);
    move_to(40, -50);
    move_to(50, -50);
    send(POINTER_RELEASED);
    for (int z = -45; z < 40; z++)
        assert_near(height_of(d.doc, 0, z), 0, 0);
    assert_near(height_of(d.doc, 20, -50), 0, 0);
    assert_true(height_of(d.doc, 45, -50) > 0.1);
    get_up();
}

static void the_rings_lie_on_the_ground(void **state)
{
    (void)state;
    sit_down(LEVEL_WORLD(""), TOOL_BRUSH, 100);
    hold_at(d.doc, brush_defaults(), 25, 0, 3);
    d.brush.hardness = 0.5;
    move_to(0, 0);
    draw_with(desk_tool(&d)->draw);
    size_t counts[2] = {0};
    for (size_t i = 0; i < drawn.lines; i++) {
        double point_m[3];
        assert_true(desk_ground_at(&d, drawn.ends_px[i], point_m));
        const bool is_outer = hypot(point_m[0], point_m[2]) > 15;
        assert_near(hypot(point_m[0], point_m[2]), is_outer ? 20 : 10, 0.01);
        counts[is_outer]++;
    }
    assert_true(counts[0] > 20 && counts[1] > 20);
    d.is_pointing = false;
    draw_with(desk_tool(&d)->draw);
    assert_int_equal(drawn.lines, 0);
    get_up();
}

static void mud_that_cannot_soften_says_so(void **state)
{
    (void)state;
    static const char *const worlds[] = {LEVEL_WORLD(", 'soil': true"),
                                         LEVEL_WORLD(", 'soil': {'tint': false}")};
    for (size_t i = 0; i < LENGTH_OF(worlds); i++) {
        sit_down(worlds[i], TOOL_BRUSH, 100);
        d.brush.kind = BRUSH_MUD;
        click(0, 0);
        assert_int_equal(strstr(d.message, "only looks") != NULL, i);
        get_up();
    }
}

static void clicks_lay_a_road(void **state)
{
    (void)state;
    sit_down(LEVEL_WORLD(""), TOOL_ROAD, 100);
    d.snap.to_grid = true;
    d.snap.grid_m = 5;
    d.road_width_m = 6;
    click(0, 0);
    assert_true(key(TOOL_KEY_CONFIRM));
    assert_true(d.message_is_problem);
    assert_true(key(TOOL_KEY_CANCEL));
    assert_false(key(TOOL_KEY_CANCEL));

    click(-41, 1);
    click(-20, -30);
    assert_true(key(TOOL_KEY_DELETE));
    click(1, 19);
    move_to(39, -2);
    draw_with(desk_tool(&d)->draw);
    assert_int_equal(drawn.discs, 2 * 3);
    click(39, -2);
    assert_null(document_undo_name(d.doc));
    assert_true(key(TOOL_KEY_CONFIRM));
    assert_stated(d.doc, "/terrain/roads",
                  "[{'points': [[-40, 0], [0, 20], [40, 0]], 'width': 6}]");
    assert_true(desk_is_selected(&d, (thing){THING_ROAD, 0}));

    shift = true;
    click(0, 20);
    shift = false;
    click(-30, 40);
    desk_undo(&d);
    assert_string_equal(document_undo_name(d.doc), "Add road");
    click(1, -38);
    click(1, -38);
    assert_stated(d.doc, "/terrain/roads/1/points", "[[0, 20], [0, -40]]");
    assert_int_equal(count_steps(d.doc), 2);
    click(60, -60);
    get_up();
}

static void assert_point(size_t point, double x_m, double z_m)
{
    double place_m[3];
    assert_true(road_get_point(d.doc, 0, point, place_m));
    assert_near(place_m[0], x_m, 0.002);
    assert_near(place_m[2], z_m, 0.002);
}

static void a_road_is_reshaped_by_its_points_and_its_line(void **state)
{
    (void)state;
    sit_down(LEVEL_WORLD(", 'roads': [{'points': [[-40, 0, 0], [0, 0], [40, 0]], 'name': 'Lane'}]"),
             TOOL_ROAD, 100);
    click(-20, 1);
    assert_true(desk_is_selected(&d, (thing){THING_ROAD, 0}));
    assert_false(key(TOOL_KEY_DELETE));
    click(0.3, 0);
    assert_null(document_undo_name(d.doc));

    move_to(20, 1);
    send(POINTER_PRESSED);
    send(POINTER_RELEASED);
    assert_point(2, 20, 0);

    const uint64_t before = document_digest(d.doc);
    move_to(-20, 0);
    send(POINTER_PRESSED);
    move_to(-20, 30);
    assert_point(1, -20, 30);
    assert_true(key(TOOL_KEY_CANCEL));
    send(POINTER_RELEASED);
    assert_true(document_digest(d.doc) == before);

    move_to(-40, 0);
    send(POINTER_PRESSED);
    move_to(-45, 10);
    move_to(-50, -20);
    send(POINTER_RELEASED);
    assert_point(0, -50, -20);
    assert_int_equal(json_array_size(document_get(d.doc, POINTS "/0")), 3);
    assert_int_equal(count_steps(d.doc), 2);

    click(20, 0);
    assert_true(key(TOOL_KEY_DELETE) && key(TOOL_KEY_DELETE));
    assert_int_equal(road_point_count(d.doc, 0), 2);
    assert_point(1, 40, 0);
    assert_stated(d.doc, "/terrain/roads/0/name", "'Lane'");
    assert_true(key(TOOL_KEY_DELETE));
    assert_int_equal(things_count(d.doc, THING_ROAD) + d.selection_count, 0);
    get_up();
}

static void the_cameras_path_is_drawn_through_its_keys(void **state)
{
    (void)state;
    sit_down("{'version': 1}", TOOL_SELECT, 100);
    draw_with(desk_draw_camera_path);
    assert_int_equal(drawn.lines + drawn.discs, 0);
    wold_camera_desc view = wold_camera_defaults();
    for (int i = 0; i < 3; i++) {
        memcpy(view.position_m, (double[]){30 * i - 30, 5, i % 2 * 20}, sizeof view.position_m);
        assert_edited(d.doc, camera_key_set(d.doc, 1.5 * i, &view));
    }
    draw_with(desk_draw_camera_path);
    assert_string_equal(drawn.text, "0 s;1.5 s;3 s;");
    float key_px[2], nearest_px = INFINITY;
    assert_true(sight_project(&d.sight, (double[]){0, 5, 20}, key_px));
    for (size_t i = 0; i < drawn.lines; i++)
        nearest_px = fminf(
            nearest_px, hypotf(drawn.ends_px[i][0] - key_px[0], drawn.ends_px[i][1] - key_px[1]));
    assert_near(nearest_px, 0, 0.01);
    get_up();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rising_hill_stays_where_it_was_begun),
        cmocka_unit_test(keys_invert_smooth_and_cancel),
        cmocka_unit_test(ground_behind_a_crest_or_beside_the_sky_is_left_alone),
        cmocka_unit_test(the_rings_lie_on_the_ground),
        cmocka_unit_test(mud_that_cannot_soften_says_so),
        cmocka_unit_test(clicks_lay_a_road),
        cmocka_unit_test(a_road_is_reshaped_by_its_points_and_its_line),
        cmocka_unit_test(the_cameras_path_is_drawn_through_its_keys),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
