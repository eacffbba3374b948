/* A scene under the sky: clouds, the colour of shade, night, and what is recomputed when. */
#include "../support/stage.h"

static void set_sun(stage *s, float elevation_deg)
{
    wold_environment_desc environment = wold_environment_defaults();
    environment.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    assert_ok(wold_scene_set_environment(s->scene, &environment));
    wold_sky_desc sky = wold_sky_defaults();
    sky.fixed_sun = true;
    sky.sun_azimuth_deg = 180;
    sky.sun_elevation_deg = elevation_deg;
    assert_ok(wold_scene_set_sky(s->scene, &sky));
}

static wold_clouds_desc set_cover(stage *s, float cover)
{
    wold_clouds_desc clouds = wold_clouds_defaults();
    clouds.cover = cover;
    assert_ok(wold_scene_set_clouds(s->scene, &clouds));
    return clouds;
}

static void add_ground(stage *s, float window_m)
{
    stage_add(s, stage_plane(s, 3 * window_m), stage_material(s, stage_chalk(1)), (stage_point){0});
    stage_look_down(s, window_m);
}

static double mean_radiance(const stage_frame *frame, size_t channel)
{
    double sum = 0;
    for (size_t i = 0; i < frame->pixel_count; i++)
        sum += frame->radiance[3 * i + channel];
    return sum / (double)frame->pixel_count;
}

static void cover_is_the_share_of_the_ground_in_shade(void **state)
{
    stage *s = *state;
    set_sun(s, 90);
    add_ground(s, 72000);
    for (int tenths = 2; tenths <= 8; tenths += 3) {
        set_cover(s, (float)tenths / 10);
        stage_frame frame = stage_draw(s, 1);
        double low = INFINITY;
        double high = 0;
        for (size_t i = 0; i < frame.pixel_count; i++) {
            low = fmin(low, frame.radiance[3 * i + 1]);
            high = fmax(high, frame.radiance[3 * i + 1]);
        }
        size_t shaded = 0;
        for (size_t i = 0; i < frame.pixel_count; i++)
            shaded += frame.radiance[3 * i + 1] < (low + high) / 2;
        assert_near((double)shaded / (double)frame.pixel_count, tenths / 10.0, 0.04);
        stage_frame_free(&frame);
    }
}

/* Cloud of optical depth 20 or so passes about a third of daylight, and the ground sends some back.
 */
static void an_overcast_sky_dims_the_day_and_hides_the_sun(void **state)
{
    stage *s = *state;
    set_sun(s, 50);
    add_ground(s, 10);
    const double clear_nits = stage_middle_radiance(s, 1);
    set_cover(s, 1);
    assert_near(stage_middle_radiance(s, 1) / clear_nits, 0.35, 0.15);
    stage_look(s, (stage_point){0, 1, 0}, (stage_point){0, 1 + tan(50 * STAGE_PI / 180), 1});
    assert_true(stage_middle_radiance(s, 1) < clear_nits);
}

static void a_storm_is_dark_and_grey_and_lights_the_land_alike_from_any_height(void **state)
{
    stage *s = *state;
    set_sun(s, 40);
    wold_clouds_desc clouds = set_cover(s, 1);
    clouds.optical_depth = 100;
    assert_ok(wold_scene_set_clouds(s->scene, &clouds));
    stage_look(s, (stage_point){0, 2, 0}, (stage_point){0, 3, -1});
    assert_near(stage_middle_radiance(s, 2) / stage_middle_radiance(s, 0), 1, 0.15);

    add_ground(s, 10);
    const double from_below = stage_middle_radiance(s, 0);
    stage_look(s, (stage_point){0, 2400, 0}, (stage_point){0});
    assert_share(stage_middle_radiance(s, 0), from_below, 0.2);
}

