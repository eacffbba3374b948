/* Cameras for films: smooth flights, zooms, intrinsics, poses, and going with another camera. */
#include <stdio.h>

#include <wold/io.h>

#include "support/io_fixture.h"
#include "support/stage.h"

#define DURATION_S 10.0
#define DEGREES (180 / STAGE_PI)

static const char hills[] =
    "terrain={\"fractal\": {\"height_range\": [0, 60], \"hill_size\": 90}, \"size\": 129, "
    "\"cell_size\": 4, \"layers\": [{}]}";

enum {
    KEY_COUNT = 6,
    TRIALS = 6,
    MEASURES = 7 /* position, direction and field of view */
};

typedef struct player {
    wold_scene_file *file;
    wold_scene *scene;
    wold_playback *playback;
} player;

static player play_with(stage *s, const char *const *overrides, uint32_t count)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = listen_anew();
    desc.text = "{\"version\": 1, \"environment\": \"uniform\"}";
    desc.overrides = overrides;
    desc.override_count = count;
    player made;
    if (wold_scene_file_open(&desc, &made.file) != WOLD_OK)
        fail_msg("%s", heard.message);
    assert_ok(wold_scene_file_play(made.file, s->renderer, &made.scene, &made.playback));
    return made;
}

#define PLAY(s, ...)                                                                               \
    play_with(s, (const char *[]){__VA_ARGS__},                                                    \
              (uint32_t)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)))

static void stop(const player *playing)
{
    wold_playback_destroy(playing->playback);
    wold_scene_file_close(playing->file);
    wold_scene_destroy(playing->scene);
}

static wold_camera_desc camera_at(const player *playing, double time_s)
{
    wold_camera_desc camera = wold_camera_defaults();
    assert_ok(wold_playback_set_time(playing->playback, time_s));
    assert_ok(wold_playback_camera(playing->playback, 1.5F, &camera));
    return camera;
}

static double height_above_ground_m(const player *playing, const double at_m[3])
{
    double y_m;
    assert_true(wold_heightfield_height(wold_scene_file_heightfield(playing->file), at_m[0],
                                        at_m[2], &y_m));
    return at_m[1] - y_m;
}

typedef struct route {
    double times_s[KEY_COUNT];
    char text[2048];
} route;

/* From west to east over the hills, 5 to 15 m up, at uneven times. */
static route random_route(stage *s, bool looks)
{
    route made = {0};
    size_t used = (size_t)snprintf(made.text, sizeof made.text, "camera.path.keys=[");
    for (size_t i = 0; i < KEY_COUNT; i++) {
        const bool is_end = i == 0 || i + 1 == KEY_COUNT;
        const double late = is_end ? 0 : stage_random(s, -0.3, 0.3);
        const double y_m = stage_random(s, 5, 15), z_m = stage_random(s, -80, 80);
        const double aside_m = stage_random(s, -200, 200), fov_deg = stage_random(s, 20, 80);
        char look[128] = "";
        if (looks)
            snprintf(look, sizeof look, ", \"look_at\": [%.17g, 0, -220]", aside_m);
        made.times_s[i] = DURATION_S * ((double)i + late) / (KEY_COUNT - 1);
        used += (size_t)snprintf(
            made.text + used, sizeof made.text - used,
            "{\"time\": %.17g, \"position\": [%g, %.17g, %.17g], \"fov_y\": %.17g%s}%c",
            made.times_s[i], 80.0 * (double)i - 200, y_m, z_m, fov_deg, look,
            i + 1 < KEY_COUNT ? ',' : ']');
    }
    return made;
}

static void measure(const player *playing, double time_s, double values[MEASURES])
{
    const wold_camera_desc camera = camera_at(playing, time_s);
    for (size_t i = 0; i < 3; i++) {
        values[i] = camera.position_m[i];
        values[3 + i] = camera.look_at_m[i] - camera.position_m[i];
    }
    values[6] = camera.fov_y_deg;
}

/* The greatest change of rate from one step to the next: of the position, the direction and the
 * field of view. It is in proportion to the step only if no rate jumps. */
