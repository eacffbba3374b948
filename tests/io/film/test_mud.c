/* A film of a scene that has a past, by different routes. */
#include "reel.h"

static bool vehicles_can_move(const stage *s, const wold_scene_file *file)
{
    const wold_film_desc desc = reel_desc(1, 1);
    wold_film *film = reel_create(s, file, &desc);
    const wold_result result = wold_playback_reset_vehicle(wold_film_playback(film), 0);
    wold_film_destroy(film);
    return result != WOLD_ERROR_UNSUPPORTED;
}

/* The rate does not divide the simulation's, so frames lie between its steps. */
static void ruts_spray_dirt_and_ripples_repeat(void **state)
{
    wold_scene_file *file = reel_open("ford.json", NULL);
    if (!vehicles_can_move(*state, file)) {
        wold_scene_file_close(file);
        skip();
    }
    reel ford = reel_shoot(*state, file, reel_desc(2, 4.7), 0, 11);
    assert_true(reel_pixels_of_class(&ford, WOLD_CLASS_MUD) > 1000);
    assert_true(reel_pixels_of_class(&ford, WOLD_CLASS_WATER) > 1000);
    assert_true(reel_pixels_of_class(&ford, WOLD_CLASS_VEHICLE) > 1000);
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
