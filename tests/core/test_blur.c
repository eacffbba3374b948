/* Motion blur against speed times shutter, and depth of field against the thin lens. Sizes come
 * from the variance that a blur adds: a streak's is its length squared over 12, and a disc's is its
 * diameter squared over 16 along each axis. */
#include "film.h"

typedef struct mode {
    const char *name;
    uint32_t samples;
    wold_antialiasing antialiasing;
    float render_scale;
    int frames;
} mode;

static const mode modes[] = {{"still", 2, WOLD_ANTIALIASING_TAA, 1, 1},
                             {"FXAA", 0, WOLD_ANTIALIASING_FXAA, 1, 1},
                             {"TAA", 0, WOLD_ANTIALIASING_TAA, 1, 3},
                             {"upscaled", 0, WOLD_ANTIALIASING_TAA, 0.5F, 3}};
#define END_OF(array) ((array) + sizeof(array) / sizeof *(array))

static const double fov_y_deg = 20, sensor_m = 0.024;
static film sharp, blurred;

static double pixel_m_at(double depth_m)
{
    return 2 * tan(fov_y_deg * STAGE_PI / 360) * depth_m / FILM_HEIGHT;
}

/* Right of and above the picture's middle. */
static stage_point at_px(double x, double y, double depth_m)
{
    return (stage_point){x * pixel_m_at(depth_m), y * pixel_m_at(depth_m), -depth_m};
}

static wold_instance add_card(stage *s, double x, double depth_m, double side_px, float nits)
{
    return film_card(s, at_px(x, 0, depth_m), (float)(side_px * pixel_m_at(depth_m)), nits);
}

static void aim(stage *s, stage_point eye, stage_point target)
{
    wold_camera_desc camera = stage_camera(eye, target);
    camera.fov_y_deg = (float)fov_y_deg;
    assert_ok(wold_view_set_camera(s->view, &camera));
}

static wold_post_desc set_up(stage *s, const mode *m)
{
    aim(s, (stage_point){0}, at_px(0, 0, 1));
    s->quality.antialiasing = m ? m->antialiasing : WOLD_ANTIALIASING_NONE;
    s->quality.render_scale = m ? m->render_scale : 1;
    return film_load(s);
}

typedef enum mover {
    CARD_MOVES,
    CAMERA_MOVES,
    CAMERA_TURNS
} mover;

typedef struct flight {
    mover mover;
    double x_px, y_px; /* that the card seems to move in a frame */
    float shutter_s;
} flight;

/* The card is in the middle at frame 0. */
static void pose(stage *s, wold_instance card, const flight *f, int frame)
{
    const double x = f->x_px * frame, y = f->y_px * frame;
    const stage_point away = at_px(-x, -y, 5);
    if (f->mover == CARD_MOVES)
        film_move_card(s, card, at_px(x, y, 5));
    else
        aim(s, f->mover == CAMERA_MOVES ? (stage_point){away.x, away.y, 0} : (stage_point){0},
            away);
}

static film_blot fly(stage *s, const mode *m, wold_instance card, const flight *f, float shutter_s)
{
    wold_post_desc post = set_up(s, m);
    post.shutter_s = shutter_s;
    wold_view_reset(s->view);
    pose(s, card, f, -m->frames);
    wold_view_start_motion(s->view);
    for (int frame = 1 - m->frames; frame <= 0; frame++) {
        pose(s, card, f, frame);
        film_shoot(s, &post, m->samples, &blurred);
    }
    return film_measure(&blurred, 1);
}

