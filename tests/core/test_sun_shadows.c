/* Where the shadows of directional lights lie, against rays and the ephemeris. */
#include "diorama.h"

static const char *const splits_names[] = {"visible splits", "fixed splits"};
static const double elevations_deg[] = {2, 5, 15, 30, 45, 75, 90};

/* A box, a wall and a ball, seen from their shaded side, all `scale` times as large as 1 m. */
static void add_still_life(diorama *d, double scale)
{
    diorama_ground(d, 200 * scale);
    diorama_box(d, (dvec3){0, 0.5 * scale, 0}, (dvec3){scale, scale, scale});
    diorama_box(d, dvec3_scale((dvec3){-2, 0.5, 0}, scale), dvec3_scale((dvec3){1, 1, 0.3}, scale));
    diorama_ball(d, dvec3_scale((dvec3){2, 0.9, 0}, scale), 0.6 * scale);
    diorama_look(d, dvec3_scale((dvec3){1.5, 2.5, 3.5}, scale), (dvec3){0});
    stage_resize(d->s, 256, 144);
}

static void check_from_2_to_90_degrees(diorama *d, uint32_t stride)
{
    for (uint32_t i = 0; i < COUNT_OF(elevations_deg); i += stride) {
        diorama_case(d, "sun at %g degrees, %s", elevations_deg[i],
                     splits_names[d->shadows.splits]);
        diorama_light(d, 0, sun_from(50, elevations_deg[i]));
        const verdict v = diorama_check(d);
        assert_true(v.lit_pixels > 5000 && v.shadowed_pixels > 20);
    }
}

static void no_acne_and_no_gap_from_2_to_90_degrees(void **state)
{
    diorama *d = *state;
    add_still_life(d, 1);
    check_from_2_to_90_degrees(d, 1);
    d->shadows.splits = WOLD_SPLITS_FIXED;
    check_from_2_to_90_degrees(d, 3);
}

static void no_gap_at_the_foot_of_a_box_from_close_by(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 200);
    diorama_box(d, (dvec3){0, 0.25, -0.1}, (dvec3){0.6, 0.5, 0.2});
    diorama_look(d, (dvec3){0.3, 0.4, 0.4}, (dvec3){0.15, 0, 0});
    stage_resize(d->s, 256, 144);
    for (uint32_t i = 0; elevations_deg[i] < 90; i++) {
        diorama_case(d, "sun at %g degrees", elevations_deg[i]);
        diorama_light(d, 0, sun_from(10, elevations_deg[i]));
        assert_true(diorama_check(d).shadowed_pixels > 1000);
    }
}

static void a_grazed_face_stays_dark_behind_a_wall(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 200);
    diorama_box(d, (dvec3){0, 4, -3}, (dvec3){12, 8, 1});
    diorama_box(d, (dvec3){0, 1.5, 0}, (dvec3){2, 3, 2});
    diorama_look(d, (dvec3){25, 2, 8}, (dvec3){0, 2, 0});
    stage_resize(d->s, 256, 144);
    for (int graze_deg = 1; graze_deg <= 9; graze_deg *= 3) {
        diorama_case(d, "%d degrees from the face", graze_deg);
        diorama_light(d, 0, sun_from(graze_deg, 30));
        assert_true(diorama_check(d).shadowed_pixels > 150);
    }
}

static void a_scene_of_10_cm_is_as_clean(void **state)
{
    diorama *d = *state;
    add_still_life(d, 0.02);
    d->camera.near_m = 0.005F;
    check_from_2_to_90_degrees(d, 3);
}

static void an_orthographic_view_is_as_clean(void **state)
{
    diorama *d = *state;
    add_still_life(d, 1);
    diorama_look(d, (dvec3){15, 25, 35}, (dvec3){0});
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    d->camera.height_m = 4;
    check_from_2_to_90_degrees(d, 3);
}

static void a_telephoto_view_from_500_m_is_as_clean(void **state)
{
    diorama *d = *state;
    add_still_life(d, 1);
    diorama_look(d, dvec3_scale(direction_towards(160, 35), 500), (dvec3){0});
    d->camera.fov_y_deg = 0.5F;
    check_from_2_to_90_degrees(d, 3);
}

