/* Labels through the C API. The ids are made up, so nothing is drawn. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <jansson.h>

#include <wold/io.h>
#include <wold/wold.h>

#include "support/io_fixture.h"

enum {
    WIDTH = 640,
    HEIGHT = 360,
    PIXELS = WIDTH * HEIGHT,
    FOREST_PLANTS = 100000,
    NUMBER_TRIALS = 500,
    SHARERS = 300
};

static const char forest[] =
    "{\"version\": 1, \"environment\": \"uniform\", \"camera\": {\"position\": [0, 9, 9]},"
    " \"terrain\": {\"soil\": true, \"layers\": [{}], \"scatter\": [{\"shape\": \"box\","
    " \"density\": 0.03, \"align\": 1}]}}";

static const char bushes[] =
    "{\"version\": 1, \"environment\": \"uniform\", \"camera\": {\"position\": [0, 9, 9]},"
    " \"objects\": [{\"shape\": \"box\", \"path\": [{\"time\": 0, \"position\": [0, 9, 0]},"
    " {\"time\": 4, \"position\": [8, 9, 0]}]}],"
    " \"wheels\": [{\"drawn\": true, \"id\": 2, \"path\": [{\"time\": 0, \"position\": [-4, 0, 0]},"
    " {\"time\": 4, \"position\": [4, 0, 0]}]}],"
    " \"terrain\": {\"soil\": true, \"layers\": [{}], \"scatter\": [{\"shape\": \"box\","
    " \"density\": 4, \"area\": [-4, -1, 4, 1]}]}}";

typedef struct bench {
    wold_renderer *renderer;
    wold_scene_file *file;
    wold_scene *scene;
    wold_playback *playback;
    wold_view *view;
    uint32_t ids[PIXELS];
    char *text;
    size_t size;
} bench;

static int start_device(void **state)
{
    bench *b = *state = calloc(1, sizeof *b);
    return !b || wold_renderer_create(NULL, &b->renderer) != WOLD_OK;
}

static int stop_device(void **state)
{
    bench *b = *state;
    wold_renderer_destroy(b->renderer);
    free(b->text);
    free(b);
    return 0;
}

static void play(bench *b, const char *text)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.text = text;
    desc.log = listen_anew();
    assert_int_equal(wold_scene_file_open(&desc, &b->file), WOLD_OK);
    assert_int_equal(wold_scene_file_play(b->file, b->renderer, &b->scene, &b->playback), WOLD_OK);
    assert_int_equal(wold_view_create(b->scene, WIDTH, HEIGHT, &b->view), WOLD_OK);
    memset(b->ids, 0, sizeof b->ids);
}

static void stop(const bench *b)
{
    wold_view_destroy(b->view);
    wold_playback_destroy(b->playback);
    wold_scene_file_close(b->file);
    wold_scene_destroy(b->scene);
}

static wold_labels *capture_at(const bench *b, double time_s)
{
    wold_labels *labels;
    assert_int_equal(wold_playback_set_time(b->playback, time_s), WOLD_OK);
    assert_int_equal(wold_labels_capture(b->playback, b->view, NULL, &labels), WOLD_OK);
    return labels;
}

static wold_result resolve(const bench *b, wold_labels *labels)
{
    const wold_image ids = wold_image_of(b->ids, WIDTH, HEIGHT, WOLD_PIXELS_R32UI);
    return wold_labels_resolve(labels, &ids, 12);
}

static void gather(void *user, const char *text, size_t size)
{
    bench *b = user;
    char *grown = realloc(b->text, b->size + size);
    assert_non_null(grown);
    b->text = grown;
    memcpy(b->text + b->size, text, size);
    b->size += size;
}

/* It destroys the labels. */
static json_t *read_back(bench *b, wold_labels *labels)
{
    b->size = 0;
    assert_int_equal(wold_labels_write(labels, gather, b), WOLD_OK);
    wold_labels_destroy(labels);
    json_t *json = json_loadb(b->text, b->size, JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(json);
    return json;
}

static json_t *tell_at(bench *b, double time_s)
{
    wold_labels *labels = capture_at(b, time_s);
    assert_int_equal(resolve(b, labels), WOLD_OK);
    return read_back(b, labels);
}

static json_t *item(const json_t *object, const char *key, size_t index)
{
    json_t *found = json_array_get(json_object_get(object, key), index);
    assert_non_null(found);
    return found;
}

static double number_at(const json_t *array, size_t index)
{
    return json_number_value(json_array_get(array, index));
}

static void assert_plant_stands(const bench *b, const json_t *plants, uint32_t index)
{
    wold_scatter scatter;
    uint32_t within;
    wold_transform stands;
    assert_true(wold_scatter_find_plant(b->scene, WOLD_FIRST_PLANT_ID + index, &scatter, &within));
    assert_int_equal(wold_scatter_get_plant(b->scene, scatter, within, &stands), WOLD_OK);
    for (size_t axis = 0; axis < 3; axis++)
        assert_true(number_at(item(plants, "position", index), axis) == stands.position_m[axis]);
    const json_t *turn = item(plants, "rotation", index);
    const double x = number_at(turn, 0), y = number_at(turn, 1), z = number_at(turn, 2),
                 w = number_at(turn, 3), scale = json_number_value(item(plants, "scale", index));
    const double across[3] = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
    for (size_t axis = 0; axis < 3; axis++)
        assert_true(fabs(scale * across[axis] - stands.basis[axis]) < 1e-5);
}

static void a_forest_is_listed_whole_and_compactly(void **state)
{
    bench *b = *state;
    play(b, forest);
    /* Each plant has one pixel in the first part of the picture, and one anywhere after that. */
    static uint32_t second[FOREST_PLANTS];
    uint64_t seed = 12;
    for (uint32_t i = 0; i < FOREST_PLANTS; i++) {
        do
            second[i] = FOREST_PLANTS + random_below(&seed, PIXELS - FOREST_PLANTS);
        while (b->ids[second[i]] != 0);
        b->ids[FOREST_PLANTS - 1 - i] = b->ids[second[i]] = WOLD_FIRST_PLANT_ID + i;
    }
    json_t *json = tell_at(b, 0);
    const json_t *plants = item(json, "plants", 0);
    assert_int_equal(json_array_size(json_object_get(plants, "id")), FOREST_PLANTS);
    for (uint32_t i = 0; i < FOREST_PLANTS; i++) {
        const uint32_t first = FOREST_PLANTS - 1 - i;
        const int columns[2] = {(int)(first % WIDTH), (int)(second[i] % WIDTH)};
        const json_t *box = item(plants, "box", i);
        assert_int_equal(json_integer_value(item(plants, "id", i)), WOLD_FIRST_PLANT_ID + i);
        assert_int_equal(json_integer_value(item(plants, "pixels", i)), 2);
        assert_int_equal(number_at(box, 0), columns[columns[1] < columns[0]]);
        assert_int_equal(number_at(box, 1), first / WIDTH);
        assert_int_equal(number_at(box, 2), abs(columns[0] - columns[1]) + 1);
        assert_int_equal(number_at(box, 3), second[i] / WIDTH - first / WIDTH + 1);
        assert_plant_stands(b, plants, i);
    }
    print_message("%zu bytes a plant\n", b->size / FOREST_PLANTS);
    assert_true(b->size < (size_t)160 * FOREST_PLANTS);
    json_decref(json);
    stop(b);
}

static void what_happens_after_a_capture_changes_nothing(void **state)
{
    bench *b = *state;
    play(b, bushes);
    for (uint32_t i = 0; i < 40; i++)
        b->ids[i] = i < 2 ? i + 1 : WOLD_FIRST_PLANT_ID + i;
    json_t *at_once = tell_at(b, 1);
    wold_labels *labels = capture_at(b, 1);
    assert_int_equal(wold_playback_set_time(b->playback, 3), WOLD_OK);
    assert_int_equal(resolve(b, labels), WOLD_OK);
    json_t *moved = tell_at(b, 3);
    stop(b);
    json_t *later = read_back(b, labels);
    assert_true(json_equal(at_once, later));
    for (size_t i = 0; i < 2; i++)
        assert_false(json_equal(item(at_once, "objects", i), item(moved, "objects", i)));
    json_decref(at_once);
    json_decref(later);
    json_decref(moved);
}

static void numbers_read_back_exactly(void **state)
{
    bench *b = *state;
    play(b, "{\"version\": 1, \"environment\": \"uniform\"}");
    uint64_t seed = 3;
    for (int i = 0; i < NUMBER_TRIALS; i++) {
        const double digits = random_below(&seed, i % 2 ? 1000 : UINT32_MAX) + 1.0;
        wold_labels_desc desc = wold_labels_defaults();
        desc.fps = digits / (i % 3 ? 1 : 7) * pow(10, random_below(&seed, 56) - 30.0);
        const float ev100 = (float)-desc.fps;
        const wold_image ids = wold_image_of(b->ids, WIDTH, HEIGHT, WOLD_PIXELS_R32UI);
        wold_labels *labels;
        assert_int_equal(wold_labels_capture(b->playback, b->view, &desc, &labels), WOLD_OK);
        assert_int_equal(wold_labels_resolve(labels, &ids, ev100), WOLD_OK);
        json_t *json = read_back(b, labels);
        const json_t *exposure = json_object_get(json, "exposure");
        assert_true(json_real_value(json_object_get(json, "fps")) == desc.fps);
        assert_true((float)json_real_value(json_object_get(exposure, "ev100")) == ev100);
        json_decref(json);
    }
    stop(b);
}

static void a_crowd_with_one_id_is_counted_and_a_stranger_is_listed(void **state)
{
    bench *b = *state;
    json_t *objects = json_array();
    for (int i = 0; i < SHARERS; i++)
        json_array_append_new(objects, json_pack("{ss si}", "shape", "box", "id", 5));
    json_t *scene = json_pack("{si so}", "version", 1, "objects", objects);
    char *text = json_dumps(scene, 0);
    play(b, text);
    free(text);
    json_decref(scene);
    b->ids[WIDTH + 1] = 6;
    b->ids[PIXELS - 1] = 5;
    json_t *json = tell_at(b, 0);
    const json_t *crowd = item(json, "objects", 0), *stranger = item(json, "objects", 1);
    assert_int_equal(json_integer_value(json_object_get(crowd, "part_count")), SHARERS);
    assert_int_equal(json_array_size(json_object_get(crowd, "parts")), 256);
    assert_true(json_is_true(json_object_get(crowd, "truncated")));
    assert_true(json_is_false(json_object_get(stranger, "truncated")));
    assert_string_equal(json_string_value(json_object_get(stranger, "kind")), "unknown");
    assert_true(json_is_null(json_object_get(stranger, "class")));
    json_decref(json);
    stop(b);
}

static void assert_refused(wold_result result, wold_diagnostic_id id, const char *words)
{
    assert_int_equal(result, WOLD_ERROR_INVALID);
    assert_heard(id, words);
    listen_anew();
}

static void misuse_is_refused(void **state)
{
    bench *b = *state;
    play(b, "{\"version\": 1}");
    wold_labels *labels;
    wold_labels_desc desc = wold_labels_defaults();
    desc.fps = 0;
    assert_refused(wold_labels_capture(b->playback, b->view, &desc, &labels),
                   WOLD_DIAGNOSTIC_BAD_VALUE, "fps");
    desc = wold_labels_defaults();
    desc.camera = 0;
    assert_refused(wold_labels_capture(b->playback, b->view, &desc, &labels),
                   WOLD_DIAGNOSTIC_BAD_INDEX, "camera 0");
    assert_refused(wold_labels_capture(b->playback, NULL, NULL, &labels),
                   WOLD_DIAGNOSTIC_BAD_ARGUMENT, "a view");
    assert_null(labels);
    labels = capture_at(b, 0);
    assert_refused(wold_labels_write(labels, gather, b), WOLD_DIAGNOSTIC_BAD_ARGUMENT, "resolve");
    const wold_image turned = wold_image_of(b->ids, WIDTH / 2, 2 * HEIGHT, WOLD_PIXELS_R32UI);
    assert_refused(wold_labels_resolve(labels, &turned, 0), WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                   "640 x 360");
    assert_int_equal(resolve(b, labels), WOLD_OK);
    assert_refused(resolve(b, labels), WOLD_DIAGNOSTIC_BAD_ARGUMENT, "already");
    json_decref(read_back(b, labels));
    wold_labels_destroy(NULL);
    stop(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forest_is_listed_whole_and_compactly),
        cmocka_unit_test(what_happens_after_a_capture_changes_nothing),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(a_crowd_with_one_id_is_counted_and_a_stranger_is_listed),
        cmocka_unit_test(misuse_is_refused)};
    return cmocka_run_group_tests(tests, start_device, stop_device);
}
