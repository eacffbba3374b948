#include "ground_bench.h"

#define ROUGH_WORLD                                                                                \
    WORLD_START "'terrain': {'file': 'rough.asc', 'fill_voids': 0, 'vertical_scale': 2, "          \
                "'position': [1000, 50, -500]}}"

static double slope_m(double x_m, double z_m)
{
    return 0.1 * x_m + 0.05 * z_m + 20;
}

/* A slope, with a chequer of bumps, and a hole at x and z of 40 to 44. */
static double rough_m(double x_m, double z_m)
{
    if (fabs(x_m - 42) <= 2 && fabs(z_m - 42) <= 2)
        return NAN;
    return slope_m(x_m, z_m) + (fmod(x_m + z_m, 2) == 0 ? 0.25 : -0.25);
}

static document *open_rough(void)
{
    write_grid("rough.asc", rough_m);
    return bench_open_text("rough.json", ROUGH_WORLD);
}

static void a_held_brush_makes_its_profile_and_is_one_step(void **state)
{
    (void)state;
    document *doc = bench_open_text("hill.json", LEVEL_WORLD(""));
    const uint64_t level = document_digest(doc);
    const brush with = brush_of(BRUSH_RAISE, 20, 0.5, 0.25);
    stroke *s = press_at(doc, &with, 30.5, -12.25);
    for (int i = 0; i < 29; i++)
        assert_edited(doc, stroke_dwell(s, 0.1) && document_check(doc));
    assert_edited(doc, stroke_end(s));

    wold_scene_file *file = open_anew(doc);
    for (int z = -100; z <= 100; z++) {
        for (int x = -100; x <= 100; x++) {
            const double in = fmin(fmax((20 - hypot(x - 30.5, z + 12.25)) / 15, 0), 1);
            assert_near(height_in(file, x, z), 7.5 * (3 * in * in - 2 * in * in * in), 1e-4);
        }
    }
    wold_scene_file_close(file);
    assert_int_equal(count_steps(doc), 1);
    assert_edited(doc, document_undo(doc));
    assert_true(document_digest(doc) == level);

    brush inverted = with;
    inverted.inverts = true;
    hold_at(doc, inverted, 0, 0, 0.9);
    assert_near(height_of(doc, 0, 0), -2.5, 1e-5);
    inverted.kind = BRUSH_LOWER;
    hold_at(doc, inverted, 0, 0, 0.9);
    assert_near(height_of(doc, 0, 0), 0, 1e-5);
    document_close(doc);
}

static void a_stroke_is_the_same_however_it_is_cut(void **state)
{
    (void)state;
    static const double corners_m[][2] = {{940, -560}, {1055, -530}, {990, -445}};
    for (brush_kind kind = BRUSH_RAISE; kind <= BRUSH_FLATTEN; kind++) {
        document *docs[2] = {open_rough(), open_rough()};
        uint64_t seed = 5;
        for (size_t cut = 0; cut < 2; cut++) {
            document *doc = docs[cut];
            hold_at(doc, brush_defaults(), 1000, -540, 1);
            const brush with = brush_of(kind, 9, 0.7, 0.4);
            stroke *s = press_at(doc, &with, corners_m[0][0], corners_m[0][1]);
            for (size_t leg = 1; leg < LENGTH_OF(corners_m); leg++) {
                const double *from_m = corners_m[leg - 1], *to_m = corners_m[leg];
                for (uint32_t i = 1; cut && i < 1000; i += 1 + random_below(&seed, 90))
                    assert_edited(doc, stroke_move(s, from_m[0] + (to_m[0] - from_m[0]) * i / 1000,
                                                   from_m[1] + (to_m[1] - from_m[1]) * i / 1000) &&
                                           document_check(doc));
                assert_edited(doc, stroke_move(s, to_m[0], to_m[1]));
            }
            assert_edited(doc, stroke_end(s));
        }
        for (int z = -580; z <= -420; z++)
            for (int x = 920; x <= 1080; x++)
                if (!isnan(height_of(docs[0], x, z)))
                    assert_near(height_of(docs[1], x, z), height_of(docs[0], x, z), 1e-4);
        document_close(docs[0]);
        document_close(docs[1]);
    }
}

