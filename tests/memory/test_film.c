/* A film's memory does not grow with its length, and a frame survives any failed allocation.
 *
 * WOLD_TEST_FRAMES sets how many frames are drawn. */
#include <malloc.h>
#include <stdio.h>

#include <wold/film.h>

#include "heap.h"
#include "support/io_fixture.h"
#include "support/stage.h"

enum {
    SAMPLE_FRAMES = 1000,
    FPS = 10,
    LAP_FRAMES = 5 * FPS,
    SETTLING_LAPS = 4,
    WIDTH = 16,
    HEIGHT = 9,
    DRIVERS_SLACK_BYTES = 1 << 20 /* its threads keep freed blocks as timing has it */
};

static wold_film_desc small_film(void)
{
    wold_film_desc desc = wold_film_defaults();
    desc.fps = FPS;
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.samples = 1;
    desc.outputs = WOLD_OUTPUT_COLOR | WOLD_OUTPUT_MOTION;
    desc.labels = true;
    return desc;
}

static void collect_all_but(wold_film *film, uint32_t count)
{
    while (wold_film_pending(film) > count) {
        wold_take *take;
        assert_ok(wold_film_collect(film, &take));
        wold_take_destroy(take);
    }
}

enum {
    HEAP,
    VMA,
    DEVICE,
    PROCESS, /* with the driver's own heap. Sanitizers leave it 0 */
    KINDS
};

static void measure(wold_renderer *renderer, wold_film *film, size_t bytes[KINDS])
{
    collect_all_but(film, 0);
    assert_ok(wold_renderer_wait(renderer));
    wold_stats stats = wold_stats_defaults();
    assert_ok(wold_view_stats(wold_film_view(film, 0), &stats));
    const struct mallinfo2 all = mallinfo2();
    bytes[HEAP] = heap_in_use().bytes;
    bytes[VMA] = heap_in_use_by_vma().bytes;
    bytes[DEVICE] = (size_t)stats.device_memory_bytes;
    bytes[PROCESS] = all.uordblks + all.hblkhd;
}

static void print_memory(const char *when, const size_t bytes[KINDS])
{
    print_message("%s: %zu bytes of heap, %zu in VMA, %zu on the device, %zu in the process\n",
                  when, bytes[HEAP], bytes[VMA], bytes[DEVICE], bytes[PROCESS]);
}

/* Without the validation layer, whose own memory grows with every frame. */
static void memory_stays_flat(void **state)
{
    const char *text = getenv("WOLD_TEST_FRAMES");
    const uint32_t frames = text ? (uint32_t)strtoul(text, NULL, 10) : SAMPLE_FRAMES;
    assert_true(frames > SETTLING_LAPS * LAP_FRAMES);
    wold_renderer_desc renderer_desc = stage_renderer_desc(*state);
    renderer_desc.validation = false;
    wold_renderer *renderer;
    assert_ok(wold_renderer_create(&renderer_desc, &renderer));
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/memory/circuit.json", getenv("WOLD_TEST_SOURCE"));
    wold_scene_file_desc file_desc = wold_scene_file_defaults();
    file_desc.path = path;
    wold_scene_file *file;
    assert_ok(wold_scene_file_open(&file_desc, &file));
    const wold_film_desc desc = small_film();
    wold_film *film;
    assert_ok(wold_film_create(file, renderer, &desc, &film));

    size_t most[KINDS] = {0}, now[KINDS] = {0};
    for (uint32_t frame = 0; frame < frames; frame++) {
        assert_ok(wold_film_draw(film, frame));
        collect_all_but(film, 1);
        if ((frame + 1) % LAP_FRAMES)
            continue;
        measure(renderer, film, now);
        for (size_t kind = 0; kind < KINDS; kind++) {
            if (frame < SETTLING_LAPS * LAP_FRAMES && now[kind] > most[kind])
                most[kind] = now[kind];
            assert_in_range(now[kind], 0, most[kind] + (kind == PROCESS ? DRIVERS_SLACK_BYTES : 0));
        }
    }
    print_memory("settled", most);
    print_memory("at the end", now);
    wold_film_destroy(film);
    wold_scene_file_close(file);
    wold_renderer_destroy(renderer);
}

static void collect_color(wold_film *film, uint8_t color[4 * WIDTH * HEIGHT])
{
    wold_take *take;
    assert_ok(wold_film_collect(film, &take));
    memcpy(color, wold_take_image(take, WOLD_OUTPUT_COLOR)->pixels, (size_t)4 * WIDTH * HEIGHT);
    wold_take_destroy(take);
}

/* The stain gives the scene a past, so each try builds it anew. */
static void a_frame_that_failed_can_be_drawn_again(void **state)
{
    stage *s = *state;
    wold_scene_file_desc file_desc = wold_scene_file_defaults();
    file_desc.log = listen_anew();
    file_desc.text = "{\"version\": 1, \"environment\": \"uniform\", \"stains\": [{}],"
                     "\"objects\": [{\"shape\": \"plane\", \"size\": [3, 3]}],"
                     "\"quality\": {\"merged_triangles\": 100, \"reflections\": false}}";
    wold_scene_file *file;
    assert_ok(wold_scene_file_open(&file_desc, &file));
    const wold_film_desc desc = small_film();
    wold_film *film;
    assert_ok(wold_film_create(file, s->renderer, &desc, &film));
    uint8_t expected[4 * WIDTH * HEIGHT], color[4 * WIDTH * HEIGHT];
    assert_ok(wold_film_draw(film, 1));
    collect_color(film, expected);

    int refusals = 0;
    heap_forget();
    for (bool has_failed = true; has_failed;) {
        heap_arm(1, 0);
        const wold_result result = wold_film_draw(film, 1);
        has_failed = heap_disarm();
        assert_true(result == WOLD_OK || (has_failed && result == WOLD_ERROR_MEMORY));
        assert_int_equal(wold_film_pending(film), result == WOLD_OK);
        refusals += result != WOLD_OK;
        if (result == WOLD_OK)
            collect_color(film, color);
    }
    assert_true(refusals > 20);
    assert_memory_equal(color, expected, sizeof color);
    s->errors = 0;
    wold_film_destroy(film);
    wold_scene_file_close(file);
}

int main(void)
{
    heap_include_jansson();
    const struct CMUnitTest tests[] = {stage_test(a_frame_that_failed_can_be_drawn_again),
                                       stage_test(memory_stays_flat)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
