/* Playback through the C API. A camera's path shows the curve that objects and lights follow too.
 */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#include <wold/io.h>
#include <wold/wold.h>

enum {
    KEY_COUNT = 8,
    TRIALS = 40,
    STEPS = 50,
    SIDE = 48
};

typedef struct player {
    wold_scene_file *file;
    wold_scene *scene;
    wold_playback *playback;
} player;

typedef struct route {
    double times_s[KEY_COUNT];
    double points_m[KEY_COUNT][3];
} route;

static int start_device(void **state)
{
    wold_renderer *renderer = NULL;
    const wold_result result = wold_renderer_create(NULL, &renderer);
    *state = renderer;
    return result != WOLD_OK;
}

static int stop_device(void **state)
{
    wold_renderer_destroy(*state);
    return 0;
}

static player play(wold_renderer *renderer, const wold_scene_file_desc *desc)
{
    player made;
    assert_int_equal(wold_scene_file_open(desc, &made.file), WOLD_OK);
    assert_int_equal(wold_scene_file_play(made.file, renderer, &made.scene, &made.playback),
                     WOLD_OK);
    return made;
}

static player play_text(wold_renderer *renderer, const char *text)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.text = text;
    return play(renderer, &desc);
}

static void stop(const player *playing)
{
    wold_playback_destroy(playing->playback);
    wold_scene_file_close(playing->file);
    wold_scene_destroy(playing->scene);
}

static double random_between(uint32_t *seed, double low, double high)
{
    *seed = *seed * 1664525U + 1013904223U;
    return low + (high - low) * (*seed >> 8) / (1 << 24);
}

/* Unevenly timed, and a third of its steps are pauses. */
static route random_route(uint32_t *seed)
{
    route made = {{0}, {{0}}};
    for (size_t i = 1; i < KEY_COUNT; i++) {
        const bool pauses = random_between(seed, 0, 3) < 1;
        made.times_s[i] = made.times_s[i - 1] + random_between(seed, 0.1, 4);
        for (size_t axis = 0; axis < 3; axis++)
            made.points_m[i][axis] =
                pauses ? made.points_m[i - 1][axis] : random_between(seed, -10, 10);
    }
    return made;
}

static player play_route(wold_renderer *renderer, const route *along, bool loops)
{
    char text[2048];
    int used = snprintf(text, sizeof text,
                        "{\"version\": 1, \"environment\": \"uniform\", \"camera\": {\"path\": "
                        "{\"loop\": %s, \"keys\": [",
                        loops ? "true" : "false");
    for (size_t i = 0; i < KEY_COUNT; i++) {
        const double *point = along->points_m[i];
        used +=
            snprintf(text + used, sizeof text - (size_t)used,
                     "{\"time\": %.17g, \"position\": [%.17g, %.17g, %.17g]}%s", along->times_s[i],
                     point[0], point[1], point[2], i + 1 < KEY_COUNT ? "," : "]}}}");
    }
    return play_text(renderer, text);
}

static double coordinate_at(const player *playing, double time_s, size_t axis)
{
    wold_camera_desc camera = wold_camera_defaults();
    assert_int_equal(wold_playback_set_time(playing->playback, time_s), WOLD_OK);
    assert_int_equal(wold_playback_camera(playing->playback, 1, &camera), WOLD_OK);
    return camera.position_m[axis];
}

static void a_circuit_meets_each_key_without_a_jolt(void **state)
{
    const double instant_s = 1e-7;
    uint32_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        route along = random_route(&seed);
        memcpy(along.points_m[KEY_COUNT - 1], along.points_m[0], sizeof *along.points_m);
        const player playing = play_route(*state, &along, true);
        for (size_t i = 0; i < (size_t)3 * KEY_COUNT; i++) {
            const double time_s =
                along.times_s[i / 3] + (trial % 3 - 1) * along.times_s[KEY_COUNT - 1];
            const double at = coordinate_at(&playing, time_s, i % 3);
            const double before = at - coordinate_at(&playing, time_s - instant_s, i % 3);
            const double after = coordinate_at(&playing, time_s + instant_s, i % 3) - at;
            assert_true(fabs(at - along.points_m[i / 3][i % 3]) < 1e-9);
            assert_true(fabs(after - before) / instant_s < 0.01);
        }
        stop(&playing);
    }
}

static void assert_goes_one_way(const player *playing, const route *along, size_t key, size_t axis)
{
    const double end = along->points_m[key + 1][axis];
    const double span_s = along->times_s[key + 1] - along->times_s[key];
    double last = along->points_m[key][axis];
    for (int step = 1; step <= STEPS; step++) {
        const double at = coordinate_at(playing, along->times_s[key] + span_s * step / STEPS, axis);
        assert_true(at >= fmin(last, end) - 1e-9 && at <= fmax(last, end) + 1e-9);
        last = at;
    }
}

