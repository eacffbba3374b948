/* Each of Wold's own allocations fails in turn. The call must say so, or do without; it must leave
 * nothing behind; and the picture after all that must be the one without any failure.
 *
 * Of the allocations that one call makes from the same stack, the first few fail.
 * WOLD_TEST_REPEATS sets how many. */
#include <stdio.h>

#include <wold/io.h>

#include "heap.h"
#include "support/io_fixture.h"
#include "support/stage.h"

enum {
    WIDTH = 32,
    HEIGHT = 24,
    SAMPLE_REPEATS = 1,
    MAX_CUTS = 3
};

typedef struct run {
    uint32_t repeats; /* 0 fails nothing */
    uint32_t phase;
    const char *path, *change;
    const char *const *cuts; /* overrides that leave things out */
    uint32_t cut_count;
    bool unprepared; /* each retry of that draws all its frames again */
    wold_renderer *renderer;
    wold_scene_file *file, *changed;
    wold_scene *scene;
    wold_playback *playback;
    wold_view *view;
    wold_film *film;
    uint64_t labels_sum;
    uint8_t color[4 * WIDTH * HEIGHT];
    heap_use after_scene; /* what the renderer still holds when the scene is gone */
    int errors, validation_messages;
    wold_diagnostic_id last_id;
    char last_message[512];
    uint32_t refused, harmless;
} run;

static void hear(void *user, const wold_diagnostic *diagnostic)
{
    run *on = user;
    if (diagnostic->id == WOLD_DIAGNOSTIC_VALIDATION) {
        on->validation_messages++;
        print_error("%s\n", diagnostic->message);
    } else if (diagnostic->severity == WOLD_SEVERITY_ERROR) {
        on->errors++;
        on->last_id = diagnostic->id;
        snprintf(on->last_message, sizeof on->last_message, "%s", diagnostic->message);
    }
}

typedef struct step {
    const char *name;
    wold_result (*call)(run *on);
    void (*undo)(run *on); /* of a success; null if it may be called twice */
    bool stands_alone;     /* nothing that outlives it may grow, so its heap is checked at once */
} step;

static void take(run *on, const step *next)
{
    for (;;) {
        const heap_use before = heap_in_use();
        on->errors = 0;
        heap_arm(on->repeats, on->phase);
        const wold_result result = next->call(on);
        const bool has_failed = heap_disarm();
        const bool is_refused = has_failed && result == WOLD_ERROR_MEMORY && on->errors > 0 &&
                                on->last_id == WOLD_DIAGNOSTIC_OUT_OF_MEMORY;
        if (!is_refused && (result != WOLD_OK || on->errors > 0)) {
            heap_print_failed_stack();
            fail_msg("%s gave \"%s\" %s, with %d errors: %s", next->name, wold_result_text(result),
                     has_failed ? "on a failure" : "on a retry", on->errors, on->last_message);
        }
        if (!has_failed)
            return;
        on->refused += is_refused;
        on->harmless += !is_refused;
        if (result == WOLD_OK && next->undo)
            next->undo(on);
        if (next->stands_alone && heap_in_use().blocks != before.blocks) {
            heap_print_failed_stack();
            fail_msg("%s leaked %zu blocks", next->name, heap_in_use().blocks - before.blocks);
        }
    }
}

static wold_result start_renderer(run *on)
{
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = (wold_log){hear, on};
    desc.validation = true;
    desc.device = getenv("WOLD_DEVICE");
    return wold_renderer_create(&desc, &on->renderer);
}

static void stop_renderer(run *on)
{
    wold_renderer_destroy(on->renderer);
}

static wold_result open_file(run *on)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = (wold_log){hear, on};
    desc.path = on->path;
    desc.overrides = on->cuts;
    desc.override_count = on->cut_count;
    return wold_scene_file_open(&desc, &on->file);
}

static void close_file(run *on)
{
    wold_scene_file_close(on->file);
}

static wold_result open_changed(run *on)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = (wold_log){hear, on};
    desc.path = on->path;
    const char *overrides[MAX_CUTS + 1] = {on->change};
    for (uint32_t i = 0; i < on->cut_count; i++)
        overrides[i + 1] = on->cuts[i];
    desc.overrides = overrides;
    desc.override_count = on->cut_count + 1;
    desc.earlier = on->file;
    return wold_scene_file_open(&desc, &on->changed);
}

