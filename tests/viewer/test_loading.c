/* What the viewer loads when, without a window. The loader waits to be lent the renderer, so a test
 * can hold a load half way. */
#define _XOPEN_SOURCE 700

#include "support/io_fixture.h"
#include "support/stage.h"

#include <time.h>

#include <wold/image.h>

#include "viewer/settings.h"
#include "viewer/state.h"

#define SCENE(keys) "{\"version\": 1, \"environment\": {\"luminance\": 100}, " keys "}"
#define BOX "\"objects\": [{\"shape\": \"box\"}]"
#define MODEL "\"objects\": [{\"model\": \"a.gltf\"}]"
#define CAMERA(name) "\"cameras\": {\"" name "\": {\"position\": [0, 1, 4]}}"

static viewer v;
static options given;
static char input[1024];

static void put(const char *name, const char *text)
{
    scratch_write(name, text, strlen(text));
}

static void put_gltf(const char *name)
{
    put(name, "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
              "\"nodes\": [{\"mesh\": 0}],"
              "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
              "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
              "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
              "\"buffers\": [{\"uri\": \"a.bin\", \"byteLength\": 36}]}");
}

static void put_bin(float height_m)
{
    const float corners_m[9] = {0, 0, 0, 1, 0, 0, 0, height_m, 0};
    scratch_write("a.bin", corners_m, sizeof corners_m);
}

static double shown_height_m(void)
{
    wold_scene_file_info info = wold_scene_file_info_defaults();
    assert_ok(wold_scene_file_describe(v.live.file, &info));
    return info.bounds_max_m[1] - info.bounds_min_m[1];
}

static bool shows_error(const char *words)
{
    const notice_board board = notices_read(&v.notices);
    return *board.error && strstr(board.error, words);
}

static void pause_ms(long ms)
{
    nanosleep(&(struct timespec){.tv_nsec = ms * 1000000}, NULL);
}

static void update(void)
{
    assert_int_equal(loading_update(&v), STATUS_DONE);
}

static void finish_load(void)
{
    while (loader_is_busy(&v.loader)) {
        loader_lend(&v.loader);
        pause_ms(1);
        update();
    }
}

/* As if some seconds had passed. */
static void settle(void)
{
    for (int look = 0; look < 4; look++) {
        v.next_look_s = v.next_trial_s = 0;
        update();
        finish_load();
    }
}

/* Until the files have been read, and nothing is built yet. */
static void start_reload(void)
{
    v.must_reload = true;
    update();
    while (!v.loader.wants_renderer && !v.loader.worker.is_done)
        pause_ms(1);
    assert_true(v.loader.wants_renderer);
}

static void press(action wanted)
{
    controls_request(&v.controls, wanted);
    actions_perform(&v);
}

static void begin(void **state, const char *name)
{
    if (!sdl_load())
        skip();
    snprintf(input, sizeof input, "%s", scratch_path(name));
    given.input = input;
    v.given = &given;
    v.window.renderer = ((stage *)*state)->renderer;
    v.window.is_software = true;
    assert_int_equal(notices_start(&v.notices), STATUS_DONE);
    assert_int_equal(loader_create(&v.loader, v.window.renderer, &v.notices), STATUS_DONE);
    assert_int_equal(loading_begin(&v), STATUS_DONE);
}

static void show(void **state, const char *text)
{
    put("scene.json", text);
    begin(state, "scene.json");
    settle();
    assert_non_null(v.live.file);
}

static int end(void **state)
{
    if (v.given) {
        loader_destroy(&v.loader);
        notices_stop(&v.notices);
    }
    watch_free(&v.sources);
    watch_free(&v.newcomer);
    overrides_free(&v.changes);
    overrides_free(&v.defaults);
    v = (viewer){0};
    given = (options){0};
    return scratch_remove(state);
}

