/* A film of a scene that has a past, by different routes. */
#include "reel.h"

/* The rate does not divide the simulation's, so frames lie between its steps. */
static void ruts_spray_dirt_and_ripples_repeat(void **state)
{
    reel ford = reel_shoot(*state, reel_open("ford.json", NULL), reel_desc(2, 4.7), 0, 11);
    assert_true(reel_pixels_of_class(&ford, WOLD_CLASS_MUD) > 1000);
    assert_true(reel_pixels_of_class(&ford, WOLD_CLASS_WATER) > 1000);
    assert_route(*state, &ford, 0, ROUTE(10, 3, 8, 8, 0));
    assert_route(*state, &ford, 1, ROUTE(9));
    assert_motion_without_meter(*state, &ford, "ford.json", 6);
    reel_free(&ford);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(ruts_spray_dirt_and_ripples_repeat)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
