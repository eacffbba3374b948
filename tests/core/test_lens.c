/* Bloom's threshold, heat haze, and what else the lens does in the last pass. */
#include "film.h"

enum {
    MIDDLE_X = FILM_WIDTH / 2,
    MIDDLE_Y = FILM_HEIGHT / 2
};

static film off, on;

/* A metre is a pixel. */
static wold_post_desc set_up(stage *s)
{
    wold_camera_desc camera = wold_camera_defaults();
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = FILM_HEIGHT;
    assert_ok(wold_view_set_camera(s->view, &camera));
    return film_load(s);
}

static wold_post_desc with_everything(wold_post_desc post)
{
    post.bloom = post.flare = post.lens_dirt = post.vignette = post.sharpen = 0.5F;
    post.bloom_threshold = post.chromatic_aberration = post.f_number = post.shutter_s = 1;
    post.saturation = 2;
    return post;
}

static wold_heat_haze_desc haze_at(double x_m, double z_m)
{
    wold_heat_haze_desc haze = wold_heat_haze_defaults();
    haze.center_m[0] = x_m;
    haze.center_m[2] = z_m;
    haze.size_m[0] = haze.size_m[1] = haze.size_m[2] = 60;
    haze.strength_m = 1.5F;
    haze.ripple_m = haze.rise_m_per_s = 12;
    return haze;
}

static void effects_leave_radiance_alone_and_nothing_behind(void **state)
{
    static const char *const passes[] = {"focus", "motion_blur", "distortion", "bloom", "flare"};
    stage *s = *state;
    const wold_post_desc plain = film_load(s), full = with_everything(plain);
    film_card(s, (stage_point){1, 0, -5}, 1, 50);
    for (int i = 0; i < 5; i++)
        film_shoot(s, &plain, 1, &off);
    stage_frame before = stage_draw(s, 1);

    const wold_heat_haze_desc haze = haze_at(0, 0);
    assert_ok(wold_scene_set_heat_haze(s->scene, &haze, 1));
    film_shoot(s, &full, 1, &on);
    stage_frame during = stage_draw(s, 1);
    assert_int_equal(stage_differing_pixels(&before, &during, 0), 0);
    assert_true(film_difference(&off, &on, 0, FILM_WIDTH) > 1);
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++)
        assert_true(film_had_pass(s, passes[i]));

    assert_ok(wold_scene_set_heat_haze(s->scene, NULL, 0));
    for (int i = 0; i < 5; i++)
        film_shoot(s, &plain, 1, &on);
    assert_memory_equal(&off, &on, sizeof on);
    wold_debug_image image = wold_debug_image_defaults();
    for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
        assert_false(film_had_pass(s, passes[i]));
        for (uint32_t j = 0; wold_view_debug_image(s->view, j, &image); j++)
            assert_null(strstr(image.name, passes[i]));
    }
    stage_frame_free(&before);
    stage_frame_free(&during);
}

static void bloom_keeps_the_light_and_a_threshold_spares_what_is_dim(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s);
    film_card(s, (stage_point){-9, 0, -5}, 12, 0.45F);
    film_shoot(s, &post, 1, &off);
    post.bloom = 0.5F;
    film_shoot(s, &post, 1, &on);
    const double kept = film_measure(&on, 1).light / film_measure(&off, 1).light;
    print_message("bloom keeps %.2f%% of the light\n", 100 * kept);
    assert_near(kept, 1, 0.02);
    assert_true(film_difference(&off, &on, 0, FILM_WIDTH) > 0.1);

    post.bloom_threshold = 1;
    film_shoot(s, &post, 1, &on);
    assert_near(film_difference(&off, &on, 0, FILM_WIDTH), 0, 0.001);
    film_card(s, (stage_point){9, 0, -5}, 12, 20);
    film_shoot(s, &post, 1, &on);
    assert_true(on.at[MIDDLE_Y][MIDDLE_X + 20][1] > 0.1F);
    assert_share(film_measure(&on, 1).light, 12 * 12 * 20.45, 0.02);
}

static void a_vignette_takes_its_share_from_the_corners(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s);
    stage_uniform_sky(s, 0.5F);
    post.vignette = 0.4F;
    film_shoot(s, &post, 1, &on);
    assert_share(on.at[MIDDLE_Y][MIDDLE_X][1], 0.5, 0.002);
    assert_share(on.at[0][0][1], 0.3, 0.002);
    assert_share(on.at[FILM_HEIGHT - 1][FILM_WIDTH - 1][0], 0.3, 0.002);
    for (int x = 1; x < MIDDLE_X; x++)
        assert_true(on.at[0][x][1] >= on.at[0][x - 1][1]);
}

