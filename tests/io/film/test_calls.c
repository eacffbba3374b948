/* What a film refuses, and how long its takes live. */
#include "reel.h"

static void assert_refused(const stage *s, const wold_scene_file *file, wold_film_desc desc,
                           wold_diagnostic_id id, const char *words)
{
    wold_film *film;
    listen_anew();
    assert_int_not_equal(wold_film_create(file, s->renderer, &desc, &film), WOLD_OK);
    assert_null(film);
    assert_heard(id, words);
}

static void a_bad_desc_is_refused(void **state)
{
    wold_scene_file *file = reel_open("panels.json", NULL);
    const wold_film_desc good = reel_desc(1, 30);
    wold_film_desc bad[] = {good, good, good, good, good, good, good};
    bad[0].fps = 0;
    bad[1].start_s = NAN;
    bad[2].height = 0;
    bad[3].samples = WOLD_MAX_SAMPLES + 1;
    bad[4].outputs = EVERY_OUTPUT + 1;
    bad[5].cameras = (const uint32_t[]){2};
    bad[6].camera_count = WOLD_MAX_FILM_CAMERAS + 1;
    assert_refused(*state, file, bad[0], WOLD_DIAGNOSTIC_BAD_VALUE, "fps");
    assert_refused(*state, file, bad[1], WOLD_DIAGNOSTIC_BAD_VALUE, "start_s");
    assert_refused(*state, file, bad[2], WOLD_DIAGNOSTIC_BAD_VALUE, "96x0");
    assert_refused(*state, file, bad[3], WOLD_DIAGNOSTIC_BAD_VALUE, "samples");
    assert_refused(*state, file, bad[4], WOLD_DIAGNOSTIC_BAD_VALUE, "wold_output");
    assert_refused(*state, file, bad[5], WOLD_DIAGNOSTIC_BAD_INDEX, "camera 2");
    assert_refused(*state, file, bad[6], WOLD_DIAGNOSTIC_LIMIT, "65 cameras");
    wold_scene_file_close(file);
}

static void takes_come_in_order_and_outlive_the_film(void **state)
{
    wold_scene_file *file = reel_open("panels.json", "exposure=7");
    wold_film_desc desc = reel_desc(2, 4);
    desc.start_s = 1;
    desc.samples = 1;
    desc.outputs = WOLD_OUTPUT_DEPTH;
    wold_film *film = reel_create(*state, file, &desc);
    wold_take *take;
    assert_int_not_equal(wold_film_collect(film, &take), WOLD_OK);
    assert_heard(WOLD_DIAGNOSTIC_BAD_ARGUMENT, "no take is pending");
    assert_ok(wold_film_draw(film, 6));
    listen_anew();
    assert_int_not_equal(wold_film_draw(film, WOLD_MAX_FILM_FRAME + 1), WOLD_OK);
    assert_heard(WOLD_DIAGNOSTIC_LIMIT, "past the last");
    assert_ok(wold_film_draw(film, WOLD_MAX_FILM_FRAME));
    assert_int_equal(wold_film_pending(film), 4);
    take = reel_collect(film);
    wold_film_destroy(film);
    wold_scene_file_close(file);

    assert_int_equal(wold_take_get_info(take)->frame, 6);
    assert_near(wold_take_get_info(take)->time_s, 2.5, 0);
    assert_near(*(const float *)wold_take_image(take, WOLD_OUTPUT_DEPTH)->pixels, 4.5, 1e-4);
    assert_null(wold_take_image(take, WOLD_OUTPUT_ID));
    assert_non_null(wold_take_labels(take));
    wold_take_destroy(take);
}

/* Ripples give a scene a past. The motion of frame 100 starts at 99, and the film's at -1. */
static void a_frame_is_approached_a_step_at_a_time(void **state)
{
    wold_scene_file *file = reel_open("pond.json", NULL);
    wold_film_desc desc = reel_desc(0, 10);
    wold_film *film = reel_create(*state, file, &desc);
    uint32_t left;
    for (uint32_t call = 1; call <= 102; call++) {
        assert_ok(wold_film_approach(film, 100, &left));
        assert_int_equal(left, call < 100 ? 100 - call : 0);
    }
    assert_ok(wold_film_approach(film, 110, &left));
    assert_int_equal(left, 9);
    /* Frame 99 has been passed, so the way to it begins again. */
    assert_ok(wold_film_approach(film, 100, &left));
    assert_int_equal(left, 99);
    assert_int_equal(wold_film_pending(film), 0);
    assert_int_not_equal(wold_film_approach(film, 100, NULL), WOLD_OK);
    assert_heard(WOLD_DIAGNOSTIC_BAD_ARGUMENT, "is null");
    wold_film_destroy(film);
    wold_scene_file_close(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(a_bad_desc_is_refused),
                                       stage_test(a_frame_is_approached_a_step_at_a_time),
                                       stage_test(takes_come_in_order_and_outlive_the_film)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