static void clouds_and_their_shadows_drift_with_the_wind(void **state)
{
    stage *s = *state;
    set_sun(s, 60);
    add_ground(s, 7300); /* 100 m a pixel */
    wold_clouds_desc clouds = set_cover(s, 0.5F);
    clouds.wind_m_per_s[0] = 10;
    clouds.wind_m_per_s[1] = -5;
    assert_ok(wold_scene_set_clouds(s->scene, &clouds));
    stage_frame before = stage_draw(s, 1);
    assert_ok(wold_scene_set_time(s->scene, 100));
    stage_frame after = stage_draw(s, 1);
    /* The sky above the camera has changed too, and that adds the same light everywhere. */
    const double added = stage_radiance_at(&after, 10, 0)[1] - stage_radiance_at(&before, 0, 5)[1];
    double most_change = 0;
    for (uint32_t y = 5; y < s->height; y++) {
        for (uint32_t x = 0; x + 10 < s->width; x++) {
            const double nits = stage_radiance_at(&before, x, y)[1] + added;
            assert_share(stage_radiance_at(&after, x + 10, y - 5)[1], nits, 0.01);
            most_change = fmax(most_change, fabs(stage_radiance_at(&after, x, y)[1] / nits - 1));
        }
    }
    assert_true(most_change > 1);
    stage_frame_free(&before);
    stage_frame_free(&after);
}

static void clouds_redden_at_sunset_and_hide_the_land_from_above(void **state)
{
    stage *s = *state;
    set_cover(s, 1);
    stage_add(s, stage_plane(s, 1e5F), stage_material(s, stage_chalk(0)), (stage_point){0});
    stage_look(s, (stage_point){0, 4000, 0}, (stage_point){0, 0, 0});
    set_sun(s, 60);
    stage_frame noon = stage_draw(s, 1);
    set_sun(s, 1);
    stage_frame dusk = stage_draw(s, 1);
    assert_int_equal(stage_covered_pixels(&noon), noon.pixel_count);
    assert_near(mean_radiance(&noon, 1) * STAGE_PI / (128000 * 0.866), 0.5, 0.25);
    assert_near(mean_radiance(&noon, 0) / mean_radiance(&noon, 2), 1, 0.15);
    assert_true(mean_radiance(&dusk, 0) > 2 * mean_radiance(&dusk, 2));
    stage_frame_free(&noon);
    stage_frame_free(&dusk);
}

static void shade_is_blue_and_a_peak_keeps_the_sun_after_sunset(void **state)
{
    stage *s = *state;
    wold_atmosphere_desc air = wold_atmosphere_defaults();
    air.ground_albedo[0] = air.ground_albedo[1] = air.ground_albedo[2] = 0.05F;
    assert_ok(wold_scene_set_atmosphere(s->scene, &air));
    const wold_mesh box = stage_box(s, 2000);
    const wold_material white = stage_material(s, stage_chalk(1));
    stage_add(s, box, white, (stage_point){0});
    set_sun(s, 30);
    stage_look(s, (stage_point){0, 2, -1010}, (stage_point){0, 2, 0});
    assert_true(stage_middle_radiance(s, 2) > 1.5 * stage_middle_radiance(s, 0));

    /* From 6 km up, the horizon dips 2.5 degrees. */
    stage_add(s, box, white, (stage_point){0, 6000, 0});
    set_sun(s, -1);
    stage_look(s, (stage_point){0, 2, 9000}, (stage_point){0, 20, 1000});
    const double foot_nits = stage_middle_radiance(s, 0);
    stage_look(s, (stage_point){0, 2, 9000}, (stage_point){0, 6000, 1000});
    assert_true(stage_middle_radiance(s, 0) > 5 * foot_nits);
    assert_true(stage_middle_radiance(s, 0) > 3 * stage_middle_radiance(s, 2));
}

static double mean_code(stage *s, size_t channel)
{
    stage_frame frame = stage_draw(s, 1);
    double sum = 0;
    for (size_t i = 0; i < frame.pixel_count; i++)
        sum += frame.color[4 * i + channel];
    stage_frame_free(&frame);
    return sum / (double)frame.pixel_count;
}

static void night_has_its_floor_of_light_and_looks_like_night(void **state)
{
    stage *s = *state;
    add_ground(s, 10);
    double last = 255;
    for (int degrees = 10; degrees >= -30; degrees -= 8) {
        set_sun(s, (float)degrees);
        const double code = mean_code(s, 1);
        assert_true(code < last + 1 && code > 8);
        last = code;
    }
    assert_true(last < 30 && mean_code(s, 2) > last);
    assert_share(STAGE_PI * stage_middle_radiance(s, 1), 0.001, 0.1);

    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.night = 0;
    assert_ok(wold_view_set_exposure(s->view, &exposure));
    assert_true(mean_code(s, 1) > 110);
}