static void find_jolts(const player *playing, double step_s, double jolts[3])
{
    double values[3][MEASURES];
    jolts[0] = jolts[1] = jolts[2] = 0;
    for (size_t step = 0; (double)step * step_s < DURATION_S + 0.2; step++) {
        measure(playing, (double)step * step_s - 0.1, values[step % 3]);
        for (size_t i = 0; step >= 2 && i < MEASURES; i++) {
            const double bend =
                values[step % 3][i] - 2 * values[(step - 1) % 3][i] + values[(step - 2) % 3][i];
            jolts[i / 3] = fmax(jolts[i / 3], fabs(bend) / step_s);
        }
    }
}

/* How much of each jolt is left with steps an eighth as long: about an eighth, if it is smooth. */
static void find_shares_left(const player *playing, double shares[3])
{
    double coarse[3];
    find_jolts(playing, 1.0 / 60, coarse);
    find_jolts(playing, 1.0 / 480, shares);
    for (size_t i = 0; i < 3; i++)
        shares[i] /= coarse[i];
}

static void a_flight_has_no_jolt_in_place_aim_or_zoom(void **state)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        const bool looks = trial % 2 == 0;
        const route along = random_route(*state, looks);
        const player playing = PLAY(*state, hills, along.text, "camera.on_ground=true",
                                    "camera.path.ease=true", "camera.path.clearance=4",
                                    looks ? "camera.path.face=false" : "camera.path.face=true",
                                    looks ? "camera.path.pitch=false" : "camera.path.pitch=true");
        double shares[3];
        find_shares_left(&playing, shares);
        for (size_t i = 0; i < 3; i++)
            if (!(shares[i] < 0.2))
                fail_msg("trial %d: %g of jolt %zu is left", trial, shares[i], i);
        stop(&playing);
    }
}

static void following_the_ground_does_jolt(void **state)
{
    const route along = random_route(*state, true);
    const player playing =
        PLAY(*state, hills, along.text, "camera.on_ground=true", "camera.path.ease=true");
    double shares[3];
    find_shares_left(&playing, shares);
    assert_true(shares[0] > 0.5);
    stop(&playing);
}

static void a_flight_keeps_its_clearance(void **state)
{
    int buried = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const route along = random_route(*state, false);
        const player high = PLAY(*state, hills, along.text, "camera.path.clearance=4");
        const player low = PLAY(*state, hills, along.text);
        for (int step = 0; step <= 3000; step++) {
            const wold_camera_desc lifted = camera_at(&high, DURATION_S * step / 3000);
            const wold_camera_desc plain = camera_at(&low, DURATION_S * step / 3000);
            buried += height_above_ground_m(&low, plain.position_m) < 0;
            assert_true(height_above_ground_m(&high, lifted.position_m) >= 4);
            assert_near(lifted.position_m[0], plain.position_m[0], 0);
            assert_near(lifted.position_m[2], plain.position_m[2], 0);
        }
        stop(&high);
        stop(&low);
    }
    assert_true(buried > 0);
}

static void a_clear_flight_meets_its_keys_above_the_ground(void **state)
{
    const player playing = PLAY(
        *state, hills, "camera={\"on_ground\": true, \"look_at\": [0, 3, 0]}",
        "camera.path={\"clearance\": 5, \"keys\": [{\"time\": 0, \"position\": [-99, 80, 40]}, "
        "{\"time\": 3, \"position\": [0, 90, 70]}, {\"time\": 6, \"position\": [99, 100, 40]}]}");
    for (int key = 0; key < 3; key++) {
        const wold_camera_desc camera = camera_at(&playing, 3.0 * key);
        assert_near(height_above_ground_m(&playing, camera.position_m), 80 + 10 * key, 1e-9);
    }
    stop(&playing);
}

