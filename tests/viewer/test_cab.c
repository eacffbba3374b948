/* Driving a scene's vehicles by the viewer's actions, in frames as slow as a software driver's.
 * Nothing is drawn. */
#define _XOPEN_SOURCE 700

#include "support/io_fixture.h"
#include "support/stage.h"

#include <unistd.h>

#include "os.h"
#include "viewer/dashboard.h"
#include "viewer/state.h"

#define FRAME_S (1.0 / 3)

/* Level ground, with a wallow ahead of the truck at x = 20. */
#define SCENE(keys)                                                                                \
    "{\"version\": 1, \"environment\": {\"luminance\": 100}, \"spoil\": {\"thrown\": false},"      \
    "\"camera\": {\"position\": [25, 3, 12], \"look_at\": [20, 1, 0]},"                            \
    "\"terrain\": {\"size\": 65, \"fractal\": {\"height_range\": [0, 0.01]}, \"soil\": {"          \
    "\"patches\": [{\"position\": [20, -28], \"size\": [12, 36], \"preset\": \"mud\", "            \
    "\"wetness\": 1}]}}" keys "}"
#define FAR_TRUCK "{\"position\": [-20, 0], \"axles\": 2}"
#define NEAR_TRUCK "{\"position\": [20, 0], \"axles\": 2, \"headlamps\": true}"
#define ONE_TRUCK ", \"vehicles\": [" FAR_TRUCK "]"
#define TWO_TRUCKS ", \"vehicles\": [" FAR_TRUCK ", " NEAR_TRUCK "]"

static viewer v;
static wold_renderer *renderer;

static void run(double duration_s, intent wish)
{
    for (int frame = 0; frame < (int)lround(duration_s / FRAME_S); frame++)
        assert_ok(viewer_advance_scene(&v, &wish, 1, FRAME_S));
}

/* As the loader does it, but without compiling shaders. */
static void load(const char *text)
{
    live_scene next = {.input = strdup("mud.json")};
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = notices_log(&v.notices);
    desc.text = text;
    desc.earlier = v.live.file;
    assert_ok(wold_scene_file_open(&desc, &next.own_file));
    next.file = next.own_file;
    assert_true(live_scene_describe(&next));
    if (v.live.file && wold_playback_can_switch(v.live.playback, next.file)) {
        assert_ok(wold_playback_switch(v.live.playback, next.file));
        next.scene = v.live.scene;
        next.playback = v.live.playback;
        next.view = v.live.view;
        v.live.scene = NULL;
        v.live.playback = NULL;
    } else {
        assert_ok(wold_scene_file_play(next.file, renderer, &next.scene, &next.playback));
        assert_ok(wold_view_create(next.scene, 8, 8, &next.view));
        explorer_change_scene(&v.explorer, true);
    }
    live_scene_free(&v.live);
    v.live = next;
    run(FRAME_S, (intent){0});
}

static void press(action wanted)
{
    controls_request(&v.controls, wanted);
    actions_perform(&v);
}

static bool has_said(const char *words)
{
    const notice_board board = notices_read(&v.notices);
    return strstr(board.news, words) && !*board.error;
}

static wold_vehicle_state truck(uint32_t index)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    assert_ok(wold_playback_get_vehicle(v.live.playback, index, &state));
    return state;
}

static double south_m(uint32_t index)
{
    return truck(index).transform.position_m[2];
}

static void get_in(const char *text)
{
    if (!sdl_load())
        skip();
    assert_int_equal(notices_start(&v.notices), STATUS_DONE);
    load(text);
    press(ACTION_DRIVE);
    if (v.lacks_physics) {
        assert_true(has_said("without ODE") && !explorer_is_driving(&v.explorer));
        run(1, (intent){.pedal = 1});
        skip();
    }
    assert_string_equal(explorer_mode_name(&v.explorer), "drive");
}

static bool is_advised(const char *words)
{
    const char *advice = dashboard_advice(&v.explorer.cab, v.is_paused);
    return advice && strstr(advice, words);
}

