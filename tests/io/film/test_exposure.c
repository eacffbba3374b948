/* A film's exposure follows the light smoothly, though no frame remembers another. */
#include "reel.h"

enum {
    FPS = EXPOSURES_FPS,
    CUT_CAMERA = 0,
    SHAKING_CAMERA = 1
};

static const double stops_between_panels = 4;
static const char *const at_once = "exposure.adaptation=0";

static double largest_step(const float *ev100, uint32_t count)
{
    double largest = 0;
    for (uint32_t i = 1; i < count; i++)
        largest = fmax(largest, fabsf(ev100[i] - ev100[i - 1]));
    return largest;
}

static void it_follows_a_cut_without_a_step_or_a_swing(void **state)
{
    enum {
        LAST_DIM = FPS,
        LAST_BRIGHT = FPS * 7 / 2,
        COUNT = 7 * FPS
    };
    float own, ev100[COUNT];
    reel_exposures(*state, reel_open("panels.json", at_once), CUT_CAMERA, 0, 1, &own);
    reel_exposures(*state, reel_open("panels.json", NULL), CUT_CAMERA, 0, COUNT, ev100);
    for (uint32_t i = 0; i <= LAST_DIM; i++)
        assert_near(ev100[i], own, 1e-4);
    for (uint32_t i = LAST_DIM; i + 1 < COUNT; i++)
        assert_true((ev100[i + 1] - ev100[i]) * (i < LAST_BRIGHT ? 1 : -1) > -1e-4);
    assert_near(ev100[LAST_BRIGHT], own + stops_between_panels, 0.01);
    assert_near(ev100[COUNT - 1], own, 0.01);
    /* No steeper than a live view's start, with its time constant of half a second. */
    assert_true(largest_step(ev100, COUNT) < stops_between_panels / FPS / 0.5);
    assert_true(ev100[LAST_DIM + FPS] - own > ev100[LAST_BRIGHT] - ev100[LAST_BRIGHT + FPS]);

    float alone;
    reel_exposures(*state, reel_open("panels.json", NULL), CUT_CAMERA, LAST_BRIGHT + 11, 1, &alone);
    assert_memory_equal(&alone, &ev100[LAST_BRIGHT + 11], sizeof alone);
}

static void a_flashing_picture_does_not_make_it_flicker(void **state)
{
    float own[4], ev100[2 * FPS];
    reel_exposures(*state, reel_open("panels.json", at_once), SHAKING_CAMERA, 0, LENGTH_OF(own),
                   own);
    reel_exposures(*state, reel_open("panels.json", NULL), SHAKING_CAMERA, 3 * FPS,
                   LENGTH_OF(ev100), ev100);
    assert_near(largest_step(own, LENGTH_OF(own)), stops_between_panels, 0.01);
    assert_true(largest_step(ev100, LENGTH_OF(ev100)) < stops_between_panels / 10);
}

static void a_stated_exposure_is_kept(void **state)
{
    float ev100;
    reel_exposures(*state, reel_open("panels.json", "exposure=7"), CUT_CAMERA, 2 * FPS, 1, &ev100);
    assert_near(ev100, 7, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(it_follows_a_cut_without_a_step_or_a_swing),
                                       stage_test(a_flashing_picture_does_not_make_it_flicker),
                                       stage_test(a_stated_exposure_is_kept)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