static void a_streak_is_as_long_as_speed_times_shutter(void **state)
{
    static const flight flights[] = {{CARD_MOVES, 10, 0, 1.0F / 120},
                                     {CARD_MOVES, -8, 6, 1.0F / 20},
                                     {CAMERA_MOVES, 0, 8, 1.0F / 40},
                                     {CAMERA_TURNS, 12, 0, 1.0F / 30}};
    stage *s = *state;
    const wold_instance card = add_card(s, 0, 5, 8, 4);
    for (const mode *m = modes; m < END_OF(modes); m++) {
        double worst = 0, worst_light = 0;
        for (const flight *f = flights; f < END_OF(flights); f++) {
            const film_blot off = fly(s, m, card, f, 0), on = fly(s, m, card, f, f->shutter_s);
            const double frames = f->shutter_s * 60, length_px = hypot(f->x_px, f->y_px) * frames;
            const double x_px = sqrt(12 * fmax(on.x_variance - off.x_variance, 0));
            const double y_px = sqrt(12 * fmax(on.y_variance - off.y_variance, 0));
            assert_near(x_px, fabs(f->x_px) * frames, 0.15 * length_px);
            assert_near(y_px, fabs(f->y_px) * frames, 0.15 * length_px);
            assert_near(hypot(on.x - off.x, on.y - off.y), 0, 0.5);
            worst = fmax(worst, fabs(hypot(x_px, y_px) / length_px - 1));
            worst_light = fmax(worst_light, fabs(on.light / off.light - 1));
        }
        print_message("%s: length within %.1f%%, light within %.1f%%\n", m->name, 100 * worst,
                      100 * worst_light);
        assert_true(worst < 0.15 && worst_light < 0.05);
    }
}

static void what_is_at_rest_stays_sharp_before_what_moves(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s, NULL);
    add_card(s, -20, 2, 40, 1);
    const wold_instance card = add_card(s, -16, 5, 20, 10);
    film_shoot(s, &post, 1, &sharp);
    post.shutter_s = 1.0F / 60;
    film_shoot(s, &post, 1, &blurred);
    assert_near(film_difference(&sharp, &blurred, 0, FILM_WIDTH), 0, 0);

    wold_view_start_motion(s->view);
    film_move_card(s, card, at_px(4, 0, 5));
    film_shoot(s, &post, 1, &blurred);
    assert_near(film_difference(&sharp, &blurred, 0, FILM_WIDTH / 2), 0, 0.01);
    /* The moving card's edge is 14 pixels on, so there it covers half of the time. */
    assert_share(blurred.at[FILM_HEIGHT / 2][FILM_WIDTH / 2 + 14][1], 5, 0.15);
}

static void what_is_exempt_or_held_stays_sharp_as_the_camera_turns(void **state)
{
    stage *s = *state;
    const wold_mesh box = stage_box(s, 0.1F);
    const wold_material glow = stage_material(s, stage_glow(1, 1, 1));
    for (int is_held = 0; is_held < 2; is_held++) {
        wold_post_desc post = set_up(s, NULL);
        wold_instance_desc desc = stage_instance(box, glow, at_px(0, 0, 1));
        desc.first_person = is_held;
        desc.never_blurs = !is_held;
        wold_instance instance;
        assert_ok(wold_instance_create(s->scene, &desc, &instance));
        film_shoot(s, &post, 1, &sharp);
        aim(s, (stage_point){0}, at_px(12, 0, 1));
        wold_view_start_motion(s->view);
        aim(s, (stage_point){0}, at_px(0, 0, 1));
        post.shutter_s = 1.0F / 60;
        film_shoot(s, &post, 1, &blurred);
        assert_true(film_measure(&sharp, 1).light > 50);
        assert_near(film_difference(&sharp, &blurred, 0, FILM_WIDTH), 0, 0.001);
        assert_ok(wold_instance_destroy(s->scene, instance));
    }
}

static void streaks_that_cross_each_keep_their_direction(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s, NULL);
    post.shutter_s = 1.0F / 60;
    const wold_instance slow = add_card(s, 0, 5, 8, 4), fast = add_card(s, 0, 5, 8, 4);
    film_move_card(s, slow, at_px(0, -12, 5));
    film_move_card(s, fast, at_px(-18, 0, 5));
    wold_view_start_motion(s->view);
    film_move_card(s, slow, at_px(0, 0, 5));
    film_move_card(s, fast, at_px(18, 0, 5));
    film_shoot(s, &post, 1, &blurred);
    /* Beyond the slow card's edge, 4 pixels up, its cover falls to nothing at 10. */
    for (int y = 5; y < 10; y++)
        assert_near(blurred.at[FILM_HEIGHT / 2 - 1 - y][FILM_WIDTH / 2][1], 4 * (9.5 - y) / 12,
                    0.2);
}