static void close_changed(run *on)
{
    wold_scene_file_close(on->changed);
}

static void stop_playing(run *on)
{
    wold_playback_destroy(on->playback);
    wold_scene_destroy(on->scene);
}

/* Together, since a failed switch leaves a scene that must be built anew. */
static wold_result play_and_switch(run *on)
{
    wold_result result = wold_scene_file_play(on->file, on->renderer, &on->scene, &on->playback);
    if (result == WOLD_OK)
        result = wold_playback_switch(on->playback, on->changed);
    if (result != WOLD_OK)
        stop_playing(on);
    return result;
}

static wold_result make_view(run *on)
{
    return wold_view_create(on->scene, WIDTH, HEIGHT, &on->view);
}

static void drop_view(run *on)
{
    wold_view_destroy(on->view);
}

static wold_result configure(run *on)
{
    return wold_scene_file_configure_view(on->changed, (float)WIDTH / HEIGHT, on->view);
}

static wold_result advance(run *on)
{
    return wold_playback_set_time(on->playback, 0.7);
}

static wold_result prepare(run *on)
{
    return on->unprepared ? WOLD_OK : wold_view_prepare(on->view);
}

static wold_result draw(run *on, uint32_t samples)
{
    wold_frame_desc desc = wold_frame_defaults();
    desc.still_samples = samples;
    wold_ticket ticket;
    wold_result result = wold_view_draw(on->view, &desc, &ticket);
    if (result != WOLD_OK)
        return result;
    result = wold_view_read(on->view, ticket, WOLD_OUTPUT_COLOR, on->color, sizeof on->color);
    assert_ok(wold_view_release(on->view, ticket));
    return result;
}

static wold_result draw_live(run *on)
{
    return draw(on, 0);
}

static wold_result draw_still(run *on)
{
    return draw(on, 1);
}

static void discard(void *user, const void *bytes, size_t size)
{
    (void)user, (void)bytes, (void)size;
}

static wold_result save_pipelines(run *on)
{
    return wold_renderer_save_pipeline_cache(on->renderer, discard, NULL);
}

static void load_and_draw(run *on)
{
    static const step steps[] = {{"starting", start_renderer, stop_renderer, true},
                                 {"opening", open_file, close_file, true},
                                 {"opening again", open_changed, close_changed, true},
                                 {"building", play_and_switch, stop_playing, false},
                                 {"making a view", make_view, drop_view, false},
                                 {"configuring", configure, NULL, false},
                                 {"the first frame", draw_live, NULL, false},
                                 {"advancing", advance, NULL, false},
                                 {"the second frame", draw_live, NULL, false},
                                 {"preparing", prepare, NULL, false},
                                 {"a still", draw_still, NULL, false},
                                 {"saving pipelines", save_pipelines, NULL, true}};
    const heap_use before = heap_in_use();
    for (on->phase = 0; on->phase < LENGTH_OF(steps); on->phase++)
        take(on, &steps[on->phase]);
    stop_playing(on);
    close_changed(on);
    close_file(on);
    assert_ok(wold_renderer_wait(on->renderer));
    on->after_scene = heap_in_use();
    stop_renderer(on);
    assert_int_equal(heap_in_use().blocks, before.blocks);
    assert_int_equal(heap_in_use_by_vma().blocks, 0);
    assert_int_equal(on->validation_messages, 0);
}

static uint32_t repeats(void)
{
    const char *text = getenv("WOLD_TEST_REPEATS");
    return text ? (uint32_t)strtoul(text, NULL, 10) : SAMPLE_REPEATS;
}

static const char *source_path(const char *name)
{
    static char path[1024];
    snprintf(path, sizeof path, "%s/tests/%s", getenv("WOLD_TEST_SOURCE"), name);
    return path;
}

static void report(const run *on)
{
    print_message("%u failures were reported, and %u were harmless\n", on->refused, on->harmless);
    assert_true(on->refused > 0);
}

