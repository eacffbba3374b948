/* Films of a time-lapse, whose meter moves the sun and puts it back. */
#include "reel.h"

static void clouds_and_the_skys_light_repeat(void **state)
{
    wold_film_desc desc = reel_desc(1, 2);
    desc.samples = 1;
    reel dusk = reel_shoot(*state, reel_open("sunset.json", "clouds=0.4"), desc, 0, 3);
    assert_route(*state, &dusk, 0, ROUTE(2, 1));
    reel_free(&dusk);
}

/* An hour passes in six seconds. */
static void the_exposure_keeps_up_with_a_sunset(void **state)
{
    enum {
        FIRST = 24,
        COUNT = 13
    };
    float ev100[COUNT], own[2];
    reel_exposures(*state, reel_open("sunset.json", NULL), WOLD_CHOSEN_CAMERA, FIRST, COUNT, ev100);
    for (uint32_t i = 0; i < 2; i++)
        reel_exposures(*state, reel_open("sunset.json", "exposure.adaptation=0"),
                       WOLD_CHOSEN_CAMERA, FIRST + i * (COUNT - 1), 1, &own[i]);
    const double stops = own[0] - own[1];
    print_message("the light falls by %.2f stops; the film is off by %.2f and %.2f\n", stops,
                  ev100[0] - own[0], ev100[COUNT - 1] - own[1]);
    assert_true(stops > 1);
    /* Half a second behind, it would be off by half of them. */
    assert_near(ev100[0], own[0], stops / 4);
    assert_near(ev100[COUNT - 1], own[1], stops / 4);
    for (uint32_t i = 1; i < COUNT; i++)
        assert_share(ev100[i - 1] - ev100[i], stops / (COUNT - 1), 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(clouds_and_the_skys_light_repeat),
                                       stage_test(the_exposure_keeps_up_with_a_sunset)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