static void a_missing_buffer_is_awaited_through_other_refusals(void **state)
{
    show(state, SCENE(BOX));
    put("scene.json", SCENE(MODEL));
    settle();
    assert_true(shows_error("a.gltf"));
    put_gltf("a.gltf");
    settle();
    assert_true(shows_error("a.bin"));

    press(ACTION_OWN_CAMERA);
    settle();
    assert_non_null(strstr(notices_read(&v.notices).news, "mended"));
    v.dropped = strdup(scratch_path("missing.json"));
    settle();
    assert_true(shows_error("missing.json")); /* which the trials since have left alone */
    assert_near(shown_height_m(), 1, 1e-6);

    put_bin(3);
    settle();
    assert_false(shows_error(""));
    assert_near(shown_height_m(), 3, 1e-6);
    v.next_trial_s = 0;
    update();
    assert_false(loader_is_busy(&v.loader));
}

static void a_new_dependency_that_changes_during_the_load_is_read_again(void **state)
{
    show(state, SCENE(BOX));
    put_gltf("a.gltf");
    put_bin(2);
    put("scene.json", SCENE(MODEL));
    watch_poll(&v.sources);
    v.sources.is_changing = false;
    start_reload();
    pause_ms(20); /* files are dated by a coarser clock */
    put_bin(3);
    settle();
    assert_near(shown_height_m(), 3, 1e-6);
}

static void only_the_reload_key_reads_unchanged_files_again(void **state)
{
    put_gltf("a.gltf");
    put_bin(2);
    show(state, SCENE(MODEL));
    start_reload();
    assert_ptr_equal(wold_scene_file_model(v.loader.next.file, 0),
                     wold_scene_file_model(v.live.file, 0));
    finish_load();
    press(ACTION_RELOAD);
    start_reload();
    assert_ptr_not_equal(wold_scene_file_model(v.loader.next.file, 0),
                         wold_scene_file_model(v.live.file, 0));
    finish_load();
    assert_false(shows_error(""));
}

static void a_chosen_camera_outlasts_a_broken_file_but_not_its_own_name(void **state)
{
    show(state, SCENE(BOX ", " CAMERA("near")));
    press(ACTION_FIRST_CAMERA);
    settle();
    put("scene.json", "{");
    settle();
    put("scene.json", SCENE(BOX ", " CAMERA("near")));
    settle();
    assert_string_equal(json_string_value(settings_find(v.live.stated, "camera")), "near");
    put("scene.json", SCENE(BOX ", " CAMERA("close")));
    settle();
    assert_false(shows_error(""));
    assert_string_equal(wold_scene_file_camera_name(v.live.file, 0), "close");
    assert_null(settings_find(v.live.stated, "camera"));
}

static void *fail_once(size_t size)
{
    (void)size;
    json_set_alloc_funcs(malloc, free);
    return NULL;
}

static void a_switch_that_lacks_memory_keeps_the_last_good_scene(void **state)
{
    const stage *s = *state;
    const uint8_t pixel[4] = {0, 255, 0, 255};
    const wold_image image = wold_image_of(pixel, 1, 1, WOLD_PIXELS_RGBA8);
    assert_ok(wold_image_save(scratch_path("a.png"), &image, wold_log_stderr()));
    show(state, SCENE(BOX));
    put("scene.json", SCENE("\"materials\": {\"m\": {\"base_color_map\": \"a.png\"}}, \"objects\": "
                            "[{\"shape\": \"box\", \"size\": [5, 5, 5], \"material\": \"m\"},"
                            "{\"shape\": \"box\"}]"));
    start_reload();
    v.next_look_s = INFINITY;
    json_set_alloc_funcs(fail_once, free); /* the library indexes its textures with jansson */
    finish_load();
    assert_true(shows_error("memory"));
    assert_near(shown_height_m(), 1, 1e-6);
    stage shown = *s;
    shown.view = v.live.view;
    shown.width = shown.height = 1;
    shown.quality = wold_quality_defaults();
    stage_frame frame = stage_draw(&shown, 1);
    assert_int_equal(stage_covered_pixels(&frame), 1);
    stage_frame_free(&frame);
    press(ACTION_RELOAD);
    settle();
    assert_near(shown_height_m(), 5, 1e-6);
}