static void a_scene_1000_km_away_is_as_clean(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){800000.3, 2000.7, -600000.1};
    add_still_life(d, 1);
    check_from_2_to_90_degrees(d, 3);
}

static void shadows_hold_out_to_200_m(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 400);
    for (int i = 0; i < 12; i++) {
        const double distance_m = 4 * pow(1.4, i), side_m = 0.14 * distance_m;
        const dvec3 foot = dvec3_scale(direction_towards(i % 4 * 18 - 27, 0), distance_m);
        diorama_box(d, (dvec3){foot.x, side_m / 2, foot.z}, (dvec3){side_m, side_m, side_m});
    }
    diorama_light(d, 0, sun_from(20, 20));
    diorama_look(d, (dvec3){0, 6, 4}, (dvec3){0, 0, -12});
    stage_resize(d->s, 256, 144);
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        diorama_case(d, "%s", splits_names[splits]);
        d->shadows.splits = splits;
        assert_true(diorama_check(d).shadowed_pixels > 500);
    }
}

static void shadows_survive_a_change_of_projection(void **state)
{
    diorama *d = *state;
    add_still_life(d, 1);
    diorama_light(d, 0, sun_from(50, 30));
    const wold_camera_desc perspective = d->camera;
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    d->camera.near_m = -50;
    /* From beyond the scene, so that its depths are negative. */
    diorama_look(d, (dvec3){-6, -10, -14}, (dvec3){-9, -15, -21});
    stage_frame frame = diorama_draw(d, LIVE);
    d->camera = perspective;
    for (int i = 0; i < 3; i++) {
        stage_frame_free(&frame);
        frame = diorama_next(d);
    }
    const verdict v = diorama_judge(d, &frame);
    assert_true(v.shadowed_pixels > 1000);
    diorama_record(d, "acne or leak", fmax(v.acne, v.leak), 0.02);
    stage_frame_free(&frame);
}

static void the_brightest_light_that_asks_has_the_shadows(void **state)
{
    diorama *d = *state;
    add_still_life(d, 1);
    for (int brightest = 0; brightest < 3; brightest++) {
        diorama_case(d, "light %d is the brightest", brightest);
        for (int i = 0; i < 3; i++) {
            wold_light_desc sun = sun_from(-60 + 60 * i, 35);
            sun.lux = (float[]){400, 100, 20}[(i + 3 - brightest) % 3];
            sun.shadows = i != 2;
            diorama_light(d, (uint32_t)i, sun);
        }
        assert_int_equal(diorama_check(d).lights_blocked, 1);
    }
}

/* Of the pixels from `first`, `stride` apart, the fractional count until the light first rises
 * through half way between their darkest and brightest. */
static double half_light_px(const stage_frame *frame, size_t first, ptrdiff_t stride, size_t count)
{
    const float *green = frame->radiance + 3 * first + 1;
    const double dark = green[0], lit = green[3 * stride * (ptrdiff_t)(count - 1)];
    assert_true(lit > 1.2 * dark);
    double px = 0;
    for (; green[3 * stride] < (dark + lit) / 2; green += 3 * stride)
        px++;
    return px + ((dark + lit) / 2 - green[0]) / (green[3 * stride] - green[0]);
}

/* The camera looks down on where the shadow should end, with the shadow running up the picture. */
static void check_pole(diorama *d, const wold_body *body)
{
    const double height_m = 4, side_m = 0.5;
    wold_instance_desc pole = diorama_prop(d, d->cube, (dvec3){0}, (dvec3){1, 1, 1});
    pole.transform = wold_transform_make((double[]){0, height_m / 2, 0},
                                         (float[]){0, (float)-body->azimuth_deg, 0},
                                         (float[]){(float)side_m, (float)height_m, (float)side_m});
    const wold_instance instance = diorama_place(d, &pole);

    const double length_m = height_m / tan(radians(body->elevation_deg));
    const dvec3 away = direction_towards(body->azimuth_deg + 180, 0);
    const dvec3 tip = dvec3_scale(away, side_m / 2 + length_m);
    const double eye_m = fmax(0.25 * length_m, 1);
    diorama_look(d, (dvec3){tip.x, eye_m, tip.z}, tip);
    memcpy(d->camera.up, (float[]){(float)away.x, 0, (float)away.z}, sizeof d->camera.up);
    const size_t side_px = d->s->width, half_px = side_px / 2;
    const double pixel_m = 2 * eye_m * tan(radians(d->camera.fov_y_deg / 2)) / (double)side_px;

    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        stage_frame frame = diorama_draw(d, kind);
        const size_t foot = (side_px - 1) * side_px + half_px;
        const double end_px = half_light_px(&frame, foot, -(ptrdiff_t)side_px, side_px);
        const double aside_px =
            half_light_px(&frame, foot, 1, half_px) - half_light_px(&frame, foot, -1, half_px);
        const double miss_m = pixel_m * hypot(end_px - (double)half_px, aside_px / 2);
        diorama_record(d, "the tip's miss, as a share of the length", miss_m / length_m, 0.01);
        stage_frame_free(&frame);
    }
    assert_ok(wold_instance_destroy(d->s->scene, instance));
}

