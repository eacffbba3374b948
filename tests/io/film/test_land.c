/* A film of open land, by different routes. */
#include "reel.h"

static void ground_grass_and_plants_repeat(void **state)
{
    reel meadow = reel_shoot(*state, reel_open("meadow.json", NULL), reel_desc(2, 4), 0, 8);
    assert_true(reel_pixels_of_class(&meadow, WOLD_CLASS_GRASS) > 1000);
    assert_true(reel_pixels_of_class(&meadow, WOLD_CLASS_SCATTER) > 1000);
    assert_route(*state, &meadow, 0, ROUTE(7, 2, 3, 0));
    assert_route(*state, &meadow, 1, ROUTE(5));
    assert_motion_without_meter(*state, &meadow, "meadow.json", 3);
    reel_free(&meadow);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(ground_grass_and_plants_repeat)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