static void a_model_and_an_override_that_are_not_utf8_open(void **state)
{
    static const char *lines[] = {"fog=0.01", "quality.shadows=true", "quality.shadows=null"};
    put_gltf("caf\xE9.gltf");
    put_bin(2);
    given = (options){.overrides = lines, .override_count = 3};
    begin(state, "caf\xE9.gltf");
    settle();
    assert_false(shows_error(""));
    assert_near(shown_height_m(), 2, 1e-6);
    assert_non_null(settings_find(v.live.stated, "fog"));
    assert_null(settings_find(v.live.stated, "quality.shadows"));

    put("scene.json", SCENE(BOX ", \"post\": {\"bloom\": 0}"));
    v.dropped = strdup(scratch_path("scene.json"));
    settle();
    char line[1100];
    snprintf(line, sizeof line, "objects.1.model=%s", input);
    overrides_append(&v.changes, line);
    settle();
    assert_false(shows_error(""));
    assert_near(shown_height_m(), 2.5, 1e-6);
    assert_non_null(settings_find(v.live.stated, "post.bloom"));
}

static void a_file_dropped_during_a_bad_first_load_is_opened(void **state)
{
    put("scene.json", SCENE(BOX));
    begin(state, "missing.json");
    v.dropped = strdup(scratch_path("scene.json"));
    settle();
    assert_string_equal(v.live.input, scratch_path("scene.json"));
    assert_false(shows_error(""));
}

static void quitting_waits_for_a_screenshot_but_not_for_a_load(void **state)
{
    show(state, SCENE(BOX));
    press(ACTION_SCREENSHOT);
    press(ACTION_QUIT);
    assert_false(v.is_quitting);
    start_reload();
    actions_perform(&v);
    assert_true(v.is_quitting);
}

static bool keeps_shadows_after(double last_frame_s)
{
    v.frames_drawn = v.slow_frames = 0;
    for (int frame = 0; frame < 8; frame++)
        loading_note_frame(&v, frame == 3 ? last_frame_s : 0.31);
    settle();
    return json_is_true(settings_find(v.live.values, "quality.shadows"));
}

static void four_slow_frames_turn_off_shadows_that_were_not_asked_for(void **state)
{
    show(state, SCENE(BOX ", \"quality\": {\"shadows\": true}"));
    assert_true(keeps_shadows_after(0.31));
    put("scene.json", SCENE(BOX));
    settle();
    assert_true(keeps_shadows_after(0.29));
    v.window.is_software = false;
    assert_true(keeps_shadows_after(0.31));
    v.window.is_software = true;
    overrides_set(&v.changes, "quality.preset", json_string("medium"));
    settle();
    assert_true(keeps_shadows_after(0.31));
    overrides_set(&v.changes, "quality.preset", json_string("low"));
    settle();
    assert_false(keeps_shadows_after(0.31));
}

#define loading_test(function) cmocka_unit_test_setup_teardown(function, scratch_create, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        loading_test(a_missing_buffer_is_awaited_through_other_refusals),
        loading_test(a_new_dependency_that_changes_during_the_load_is_read_again),
        loading_test(only_the_reload_key_reads_unchanged_files_again),
        loading_test(a_chosen_camera_outlasts_a_broken_file_but_not_its_own_name),
        loading_test(a_switch_that_lacks_memory_keeps_the_last_good_scene),
        loading_test(a_model_and_an_override_that_are_not_utf8_open),
        loading_test(a_file_dropped_during_a_bad_first_load_is_opened),
        loading_test(quitting_waits_for_a_screenshot_but_not_for_a_load),
        loading_test(four_slow_frames_turn_off_shadows_that_were_not_asked_for),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
