#include "ground_bench.h"

#define SPAN_M 201.0 /* of an image over the level world */
#define SPHERES ", 'scatter': [{'shape': 'sphere', 'density': 0.02}]"

static const uint8_t *texel_in(const void *pixels, uint32_t width, uint32_t height, double x_m,
                               double z_m)
{
    const size_t column = (size_t)((x_m / SPAN_M + 0.5) * width);
    const size_t row = (size_t)((z_m / SPAN_M + 0.5) * height);
    return (const uint8_t *)pixels + 4 * (row * width + column);
}

static const uint8_t *texel_at(document *doc, const char *key, double x_m, double z_m)
{
    static const uint8_t none[4];
    const canvas *image = document_canvas(doc, key, CANVAS_BYTES);
    assert_non_null(image);
    return image ? texel_in(image->pixels, image->width, image->height, x_m, z_m) : none;
}

static int mask_at(document *doc, const char *key, double x_m, double z_m)
{
    return texel_at(doc, key, x_m, z_m)[0];
}

static double number_at(const document *doc, const char *key)
{
    return json_number_value(document_get(doc, key));
}

/* All the way, within 5 m. */
static void cover(document *doc, brush_kind kind, uint32_t layer, bool inverts, double x_m)
{
    brush with = brush_of(kind, 10, 1, 0.6);
    with.layer = layer;
    with.inverts = inverts;
    hold_at(doc, with, x_m, 0, 2);
}

static void a_first_stroke_saves_a_mask_of_its_profile(void **state)
{
    (void)state;
    document *doc = bench_open_text("profile.json", LEVEL_WORLD(""));
    brush with = brush_of(BRUSH_LAYER, 16, 0.5, 0.5);
    with.layer = 2;
    hold_at(doc, with, -40, 25, 0.2);
    assert_int_equal(count_steps(doc), 1);
    wold_scene_file_close(open_anew(doc));
    assert_stated(doc, "/terrain/paint/0/layer", "'rock'");

    wold_image *saved;
    json_t *world = json_load_file(document_path(doc), 0, NULL);
    const char *name = "";
    assert_int_equal(json_unpack(world, "{s{s[{ss}]}}", "terrain", "paint", "file", &name), 0);
    assert_int_equal(wold_image_load(scratch_path(name), listen_anew(), &saved), WOLD_OK);
    json_decref(world);
    assert_int_equal(saved->width, 402);
    for (int row = 0; row < 402; row++) {
        for (int column = 0; column < 402; column++) {
            const double x_m = (column - 200.5) / 2, z_m = (row - 200.5) / 2;
            const double in = fmin(fmax((16 - hypot(x_m + 40, z_m - 25)) / 8, 0), 1);
            assert_near(texel_in(saved->pixels, 402, 402, x_m, z_m)[0],
                        255 * (1 - exp(-1.5 * in * in * (3 - 2 * in))), in > 0 ? 1 : 0);
        }
    }
    wold_image_destroy(saved);
    document_close(doc);
}

static void a_layer_takes_paint_from_those_over_it(void **state)
{
    (void)state;
    document *doc = bench_open_text(
        "layers.json", LEVEL_WORLD(", 'layers': [{}, {'cover': 0}, {'cover': 0, 'size': 9}]"));
    const char *upper = "/terrain/paint/0/file", *lower = "/terrain/paint/1/file";
    cover(doc, BRUSH_LAYER, 0, true, 0);
    assert_null(document_undo_name(doc));
    cover(doc, BRUSH_LAYER, 2, false, 0);
    cover(doc, BRUSH_LAYER, 2, false, 40);
    cover(doc, BRUSH_LAYER, 1, false, 0);
    assert_stated(doc, "/terrain/paint/0/layer", "2");
    assert_stated(doc, "/terrain/paint/1/layer", "1");
    assert_int_equal(mask_at(doc, upper, 0, 0), 0);
    assert_int_equal(mask_at(doc, upper, 40, 0), 255);
    assert_int_equal(mask_at(doc, lower, 0, 0), 255);

    cover(doc, BRUSH_LAYER, 2, false, 0);
    cover(doc, BRUSH_LAYER, 2, true, 0);
    assert_int_equal(mask_at(doc, upper, 0, 0) + mask_at(doc, lower, 0, 0), 0);
    assert_int_equal(count_steps(doc), 5);

    brush with = brush_of(BRUSH_LAYER, 10, 1, 0);
    with.layer = 3;
    assert_refused(doc, stroke_begin(doc, &with, 0, 0), "no layer 3");
    document_close(doc);
}