static void aberration_parts_red_from_blue_by_the_distance_from_the_middle(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s);
    post.chromatic_aberration = 1;
    const wold_instance card = film_card(s, (stage_point){0, 0, -5}, 4, 1);
    for (int x = -70; x <= 70; x += 35) {
        film_move_card(s, card, (stage_point){x, 0, -5});
        film_shoot(s, &post, 1, &on);
        assert_near(film_measure(&on, 0).x - film_measure(&on, 2).x, 0.0105 * x, 0.03);
        assert_near(film_measure(&on, 1).x, MIDDLE_X + x, 0.03);
        assert_share(film_measure(&on, 0).light, 16, 0.02);
    }
}

static void sharpening_steepens_an_edge_without_a_halo(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s);
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    stage_uniform_sky(s, 0.2F);
    film_card(s, (stage_point){100.25, 0, -5}, 200, 0.6F);
    film_shoot(s, &post, 4, &off);
    post.sharpen = 1;
    film_shoot(s, &post, 4, &on);
    assert_true(on.at[9][MIDDLE_X][1] > 1.05F * off.at[9][MIDDLE_X][1]);
    assert_near(on.at[9][MIDDLE_X - 1][1], 0.185, 0.01);
    assert_near(on.at[9][MIDDLE_X + 1][1], 0.64, 0.035);
    assert_near(film_difference(&off, &on, 0, MIDDLE_X - 1), 0, 0.001);
    assert_near(film_difference(&off, &on, MIDDLE_X + 2, FILM_WIDTH), 0, 0.001);
}

static void ghosts_lie_on_the_line_through_the_middle(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s);
    post.flare = 1;
    film_card(s, (stage_point){-30, 30, -5}, 12, 3);
    film_shoot(s, &post, 1, &on);
    assert_share(film_measure(&on, 1).light, 12 * 12 * 3, 0.001);

    film_card(s, (stage_point){40, 0, -5}, 4, 5000);
    film_shoot(s, &post, 1, &on);
    double on_the_line = 0, beside_it = 0;
    for (int x = 0; x < MIDDLE_X; x++) {
        on_the_line += on.at[MIDDLE_Y][x][1];
        beside_it += on.at[MIDDLE_Y + 25][x][1];
    }
    assert_true(on_the_line > 1);
    assert_near(beside_it, 0, 0.001);
}

static void dirt_shows_only_in_glare(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s);
    stage_uniform_sky(s, 0.05F);
    film_shoot(s, &post, 1, &off);
    post.lens_dirt = 1;
    film_shoot(s, &post, 1, &on);
    assert_near(film_difference(&off, &on, 0, FILM_WIDTH), 0, 0.005);

    film_card(s, (stage_point){0, 0, -5}, 4, 5000);
    film_shoot(s, &post, 1, &off);
    assert_false(film_had_pass(s, "lens_dirt"));
    float most = 0;
    for (int x = 0; x < FILM_WIDTH; x++)
        most = fmaxf(most, off.at[MIDDLE_Y + 9][x][1]);
    assert_true(most > 0.3F);

    /* A square image, with one red texel above and left of its middle. */
    uint8_t texels[4][4][4] = {0};
    texels[1][1][0] = texels[1][1][3] = 255;
    post.lens_dirt_texture = stage_texture(s, WOLD_TEXTURE_SRGB8, 4, 4, texels);
    film_shoot(s, &post, 1, &on);
    assert_true(on.at[MIDDLE_Y - 20][MIDDLE_X - 20][0] > 0.3F);
    assert_share(on.at[MIDDLE_Y - 20][MIDDLE_X - 20][1], 0.05, 0.02);
    assert_share(on.at[MIDDLE_Y + 20][MIDDLE_X - 20][0], 0.05, 0.02);
    stage_frame before = stage_draw(s, 1);
    assert_ok(wold_texture_destroy(s->renderer, post.lens_dirt_texture));
    stage_frame after = stage_draw(s, 1);
    assert_memory_equal(before.color, after.color, 4 * after.pixel_count);
    stage_expect_error(s, wold_view_set_post(s->view, &post), WOLD_DIAGNOSTIC_STALE_HANDLE);
    stage_frame_free(&before);
    stage_frame_free(&after);
}

