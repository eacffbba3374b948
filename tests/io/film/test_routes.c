/* A frame's bytes do not depend on the frames that were drawn before it. */
#include "reel.h"

static void clips_fog_particles_and_lamps_repeat(void **state)
{
    reel room = reel_shoot(*state, reel_open("room.json", NULL), reel_desc(2, 7), 0, 10);
    assert_route(*state, &room, 0, ROUTE(9, 4, 3, 3, 0, 5, 6));
    assert_route(*state, &room, 1, ROUTE(8, 1));
    reel_free(&room);
}

static void probes_repeat(void **state)
{
    wold_scene_file *file =
        reel_open("room.json", "probes=[{\"size\": 5, \"position\": [0, 2, 1], \"face_size\": 64, "
                               "\"bounces\": 1}]");
    reel room = reel_shoot(*state, file, reel_desc(2, 3), 0, 3);
    assert_route(*state, &room, 1, ROUTE(2, 0));
    reel_free(&room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {stage_test(clips_fog_particles_and_lamps_repeat),
                                       stage_test(probes_repeat)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
