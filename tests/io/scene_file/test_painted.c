/* A terrain's sculpt, paint and masks, from files and from pixels that are not saved. */
#include <stdio.h>

#include <wold/io.h>

#include "support/io_fixture.h"
#include "support/stage.h"

#define HILLS                                                                                      \
    "{'version':1,'terrain':{'fractal':{'height_range':[0,6],'hill_size':40},'size':33,'vertical_" \
    "scale':2,"
#define SCULPT "'sculpt':{'file':'s.exr','origin':[20,3]}"

enum {
    GRID = 33,
    COLUMNS = 13,
    ROWS = 9,
    SIDE = 48
};

static float offsets_m[ROWS][COLUMNS];

/* JSON with ' for ". */
static wold_result open_quoted(const char *quoted, wold_scene_file_desc desc,
                               wold_scene_file **file)
{
    static char text[16384];
    const size_t size = strlen(quoted) + 1;
    assert_true(size <= sizeof text);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(quoted[i] == '\'' ? '"' : quoted[i]);
    desc.log = listen_anew();
    desc.text = text;
    desc.base_folder = scratch_path("");
    return wold_scene_file_open(&desc, file);
}

static wold_scene_file *open_with(const char *quoted, const wold_unsaved_image *images,
                                  size_t count, const wold_scene_file *earlier)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.images = images;
    desc.image_count = count;
    desc.earlier = earlier;
    wold_scene_file *file;
    if (open_quoted(quoted, desc, &file) != WOLD_OK)
        fail_msg("%s", heard.message);
    return file;
}

static wold_image sculpt_of(uint64_t seed)
{
    for (size_t i = 0; i < (size_t)ROWS * COLUMNS; i++)
        offsets_m[i / COLUMNS][i % COLUMNS] = (float)random_below(&seed, 400) / 100 - 2;
    return wold_image_of(offsets_m, COLUMNS, ROWS, WOLD_PIXELS_R32F);
}

static void assert_sculpted(const wold_heightfield *field, const wold_heightfield *plain)
{
    static float heights_m[2][GRID][GRID];
    const wold_height_window all = {0, 0, GRID, GRID, 1};
    assert_true(wold_heightfield_read(plain, &all, heights_m[0][0]));
    assert_true(wold_heightfield_read(field, &all, heights_m[1][0]));
    for (size_t row = 0; row < GRID; row++) {
        for (size_t column = 0; column < GRID; column++) {
            const bool is_inside = column >= 20 && row >= 3 && row < 3 + ROWS;
            assert_near(heights_m[1][row][column] - heights_m[0][row][column],
                        is_inside ? offsets_m[row - 3][column - 20] : 0, 1e-5);
        }
    }
}

static void a_sculpt_adds_metres_before_the_earthworks(void **state)
{
    (void)state;
    const wold_image image = sculpt_of(1);
    assert_ok(wold_image_save(scratch_path("s.exr"), &image, listen_anew()));
    wold_scene_file *plain = open_with(HILLS "'id':1}}", NULL, 0, NULL);
    wold_scene_file *file = open_with(
        HILLS SCULPT ",'clearings':[{'position':[20,50,-18],'levels':true}]}}", NULL, 0, plain);
    assert_sculpted(wold_scene_file_bare_heightfield(file), wold_scene_file_heightfield(plain));
    double y_m;
    assert_true(wold_heightfield_height(wold_scene_file_heightfield(file), 20, -18, &y_m));
    assert_near(y_m, 50, 1e-4);
    assert_non_null(strstr(wold_scene_file_dependency(file, 0), "s.exr"));
    wold_scene_file_close(plain);
    wold_scene_file_close(file);
}

static void a_revision_is_read_once_and_is_no_dependency(void **state)
{
    (void)state;
    const wold_image image = sculpt_of(2);
    wold_unsaved_image unsaved = {"s.exr", &image, 1};
    wold_scene_file *plain = open_with(HILLS "'id':1}}", NULL, 0, NULL);
    wold_scene_file *first = open_with(HILLS SCULPT "}}", &unsaved, 1, plain);
    wold_scene_file *same = open_with(HILLS SCULPT "}}", &unsaved, 1, first);
    assert_ptr_equal(wold_scene_file_heightfield(first), wold_scene_file_heightfield(same));
    assert_null(wold_scene_file_dependency(first, 0));
    wold_scene_file_close(first);
    assert_sculpted(wold_scene_file_heightfield(same), wold_scene_file_heightfield(plain));
    sculpt_of(3);
    unsaved.revision++;
    wold_scene_file *next = open_with(HILLS SCULPT "}}", &unsaved, 1, same);
    wold_scene_file_close(same);
    assert_sculpted(wold_scene_file_heightfield(next), wold_scene_file_heightfield(plain));
    wold_scene_file_close(next);
    wold_scene_file_close(plain);
}