/* Heights never do, and nor does travel to and fro along a line. A pause is a special case. */
static void nothing_overshoots(void **state)
{
    uint32_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        route along = random_route(&seed);
        const bool is_straight = trial % 2 == 0;
        for (size_t i = 0; is_straight && i < KEY_COUNT; i++)
            along.points_m[i][2] = 0.5 * along.points_m[i][0];
        const player playing = play_route(*state, &along, false);
        for (size_t key = 0; key + 1 < KEY_COUNT; key++) {
            const bool pauses = along.points_m[key][0] == along.points_m[key + 1][0];
            for (size_t axis = 0; axis < 3; axis++)
                if (axis == 1 || is_straight || pauses)
                    assert_goes_one_way(&playing, &along, key, axis);
        }
        stop(&playing);
    }
}

static void draw_depth(const player *playing, wold_view *view, double time_s, float *depth_m)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 1;
    frame.outputs = WOLD_OUTPUT_DEPTH;
    wold_ticket ticket;
    assert_int_equal(wold_playback_set_time(playing->playback, time_s), WOLD_OK);
    assert_int_equal(wold_playback_aim_view(playing->playback, 1, view), WOLD_OK);
    assert_int_equal(wold_view_draw(view, &frame, &ticket), WOLD_OK);
    assert_int_equal(
        wold_view_read(view, ticket, WOLD_OUTPUT_DEPTH, depth_m, sizeof *depth_m * SIDE * SIDE),
        WOLD_OK);
    assert_int_equal(wold_view_release(view, ticket), WOLD_OK);
}

static void earlier_times_leave_no_trace(void **state)
{
    char path[1024];
    const char *source = getenv("WOLD_TEST_SOURCE");
    assert_non_null(source);
    snprintf(path, sizeof path, "%s/tests/samples/scene-v1/motion.json", source);
    const char *const overrides[] = {"environment=uniform", "camera=chase"};
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.path = path;
    desc.overrides = overrides;
    desc.override_count = 2;
    const player playing = play(*state, &desc);
    wold_view *view = NULL;
    assert_int_equal(wold_view_create(playing.scene, SIDE, SIDE, &view), WOLD_OK);

    float first[SIDE * SIDE], other[SIDE * SIDE], again[SIDE * SIDE];
    draw_depth(&playing, view, 4.2, first);
    draw_depth(&playing, view, 1, other);
    uint32_t seed = 3;
    for (int i = 0; i < STEPS; i++)
        assert_int_equal(wold_playback_set_time(playing.playback, random_between(&seed, -20, 20)),
                         WOLD_OK);
    draw_depth(&playing, view, 4.2, again);
    stop(&playing);
    assert_memory_not_equal(first, other, sizeof first);
    assert_memory_equal(first, again, sizeof first);
}

static uint64_t bytes_uploaded_at(const player *playing, wold_view *view, double time_s)
{
    float depth_m[SIDE * SIDE];
    draw_depth(playing, view, time_s, depth_m);
    wold_stats stats = wold_stats_defaults();
    assert_int_equal(wold_view_stats(view, &stats), WOLD_OK);
    return stats.uploaded_bytes;
}

static void what_has_come_to_rest_is_not_uploaded(void **state)
{
    const player playing = play_text(
        *state, "{\"version\": 1, \"environment\": \"uniform\", \"objects\": [{\"shape\": \"box\", "
                "\"path\": [{\"time\": 0}, {\"time\": 2, \"position\": [2, 0, 0]}]}, {\"shape\": "
                "\"box\", \"attach\": 0}], \"lights\": [{\"type\": \"point\", \"attach\": 1}]}");
    wold_view *view = NULL;
    assert_int_equal(wold_view_create(playing.scene, SIDE, SIDE, &view), WOLD_OK);
    bytes_uploaded_at(&playing, view, 0);
    assert_true(bytes_uploaded_at(&playing, view, 2) > 0);
    bytes_uploaded_at(&playing, view, 3);
    assert_int_equal(bytes_uploaded_at(&playing, view, 4), 0);
    stop(&playing);
}

static void bad_arguments_change_nothing(void **state)
{
    const route along = {{0, 1, 2, 3, 4, 5, 6, 7}, {{0}, {5}}};
    const player playing = play_route(*state, &along, false);
    wold_camera_desc camera = wold_camera_defaults();
    assert_int_equal(wold_playback_set_time(playing.playback, 1), WOLD_OK);
    assert_int_equal(wold_playback_set_time(playing.playback, NAN), WOLD_ERROR_INVALID);
    assert_int_equal(wold_playback_set_time(NULL, 0), WOLD_ERROR_INVALID);
    assert_int_equal(wold_playback_camera(playing.playback, 0, &camera), WOLD_ERROR_INVALID);
    assert_int_equal(wold_playback_camera(playing.playback, 1, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_playback_aim_view(playing.playback, 1, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_playback_aim_view(NULL, 1, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_playback_camera(playing.playback, 1, &camera), WOLD_OK);
    assert_true(camera.position_m[0] == 5);
    wold_scene *scene = NULL;
    assert_int_equal(wold_scene_file_play(playing.file, *state, &scene, NULL), WOLD_ERROR_INVALID);
    assert_null(wold_scene_file_model(playing.file, 0));
    wold_playback_destroy(NULL);
    stop(&playing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_circuit_meets_each_key_without_a_jolt),
        cmocka_unit_test(nothing_overshoots),
        cmocka_unit_test(earlier_times_leave_no_trace),
        cmocka_unit_test(what_has_come_to_rest_is_not_uploaded),
        cmocka_unit_test(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, start_device, stop_device);
}
