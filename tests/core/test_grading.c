/* White balance, grading and LUTs, on pictures of one colour. */
#include "film.h"

typedef struct rgb {
    double at[3];
} rgb;

static rgb shown(stage *s, const wold_post_desc *post, rgb light)
{
    static film shot;
    wold_environment_desc sky = wold_environment_defaults();
    for (int i = 0; i < 3; i++)
        sky.luminance_nits[i] = (float)light.at[i];
    assert_ok(wold_scene_set_environment(s->scene, &sky));
    film_shoot(s, post, 1, &shot);
    return (rgb){{shot.at[9][9][0], shot.at[9][9][1], shot.at[9][9][2]}};
}

static rgb grey(double value)
{
    return (rgb){{value, value, value}};
}

static double luminance(rgb color)
{
    return 0.2126 * color.at[0] + 0.7152 * color.at[1] + 0.0722 * color.at[2];
}

static void assert_color(rgb actual, rgb expected, double tolerance)
{
    for (int i = 0; i < 3; i++)
        assert_near(actual.at[i], expected.at[i], tolerance);
}

static double encoded(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static rgb decoded(rgb color)
{
    for (int i = 0; i < 3; i++)
        color.at[i] =
            color.at[i] <= 0.04045 ? color.at[i] / 12.92 : pow((color.at[i] + 0.055) / 1.055, 2.4);
    return color;
}

static void white_balance_turns_the_standard_illuminants_grey(void **state)
{
    /* CIE's A, D50, D65 and D75. */
    static const struct {
        float kelvin;
        double x, y;
    } lights[] = {{2856, 0.44757, 0.40745},
                  {5003, 0.34567, 0.35850},
                  {6504, 0.31271, 0.32902},
                  {7504, 0.29902, 0.31485}};
    stage *s = *state;
    wold_post_desc post = film_load(s);
    for (size_t i = 0; i < sizeof lights / sizeof *lights; i++) {
        const double x = lights[i].x / lights[i].y, z = (1 - lights[i].x) / lights[i].y - 1;
        const rgb light = {{3.2406 * x - 1.5372 - 0.4986 * z, -0.9689 * x + 1.8758 + 0.0415 * z,
                            0.0557 * x - 0.2040 + 1.0570 * z}};
        post.white_balance_k = lights[i].kelvin;
        assert_color(shown(s, &post, light), grey(1), 0.01);
    }
    post.white_balance_k = 6500;
    post.white_balance_tint = 1;
    const rgb green = {{0.5, 0.5 * sqrt(2), 0.5}};
    assert_color(shown(s, &post, green), grey(luminance(green)), 0.002);
}

static void grading_does_what_each_setting_says(void **state)
{
    stage *s = *state;
    const wold_post_desc plain = film_load(s);
    wold_post_desc post = plain;
    post.contrast = 2;
    assert_color(shown(s, &post, grey(0.18)), grey(0.18), 0.001);
    assert_color(shown(s, &post, grey(0.36)), grey(0.72), 0.002);

    post = plain;
    post.saturation = 0;
    const rgb orange = {{0.8, 0.3, 0.1}};
    assert_color(shown(s, &post, orange), grey(luminance(orange)), 0.001);

    post = plain;
    post.shadows[2] = post.midtones[1] = post.highlights[0] = 2;
    assert_color(shown(s, &post, grey(0.02)), (rgb){{0.02, 0.02, 0.04}}, 0.0002);
    assert_color(shown(s, &post, grey(0.18)), (rgb){{0.18, 0.36, 0.18}}, 0.001);
    assert_color(shown(s, &post, grey(2)), (rgb){{4, 2, 2}}, 0.01);

    post = plain;
    post.lift[0] = 0.05F;
    post.lift[1] = -0.05F;
    assert_color(shown(s, &post, grey(0)), (rgb){{0.05, 0, 0}}, 0.0002);
    post.contrast = NAN;
    stage_expect_error(s, wold_view_set_post(s->view, &post), WOLD_DIAGNOSTIC_BAD_VALUE);
}

/* Any interpolation gives this exactly, and no two channels or axes can be swapped unseen. */
static rgb mixed(rgb color)
{
    const double *c = color.at;
    return (rgb){{0.1 + 0.7 * c[1] + 0.2 * c[2], 0.9 - 0.8 * c[2], 0.6 * c[0] + 0.3 * c[1]}};
}

static wold_lut_desc mixing_cube(void)
{
    enum {
        SIDE = 5
    };
    static float entries[SIDE * SIDE * SIDE][3];
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int red = i % SIDE, green = i / SIDE % SIDE, blue = i / SIDE / SIDE;
        const rgb entry = mixed((rgb){{red / 4.0, green / 4.0, blue / 4.0}});
        for (int j = 0; j < 3; j++)
            entries[i][j] = (float)entry.at[j];
    }
    wold_lut_desc lut = wold_lut_defaults();
    lut.cube = entries[0];
    lut.cube_size = SIDE;
    return lut;
}

