/* The viewer's camera, and where it puts a character. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#include "slope.h"
#include "viewer/camera.h"

static camera looking(camera_mode mode, const double eye_m[3], const double at_m[3],
                      const land *ground)
{
    wold_camera_desc view = wold_camera_defaults();
    memcpy(view.position_m, eye_m, sizeof view.position_m);
    memcpy(view.look_at_m, at_m, sizeof view.look_at_m);
    camera c = {.mode = mode};
    camera_take_over(&c, &view, ground);
    return c;
}

static land ball(double radius_m)
{
    const double half_m = radius_m / sqrt(3);
    return land_of(NULL, (double[]){-half_m, -half_m, -half_m}, (double[]){half_m, half_m, half_m});
}

static void assert_eye(const camera *c, const land *ground, const double expected_m[3])
{
    const wold_camera_desc view = camera_view(c, ground);
    for (int axis = 0; axis < 3; axis++)
        assert_true(fabs(view.position_m[axis] - expected_m[axis]) < 1e-6);
}

static void taking_over_and_changing_mode_keep_the_view(void **state)
{
    (void)state;
    const land ground = ball(5);
    const double eye_m[] = {1e6 + 3, 4, -7};
    camera c = looking(CAMERA_ORBIT, eye_m, (double[]){1e6, 1, 2}, &ground);
    const double yaw_deg = c.yaw_deg, pitch_deg = c.pitch_deg;
    for (int i = 0; i < 3; i++) {
        assert_eye(&c, &ground, eye_m);
        assert_true(fabs(c.yaw_deg - yaw_deg) + fabs(c.pitch_deg - pitch_deg) < 1e-6);
        camera_set_mode(&c, i % 2 ? CAMERA_ORBIT : CAMERA_FLY, 0, &ground);
    }
}

static void it_orbits_the_pivot_and_flies_where_it_looks(void **state)
{
    (void)state;
    const land ground = ball(4);
    camera c = looking(CAMERA_ORBIT, (double[]){0, 0, 8}, (double[]){0, 0, 0}, &ground);
    camera_steer(&c, &(intent){.turn_deg = {90, 0}}, &ground, 1);
    assert_eye(&c, &ground, (double[]){-8, 0, 0});
    camera_set_mode(&c, CAMERA_FLY, 0, &ground);
    camera_steer(&c, &(intent){.turn_deg = {90, 0}}, &ground, 1);
    assert_eye(&c, &ground, (double[]){-8, 0, 0});
    camera_steer(&c, &(intent){.move = {0, 0, 1}}, &ground, 1);
    assert_eye(&c, &ground, (double[]){-8, 0, 2});
    camera_steer(&c, &(intent){.move = {1, 0, 0}, .hurries = true}, &ground, 1);
    assert_eye(&c, &ground, (double[]){-16, 0, 2});
}

static void a_camera_with_only_a_direction_orbits_the_scene(void **state)
{
    (void)state;
    const land ground = ball(4);
    camera c = looking(CAMERA_ORBIT, (double[]){0, 0, 20}, (double[]){0, 0, 19}, &ground);
    camera_steer(&c, &(intent){.turn_deg = {180, 0}}, &ground, 1);
    assert_eye(&c, &ground, (double[]){0, 0, -20});
}

static double flown_m(const land *ground, double height_m)
{
    camera c =
        looking(CAMERA_FLY, (double[]){-50, height_m, 0}, (double[]){-50, height_m, -2}, ground);
    camera_steer(&c, &(intent){.move = {0, 0, 1}}, ground, 1);
    return -camera_view(&c, ground).position_m[2];
}

static void speed_suits_the_scene_and_the_height(void **state)
{
    (void)state;
    const land ring = ball(0.01), room = ball(5);
    land hills = slope_create(0, 0.5F);
    assert_true(flown_m(&ring, 0) > 0.002 && flown_m(&ring, 0) < 0.02);
    assert_true(flown_m(&room, 0) > 1 && flown_m(&room, 0) < 10);
    assert_true(flown_m(&hills, 2) < 10);
    assert_true(flown_m(&hills, 100) > 5 * flown_m(&hills, 2));
    slope_destroy(&hills);
}

static float noise(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) / (1 << 23) - 1;
}

static void no_steering_takes_it_under_the_ground(void **state)
{
    (void)state;
    land ground = slope_create(0, 0.8F);
    uint32_t seed = 1;
    for (camera_mode mode = CAMERA_ORBIT; mode <= CAMERA_FOLLOW; mode++) {
        camera c = looking(mode, (double[]){-5, 3, 0}, (double[]){5, 5, 0}, &ground);
        int touches = 0;
        for (int i = 0; i < 3000; i++) {
            const intent wish = {{noise(&seed), noise(&seed) - 0.5F, noise(&seed)},
                                 {40 * noise(&seed), 30 * noise(&seed)},
                                 .zoom = noise(&seed) / 10};
            camera_steer(&c, &wish, &ground, 0.1);
            const wold_camera_desc view = camera_view(&c, &ground);
            const double above_m = view.position_m[1] - 0.8 * fmax(0, view.position_m[0]);
            assert_true(above_m > CAMERA_CLEARANCE_M - 1e-3);
            touches += above_m < CAMERA_CLEARANCE_M + 1e-3;
        }
        assert_true(touches > 100);
    }
    slope_destroy(&ground);
}

static void the_floor_is_at_zero_or_under_a_centred_model(void **state)
{
    (void)state;
    assert_true(land_of(NULL, (double[]){-9, -0.5, -9}, (double[]){9, 3, 9}).floor_m == 0);
    assert_true(land_of(NULL, (double[]){-1, -1, -1}, (double[]){1, 1, 1}).floor_m == -1);
    assert_true(land_of(NULL, (double[]){-9, 70, -9}, (double[]){9, 75, 9}).floor_m == 70);
}

static void a_character_is_put_on_the_ground_in_sight(void **state)
{
    (void)state;
    land ground = slope_create(0, 0.5F);
    double place_m[3];
    land_find_place(&ground, (double[]){10, 7, 0}, (double[]){1, 0, 0}, place_m);
    assert_true(fabs(place_m[0] - 15) + fabs(place_m[1] - 7.5) < 1e-4);
    land_find_place(&ground, (double[]){-90, 40, 0}, (double[]){0.6, -0.8, 0}, place_m);
    assert_true(fabs(place_m[0] + 60) + fabs(place_m[1]) < 1e-4);
    land_find_place(&ground, (double[]){900, 400, 0}, (double[]){0, 1, 0}, place_m);
    assert_true(place_m[0] <= 100 && fabs(place_m[1] - place_m[0] / 2) < 1e-4);
    slope_destroy(&ground);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(taking_over_and_changing_mode_keep_the_view),
        cmocka_unit_test(it_orbits_the_pivot_and_flies_where_it_looks),
        cmocka_unit_test(a_camera_with_only_a_direction_orbits_the_scene),
        cmocka_unit_test(speed_suits_the_scene_and_the_height),
        cmocka_unit_test(no_steering_takes_it_under_the_ground),
        cmocka_unit_test(the_floor_is_at_zero_or_under_a_centred_model),
        cmocka_unit_test(a_character_is_put_on_the_ground_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