static void weak_strokes_get_there(void **state)
{
    (void)state;
    document *doc = bench_open_text("weak.json", LEVEL_WORLD(""));
    const char *key = "/terrain/paint/0/file";
    const brush with = brush_of(BRUSH_LAYER, 3, 0.02, 0.5);
    stroke *s = press_at(doc, &with, 0, 0);
    /* Each of these is a twentieth of one level. */
    for (int i = 0; i < 4900; i++)
        assert_edited(doc, stroke_dwell(s, 0.001));
    assert_edited(doc, stroke_end(s));
    assert_near(mask_at(doc, key, 0, 0), 255 * (1 - exp(-1)), 1);

    hold_at(doc, with, 0, 0, 12);
    assert_in_range(mask_at(doc, key, 0, 0), 240, 250);
    for (int i = 0; i < 15; i++)
        hold_at(doc, with, 0, 0, 0);
    assert_int_equal(mask_at(doc, key, 0, 0), 255);
    document_close(doc);
}

static void paint_is_the_same_however_a_stroke_is_cut(void **state)
{
    (void)state;
    document *docs[2];
    for (int cut = 0; cut < 2; cut++) {
        document *doc = docs[cut] = bench_open_text("cut.json", LEVEL_WORLD(""));
        const brush with = brush_of(BRUSH_TINT, 6, 0.3, 0.3);
        stroke *s = press_at(doc, &with, -70, -35);
        for (int x = -69; cut && x < 70; x += 3)
            assert_edited(doc, stroke_move(s, x, x / 2.0));
        assert_edited(doc, stroke_move(s, 70, 35) && stroke_end(s));
    }
    assert_true(document_digest(docs[0]) == document_digest(docs[1]));
    document_close(docs[0]);
    document_close(docs[1]);
}

static void tint_goes_to_its_colour_and_back_to_white(void **state)
{
    (void)state;
    document *doc = bench_open_text("tint.json", LEVEL_WORLD(""));
    brush with = brush_of(BRUSH_TINT, 10, 1, 0.6);
    memcpy(with.tint_srgb, (float[]){1, 0.2F, 0.6F}, sizeof with.tint_srgb);
    hold_at(doc, with, 0, 0, 2);
    assert_memory_equal(texel_at(doc, "/terrain/tint", 2, 0), "\xFF\x33\x99\xFF", 4);
    assert_memory_equal(texel_at(doc, "/terrain/tint", 11, 0), "\xFF\xFF\xFF\xFF", 4);
    cover(doc, BRUSH_TINT, 0, true, 0);
    assert_memory_equal(texel_at(doc, "/terrain/tint", 2, 0), "\xFF\xFF\xFF\xFF", 4);
    document_close(doc);
}

static void mud_is_soft_bare_and_dark(void **state)
{
    (void)state;
    document *doc = bench_open_text("mud.json", LEVEL_WORLD(""));
    cover(doc, BRUSH_MUD, 0, false, 0);
    assert_int_equal(count_steps(doc), 1);
    assert_stated(doc, "/terrain/soil/preset", "'mud'");
    assert_stated(doc, "/terrain/paint/0/layer", "'dirt'");
    assert_int_equal(mask_at(doc, "/terrain/soil/mask", 0, 0), 255);
    assert_int_equal(mask_at(doc, "/terrain/soil/mask", 20, 0), 0);
    assert_int_equal(mask_at(doc, "/terrain/paint/0/file", 0, 0), 255);
    assert_in_range(mask_at(doc, "/terrain/tint", 0, 0), 100, 200);
    cover(doc, BRUSH_MUD, 0, true, 0);
    assert_int_equal(mask_at(doc, "/terrain/soil/mask", 0, 0), 0);
    assert_int_equal(mask_at(doc, "/terrain/paint/0/file", 0, 0), 0);
    assert_int_equal(mask_at(doc, "/terrain/tint", 0, 0), 255);
    document_close(doc);

    doc = bench_open_text("shaded.json",
                          LEVEL_WORLD(", 'layers': [{}, {'name': 'loam', 'kind': 'dirt'}]"));
    hold_at(doc, brush_of(BRUSH_TINT, 60, 1, 1), 0, 0, 5);
    uint8_t shade[4];
    memcpy(shade, texel_at(doc, "/terrain/tint", 0, 0), sizeof shade);
    cover(doc, BRUSH_MUD, 0, false, 0);
    cover(doc, BRUSH_MUD, 0, false, 0);
    assert_stated(doc, "/terrain/paint/0/layer", "'loam'");
    assert_true(texel_at(doc, "/terrain/tint", 0, 0)[2] < 0.7 * shade[2]);
    hold_at(doc, (brush){BRUSH_MUD, 30, 1, 1, .inverts = true}, 0, 0, 5);
    /* At the mud's rim, the mask and the tint were each rounded. */
    for (int x = -35; x <= 35; x++)
        for (size_t i = 0; i < 3; i++)
            assert_near(texel_at(doc, "/terrain/tint", x, 0)[i], shade[i], abs(x) > 10 ? 0 : 3);
    document_close(doc);

    doc = bench_open_text("clay.json", LEVEL_WORLD(", 'soil': 'clay'"));
    cover(doc, BRUSH_MUD, 0, true, 0);
    assert_stated(doc, "/terrain/soil/preset", "'clay'");
    assert_int_equal(mask_at(doc, "/terrain/soil/mask", 0, 0), 0);
    assert_int_equal(mask_at(doc, "/terrain/soil/mask", 20, 0), 255);
    cover(doc, BRUSH_MUD, 0, false, 40);
    assert_in_range(mask_at(doc, "/terrain/tint", 40, 0), 100, 200);
    document_close(doc);
}