static void a_streak_ends_at_its_limit(void **state)
{
    stage *s = *state;
    const wold_instance card = add_card(s, 0, 5, 8, 4);
    const flight fast = {CARD_MOVES, 30, 0, 1};
    const film_blot off = fly(s, modes, card, &fast, 0), on = fly(s, modes, card, &fast, 1);
    assert_share(sqrt(12 * (on.x_variance - off.x_variance)), FILM_WIDTH / 4.0, 0.05);
}

static double focal_length_m(void)
{
    return sensor_m / 2 / tan(fov_y_deg * STAGE_PI / 360);
}

static double thin_lens_px(double f_number, double focus_m, double depth_m)
{
    const double f = focal_length_m();
    return f / f_number * f * fabs(depth_m - focus_m) / (depth_m * (focus_m - f)) / sensor_m *
           FILM_HEIGHT;
}

static film_blot hold_still(stage *s, const mode *m, const wold_post_desc *post)
{
    wold_view_reset(s->view);
    for (int frame = 0; frame < m->frames; frame++)
        film_shoot(s, post, m->samples, &blurred);
    return film_measure(&blurred, 1);
}

typedef struct lens_case {
    float f_number, focus_m, depth_m;
} lens_case;

static void the_circle_of_confusion_follows_the_thin_lens(void **state)
{
    static const lens_case cases[] = {
        {4, 0.5F, 1}, {2, 0.5F, 50}, {1.4F, 1, 3}, {2, 1, 0.65F}, {1, 4, 0.8F}};
    stage *s = *state;
    for (const mode *m = modes; m < END_OF(modes); m++) {
        double worst = 0, worst_light = 0;
        for (const lens_case *c = cases; c < END_OF(cases); c++) {
            wold_post_desc post = set_up(s, m);
            const wold_instance card = add_card(s, 0, c->depth_m, 4, 20);
            const film_blot off = hold_still(s, m, &post);
            post.f_number = c->f_number;
            post.focus_distance_m = c->focus_m;
            const film_blot on = hold_still(s, m, &post);
            const double expected_px = thin_lens_px(c->f_number, c->focus_m, c->depth_m);
            const double x_px = 4 * sqrt(on.x_variance - off.x_variance);
            const double y_px = 4 * sqrt(on.y_variance - off.y_variance);
            worst = fmax(worst, fmax(fabs(x_px / expected_px - 1), fabs(y_px / expected_px - 1)));
            worst_light = fmax(worst_light, fabs(on.light / off.light - 1));
            assert_ok(wold_instance_destroy(s->scene, card));
        }
        print_message("%s: diameter within %.1f%%, light within %.1f%%\n", m->name, 100 * worst,
                      100 * worst_light);
        assert_true(worst < 0.15 && worst_light < 0.05);
    }
}

static void a_point_becomes_an_even_disc(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s, NULL);
    add_card(s, 0, 50, 2, 90);
    post.f_number = 2;
    post.focus_distance_m = 0.55F;
    film_shoot(s, &post, 1, &blurred);
    const double radius_px = thin_lens_px(2, 0.55, 50) / 2;
    const double even = 4 * 90 / (STAGE_PI * radius_px * radius_px);
    for (int y = 0; y < FILM_HEIGHT; y++) {
        for (int x = 0; x < FILM_WIDTH; x++) {
            const double away_px = hypot(x + 0.5 - FILM_WIDTH / 2.0, y + 0.5 - FILM_HEIGHT / 2.0);
            if (fabs(away_px - radius_px) > 2.5)
                assert_near(blurred.at[y][x][1], away_px < radius_px ? even : 0, 0.1 * even);
        }
    }
}