static void holding_the_meters_reading_repeats_a_still_by_day_and_night(void **state)
{
    stage *s = *state;
    add_ground(s, 10);
    stage_look(s, (stage_point){0, 2, 9}, (stage_point){0});
    for (int degrees = 20; degrees >= -20; degrees -= 20) {
        set_sun(s, (float)degrees);
        wold_exposure_desc exposure = wold_exposure_defaults();
        exposure.compensation_ev = 0.7F;
        assert_ok(wold_view_set_exposure(s->view, &exposure));
        stage_frame metered = stage_draw(s, 1);
        const double dimming_ev = metered.stats.ev100 + 0.7 - metered.stats.metered_ev100;
        if (degrees)
            assert_near(dimming_ev, degrees > 0 ? 0 : 3.2, 0.3);
        exposure.mode = WOLD_EXPOSURE_HELD;
        exposure.ev100 = metered.stats.metered_ev100;
        assert_ok(wold_view_set_exposure(s->view, &exposure));
        stage_frame held = stage_draw(s, 1);
        assert_memory_equal(held.color, metered.color, 4 * held.pixel_count);
        assert_near(held.stats.ev100, metered.stats.ev100, 0);
        stage_frame_free(&metered);
        stage_frame_free(&held);
    }
}

static stage_frame draw_at_rate(stage *s, float time_rate, double time_s)
{
    wold_sky_desc sky = wold_sky_defaults();
    sky.time_rate = time_rate;
    assert_ok(wold_scene_set_time(s->scene, time_s));
    assert_ok(wold_scene_set_sky(s->scene, &sky));
    return stage_draw(s, 1);
}

/* The longest lapse ends at night, among the stars. */
static void a_time_lapse_shows_the_sky_of_a_later_or_earlier_time(void **state)
{
    stage *s = *state;
    set_sun(s, 0);
    set_cover(s, 0.4F);
    stage_look(s, (stage_point){0, 2, 0}, (stage_point){-3, 4, 1});
    stage_frame start = draw_at_rate(s, 1, 0);
    const float rates[] = {0, 60, -900, 7200};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        stage_frame lapsed = draw_at_rate(s, rates[i], 4);
        stage_frame waited = draw_at_rate(s, 1, 4.0 * rates[i]);
        assert_int_equal(stage_differing_pixels(&lapsed, &waited, 0), 0);
        assert_int_equal(stage_differing_pixels(&lapsed, &start, 0.01) > start.pixel_count / 4,
                         rates[i] != 0);
        stage_frame_free(&lapsed);
        stage_frame_free(&waited);
    }
    stage_frame_free(&start);
}

static void nothing_overflows_from_starlight_to_the_sun_s_disc(void **state)
{
    static const float elevations_deg[] = {-90, -40, -12, -0.4F, 0, 3, 90};
    static const double heights_m[] = {-500, 2, 2500, 30000, 2e5};
    stage *s = *state;
    stage_resize(s, 33, 19);
    stage_add(s, stage_sphere(s, 100), (wold_material){0}, (stage_point){0, 0, 400});
    for (size_t i = 0; i < 35; i++) {
        const double elevation = elevations_deg[i / 5] * STAGE_PI / 180;
        const stage_point eye = {0, heights_m[i % 5], 0};
        set_sun(s, elevations_deg[i / 5]);
        set_cover(s, i % 2 ? 0.5F : 0);
        stage_look(s, eye, (stage_point){0, eye.y + sin(elevation), cos(elevation)});
        stage_frame frame = stage_draw(s, i % 3 == 0);
        for (size_t k = 0; k < 3 * frame.pixel_count; k++)
            assert_true(frame.radiance[k] >= 0 && frame.radiance[k] < 3e9);
        stage_frame_free(&frame);
    }
}

static bool ran(const stage_frame *frame, const char *pass)
{
    for (uint32_t i = 0; i < frame->stats.pass_count; i++)
        if (strcmp(frame->stats.passes[i].name, pass) == 0)
            return true;
    return false;
}