static void a_sculpted_peak_leaves_the_chosen_layers(void **state)
{
    (void)state;
    const wold_image image = sculpt_of(4);
    offsets_m[4][4] = 9000;
    wold_scene_file *plain = open_with(HILLS "'id':1}}", NULL, 0, NULL);
    wold_scene_file *file =
        open_with(HILLS SCULPT "}}", &(wold_unsaved_image){"s.exr", &image, 1}, 1, NULL);
    uint32_t count = 0;
    for (; wold_scene_file_layer_name(plain, count); count++)
        assert_string_equal(wold_scene_file_layer_name(plain, count),
                            wold_scene_file_layer_name(file, count));
    assert_null(wold_scene_file_layer_name(file, count));
    wold_scene_file_close(plain);
    wold_scene_file_close(file);
}

static void the_chosen_camera_is_that_of_a_fresh_open(void **state)
{
    (void)state;
    static const char *const keys[] = {"'camera':{}", "'camera':{}", "'camera':{'azimuth':20}",
                                       "'environment':{'sun':{'azimuth':70}}",
                                       "'camera':{'look_at':[9,300,9]}"};
    wold_scene_file *earlier = NULL;
    for (size_t i = 0; i < LENGTH_OF(keys); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "{'version':1,'terrain':{'fractal':true,'size':129,'cell_size':60},%s}", keys[i]);
        wold_scene_file *files[] = {open_with(text, NULL, 0, earlier),
                                    open_with(text, NULL, 0, NULL)};
        wold_camera_desc cameras[] = {wold_camera_defaults(), wold_camera_defaults()};
        for (size_t j = 0; j < 2; j++)
            assert_ok(wold_scene_file_camera(files[j], 2, &cameras[j]));
        for (size_t j = 0; j < 3; j++)
            assert_near(cameras[0].position_m[j], cameras[1].position_m[j], 0);
        wold_scene_file_close(files[1]);
        wold_scene_file_close(earlier);
        earlier = files[0];
    }
    wold_scene_file_close(earlier);
}

/* Closes the file. */
static stage_frame draw(stage *s, wold_scene_file *file)
{
    wold_scene_destroy(s->scene);
    assert_ok(wold_scene_file_build(file, s->renderer, &s->scene));
    s->width = s->height = SIDE;
    assert_ok(wold_view_create(s->scene, SIDE, SIDE, &s->view));
    assert_ok(wold_scene_file_configure_view(file, 1, s->view));
    wold_scene_file_close(file);
    return stage_draw(s, 1);
}

static bool is_same(const stage_frame *a, const stage_frame *b)
{
    bool same = true;
    for (size_t i = 0; i < 3 * (size_t)a->pixel_count; i++)
        same &= a->radiance[i] == b->radiance[i];
    return same;
}