static void compare_with_a_clean_run(run clean)
{
    run failing = clean;
    failing.repeats = repeats();
    load_and_draw(&clean);
    load_and_draw(&failing);
    report(&failing);
    assert_memory_equal(failing.color, clean.color, sizeof clean.color);
    assert_int_equal(failing.after_scene.blocks, clean.after_scene.blocks);
}

static void models_lights_and_fog_survive_each_failure(void **state)
{
    (void)state;
    /* Each retry would draw these again. So most allocations fail without them, and the whole
     * scene then adds those that have not. A longer run fails them all in both. */
    static const char *const slow[MAX_CUTS] = {"environment={\"luminance\": 2}", "probes=null",
                                               "fog=null"};
    run on = {.path = source_path("memory/stage.json"),
              .change = "objects.1.emission_scale=3",
              .cuts = slow,
              .cut_count = MAX_CUTS};
    for (int round = 0; round < 2; round++, on.cut_count = 0) {
        if (round == 0 || repeats() != SAMPLE_REPEATS)
            heap_forget();
        compare_with_a_clean_run(on);
    }
}

static void a_landscape_survives_each_failure(void **state)
{
    (void)state;
    heap_forget();
    compare_with_a_clean_run((run){.path = source_path("memory/land.json"),
                                   .change = "terrain.grass.far=12",
                                   .unprepared = repeats() == SAMPLE_REPEATS});
}

static wold_result start_film(run *on)
{
    static const uint32_t crane = 1;
    wold_film_desc desc = wold_film_defaults();
    desc.cameras = &crane;
    desc.camera_count = 1;
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.samples = 1;
    desc.labels = true;
    return wold_film_create(on->file, on->renderer, &desc, &on->film);
}

static void stop_film(run *on)
{
    wold_film_destroy(on->film);
}

static void sum_text(void *user, const char *text, size_t size)
{
    uint64_t *sum = user;
    for (size_t i = 0; i < size; i++)
        *sum = *sum * 1099511628211U + (uint8_t)text[i];
}

/* test_film.c fails the allocations of this. */
static void draw_take(run *on)
{
    assert_ok(wold_film_draw(on->film, 2));
}

static wold_result use_other_camera(run *on)
{
    return wold_playback_use_camera(wold_film_playback(on->film), 2);
}

static wold_result capture(run *on)
{
    wold_labels *labels;
    const wold_result result = wold_labels_capture(wold_film_playback(on->film),
                                                   wold_film_view(on->film, 0), NULL, &labels);
    wold_labels_destroy(labels);
    return result;
}

/* A take that fails is gone, so its frame is drawn again. */
static wold_result collect(run *on)
{
    wold_take *made;
    wold_result result = wold_film_collect(on->film, &made);
    if (result != WOLD_OK) {
        draw_take(on);
        return result;
    }
    memcpy(on->color, wold_take_image(made, WOLD_OUTPUT_COLOR)->pixels, sizeof on->color);
    on->labels_sum = 0;
    result = wold_labels_write(wold_take_labels(made), sum_text, &on->labels_sum);
    wold_take_destroy(made);
    return result;
}

static void open_and_film(run *on)
{
    static const step steps[] = {{"opening", open_file, close_file, true},
                                 {"starting a film", start_film, stop_film, false},
                                 {"using another camera", use_other_camera, NULL, false},
                                 {"capturing labels", capture, NULL, true}};
    const heap_use before = heap_in_use();
    assert_ok(start_renderer(on));
    for (on->phase = 0; on->phase < LENGTH_OF(steps); on->phase++)
        take(on, &steps[on->phase]);
    draw_take(on);
    take(on, &(step){"collecting", collect, draw_take, false});
    stop_film(on);
    close_file(on);
    stop_renderer(on);
    assert_int_equal(heap_in_use().blocks, before.blocks);
    assert_int_equal(on->validation_messages, 0);
}

static void a_film_and_its_labels_survive_each_failure(void **state)
{
    (void)state;
    run clean = {.path = source_path("memory/film.json")}, failing = clean;
    failing.repeats = repeats();
    heap_forget();
    open_and_film(&clean);
    open_and_film(&failing);
    report(&failing);
    assert_memory_equal(failing.color, clean.color, sizeof clean.color);
    assert_int_equal(failing.labels_sum, clean.labels_sum);
}