static void a_lifted_camera_still_looks_at_its_point(void **state)
{
    const player playing =
        PLAY(*state, hills, "camera.look_at=[10, 20, 30]",
             "camera.path={\"clearance\": 70, \"loop\": true, \"keys\": [{\"time\": 0, "
             "\"position\": [-99, 0, 0]}, {\"time\": 3, \"position\": [0, 0, 99]}, {\"time\": 5, "
             "\"position\": [50, 0, -50]}, {\"time\": 8, \"position\": [-99, 0, 0]}]}");
    const double target_m[3] = {10, 20, 30};
    for (int step = 0; step < 20; step++) {
        double at[MEASURES];
        measure(&playing, step, at);
        const double way_m = hypot(hypot(10 - at[0], 20 - at[1]), 30 - at[2]);
        for (size_t i = 0; i < 3; i++)
            assert_near(at[i] + way_m * at[3 + i], target_m[i], 1e-9);
    }
    assert_near(camera_at(&playing, 8 - 1e-6).position_m[1], camera_at(&playing, 8).position_m[1],
                1e-3);
    stop(&playing);
}

static void a_zoom_magnifies_evenly_from_the_cameras_own_lens(void **state)
{
    const player playing = PLAY(*state, "camera={\"position\": [0, 0, 0], \"fov_y\": 90}",
                                "camera.path=[{\"time\": 0}, {\"time\": 4, \"fov_y\": 10}]");
    for (int time_s = 0; time_s <= 4; time_s++)
        assert_share(tan(camera_at(&playing, time_s).fov_y_deg / 2 / DEGREES),
                     pow(tan(5 / DEGREES), time_s / 4.0), 1e-6);
    stop(&playing);
}

static wold_calibration calibration_in(const player *playing, uint32_t width, uint32_t height)
{
    const float aspect = (float)width / (float)height;
    wold_view *view;
    wold_calibration configured = wold_calibration_defaults(), aimed = configured;
    assert_ok(wold_view_create(playing->scene, width, height, &view));
    assert_ok(wold_scene_file_configure_view(playing->file, aspect, view));
    assert_ok(wold_view_calibration(view, &configured));
    assert_ok(wold_playback_aim_view(playing->playback, aspect, view));
    assert_ok(wold_view_calibration(view, &aimed));
    assert_memory_equal(&configured, &aimed, sizeof aimed);
    wold_view_destroy(view);
    return aimed;
}

static void assert_intrinsics(const player *playing, uint32_t width, uint32_t height,
                              wold_intrinsics expected)
{
    const wold_intrinsics found = calibration_in(playing, width, height).intrinsics;
    assert_near(found.fx, expected.fx, 1e-3);
    assert_near(found.fy, expected.fy, 1e-3);
    assert_near(found.cx, expected.cx, 1e-3);
    assert_near(found.cy, expected.cy, 1e-3);
}

static void intrinsics_scale_with_the_height_or_are_the_pictures_own(void **state)
{
    const char *lens = "camera={\"fx\": 100, \"fy\": 120, \"cx\": 50, \"cy\": 70}";
    player playing = PLAY(*state, lens, "camera.image_size=[160, 120]");
    assert_intrinsics(&playing, 160, 120, (wold_intrinsics){100, 120, 50, 70});
    assert_intrinsics(&playing, 80, 60, (wold_intrinsics){50, 60, 24.75, 34.75});
    assert_intrinsics(&playing, 200, 120, (wold_intrinsics){100, 120, 70, 70});
    stop(&playing);

    playing = PLAY(*state, lens);
    assert_intrinsics(&playing, 160, 120, (wold_intrinsics){100, 120, 50, 70});
    assert_intrinsics(&playing, 120, 90, (wold_intrinsics){100, 120, 50, 70});
    assert_intrinsics(&playing, 97, 211, (wold_intrinsics){100, 120, 50, 70});
    stop(&playing);

    playing = PLAY(*state, "camera.fx=100");
    assert_intrinsics(&playing, 64, 48, (wold_intrinsics){100, 100, 31.5, 23.5});
    stop(&playing);

    playing =
        PLAY(*state, "cameras.a={\"fx\": 100, \"cx\": 20}", "camera={\"use\": 0, \"fov_y\": 90}");
    assert_intrinsics(&playing, 64, 48, (wold_intrinsics){24, 24, 20, 23.5});
    assert_int_equal(heard.warnings, 0);
    stop(&playing);
}