static double density_at(document *doc, const char *owner, double x_m)
{
    char density[64], mask[64];
    snprintf(density, sizeof density, "%s/density", owner);
    snprintf(mask, sizeof mask, "%s/mask", owner);
    return number_at(doc, density) * mask_at(doc, mask, x_m, 0) / 255;
}

static void density_goes_up_and_down_and_stays_elsewhere(void **state)
{
    (void)state;
    document *doc = bench_open_text("thick.json", LEVEL_WORLD(", 'grass': true" SPHERES));
    static const struct {
        brush_kind kind;
        const char *owner;
        double per_m2, times;
    } cases[] = {{BRUSH_GRASS, "/terrain/grass", 25, 1.5},
                 {BRUSH_SCATTER, "/terrain/scatter/0", 0.02, 3}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        cover(doc, cases[i].kind, 0, false, 0);
        cover(doc, cases[i].kind, 0, false, 0);
        cover(doc, cases[i].kind, 0, true, 40);
        assert_near(density_at(doc, cases[i].owner, 0), cases[i].per_m2 * cases[i].times, 1e-9);
        assert_near(density_at(doc, cases[i].owner, 40), 0, 0);
        assert_near(density_at(doc, cases[i].owner, -40), cases[i].per_m2, 1e-9);
    }
    document_close(doc);

    doc = bench_open_text("thin.json", LEVEL_WORLD(", 'grass': false" SPHERES));
    cover(doc, BRUSH_SCATTER, 0, true, 0);
    assert_stated(doc, "/terrain/scatter/0/density", "0.02");
    assert_int_equal(mask_at(doc, "/terrain/scatter/0/mask", 40, 0), 255);
    brush with = brush_of(BRUSH_GRASS, 5, 1, 0);
    with.inverts = true;
    assert_refused(doc, stroke_begin(doc, &with, 0, 0), "no grass");
    cover(doc, BRUSH_GRASS, 0, false, 0);
    assert_int_equal(mask_at(doc, "/terrain/grass/mask", 0, 0), 255);
    assert_int_equal(mask_at(doc, "/terrain/grass/mask", 40, 0), 0);
    document_close(doc);

    doc = bench_open_text("full.json",
                          LEVEL_WORLD(", 'scatter': [{'shape': 'sphere', 'density': 900}]"));
    with = brush_of(BRUSH_SCATTER, 5, 1, 0);
    assert_refused(doc, stroke_begin(doc, &with, 0, 0), "limits allow");
    assert_false(document_is_changed(doc));
    document_close(doc);
}

static void write_ramp(const char *name, uint32_t side)
{
    static uint8_t pixels[128 * 128][4];
    for (uint32_t i = 0; i < side * side; i++)
        memcpy(pixels[i], (uint8_t[]){7, (uint8_t)(i % side * 200 / (side - 1)), 9, 255}, 4);
    const wold_image image = wold_image_of(pixels, side, side, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_save(scratch_path(name), &image, listen_anew()), WOLD_OK);
}