static void unsaved_images_draw_as_saved_ones(void **state)
{
    static const char text[] = HILLS SCULPT
        ",'tint':'tint.png','paint':[{'layer':'rock','file':'paint.png'}],"
        "'layers':[{},{'kind':'sand','mask':'layer.png','mask_channel':'b'},{'kind':'rock','cover':"
        "0}],"
        "'grass':{'far':30,'density':4,'mask':'grass.png'},'soil':{'mask':'soil.png','wetness':1},"
        "'scatter':[{'shape':'box','density':0.1,'mask':'plants.png'}]},"
        "'environment':{'luminance':100},'camera':{'position':[10,9,5],'look_at':[18,0,-16],'on_"
        "ground':true}}";
    static const char *const paths[] = {"tint.png",  "paint.png",  "layer.png",
                                        "grass.png", "plants.png", "soil.png"};
    enum {
        COUNT = LENGTH_OF(paths),
        BYTES = 4 * 7 * 5
    };
    uint8_t pixels[COUNT][BYTES];
    wold_image images[COUNT + 1];
    wold_unsaved_image unsaved[COUNT + 1];
    uint64_t seed = 5;
    for (size_t i = 0; i <= COUNT; i++) {
        for (size_t j = 0; i < COUNT && j < BYTES; j++)
            pixels[i][j] = (uint8_t)(j % 4 == 3 ? 255 : random_below(&seed, 256));
        images[i] = i < COUNT ? wold_image_of(pixels[i], 7, 5, WOLD_PIXELS_RGBA8) : sculpt_of(6);
        unsaved[i] = (wold_unsaved_image){i < COUNT ? paths[i] : "s.exr", &images[i], 1};
    }
    stage_frame given = draw(*state, open_with(text, unsaved, COUNT + 1, NULL));
    wold_save *save;
    assert_ok(wold_save_create(listen_anew(), &save));
    wold_save_set_durable(save, true);
    for (size_t i = 0; i <= COUNT; i++)
        assert_ok(wold_save_add_image(save, scratch_path(unsaved[i].path), &images[i]));
    assert_ok(wold_save_commit(save));
    wold_save_destroy(save);
    stage_frame saved = draw(*state, open_with(text, NULL, 0, NULL));
    assert_true(is_same(&given, &saved));

    /* Each shows, and comes before its file. The soil's shows only under wheels. */
    const wold_image black = wold_image_of((uint8_t[]){0, 0, 0, 255}, 1, 1, WOLD_PIXELS_RGBA8);
    for (size_t i = 0; i + 1 < COUNT; i++) {
        stage_frame other =
            draw(*state, open_with(text, &(wold_unsaved_image){paths[i], &black, 1}, 1, NULL));
        if (is_same(&other, &saved))
            fail_msg("%s does not show", paths[i]);
        stage_frame_free(&other);
    }
    stage_frame_free(&given);
    stage_frame_free(&saved);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *keys, *words;
    } mistakes[] = {
        {"'sculpt':{'file':'one.exr','origin':[33,0]}",
         "terrain.sculpt does not fit the terrain: it has 1 by 1 texels from the origin [33, 0], "
         "and the grid has 33 by 33"},
        {"'sculpt':{'file':'one.exr','origin':[0.5,0]}", "terrain.sculpt.origin counts vertices"},
        {"'sculpt':'nan.exr'", "terrain.sculpt.file has NaN at column 1, row 0"},
        {"'sculpt':'inf.exr'", "has too large a value at column 0, row 0"},
        {"'sculpt':'grey.png'", "must be an image of floats"},
        {"'sculpt':'lost.exr'", "terrain.sculpt.file cannot be used"},
        {"'sculpt':{}", "terrain.sculpt.file is missing"},
        {"'tint':'one.exr'", "terrain.tint needs WOLD_PIXELS_RGBA8"},
        {"'paint':[{'layer':'rokc','file':'grey.png'}]",
         "terrain.paint[0].layer \"rokc\" is not a layer's name; did you mean \"rock\"?"},
        {"'paint':[{'layer':8,'file':'grey.png'}]", "8 is not there"},
        {"'paint':[{'layer':'grass','file':'grey.png'},{'layer':0,'file':'grey.png'}]",
         "terrain.paint[1].layer is \"grass\", which an earlier entry paints"},
        {"'grass':{'mask':'lost.png'}", "terrain.grass.mask cannot be used"}};
    const float values[] = {1, NAN, INFINITY};
    const wold_image images[] = {wold_image_of(values, 1, 1, WOLD_PIXELS_R32F),
                                 wold_image_of(values, 2, 1, WOLD_PIXELS_R32F),
                                 wold_image_of(values + 2, 1, 1, WOLD_PIXELS_R32F),
                                 wold_image_of((uint8_t[4]){0}, 1, 1, WOLD_PIXELS_RGBA8)};
    wold_unsaved_image unsaved[] = {{"one.exr", &images[0], 0},
                                    {"nan.exr", &images[1], 0},
                                    {"inf.exr", &images[2], 0},
                                    {"grey.png", &images[3], 0}};
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.images = unsaved;
    desc.image_count = LENGTH_OF(unsaved);
    wold_scene_file *file;
    for (size_t i = 0; i < LENGTH_OF(mistakes); i++) {
        char text[512];
        snprintf(text, sizeof text, HILLS "%s}}", mistakes[i].keys);
        if (open_quoted(text, desc, &file) == WOLD_OK || heard.errors != 1 ||
            !strstr(heard.message, mistakes[i].words))
            fail_msg("%s: %s", mistakes[i].keys, heard.message);
    }
    assert_ok(open_quoted(HILLS "'paint':[{'layer':'snow','file':'grey.png'}]}}", desc, &file));
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "its paint does not show");
    wold_scene_file_close(file);
    unsaved[2].image = NULL;
    assert_int_equal(open_quoted("{'version':1}", desc, &file), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_ARGUMENT, "images[2]");
}

/* Its OpenEXR file is uncompressed, and was not written by Wold. */
static void the_sample_has_its_mound(void **state)
{
    (void)state;
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/samples/scene-v1/sculpted.json",
             getenv("WOLD_TEST_SOURCE"));
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = listen_anew();
    desc.path = path;
    desc.overrides = (const char *[]){"terrain.sculpt=null"};
    double tops_m[2];
    for (; desc.override_count < 2; desc.override_count++) {
        wold_scene_file *file;
        wold_placed_object box = wold_placed_object_defaults();
        assert_ok(wold_scene_file_open(&desc, &file));
        assert_ok(wold_scene_file_get_object(file, 0, 0, &box));
        tops_m[desc.override_count] = box.transform.position_m[1];
        wold_scene_file_close(file);
    }
    assert_near(tops_m[0] - tops_m[1], 3, 1e-5);
    assert_int_equal(heard.warnings, 0);
}

static int open_both(void **state)
{
    return scratch_create(state) || stage_open(state);
}

static int close_both(void **state)
{
    return stage_close(state) || scratch_remove(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sculpt_adds_metres_before_the_earthworks),
        cmocka_unit_test(a_revision_is_read_once_and_is_no_dependency),
        cmocka_unit_test(a_sculpted_peak_leaves_the_chosen_layers),
        stage_test(unsaved_images_draw_as_saved_ones),
        cmocka_unit_test(the_chosen_camera_is_that_of_a_fresh_open),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_sample_has_its_mound)};
    return cmocka_run_group_tests(tests, open_both, close_both);
}