static void a_straight_stroke_has_no_ridges(void **state)
{
    (void)state;
    for (int hardness = 0; hardness <= 4; hardness++) {
        document *doc = bench_open_text("bank.json", LEVEL_WORLD(""));
        const brush with = brush_of(BRUSH_RAISE, 25, 1, hardness / 4.0);
        stroke *s = press_at(doc, &with, -90, 0);
        assert_edited(doc, stroke_move(s, 90, 0) && stroke_end(s));
        const double crest_m = height_of(doc, 0, 0);
        assert_true(crest_m > 2);
        for (int z = 0; z <= 25; z++)
            for (int x = -50; x <= 50; x++)
                assert_near(height_of(doc, x, z), height_of(doc, 0, z), crest_m / 1000);
        document_close(doc);
    }
}

static void flattening_goes_to_the_true_height_at_the_press(void **state)
{
    (void)state;
    document *doc = open_rough();
    hold_at(doc, brush_defaults(), 1000, -500, 2);
    const double level_m = height_of(doc, 1008, -500), far_m = height_of(doc, 1060, -500);
    const brush with = brush_of(BRUSH_FLATTEN, 14, 1, 0.8);
    stroke *s = press_at(doc, &with, 1008, -500);
    assert_edited(doc, stroke_move(s, 985, -495));
    for (int i = 0; i < 20; i++)
        assert_edited(doc, stroke_dwell(s, 0.1) && (i % 3 != 0 || document_check(doc)));
    assert_edited(doc, stroke_end(s));
    wold_scene_file *file = open_anew(doc);
    for (int z = -502; z <= -488; z++)
        for (int x = 978; x <= 992; x++)
            assert_near(height_in(file, x, z), level_m, 1e-3);
    assert_near(height_in(file, 1060, -500), far_m, 0);
    wold_scene_file_close(file);
    document_close(doc);
}

static void smoothing_takes_the_bumps_and_leaves_the_slope(void **state)
{
    (void)state;
    document *doc = open_rough();
    const brush with = brush_of(BRUSH_SMOOTH, 30, 1, 0.5);
    /* In the middle, and at the western edge. */
    static const int places_m[] = {0, -78};
    for (size_t i = 0; i < LENGTH_OF(places_m); i++) {
        stroke *s = press_at(doc, &with, 1000 + places_m[i], -500);
        for (int frame = 0; frame < 20; frame++)
            assert_edited(doc, stroke_dwell(s, 0.05));
        assert_edited(doc, stroke_end(s));
        for (int z = -5; z <= 5; z++)
            for (int x = places_m[i] - 2; x <= places_m[i] + 5; x++)
                assert_near(height_of(doc, 1000 + x, z - 500), 50 + 2 * slope_m(x, z), 0.01);
    }
    document_close(doc);
}

static void voids_stay_and_do_not_spread(void **state)
{
    (void)state;
    document *doc = open_rough();
    for (brush_kind kind = BRUSH_RAISE; kind <= BRUSH_FLATTEN; kind++)
        hold_at(doc, brush_of(kind, 15, 1, 0.5), 1036, -464, 0.3 + (double)kind);
    const brush flatten = brush_of(BRUSH_FLATTEN, 15, 1, 0.5);
    assert_refused(doc, stroke_begin(doc, &flatten, 1042, -458), "no ground");
    wold_scene_file *file = open_anew(doc);
    float heights_m[GRID_SIDE];
    for (uint32_t row = 0; row < GRID_SIDE; row++) {
        const wold_height_window window = {0, row, GRID_SIDE, 1, 1};
        assert_true(wold_heightfield_read(wold_scene_file_heightfield(file), &window, heights_m));
        for (int i = 0; i < GRID_SIDE; i++)
            assert_true(!isnan(heights_m[i]) ==
                        !isnan(rough_m(i - GRID_HALF_M, (double)row - GRID_HALF_M)));
    }
    wold_scene_file_close(file);
    document_close(doc);
}