static void a_cube_maps_encoded_colors_in_srgb_and_hdr10(void **state)
{
    stage *s = *state;
    wold_post_desc post = film_load(s);
    const wold_lut_desc lut = mixing_cube();
    assert_ok(wold_view_set_lut(s->view, &lut));
    /* One in each of a cell's six tetrahedra, and the two ends. */
    static const rgb colors[] = {{{0.3, 0.6, 0.95}}, {{0.3, 0.7, 0.85}},   {{0.35, 0.55, 0.95}},
                                 {{0.35, 0.7, 0.8}}, {{0.45, 0.55, 0.85}}, {{0.45, 0.6, 0.8}},
                                 {{0, 0, 0}},        {{1, 1, 1}}};
    for (size_t i = 0; i < sizeof colors / sizeof *colors; i++) {
        assert_color(shown(s, &post, decoded(colors[i])), decoded(mixed(colors[i])), 0.002);
        stage_frame frame = stage_draw(s, 1);
        for (int j = 0; j < 3; j++)
            assert_near(frame.color[j], 255 * mixed(colors[i]).at[j], 0.6);
        stage_frame_free(&frame);
    }
    assert_share(shown(s, &post, grey(8)).at[2], 8 * decoded(mixed(grey(1))).at[2], 0.005);
    post.lut_strength = 0.5F;
    assert_color(shown(s, &post, grey(0)), decoded((rgb){{0.05, 0.45, 0}}), 0.001);
}

static void greys_depend_on_the_cubes_greys_alone(void **state)
{
    stage *s = *state;
    const wold_post_desc post = film_load(s);
    const float entries[8][3] = {{0}, {1}, {1}, {1}, {1}, {1}, {1}, {1, 1, 1}};
    wold_lut_desc lut = wold_lut_defaults();
    lut.cube = entries[0];
    lut.cube_size = 2;
    assert_ok(wold_view_set_lut(s->view, &lut));
    assert_color(shown(s, &post, grey(0.2)), grey(0.2), 0.001);
}

static void curves_come_first_and_each_table_spans_its_range(void **state)
{
    stage *s = *state;
    const wold_post_desc post = film_load(s);
    const float curves[3][3] = {{0, 1, 0.2F}, {0.2F, 0.5F, 0.2F}, {1, 0, 0.8F}};
    wold_lut_desc lut = wold_lut_defaults();
    lut.curves = curves[0];
    lut.curve_size = 3;
    lut.curve_max[1] = 2;
    lut.curve_min[2] = -1;
    lut.curve_max[2] = 0.5F;
    assert_ok(wold_view_set_lut(s->view, &lut));
    const rgb light = decoded(grey(0.75)), curved = {{0.6, 0.625, 0.8}};
    assert_color(shown(s, &post, light), decoded(curved), 0.002);

    lut.cube = mixing_cube().cube;
    lut.cube_size = mixing_cube().cube_size;
    lut.cube_max[0] = 2;
    assert_ok(wold_view_set_lut(s->view, &lut));
    const rgb expected = decoded(mixed((rgb){{0.3, 0.625, 0.8}}));
    assert_color(shown(s, &post, light), expected, 0.002);

    lut.cube_min[0] = 2;
    stage_expect_error(s, wold_view_set_lut(s->view, &lut), WOLD_DIAGNOSTIC_BAD_VALUE);
    lut.cube_size = WOLD_MAX_LUT_CUBE_SIZE + 1;
    stage_expect_error(s, wold_view_set_lut(s->view, &lut), WOLD_DIAGNOSTIC_LIMIT);
    lut.curves = NULL;
    stage_expect_error(s, wold_view_set_lut(s->view, &lut), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    assert_color(shown(s, &post, light), expected, 0.002);

    lut = wold_lut_defaults();
    assert_ok(wold_view_set_lut(s->view, &lut));
    assert_near(encoded(shown(s, &post, light).at[0]), 0.75, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(white_balance_turns_the_standard_illuminants_grey),
        stage_test(grading_does_what_each_setting_says),
        stage_test(a_cube_maps_encoded_colors_in_srgb_and_hdr10),
        stage_test(greys_depend_on_the_cubes_greys_alone),
        stage_test(curves_come_first_and_each_table_spans_its_range),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