static void open_each(const char *const *names, size_t count, const char *(*path_of)(const char *))
{
    run on = {.repeats = repeats()};
    for (size_t i = 0; i < count; i++) {
        const heap_use before = heap_in_use();
        on.path = path_of(names[i]);
        heap_forget();
        take(&on, &(step){names[i], open_file, close_file, true});
        close_file(&on);
        assert_int_equal(heap_in_use().blocks, before.blocks);
    }
    report(&on);
}

static void opening_the_samples_survives_each_failure(void **state)
{
    (void)state;
    static const char *const names[] = {
        "samples/scene-v1/scene.json",   "samples/scene-v1/motion.json",
        "samples/scene-v1/terrain.json", "samples/scene-v1/fractal.json",
        "samples/scene-v1/debug.json",   "samples/scene-v1/surfaces.json",
        "samples/scene-v1/post.json",    "samples/scene-v1/sculpted.json",
        "samples/scene-v1/film.json",    "memory/puppet.gltf"};
    open_each(names, LENGTH_OF(names), source_path);
}

static void opening_other_peoples_files_survives_each_failure(void **state)
{
    (void)state;
    static const char *const names[] = {"gltf/Fox/glTF-Meshopt/Fox.glb",
                                        "gltf/CesiumMan/glTF-Draco/CesiumMan.gltf",
                                        "gltf/CesiumBoxWebp/CesiumBoxWebp-WithFallbackPNG.gltf",
                                        "gltf/SimpleInstancing/glTF-Binary/SimpleInstancing.glb",
                                        "gltf/SimpleSparseAccessor/glTF/SimpleSparseAccessor.gltf",
                                        "terrain/white_mountains.tif",
                                        "terrain/west_bijou_gully.asc"};
    open_each(names, LENGTH_OF(names), outside_path);
}

static wold_pixel_format format_for(const char *path)
{
    if (strstr(path, "hdr10"))
        return WOLD_PIXELS_HDR10;
    return strstr(path, "linear") ? WOLD_PIXELS_RGB32F : WOLD_PIXELS_RGBA8;
}

static wold_result save_image(run *on)
{
    static const float black[4 * 8 * 8];
    const wold_image image = wold_image_of(black, 8, 8, format_for(strrchr(on->path, '/')));
    const size_t files = count_folder_entries(scratch_path("."));
    const wold_result result = wold_image_save(on->path, &image, (wold_log){hear, on});
    if (result != WOLD_OK)
        assert_int_equal(count_folder_entries(scratch_path(".")), files);
    return result;
}

static wold_result load_image(run *on)
{
    wold_image *image = NULL;
    const wold_result result = wold_image_load_panorama(on->path, (wold_log){hear, on}, &image);
    wold_image_destroy(image);
    return result;
}

static void saving_and_loading_images_survive_each_failure(void **state)
{
    (void)state;
    static const char *const names[] = {"a.png",      "a.jpg",      "a.webp", "hdr10.png",
                                        "linear.exr", "linear.hdr", "a.npy"};
    char path[1024];
    run on = {.repeats = repeats(), .path = path};
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        snprintf(path, sizeof path, "%s", scratch_path(names[i]));
        /* First as a new file, then over the old one. */
        for (int round = 0; round < 2; round++) {
            heap_forget();
            take(&on, &(step){names[i], save_image, NULL, true});
        }
        if (!strstr(names[i], ".npy"))
            take(&on, &(step){names[i], load_image, NULL, true});
    }
    report(&on);
}

int main(void)
{
    heap_include_jansson();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_the_samples_survives_each_failure),
        cmocka_unit_test(opening_other_peoples_files_survives_each_failure),
        cmocka_unit_test(saving_and_loading_images_survive_each_failure),
        cmocka_unit_test(models_lights_and_fog_survive_each_failure),
        cmocka_unit_test(a_landscape_survives_each_failure),
        cmocka_unit_test(a_film_and_its_labels_survive_each_failure)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