static void a_calibrations_pose_can_be_stated_again(void **state)
{
    const player first = PLAY(*state, "camera={\"position\": [3000, 20, -7], \"look_at\": [2990, "
                                      "14, 5], \"up\": [0.4, 1, 0.1]}");
    const wold_calibration known = calibration_in(&first, 32, 24);
    const double *turn = known.rotation, *at = known.position_m;
    char pose[600];
    snprintf(pose, sizeof pose,
             "camera.camera_to_world=[[%.17g,%.17g,%.17g,%g], [%.17g,%.17g,%.17g,%g], "
             "[%.17g,%.17g,%.17g,%g], [0,0,0,1]]",
             turn[0], turn[3], turn[6], at[0], turn[1], turn[4], turn[7], at[1], turn[2], turn[5],
             turn[8], at[2]);
    const player second = PLAY(*state, pose);
    const wold_calibration found = calibration_in(&second, 32, 24);
    assert_memory_equal(found.position_m, known.position_m, sizeof known.position_m);
    for (size_t i = 0; i < 9; i++)
        assert_near(found.rotation[i], known.rotation[i], 1e-6);
    stop(&first);
    stop(&second);
}

static void another_camera_is_as_if_the_file_had_named_it(void **state)
{
    const char *cart = "objects=[{\"name\": \"cart\", \"shape\": \"box\", \"path\": [{\"time\": "
                       "0}, {\"time\": 4, \"position\": [9, 0, 2]}]}]";
    const char *cameras =
        "cameras={\"open\": {}, \"chase\": {\"attach\": \"cart\", \"position\": [0, 2, 5], \"fx\": "
        "400}, \"crane\": {\"on_ground\": true, \"path\": [{\"time\": 0, \"position\": [0, 9, 9]}, "
        "{\"time\": 3, \"position\": [5, 9, 9], \"fov_y\": 20}]}}";
    const player playing =
        PLAY(*state, hills, cart, cameras, "camera={\"use\": \"crane\", \"near\": 3, \"cx\": 600}");
    const wold_camera_desc own = camera_at(&playing, 2);
    for (uint32_t turn = 0; turn < 6; turn++) {
        char choice[32];
        snprintf(choice, sizeof choice, "camera=%u", turn % 3);
        const player named = PLAY(*state, hills, cart, cameras, choice);
        assert_ok(wold_playback_use_camera(playing.playback, turn % 3));
        const wold_camera_desc found = camera_at(&playing, turn),
                               expected = camera_at(&named, turn);
        assert_memory_equal(&found, &expected, sizeof found);
        stop(&named);
    }
    assert_int_not_equal(wold_playback_use_camera(playing.playback, 3), WOLD_OK);
    assert_heard(WOLD_DIAGNOSTIC_BAD_INDEX, "camera 3 is not there");
    assert_ok(wold_playback_use_camera(playing.playback, WOLD_CHOSEN_CAMERA));
    wold_camera_desc again = camera_at(&playing, 2);
    assert_memory_equal(&again, &own, sizeof own);

    assert_ok(wold_playback_use_camera(playing.playback, 1));
    assert_ok(wold_playback_switch(playing.playback, playing.file));
    again = camera_at(&playing, 2);
    assert_memory_equal(&again, &own, sizeof own);
    stop(&playing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_flight_has_no_jolt_in_place_aim_or_zoom),
        stage_test(following_the_ground_does_jolt),
        stage_test(a_flight_keeps_its_clearance),
        stage_test(a_clear_flight_meets_its_keys_above_the_ground),
        stage_test(a_lifted_camera_still_looks_at_its_point),
        stage_test(a_zoom_magnifies_evenly_from_the_cameras_own_lens),
        stage_test(intrinsics_scale_with_the_height_or_are_the_pictures_own),
        stage_test(a_calibrations_pose_can_be_stated_again),
        stage_test(another_camera_is_as_if_the_file_had_named_it)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