static void a_users_image_is_continued_in_its_channel(void **state)
{
    (void)state;
    const char *key = "/terrain/scatter/0/mask";
    static const uint32_t sides[][2] = {{128, 128}, {2, 402}};
    for (size_t i = 0; i < LENGTH_OF(sides); i++) {
        write_ramp("ramp.png", sides[i][0]);
        document *doc = bench_open_text(
            "ramp.json",
            LEVEL_WORLD(
                ", 'scatter': [{'shape': 'box', 'mask': 'ramp.png', 'mask_channel': 'g'}]"));
        cover(doc, BRUSH_SCATTER, 0, false, 0);
        assert_int_equal(document_canvas(doc, key, CANVAS_BYTES)->width, sides[i][1]);
        assert_memory_equal(texel_at(doc, key, 0, 0), "\x07\xFF\x09\xFF", 4);
        assert_near(texel_at(doc, key, 0, 50)[1], 100, 1);
        assert_int_equal(texel_at(doc, key, 100, 50)[1], 200);
        assert_null(document_get(doc, "/terrain/scatter/0/density"));
        document_close(doc);
    }
}

/* One triangle, `width_m` across and `height_m` tall. */
static const char *write_model(const char *name, float width_m, float height_m)
{
    const float corners_m[9] = {-width_m / 2, 0, 0, width_m / 2, 0, 0, 0, height_m, 0};
    char text[600], buffer[32];
    snprintf(buffer, sizeof buffer, "%s.bin", name);
    scratch_write(buffer, corners_m, sizeof corners_m);
    snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":"
        "[{\"attributes\":{\"POSITION\":0}}]}],\"accessors\":[{\"bufferView\":0,\"count\":3,"
        "\"componentType\":5126,\"type\":\"VEC3\",\"min\":[%g,0,0],\"max\":[%g,%g,0]}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"uri\":\"%s\",\"byteLength\":36}]}",
        -width_m / 2, width_m / 2, height_m, buffer);
    return scratch_write(name, text, strlen(text));
}

static void a_model_becomes_an_empty_scatter_that_suits_its_size(void **state)
{
    (void)state;
    document *doc = bench_open_text("wood.json", LEVEL_WORLD(""));
    brush with = brush_of(BRUSH_SCATTER, 10, 1, 0.6);
    assert_refused(doc, stroke_begin(doc, &with, 0, 0), "choose a model");
    assert_refused(doc, scatter_add_model(doc, scratch_path("gone.glb")), "gone.glb");
    assert_edited(doc, scatter_add_model(doc, write_model("tree.gltf", 8, 20)));
    assert_edited(doc, scatter_add_model(doc, write_model("rock.gltf", 1, 0.5F)));
    assert_int_equal(count_steps(doc), 2);
    assert_stated(doc, "/terrain/scatter/0/model", "'tree.gltf'");
    assert_near(number_at(doc, "/terrain/scatter/0/density"), 1.0 / (6 * 6), 0.001);
    assert_near(number_at(doc, "/terrain/scatter/1/density"), 1.0 / (2 * 2), 0.001);
    with.scatter = 1;
    hold_at(doc, with, 0, 0, 2);
    assert_int_equal(mask_at(doc, "/terrain/scatter/0/mask", 0, 0), 0);
    assert_int_equal(mask_at(doc, "/terrain/scatter/1/mask", 0, 0), 255);
    assert_int_equal(mask_at(doc, "/terrain/scatter/1/mask", 11, 0), 0);
    wold_scene_file_close(open_anew(doc));
    document_close(doc);
}

static void a_vast_terrain_gets_an_image_within_the_limit(void **state)
{
    (void)state;
    document *doc = bench_open_text("vast.json", WORLD_START
                                    "'terrain': {'fractal': true, 'size': [102400, 6400]}}");
    const brush with = brush_of(BRUSH_TINT, 1, 1, 0);
    assert_near(brush_reach_m(doc, &with), 125, 1e-9);
    hold_at(doc, with, 0, 0, 1);
    const canvas *image = document_canvas(doc, "/terrain/tint", CANVAS_BYTES);
    assert_true(image && image->width == BRUSH_MAX_IMAGE_SIDE && image->height == 128);
    document_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_first_stroke_saves_a_mask_of_its_profile),
        cmocka_unit_test(a_layer_takes_paint_from_those_over_it),
        cmocka_unit_test(weak_strokes_get_there),
        cmocka_unit_test(paint_is_the_same_however_a_stroke_is_cut),
        cmocka_unit_test(tint_goes_to_its_colour_and_back_to_white),
        cmocka_unit_test(mud_is_soft_bare_and_dark),
        cmocka_unit_test(density_goes_up_and_down_and_stays_elsewhere),
        cmocka_unit_test(a_users_image_is_continued_in_its_channel),
        cmocka_unit_test(a_model_becomes_an_empty_scatter_that_suits_its_size),
        cmocka_unit_test(a_vast_terrain_gets_an_image_within_the_limit),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
