/* From radiance to the picture: samples, exposure, bloom, tone curves and dither. */
#include "../support/stage.h"

static double linear_of(double code)
{
    const double v = code / 255;
    return v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
}

static double code_of(double linear)
{
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static void set_post(stage *s, wold_tone_map curve, float bloom, bool dither)
{
    wold_post_desc post = wold_post_defaults();
    post.tone_map = curve;
    post.bloom = bloom;
    post.dither = dither;
    assert_ok(wold_view_set_post(s->view, &post));
}

static void set_ev100(stage *s, float ev100)
{
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    exposure.ev100 = ev100;
    assert_ok(wold_view_set_exposure(s->view, &exposure));
}

/* Asks for colour alone, so that a live frame takes the small colour format. */
static uint8_t *draw_color(stage *s, uint32_t samples, float elapsed_s)
{
    const size_t size_bytes = (size_t)s->width * s->height * 4;
    uint8_t *color = malloc(size_bytes);
    wold_frame_desc desc = wold_frame_defaults();
    desc.still_samples = samples;
    desc.elapsed_s = elapsed_s;
    wold_ticket ticket;
    assert_ok(wold_view_draw(s->view, &desc, &ticket));
    assert_ok(wold_view_read(s->view, ticket, WOLD_OUTPUT_COLOR, color, size_bytes));
    assert_ok(wold_view_release(s->view, ticket));
    return color;
}

static double mean_green(stage *s, uint32_t samples, float elapsed_s)
{
    uint8_t *color = draw_color(s, samples, elapsed_s);
    double sum = 0;
    for (size_t i = 0; i < (size_t)s->width * s->height; i++)
        sum += color[4 * i + 1];
    free(color);
    return sum / (s->width * s->height);
}

static void manual_exposure_puts_white_at_its_luminance(void **state)
{
    stage *s = *state;
    set_post(s, WOLD_TONE_MAP_LINEAR, 0.04F, true);
    for (int ev100 = -12; ev100 <= 24; ev100 += 12) {
        set_ev100(s, (float)ev100);
        stage_uniform_sky(s, (float)(0.3 * 1.2 * exp2(ev100)));
        assert_near(mean_green(s, 1, 0), code_of(0.3), 0.3);
        /* A driver may round R11G11B10 down, by up to 1.6%, which is a code. */
        assert_near(mean_green(s, 0, 0), code_of(0.3), 1.2);
    }
}

static void dither_resolves_fractions_of_a_code(void **state)
{
    stage *s = *state;
    set_ev100(s, 0);
    for (int quarter = 0; quarter < 4; quarter++) {
        const double code = 20.1 + quarter / 4.0;
        stage_uniform_sky(s, (float)(1.2 * linear_of(code)));
        set_post(s, WOLD_TONE_MAP_LINEAR, 0, true);
        assert_near(mean_green(s, 1, 0), code, 0.03);
        set_post(s, WOLD_TONE_MAP_LINEAR, 0, false);
        assert_near(mean_green(s, 1, 0), round(code), 0);
    }
}

static void metering_shows_any_light_as_middle_grey(void **state)
{
    stage *s = *state;
    set_post(s, WOLD_TONE_MAP_LINEAR, 0, true);
    /* Emission, which the first guess of the exposure knows nothing of. */
    const wold_material material = stage_material(s, stage_glow(1, 1, 1));
    stage_add(s, stage_plane(s, 99), material, (stage_point){0});
    stage_look_down(s, 2);
    for (int power = -9; power <= 9; power += 3) {
        const float nits = 1.7F * powf(10, (float)power);
        const wold_material_desc glow = stage_glow(nits, nits, nits);
        assert_ok(wold_material_set(s->renderer, material, &glow));
        assert_near(mean_green(s, 1, 0), code_of(0.18), 1);
        stage_frame frame = stage_draw(s, 1);
        assert_share(frame.radiance[0], nits, 0.002);
        assert_near(frame.stats.ev100, log2(nits / 0.18 / 1.2), 0.03);
        stage_frame_free(&frame);
    }
}

static void a_held_exposure_ignores_the_light_but_not_compensation(void **state)
{
    stage *s = *state;
    set_post(s, WOLD_TONE_MAP_LINEAR, 0, true);
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_HELD;
    exposure.ev100 = 9;
    exposure.compensation_ev = 1;
    assert_ok(wold_view_set_exposure(s->view, &exposure));
    for (int stops = -5; stops < 0; stops += 2) {
        stage_uniform_sky(s, (float)(1.2 * exp2(8 + stops)));
        assert_near(mean_green(s, 1, 0), code_of(exp2(stops)), 0.3);
        assert_near(mean_green(s, 0, 0.01F), code_of(exp2(stops)), 1.2);
        stage_frame frame = stage_draw(s, 1);
        assert_near(frame.stats.metered_ev100, 9, 0);
        assert_near(frame.stats.ev100, 8, 1e-4);
        stage_frame_free(&frame);
    }
    exposure.ev100 = 62;
    stage_expect_error(s, wold_view_set_exposure(s->view, &exposure), WOLD_DIAGNOSTIC_BAD_VALUE);
}

static void a_live_view_adapts_at_its_speed_and_jumps_at_a_cut(void **state)
{
    stage *s = *state;
    set_post(s, WOLD_TONE_MAP_LINEAR, 0, true);
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.adaptation_s = 2;
    exposure.dark_adaptation_s = 8;
    exposure.compensation_ev = -1;
    assert_ok(wold_view_set_exposure(s->view, &exposure));
    stage_uniform_sky(s, 1000);
    for (int i = 0; i < 3; i++)
        assert_near(mean_green(s, 0, 0.1F), code_of(0.09), 1.2);

    stage_uniform_sky(s, 8000);
    for (int i = 1; i <= 4; i++)
        assert_near(mean_green(s, 0, 0.5F), code_of(0.09 * exp2(3 * exp(-0.25 * i))), 2);
    wold_view_reset(s->view);
    for (int i = 0; i < 2; i++)
        assert_near(mean_green(s, 0, 0), code_of(0.09), 1.2);

    stage_uniform_sky(s, 2000);
    for (int i = 1; i <= 4; i++)
        assert_near(mean_green(s, 0, 2), code_of(0.09 * exp2(-2 * exp(-0.25 * i))), 2);
}

static void bloom_spreads_light_without_losing_any(void **state)
{
    stage *s = *state;
    set_ev100(s, 0);
    stage_add(s, stage_plane(s, 16), stage_material(s, stage_glow(1, 1, 1)),
              (stage_point){9, 0, 5});
    stage_resize(s, 161, 121);
    stage_look_down(s, 121);
    double sums[2] = {0, 0};
    size_t reached[2] = {0, 0};
    for (int bloom = 0; bloom < 2; bloom++) {
        set_post(s, WOLD_TONE_MAP_LINEAR, (float)bloom, true);
        uint8_t *color = draw_color(s, 1, 0);
        for (size_t i = 0; i < (size_t)s->width * s->height; i++) {
            sums[bloom] += linear_of(color[4 * i]);
            reached[bloom] += color[4 * i] > 0;
        }
        free(color);
    }
    assert_share(sums[1], sums[0], 0.02);
    assert_true(reached[1] > 8 * reached[0]);
}

static void a_one_pixel_light_blooms_alike_on_every_row(void **state)
{
    stage *s = *state;
    set_ev100(s, 0);
    set_post(s, WOLD_TONE_MAP_LINEAR, 1, true);
    stage_resize(s, 121, 67);
    stage_look_down(s, 67);
    const wold_instance light =
        stage_add(s, stage_plane(s, 1), stage_material(s, stage_glow(12, 0, 0)), (stage_point){0});
    for (int row = -2; row <= 2; row++) {
        const wold_transform place = wold_transform_make((double[]){row, 0, row}, NULL, NULL);
        assert_ok(wold_instance_move(s->scene, light, &place));
        uint8_t *color = draw_color(s, 1, 0);
        double sum = 0;
        for (size_t i = 0; i < (size_t)s->width * s->height; i++)
            sum += linear_of(color[4 * i]);
        free(color);
        assert_share(sum, 12 / 1.2, 0.02);
    }
}

static void a_live_view_recovers_when_the_light_goes_out(void **state)
{
    stage *s = *state;
    set_post(s, WOLD_TONE_MAP_LINEAR, 0, true);
    stage_uniform_sky(s, 30000);
    for (int i = 0; i < 3; i++)
        mean_green(s, 0, 1);
    stage_uniform_sky(s, 0.001F);
    for (int i = 0; i < 8; i++)
        mean_green(s, 0, 6);
    assert_near(mean_green(s, 0, 2), code_of(0.18), 1.2);
}

static void faint_layers_do_not_darken_a_live_frame(void **state)
{
    stage *s = *state;
    set_ev100(s, 0);
    stage_uniform_sky(s, 0.7F);
    wold_material_desc veil = stage_glow(0.3F, 0.3F, 0.3F);
    veil.alpha_mode = WOLD_ALPHA_BLEND;
    veil.base_color[3] = 0.02F;
    for (int i = 0; i < 8; i++)
        stage_add(s, stage_plane(s, 99), stage_material(s, veil), (stage_point){0, i, 0});
    stage_look_down(s, 2);
    assert_near(mean_green(s, 0, 0), mean_green(s, 1, 0), 0.3);
}

static void a_still_after_resizing_holds_nothing_of_earlier_ones(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    for (uint32_t side = 32; side <= 64; side += 16) {
        stage_resize(s, side, side);
        mean_green(s, 1, 0);
    }
    stage_uniform_sky(s, 1);
    stage_resize(s, 48, 48);
    stage_frame frame = stage_draw(s, 4);
    assert_share(frame.radiance[0], 1, 0.001);
    stage_frame_free(&frame);
}

static void tone_curves_rise_and_keep_grey_grey(void **state)
{
    stage *s = *state;
    stage_resize(s, 2, 2);
    set_ev100(s, 0);
    for (int curve = WOLD_TONE_MAP_ACES; curve <= WOLD_TONE_MAP_NEUTRAL; curve++) {
        set_post(s, (wold_tone_map)curve, 0, false);
        int last = 0;
        for (int stop = -14; stop <= 12; stop++) {
            stage_uniform_sky(s, (float)(1.2 * 0.18 * exp2(stop)));
            uint8_t *color = draw_color(s, 1, 0);
            assert_near(color[0], color[2], 1);
            assert_in_range(color[1], last + (abs(stop) <= 3), 255);
            last = color[1];
            assert_true(stop != -14 || last == 0);
            assert_true(stop != 0 || (last >= 100 && last <= 135));
            free(color);
        }
        assert_in_range(last, 254, 255);
    }
}

/* Khronos's promise: under unit white light, what a dielectric adds is taken off again. */
static void neutral_curve_gives_base_colors_back(void **state)
{
    stage *s = *state;
    set_ev100(s, 0);
    set_post(s, WOLD_TONE_MAP_NEUTRAL, 0, false);
    const double base[3] = {0.7, 0.3, 0.08};
    wold_environment_desc sky = wold_environment_defaults();
    for (int channel = 0; channel < 3; channel++)
        sky.luminance_nits[channel] = (float)(1.2 * (base[channel] + 0.04));
    assert_ok(wold_scene_set_environment(s->scene, &sky));
    uint8_t *color = draw_color(s, 1, 0);
    for (int channel = 0; channel < 3; channel++)
        assert_near(color[channel], code_of(base[channel]), 0.7);
    free(color);
}

static void samples_measure_how_much_of_a_pixel_is_covered(void **state)
{
    stage *s = *state;
    /* The square's north-west corner is in the middle pixel, with 0.75 of it east and 0.25 south.
     */
    stage_add(s, stage_plane(s, 20), stage_material(s, stage_glow(1, 1, 1)),
              (stage_point){9.75, 0, 10.25});
    stage_look_down(s, (float)s->height);
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    for (uint32_t samples = 4; samples <= 64; samples *= 2) {
        stage_frame frame = stage_draw(s, samples);
        const uint32_t x = s->width / 2;
        const uint32_t y = s->height / 2;
        assert_near(stage_radiance_at(&frame, x, y + 5)[0], 0.75, 0.001);
        assert_near(stage_radiance_at(&frame, x + 5, y)[0], 0.25, 0.001);
        assert_near(stage_radiance_at(&frame, x, y)[0], 0.75 * 0.25, 1.0 / samples);
        stage_frame_free(&frame);
    }
}

static void a_still_does_not_depend_on_earlier_frames(void **state)
{
    stage *s = *state;
    stage_add(s, stage_sphere(s, 1), (wold_material){0}, (stage_point){0, 0, -3});
    stage_sun(s, (stage_point){1, -1, -1}, 500);
    uint8_t *first = draw_color(s, 4, 0);
    stage_uniform_sky(s, 1e6F);
    for (int i = 0; i < 3; i++)
        mean_green(s, 0, 0.1F);
    stage_uniform_sky(s, 0);
    uint8_t *second = draw_color(s, 4, 0);
    assert_memory_equal(first, second, (size_t)s->width * s->height * 4);
    free(first);
    free(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(manual_exposure_puts_white_at_its_luminance),
        stage_test(dither_resolves_fractions_of_a_code),
        stage_test(metering_shows_any_light_as_middle_grey),
        stage_test(a_held_exposure_ignores_the_light_but_not_compensation),
        stage_test(a_live_view_adapts_at_its_speed_and_jumps_at_a_cut),
        stage_test(bloom_spreads_light_without_losing_any),
        stage_test(a_one_pixel_light_blooms_alike_on_every_row),
        stage_test(a_live_view_recovers_when_the_light_goes_out),
        stage_test(faint_layers_do_not_darken_a_live_frame),
        stage_test(a_still_after_resizing_holds_nothing_of_earlier_ones),
        stage_test(tone_curves_rise_and_keep_grey_grey),
        stage_test(neutral_curve_gives_base_colors_back),
        stage_test(samples_measure_how_much_of_a_pixel_is_covered),
        stage_test(a_still_does_not_depend_on_earlier_frames),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