static wold_ephemeris go_outdoors(diorama *d, const char *time)
{
    wold_environment_desc environment = wold_environment_defaults();
    environment.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    assert_ok(wold_scene_set_environment(d->s->scene, &environment));
    wold_sky_desc sky = wold_sky_defaults();
    assert_ok(wold_time_parse(time, wold_log_stderr(), &sky.site.unix_time_s));
    assert_ok(wold_scene_set_sky(d->s->scene, &sky));
    wold_ephemeris ephemeris = wold_ephemeris_defaults();
    assert_ok(wold_ephemeris_compute(&sky.site, wold_log_stderr(), &ephemeris));
    diorama_case(d, "%s", time);
    return ephemeris;
}

static void a_poles_shadow_ends_where_the_ephemeris_says(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 200);
    stage_resize(d->s, 129, 129);
    const wold_ephemeris morning = go_outdoors(d, "2026-06-21T10:30Z");
    assert_true(morning.sun.elevation_deg > 60);
    check_pole(d, &morning.sun);
    const wold_ephemeris evening = go_outdoors(d, "2026-06-21T18:50Z");
    assert_true(evening.sun.elevation_deg < 9);
    check_pole(d, &evening.sun);
    const wold_ephemeris night = go_outdoors(d, "2026-01-02T20:00Z");
    assert_true(night.sun.elevation_deg < -18 && night.moon_illuminated_fraction > 0.95);
    check_pole(d, &night.moon);
}

static void the_moons_shadow_comes_on_gradually_at_dusk(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 200);
    stage_resize(d->s, 16, 9);
    d->shadows.cascade_px = 512;
    /* The moon stays in the east, so this wall shades the picture's western end from it. */
    diorama_box(d, (dvec3){0, 1, 0}, (dvec3){0.05, 2, 40});
    diorama_look(d, (dvec3){0, 2.2, 0}, (dvec3){0});
    d->camera.fov_y_deg = 30;
    const wold_ephemeris dusk = go_outdoors(d, "2026-01-02T16:40Z");
    assert_true(dusk.sun.elevation_deg < -1 && dusk.moon.elevation_deg > 5);
    double before = 1;
    for (int minute = 0; minute <= 100; minute += 5) {
        assert_ok(wold_scene_set_time(d->s->scene, 60 * minute));
        stage_frame frame = diorama_draw(d, STILL);
        const double share = nits_at(&frame, 0) / nits_at(&frame, frame.width - 1);
        stage_frame_free(&frame);
        diorama_record(d, "the step in five minutes", fabs(share - before), 0.3);
        before = share;
    }
    assert_true(before < 0.3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(no_acne_and_no_gap_from_2_to_90_degrees),
        diorama_test(no_gap_at_the_foot_of_a_box_from_close_by),
        diorama_test(a_grazed_face_stays_dark_behind_a_wall),
        diorama_test(a_scene_of_10_cm_is_as_clean),
        diorama_test(an_orthographic_view_is_as_clean),
        diorama_test(a_telephoto_view_from_500_m_is_as_clean),
        diorama_test(a_scene_1000_km_away_is_as_clean),
        diorama_test(shadows_hold_out_to_200_m),
        diorama_test(the_brightest_light_that_asks_has_the_shadows),
        diorama_test(a_poles_shadow_ends_where_the_ephemeris_says),
        diorama_test(the_moons_shadow_comes_on_gradually_at_dusk),
        diorama_test(shadows_survive_a_change_of_projection),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