static void a_sharp_subject_has_no_halo(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s, modes);
    stage_uniform_sky(s, 0.1F);
    add_card(s, 0.3, 0.5, 30, 20);
    film_shoot(s, &post, 4, &sharp);
    post.f_number = 2;
    post.focus_distance_m = 0.5F;
    film_shoot(s, &post, 4, &blurred);
    assert_near(film_difference(&sharp, &blurred, 0, FILM_WIDTH), 0, 0.02);
    post.focus_distance_m = 0;
    film_shoot(s, &post, 4, &blurred);
    assert_near(film_difference(&sharp, &blurred, 0, FILM_WIDTH), 0, 0.02);
}

static void a_disc_behind_a_subject_reaches_its_edge_and_no_further(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s, NULL);
    add_card(s, -20, 0.5, 40, 0.05F);
    add_card(s, 4, 50, 2, 90);
    post.f_number = 2;
    post.focus_distance_m = 0.5F;
    film_shoot(s, &post, 1, &blurred);
    float(*row)[3] = &blurred.at[FILM_HEIGHT / 2][FILM_WIDTH / 2];
    assert_share(row[-1][1], 0.05, 0.02);
    for (int x = 0; x < 8; x++)
        assert_true(row[x][1] > 1);
}

static void a_near_edge_fades_over_what_is_in_focus(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s, NULL);
    add_card(s, 0, 2, 400, 1);
    add_card(s, -100, 0.8, 200, 0);
    post.f_number = 1;
    post.focus_distance_m = 2;
    film_shoot(s, &post, 1, &blurred);
    const double radius_px = thin_lens_px(1, 2, 0.8) / 2;
    for (int x = 0; x < FILM_WIDTH; x++) {
        /* The share of a disc that lies beyond a chord. */
        const double t = fmax(fmin((x + 0.5 - FILM_WIDTH / 2.0) / radius_px, 1), -1);
        assert_near(blurred.at[FILM_HEIGHT / 2][x][1],
                    0.5 + (asin(t) + t * sqrt(1 - t * t)) / STAGE_PI, 0.05);
    }
}

static void a_live_focus_glides_to_the_middle_and_jumps_at_a_cut(void **state)
{
    stage *s = *state;
    wold_post_desc post = set_up(s, NULL);
    post.f_number = 2;
    film_shoot(s, &post, 0, &blurred);
    add_card(s, 0, 0.7, 4, 20);
    const double own_variance = (4 * 4 - 1) / 12.0;
    for (int frame = 1; frame <= 6; frame++)
        film_shoot(s, &post, 0, &blurred);
    const double focus_m = 0.7 / (1 - exp(-0.1 / 0.2));
    assert_share(4 * sqrt(film_measure(&blurred, 1).x_variance - own_variance),
                 thin_lens_px(2, focus_m, 0.7), 0.15);
    wold_view_reset(s->view);
    film_shoot(s, &post, 0, &blurred);
    assert_share(film_measure(&blurred, 1).x_variance, own_variance, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_streak_is_as_long_as_speed_times_shutter),
        stage_test(what_is_at_rest_stays_sharp_before_what_moves),
        stage_test(what_is_exempt_or_held_stays_sharp_as_the_camera_turns),
        stage_test(streaks_that_cross_each_keep_their_direction),
        stage_test(a_streak_ends_at_its_limit),
        stage_test(the_circle_of_confusion_follows_the_thin_lens),
        stage_test(a_point_becomes_an_even_disc),
        stage_test(a_sharp_subject_has_no_halo),
        stage_test(a_disc_behind_a_subject_reaches_its_edge_and_no_further),
        stage_test(a_near_edge_fades_over_what_is_in_focus),
        stage_test(a_live_focus_glides_to_the_middle_and_jumps_at_a_cut),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