static void the_nearest_truck_is_driven_into_the_wallow_and_put_back(void **state)
{
    (void)state;
    get_in(SCENE(TWO_TRUCKS));
    press(ACTION_DIFFERENTIAL_LOCK);
    run(1, (intent){.pedal = 1});
    assert_true(south_m(1) < -0.3 && truck(1).differential_lock && !is_advised(""));
    for (int second = 0; second < 30 && !is_advised("Stuck"); second++)
        run(1, (intent){.pedal = 1});
    run(2, (intent){0});
    assert_true(is_advised("Stuck"));
    assert_true(south_m(1) < -5);
    assert_near(south_m(0), 0, 0.05);
    assert_near(v.explorer.seen.look_at_m[2], south_m(1), 1e-6);

    press(ACTION_RESET_VEHICLE);
    run(1, (intent){0});
    assert_true(!is_advised("") && has_said("back where it started"));
    assert_near(south_m(1), 0, 0.05);
    assert_near(v.explorer.seen.position_m[2], 10, 2);
}

static void it_steers_brakes_reverses_and_waits_while_paused(void **state)
{
    (void)state;
    get_in(SCENE(ONE_TRUCK));
    run(3, (intent){.pedal = 1, .steering = 0.5F});
    assert_true(truck(0).transform.position_m[0] > -19 && truck(0).speed_m_per_s > 2);
    const double paused_at_m = south_m(0);
    press(ACTION_PAUSE);
    run(1, (intent){.pedal = 1});
    assert_true(south_m(0) == paused_at_m && is_advised("Paused"));
    press(ACTION_PAUSE);
    run(5, (intent){.pedal = -1});
    assert_true(truck(0).speed_m_per_s < -1);
}

static void a_character_gets_in_and_out_and_the_truck_that_it_leaves_stops(void **state)
{
    (void)state;
    get_in(SCENE(ONE_TRUCK));
    press(ACTION_DRIVE);
    assert_string_equal(explorer_mode_name(&v.explorer), "orbit");
    press(ACTION_WALK);
    press(ACTION_DRIVE);
    assert_false(v.explorer.has_character);
    run(2, (intent){.pedal = 1});
    const double left_at_m = south_m(0);
    press(ACTION_DRIVE);
    assert_string_equal(explorer_mode_name(&v.explorer), "walk");
    assert_near(v.explorer.walker.position_m[0], -22, 0.5);
    assert_near(v.explorer.walker.position_m[2], left_at_m, 0.2);
    run(3, (intent){.pedal = 1});
    assert_near(truck(0).speed_m_per_s, 0, 0.05);
}

static void a_reload_keeps_the_seat_unless_it_removes_the_truck(void **state)
{
    (void)state;
    get_in(SCENE(TWO_TRUCKS));
    assert_true(cab_has_lamps_on(&v.explorer.cab, &v.live));
    press(ACTION_HEADLAMPS);
    run(1, (intent){.pedal = 1});
    const double driven_to_m = south_m(1);
    load(SCENE(TWO_TRUCKS ", \"fog\": 0.01"));
    assert_true(explorer_is_driving(&v.explorer) && south_m(1) < driven_to_m);
    assert_false(cab_has_lamps_on(&v.explorer.cab, &v.live));
    load(SCENE(ONE_TRUCK));
    assert_string_equal(explorer_mode_name(&v.explorer), "orbit");
    press(ACTION_RESET_VEHICLE);
    load(SCENE(""));
    press(ACTION_DRIVE);
    assert_true(has_said("nothing to drive"));
}

/* A scene takes tiles only for the blocks that it has been shown. */
static bool shows_mud_at_origin(stage *s)
{
    const wold_result result = wold_mud_set_tile(v.live.scene, 0, 0, NULL);
    if (result != WOLD_OK)
        stage_expect_error(s, result, WOLD_DIAGNOSTIC_BAD_INDEX);
    return result == WOLD_OK;
}