static void tables_are_rebuilt_only_when_their_inputs_change(void **state)
{
    stage *s = *state;
    wold_atmosphere_desc hazy = wold_atmosphere_defaults();
    hazy.haze = 20;
    for (int i = 0; i < 4; i++) {
        set_sun(s, i < 2 ? 30 : 31);
        if (i == 3)
            assert_ok(wold_scene_set_atmosphere(s->scene, &hazy));
        stage_frame frame = stage_draw(s, 0);
        assert_int_equal(ran(&frame, "sky.transmittance"), i == 0 || i == 3);
        assert_int_equal(ran(&frame, "sky.scattering"), i == 0 || i == 3);
        assert_int_equal(ran(&frame, "sky.view"), i != 1);
        assert_int_equal(ran(&frame, "sky.light"), i != 1);
        stage_frame_free(&frame);
    }
}

static void sky_light_follows_over_several_frames_but_at_once_after_a_cut(void **state)
{
    stage *s = *state;
    wold_material_desc glossy = wold_material_defaults();
    glossy.roughness = 0.1F;
    stage_add(s, stage_sphere(s, 1), stage_material(s, glossy), (stage_point){0, 0, -2});
    set_sun(s, 5);
    stage_frame dusk = stage_draw(s, 0);
    set_sun(s, 40);
    wold_view_reset(s->view);
    stage_frame day = stage_draw(s, 0);
    assert_true(stage_differing_pixels(&dusk, &day, 0.1) > day.pixel_count / 2);

    set_sun(s, 5);
    int frames = 0;
    for (size_t differing = 1; differing && frames < 20; frames++) {
        stage_frame live = stage_draw(s, 0);
        differing = stage_differing_pixels(&dusk, &live, 1e-4);
        stage_frame_free(&live);
    }
    assert_in_range(frames, 3, 10);

    /* The one frame after the cut equals a view that has had time to catch up. */
    set_sun(s, 40);
    stage_frame cut = stage_draw(s, 0);
    assert_true(stage_differing_pixels(&day, &cut, 1e-4) > 0);
    for (int i = 0; i < 10; i++) {
        stage_frame_free(&cut);
        cut = stage_draw(s, 0);
    }
    assert_int_equal(stage_differing_pixels(&day, &cut, 1e-4), 0);
    stage_frame_free(&cut);
    stage_frame_free(&day);
    stage_frame_free(&dusk);
}

static void impossible_skies_are_refused(void **state)
{
    stage *s = *state;
    const wold_diagnostic_id bad = WOLD_DIAGNOSTIC_BAD_VALUE;
    wold_sky_desc sky = wold_sky_defaults();
    sky.site.latitude_deg = 91;
    stage_expect_error(s, wold_scene_set_sky(s->scene, &sky), bad);
    sky = wold_sky_defaults();
    sky.time_rate = 2e6F;
    stage_expect_error(s, wold_scene_set_sky(s->scene, &sky), bad);
    stage_expect_error(s, wold_scene_set_time(s->scene, NAN), bad);
    wold_atmosphere_desc air = wold_atmosphere_defaults();
    air.mie_scattering_per_km[1] = 1;
    stage_expect_error(s, wold_scene_set_atmosphere(s->scene, &air), bad);
    wold_clouds_desc clouds = wold_clouds_defaults();
    clouds.cover = 40;
    stage_expect_error(s, wold_scene_set_clouds(s->scene, &clouds), bad);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(cover_is_the_share_of_the_ground_in_shade),
        stage_test(an_overcast_sky_dims_the_day_and_hides_the_sun),
        stage_test(a_storm_is_dark_and_grey_and_lights_the_land_alike_from_any_height),
        stage_test(clouds_and_their_shadows_drift_with_the_wind),
        stage_test(clouds_redden_at_sunset_and_hide_the_land_from_above),
        stage_test(shade_is_blue_and_a_peak_keeps_the_sun_after_sunset),
        stage_test(night_has_its_floor_of_light_and_looks_like_night),
        stage_test(holding_the_meters_reading_repeats_a_still_by_day_and_night),
        stage_test(a_time_lapse_shows_the_sky_of_a_later_or_earlier_time),
        stage_test(nothing_overflows_from_starlight_to_the_sun_s_disc),
        stage_test(tables_are_rebuilt_only_when_their_inputs_change),
        stage_test(sky_light_follows_over_several_frames_but_at_once_after_a_cut),
        stage_test(impossible_skies_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