static void add_stripes(stage *s, double z_m)
{
    for (int i = -9; i <= 9; i++)
        for (int j = -2; j <= 2; j++)
            film_card(s, (stage_point){8 * i, 8 * j, z_m}, 4, 1);
}

static void heat_haze_shifts_only_what_lies_behind_it(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s);
    add_stripes(s, -200);
    film_card(s, (stage_point){51, 0, -10}, 100, 0.5F);
    film_shoot(s, &post, 1, &off);
    wold_heat_haze_desc haze = haze_at(0, -100);
    assert_ok(wold_scene_set_heat_haze(s->scene, &haze, 1));
    film_shoot(s, &post, 1, &on);
    assert_true(film_difference(&off, &on, MIDDLE_X - 20, MIDDLE_X) > 0.3);
    assert_near(film_difference(&off, &on, 0, MIDDLE_X - 33), 0, 0);
    assert_near(film_difference(&off, &on, MIDDLE_X + 1, FILM_WIDTH), 0, 0);

    post.distortion = 0;
    film_shoot(s, &post, 1, &on);
    assert_memory_equal(&off, &on, sizeof on);
    post.distortion = 1;
    haze = haze_at(0, 100);
    assert_ok(wold_scene_set_heat_haze(s->scene, &haze, 1));
    film_shoot(s, &post, 1, &on);
    assert_memory_equal(&off, &on, sizeof on);
    assert_false(film_had_pass(s, "distortion"));
}

static void heat_haze_follows_the_clock_alone(void **state)
{
    stage *s = *state;
    const wold_post_desc post = set_up(s);
    add_stripes(s, -200);
    /* The last of them is drawn by another pass than the first. */
    wold_heat_haze_desc sources[WOLD_MAX_HEAT_HAZE_SOURCES + 1];
    for (size_t i = 0; i < 40; i++)
        sources[i] = haze_at(i == 39 ? 40 : -40, i % 39 ? -500 : -100);
    assert_ok(wold_scene_set_heat_haze(s->scene, sources, 40));
    assert_ok(wold_scene_set_time(s->scene, 1e6));
    film_shoot(s, &post, 1, &off);
    assert_ok(wold_scene_set_time(s->scene, 1e6 + 0.3));
    film_shoot(s, &post, 1, &on);
    assert_true(film_difference(&off, &on, 0, MIDDLE_X) > 0.2);
    assert_true(film_difference(&off, &on, MIDDLE_X, FILM_WIDTH) > 0.2);

    stage_expect_error(s,
                       wold_scene_set_heat_haze(s->scene, sources, WOLD_MAX_HEAT_HAZE_SOURCES + 1),
                       WOLD_DIAGNOSTIC_LIMIT);
    sources[1].size_m[2] = 0;
    stage_expect_error(s, wold_scene_set_heat_haze(s->scene, sources, 2),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_ok(wold_scene_set_time(s->scene, 1e6));
    film_shoot(s, &post, 1, &on);
    assert_memory_equal(&off, &on, sizeof on);
}

static void every_effect_takes_any_size_of_picture(void **state)
{
    static const uint32_t sizes[][2] = {{1, 1}, {3, 70}, {67, 2}, {2, 9000}};
    stage *s = *state;
    wold_post_desc post = with_everything(film_load(s));
    post.vignette = post.flare = post.lens_dirt = 0.001F;
    post.focus_distance_m = 0.2F;
    assert_ok(wold_view_set_post(s->view, &post));
    stage_uniform_sky(s, 0.2159F);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        stage_resize(s, sizes[i][0], sizes[i][1]);
        stage_frame frame = stage_draw(s, 0);
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            assert_near(frame.color[4 * pixel + 1], 128, 1);
        stage_frame_free(&frame);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(effects_leave_radiance_alone_and_nothing_behind),
        stage_test(bloom_keeps_the_light_and_a_threshold_spares_what_is_dim),
        stage_test(a_vignette_takes_its_share_from_the_corners),
        stage_test(aberration_parts_red_from_blue_by_the_distance_from_the_middle),
        stage_test(sharpening_steepens_an_edge_without_a_halo),
        stage_test(ghosts_lie_on_the_line_through_the_middle),
        stage_test(dirt_shows_only_in_glare),
        stage_test(heat_haze_shifts_only_what_lies_behind_it),
        stage_test(heat_haze_follows_the_clock_alone),
        stage_test(every_effect_takes_any_size_of_picture),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