static void mud_is_shown_around_the_camera_in_every_mode(void **state)
{
    get_in("{\"version\": 1, \"camera\": {\"position\": [0, 2, 90], \"look_at\": [0, 2, 0]},"
           "\"terrain\": {\"soil\": {\"distance\": 20}}, \"vehicles\": [{}]}");
    const action modes[] = {ACTION_NONE, ACTION_ORBIT, ACTION_FLY, ACTION_WALK};
    assert_false(shows_mud_at_origin(*state));
    for (size_t i = 0; i < LENGTH_OF(modes); i++) {
        press(modes[i]);
        run(FRAME_S, (intent){0});
        assert_true(shows_mud_at_origin(*state));
    }
    press(ACTION_OWN_CAMERA);
    run(FRAME_S, (intent){0});
    assert_false(shows_mud_at_origin(*state));
}

static void keys_wait_in_order_while_the_loader_has_the_playback(void **state)
{
    (void)state;
    get_in(SCENE(ONE_TRUCK));
    v.loader.has_renderer = true;
    press(ACTION_RESET_VEHICLE);
    press(ACTION_PAUSE);
    assert_false(has_said("back where") || v.is_paused);
    v.loader.has_renderer = false;
    actions_perform(&v);
    assert_true(has_said("back where") && v.is_paused);
}

static void the_saved_ground_has_the_ruts_and_overwrites_nothing(void **state)
{
    (void)state;
    get_in(SCENE(TWO_TRUCKS));
    run(5, (intent){.pedal = 1});
    assert_int_equal(chdir(scratch_path("")), 0);
    scratch_write("mud-001.wsoil", "mine", 4);
    press(ACTION_SAVE_GROUND);
    assert_true(has_said("wrote mud-002.wsoil"));
    assert_int_equal(os_file_size("mud-001.wsoil"), 4);
    assert_int_equal(count_folder_entries("."), 2);

    wold_soil_desc desc = wold_soil_defaults();
    desc.heightfield = v.live.ground.terrain;
    land driven = {.soil = wold_playback_soil(v.live.playback)}, saved = {0};
    const double *hub_m = v.explorer.cab.vehicle.wheels[0].transform.position_m;
    size_t size = 0;
    uint8_t *bytes = whole_file("mud-002.wsoil", &size);
    assert_ok(wold_soil_create(&desc, &saved.soil));
    assert_ok(wold_soil_load(saved.soil, bytes, size));
    for (int z = 0; z > -20; z -= 2)
        assert_true(land_rut_depth_m(&driven, hub_m[0], hub_m[2]) > 0.1);
    assert_near(land_rut_depth_m(&saved, hub_m[0], hub_m[2]),
                land_rut_depth_m(&driven, hub_m[0], hub_m[2]), 1e-3);
    wold_soil_destroy(saved.soil);
    free(bytes);

    load("{\"version\": 1}");
    press(ACTION_SAVE_GROUND);
    assert_true(has_said("no ground to save"));
}

static int begin(void **state)
{
    renderer = ((stage *)*state)->renderer;
    return scratch_create(state);
}

static int end(void **state)
{
    explorer_free(&v.explorer);
    live_scene_free(&v.live);
    if (v.notices.lock)
        notices_stop(&v.notices);
    v = (viewer){0};
    return scratch_remove(state);
}

#define cab_test(function) cmocka_unit_test_setup_teardown(function, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cab_test(the_nearest_truck_is_driven_into_the_wallow_and_put_back),
        cab_test(it_steers_brakes_reverses_and_waits_while_paused),
        cab_test(a_character_gets_in_and_out_and_the_truck_that_it_leaves_stops),
        cab_test(a_reload_keeps_the_seat_unless_it_removes_the_truck),
        cab_test(mud_is_shown_around_the_camera_in_every_mode),
        cab_test(keys_wait_in_order_while_the_loader_has_the_playback),
        cab_test(the_saved_ground_has_the_ruts_and_overwrites_nothing),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
