/* Stains: where they show, how they age, and how many a scene keeps. */
#include "diorama.h"

#include <wold/stain.h>

/* Of albedo 0.5 under a sky of 1 cd/m², at 16 pixels a metre. */
static void add_floor(stage *s)
{
    stage_add(s, stage_plane(s, 20), stage_material(s, stage_chalk(0.5F)), (stage_point){0});
    stage_resize(s, 64, 64);
    stage_look_down(s, 4);
    stage_uniform_sky(s, 1);
}

static wold_stain_desc stain_of(wold_stain_kind kind)
{
    wold_stain_desc desc = wold_stain_defaults(kind);
    desc.size_m = 2;
    return desc;
}

static double middle_nits_at(stage *s, double time_s)
{
    assert_ok(wold_scene_set_time(s->scene, time_s));
    stage_frame frame = stage_draw(s, 0);
    const double nits = nits_at(&frame, 32 * 64 + 32);
    stage_frame_free(&frame);
    return nits;
}

static void each_has_its_own_shape_within_its_size(void **state)
{
    stage *s = *state;
    add_floor(s);
    stage_frame last = stage_draw(s, 0);
    for (int i = 0; i < 12; i++) {
        const wold_stain_desc desc = stain_of(i < 7 ? WOLD_STAIN_MUD : WOLD_STAIN_OIL);
        assert_ok(wold_stain_clear(s->scene));
        assert_ok(wold_stain_add(s->scene, &desc));
        stage_frame frame = stage_draw(s, 0);
        size_t dark = 0;
        for (uint32_t row = 0; row < 64; row++)
            for (uint32_t column = 0; column < 64; column++) {
                const double nits = nits_at(&frame, 64 * row + column);
                dark += nits < 0.25;
                if (hypot(row - 31.5, column - 31.5) > 18)
                    assert_near(nits, 0.5, 0.005);
            }
        assert_in_range(dark, 100, 650); /* its disc has 804 */
        assert_true(stage_differing_pixels(&frame, &last, 0.3) > 50);
        stage_frame_free(&last);
        last = frame;
    }
    stage_frame_free(&last);
}

static void water_dries_away_mud_pales_and_oil_stays(void **state)
{
    stage *s = *state;
    add_floor(s);
    wold_stain_desc desc = stain_of(WOLD_STAIN_WET);
    assert_ok(wold_stain_add(s->scene, &desc));
    assert_near(middle_nits_at(s, 0), 0.25, 0.01);
    assert_near(middle_nits_at(s, 22), 0.39, 0.09);
    assert_int_equal(wold_stain_count(s->scene), 1);
    assert_near(middle_nits_at(s, 30), 0.5, 0.005);
    assert_int_equal(wold_stain_count(s->scene), 0);

    desc = stain_of(WOLD_STAIN_MUD);
    desc.color[1] = 0.3F;
    assert_ok(wold_stain_add(s->scene, &desc));
    const double wet = middle_nits_at(s, 30);
    const double dry = middle_nits_at(s, 150);
    assert_near(dry, 0.27, 0.04);
    assert_true(wet < 0.5 * dry);

    desc = stain_of(WOLD_STAIN_OIL);
    assert_ok(wold_stain_add(s->scene, &desc));
    assert_true(middle_nits_at(s, 1e6) < 0.05);
    assert_int_equal(wold_stain_count(s->scene), 2);
}

static void it_keeps_to_its_receivers_and_its_side(void **state)
{
    stage *s = *state;
    add_floor(s);
    wold_stain_desc desc = stain_of(WOLD_STAIN_OIL);
    desc.receivers = WOLD_RECEIVER_GROUND;
    assert_ok(wold_stain_add(s->scene, &desc));
    desc.receivers = WOLD_RECEIVER_OBJECTS;
    desc.normal[1] = -3;
    assert_ok(wold_stain_add(s->scene, &desc));
    assert_near(middle_nits_at(s, 0), 0.5, 0.005);
    desc.normal[1] = desc.normal[2] = 3;
    assert_ok(wold_stain_add(s->scene, &desc));
    assert_true(middle_nits_at(s, 0) < 0.1);
}

static void add_elsewhere(stage *s, uint32_t count)
{
    wold_stain_desc desc = stain_of(WOLD_STAIN_MUD);
    desc.position_m[0] = 100;
    for (uint32_t i = 0; i < count; i++)
        assert_ok(wold_stain_add(s->scene, &desc));
}

static void the_oldest_fades_and_is_replaced(void **state)
{
    stage *s = *state;
    add_floor(s);
    const wold_stain_desc desc = stain_of(WOLD_STAIN_OIL);
    assert_ok(wold_stain_add(s->scene, &desc));
    add_elsewhere(s, WOLD_MAX_STAINS - 200);
    assert_true(middle_nits_at(s, 0) < 0.06);
    add_elsewhere(s, 136);
    assert_near(middle_nits_at(s, 0), 0.275, 0.02);
    add_elsewhere(s, 63);
    assert_near(middle_nits_at(s, 0), 0.5, 0.005);
    add_elsewhere(s, 2000);
    assert_int_equal(wold_stain_count(s->scene), WOLD_MAX_STAINS);
    assert_near(middle_nits_at(s, 0), 0.5, 0.005);
}

static void bad_stains_are_refused(void **state)
{
    stage *s = *state;
    wold_stain_desc bad[8];
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = stain_of(WOLD_STAIN_MUD);
    bad[0].position_m[2] = NAN;
    bad[1].normal[1] = 0;
    bad[2].size_m = 0;
    bad[3].kind = (wold_stain_kind)3;
    bad[4].color[0] = 2;
    bad[5].opacity = NAN;
    bad[6].lifetime_s = -1;
    bad[7].receivers = WOLD_RECEIVER_ALL + 1;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        stage_expect_error(s, wold_stain_add(s->scene, &bad[i]), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_stain_add(s->scene, NULL), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    assert_int_equal(wold_stain_count(s->scene), 0);
    assert_int_equal(wold_stain_count(NULL), 0);
    assert_int_equal(wold_stain_clear(NULL), WOLD_ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(each_has_its_own_shape_within_its_size),
        stage_test(water_dries_away_mud_pales_and_oil_stays),
        stage_test(it_keeps_to_its_receivers_and_its_side),
        stage_test(the_oldest_fades_and_is_replaced),
        stage_test(bad_stains_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