static void the_window_grows_on_a_huge_grid_up_to_its_limit(void **state)
{
    (void)state;
    document *doc =
        bench_open_text("huge.json", WORLD_START
                        "'terrain': {'fractal': {'height_range': [0, 0]}, 'size': 1048577}}");
    const brush with = brush_of(BRUSH_RAISE, 20, 1, 0.5);
    hold_at(doc, with, 900000, -700000, 0.9);
    assert_true(document_canvas(doc, "/terrain/sculpt/file", CANVAS_FLOATS)->width <= 256);
    hold_at(doc, with, 899400, -700300, 1.9);
    assert_near(height_of(doc, 900000, -700000), 5, 1e-5);
    assert_near(height_of(doc, 899400, -700300), 10, 1e-5);

    const uint64_t before = document_digest(doc);
    assert_refused(doc, stroke_begin(doc, &with, 880000, -700000), "4097 by 4097 vertices");
    assert_false(document_is_editing(doc));
    assert_true(document_digest(doc) == before);

    stroke *s = press_at(doc, &with, 900000, -700000);
    stroke_leap(s, 0, 0);
    assert_refused(doc, stroke_dwell(s, 1), "4097 by 4097 vertices");
    assert_edited(doc, stroke_end(s));
    assert_near(height_of(doc, 900000, -700000), 5.5, 1e-5);
    document_close(doc);
}

static void a_users_own_sculpt_is_continued(void **state)
{
    (void)state;
    const wold_image own = wold_image_of((float[]){1, 2, 3, 4, 5, 6}, 3, 2, WOLD_PIXELS_R32F);
    assert_int_equal(wold_image_save(scratch_path("own.exr"), &own, listen_anew()), WOLD_OK);
    document *doc = bench_open_text("own.json", LEVEL_WORLD(", 'sculpt': 'own.exr'"));
    hold_at(doc, brush_of(BRUSH_RAISE, 4, 1, 0), 60, 60, 0.9);
    wold_scene_file *file = open_anew(doc);
    assert_near(height_in(file, -99, -99), 5, 1e-5);
    assert_near(height_in(file, 60, 60), 1, 1e-5);
    wold_scene_file_close(file);
    document_close(doc);
}

static void odd_strokes_work_or_say_why_not(void **state)
{
    (void)state;
    document *doc = bench_open_text("odd.json", LEVEL_WORLD(""));
    const uint64_t level = document_digest(doc);
    hold_at(doc, brush_defaults(), 5000, 0, 1);
    hold_at(doc, brush_of(BRUSH_RAISE, 5, 0, 0), 0, 0, 1);
    hold_at(doc, brush_of(BRUSH_SMOOTH, 5, 1, 0), 0, 0, 1);
    brush with = brush_defaults();
    stroke *s = press_at(doc, &with, 0, 0);
    assert_refused(doc, stroke_move(s, NAN, 0), "no place");
    assert_edited(doc, stroke_move(s, 1e9, 0) && document_check(doc));
    stroke_cancel(s);
    assert_null(document_undo_name(doc));
    assert_true(document_digest(doc) == level);
    with.radius_m = NAN;
    assert_refused(doc, stroke_begin(doc, &with, 0, 0), "radius");

    hold_at(doc, brush_of(BRUSH_RAISE, 0.01, 1, 0), 10.5, 10.5, 1);
    assert_true(height_of(doc, 10.5, 10.5) > 0.1);
    document_close(doc);

    doc = bench_open_text("empty.json", "{'version': 1}");
    with = brush_defaults();
    assert_refused(doc, stroke_begin(doc, &with, 0, 0), "need a terrain");
    document_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_brush_makes_its_profile_and_is_one_step),
        cmocka_unit_test(a_stroke_is_the_same_however_it_is_cut),
        cmocka_unit_test(a_straight_stroke_has_no_ridges),
        cmocka_unit_test(flattening_goes_to_the_true_height_at_the_press),
        cmocka_unit_test(smoothing_takes_the_bumps_and_leaves_the_slope),
        cmocka_unit_test(voids_stay_and_do_not_spread),
        cmocka_unit_test(the_window_grows_on_a_huge_grid_up_to_its_limit),
        cmocka_unit_test(a_users_own_sculpt_is_continued),
        cmocka_unit_test(odd_strokes_work_or_say_why_not),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
