/* From intents to a vehicle's controls, the camera that chases it, and the ground that it leaves.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>

#include "slope.h"
#include "viewer/chase.h"
#include "viewer/driver.h"
#include "viewer/walker.h"

#define FAR_M 1e6

static void assert_within(double value, double expected, double tolerance)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("%.9g is not within %g of %.9g", value, tolerance, expected);
}

static void the_pedal_brakes_before_it_reverses_and_a_standing_truck_is_held(void **state)
{
    (void)state;
    const struct {
        float speed_m_per_s, pedal;
        bool pulls_handbrake;
        float throttle, brake;
    } cases[] = {{0, 1, false, 1, 0},        {5, 0.5F, false, 0.5F, 0}, {5, 0, false, 0, 0},
                 {5, -0.5F, false, 0, 0.5F}, {0.2F, -1, false, -1, 0},  {-3, -1, false, -1, 0},
                 {-3, 1, false, 0, 1},       {-0.2F, 0, false, 0, 1},   {5, 1, true, 0, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const intent wish = {.pedal = cases[i].pedal, .pulls_handbrake = cases[i].pulls_handbrake};
        const wold_controls_desc controls =
            driver_step(&(driver){0}, &wish, cases[i].speed_m_per_s, 0.1);
        assert_within(controls.throttle, cases[i].throttle, 0);
        assert_within(controls.brake, cases[i].brake, 0);
    }
}

/* The steering's integral over a second with the key down, which is how far a truck turns. */
static double steer_for_a_second(driver *d, float key, int frames)
{
    double sum_s = 0;
    for (int frame = 0; frame < frames; frame++)
        sum_s +=
            driver_step(d, &(intent){.steering = key}, 3, 1.0 / frames).steering / (double)frames;
    return sum_s;
}

static void steering_is_gradual_and_turns_as_far_at_any_frame_rate(void **state)
{
    (void)state;
    driver slow = {0}, quick = {0};
    const double first_s = steer_for_a_second(&slow, 1, 3);
    assert_true(first_s > 0.5 && first_s < 0.8 && slow.steering == 1);
    assert_within(steer_for_a_second(&quick, 1, 240), first_s, 1e-6);
    assert_within(driver_step(&slow, &(intent){.steering = -1}, 3, 0).steering, 1, 0); /* paused */
    assert_within(steer_for_a_second(&slow, 0, 3), steer_for_a_second(&quick, 0, 240), 1e-6);
    assert_within(slow.steering, 0, 1e-12);
}

static void at_no_speed_does_full_lock_roll_the_lorry(void **state)
{
    (void)state;
    const wold_vehicle_desc lorry = wold_vehicle_defaults(2);
    const double wheelbase_m = lorry.axles[1].z_m - lorry.axles[0].z_m;
    const double tipping_m_per_s2 = 9.81 * lorry.axles[0].track_m / 2 / lorry.center_of_mass_y_m;
    for (int speed = -10; speed <= 23; speed++) {
        const double share =
            driver_step(&(driver){.steering = 1}, &(intent){.steering = 1}, speed, 1).steering;
        const double radius_m = wheelbase_m / tan(share * lorry.steering_deg * RADIANS_PER_DEGREE);
        assert_true(speed * speed / radius_m < 0.7 * tipping_m_per_s2);
        assert_true(share == 1 || speed * speed > 25);
    }
}

/* `heading_deg` is 0 for north, and 90 for east. */
static wold_vehicle_state truck_at(double x_m, double y_m, double z_m, double heading_deg)
{
    const float east = (float)sin(heading_deg * RADIANS_PER_DEGREE),
                north = (float)cos(heading_deg * RADIANS_PER_DEGREE);
    wold_vehicle_state truck = wold_vehicle_state_defaults();
    truck.transform = (wold_transform){{x_m, y_m, z_m}, {north, 0, east, 0, 1, 0, -east, 0, north}};
    truck.wheel_count = 1;
    truck.wheels[0].transform =
        (wold_transform){.position_m = {x_m + 2.5 * east, y_m + 0.6, z_m - 2.5 * north}};
    return truck;
}

typedef struct pursuit {
    chase chase;
    camera camera;
    const land *ground;
} pursuit;

static pursuit pursue(wold_vehicle_state truck, const land *ground)
{
    pursuit p = {.ground = ground};
    const wold_camera_desc view = wold_camera_defaults();
    camera_take_over(&p.camera, &view, ground);
    chase_start(&p.chase, &p.camera, &truck, ground);
    return p;
}

static wold_camera_desc step(pursuit *p, wold_vehicle_state truck, intent wish, double elapsed_s)
{
    camera_steer(&p->camera, &wish, p->ground, elapsed_s);
    chase_step(&p->chase, &p->camera, &truck, p->ground, elapsed_s);
    return camera_view(&p->camera, p->ground);
}

/* Up a spiral, by three quarters of a turn from facing east, and so through the south. */
static pursuit circle(const land *ground, int frames_per_s)
{
    pursuit p = pursue(truck_at(FAR_M, 0, -10, 90), ground);
    for (int frame = 1; frame <= 9 * frames_per_s; frame++) {
        const double turned_deg = 30.0 * frame / frames_per_s,
                     turned = turned_deg * RADIANS_PER_DEGREE;
        step(&p, truck_at(FAR_M + 10 * sin(turned), turned, -10 * cos(turned), 90 + turned_deg),
             (intent){0}, 1.0 / frames_per_s);
    }
    return p;
}

static void the_camera_swings_after_the_truck_alike_at_any_frame_rate(void **state)
{
    (void)state;
    const land floor = {0};
    pursuit slow = circle(&floor, 3), quick = circle(&floor, 144);
    assert_within(distance_between_m(camera_view(&slow.camera, &floor).position_m,
                                     camera_view(&quick.camera, &floor).position_m),
                  0, 1e-3);
    assert_within(remainder(slow.camera.yaw_deg, 360), -12, 6);
    const wold_camera_desc rested = step(&slow, truck_at(FAR_M - 10, 5, 0, 0), (intent){0}, 60);
    assert_within(rested.position_m[0], FAR_M - 10, 1e-3);
    assert_within(rested.position_m[2], 11, 2);
}

static void the_camera_keeps_the_users_angle_and_stays_out_of_the_truck(void **state)
{
    (void)state;
    const land floor = {0};
    pursuit p = pursue(truck_at(0, 0, 0, 0), &floor);
    step(&p, truck_at(0, 0, 0, 0), (intent){.turn_deg = {90, 0}, .zoom = 100}, 0);
    step(&p, truck_at(0, 0, 0, 90), (intent){0}, 0);
    const wold_camera_desc view = step(&p, truck_at(0, 0, 0, 90), (intent){0}, 60);
    assert_within(view.position_m[0], 0, 1e-3); /* still on its left, which is now the north */
    assert_within(view.position_m[2], -4.5, 0.7);
}

static void the_camera_does_not_bounce_with_the_truck(void **state)
{
    (void)state;
    const land floor = {0};
    pursuit p = pursue(truck_at(0, 0, 0, 0), &floor);
    const double rest_m = p.camera.pivot_m[1];
    for (int frame = 0; frame < 240; frame++) {
        const double y_m = 0.1 * sin(frame * 9 * RADIANS_PER_DEGREE); /* at 1.5 Hz */
        step(&p, truck_at(0, y_m, 0, 0), (intent){0}, 1.0 / 60);
        assert_within(p.camera.pivot_m[1], rest_m, 0.055);
    }
}

static void assert_clear_sight(const wold_camera_desc *view, const land *ground)
{
    for (int i = 0; i <= 100; i++) {
        double point_m[3], under_m = 0;
        for (int axis = 0; axis < 3; axis++)
            point_m[axis] =
                view->look_at_m[axis] + (view->position_m[axis] - view->look_at_m[axis]) * i / 100;
        assert_true(land_or_water_height(ground, point_m[0], point_m[2], &under_m));
        assert_true(point_m[1] > under_m + 0.3);
    }
}

static double bank_m(double x_m, double z_m, double terrain_m)
{
    (void)z_m;
    return terrain_m + fmax(0, 5 - 2.5 * fabs(x_m - 5));
}

static void the_camera_looks_over_slopes_and_banks_and_then_settles(void **state)
{
    (void)state;
    land hill = slope_create(0, 1.5F), banked = {.paving_m = bank_m};
    const land *grounds[] = {&hill, &banked};
    for (int i = 0; i < 2; i++) {
        pursuit p = pursue(truck_at(-30, 0, 0, -90), grounds[i]);
        const double level_deg = p.camera.pitch_deg;
        for (int x_m = -30; x_m <= 0; x_m++) {
            const wold_camera_desc view = step(&p, truck_at(x_m, 0, 0, -90), (intent){0}, 0.3);
            assert_clear_sight(&view, grounds[i]);
        }
        assert_true(p.camera.pitch_deg < level_deg - 10);
        step(&p, truck_at(-30, 0, 0, -90), (intent){0}, 0.01);
        assert_true(p.camera.pitch_deg < level_deg - 10);
        step(&p, truck_at(-30, 0, 0, -90), (intent){0}, 60);
        assert_within(p.camera.pitch_deg, level_deg, 1e-6);
    }
    slope_destroy(&hill);
}

static void the_camera_cannot_be_dragged_under_a_ford(void **state)
{
    (void)state;
    wold_soil_patch_desc ford = wold_soil_patch_defaults();
    ford.size_m[0] = ford.size_m[1] = 60;
    ford.water_y_m = 0.9;
    wold_soil_desc desc = wold_soil_defaults();
    desc.patches = &ford;
    desc.patch_count = 1;
    land ground = {0};
    assert_int_equal(wold_soil_create(&desc, &ground.soil), WOLD_OK);
    pursuit p = pursue(truck_at(0, 0, 0, 0), &ground);
    const wold_camera_desc view =
        step(&p, truck_at(0, 0, 0, 0), (intent){.turn_deg = {0, 80}}, 0.1);
    assert_true(view.position_m[1] > ford.water_y_m + CAMERA_CLEARANCE_M);
    assert_true(p.camera.pitch_deg > -10); /* though it has come down */
    wold_soil_destroy(ground.soil);
}

static void the_character_goes_down_into_a_rut_and_climbs_out(void **state)
{
    (void)state;
    wold_soil_material mud = wold_soil_material_defaults(WOLD_SOIL_MUD);
    mud.repose_deg = 80;
    wold_soil_desc desc = wold_soil_defaults();
    desc.material = &mud;
    land ground = {0};
    assert_int_equal(wold_soil_create(&desc, &ground.soil), WOLD_OK);
    wold_contact_desc plate = wold_contact_defaults();
    plate.shape = WOLD_CONTACT_BOX;
    plate.size_m[0] = plate.size_m[1] = plate.size_m[2] = 2;
    plate.load_n = 320e3F;
    assert_int_equal(wold_soil_step(ground.soil, &plate, 1, 0.01, NULL), WOLD_OK);
    wold_soil_sample floor = wold_soil_sample_defaults();
    assert_true(wold_soil_sample_at(ground.soil, 0, 0, &floor));
    assert_true(floor.y_m < -0.55);

    walker w = {.position_m = {0, 0, -6}};
    double lowest_m = 0;
    for (int i = 0; i < 600; i++) {
        walker_step(&w, &ground, (double[]){0, 1}, false, 1.0 / 60);
        lowest_m = fmin(lowest_m, w.position_m[1]);
    }
    assert_within(lowest_m, floor.y_m, 0.01);
    assert_true(w.position_m[2] > 6 && w.position_m[1] == 0);
    wold_soil_destroy(ground.soil);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pedal_brakes_before_it_reverses_and_a_standing_truck_is_held),
        cmocka_unit_test(steering_is_gradual_and_turns_as_far_at_any_frame_rate),
        cmocka_unit_test(at_no_speed_does_full_lock_roll_the_lorry),
        cmocka_unit_test(the_camera_swings_after_the_truck_alike_at_any_frame_rate),
        cmocka_unit_test(the_camera_keeps_the_users_angle_and_stays_out_of_the_truck),
        cmocka_unit_test(the_camera_does_not_bounce_with_the_truck),
        cmocka_unit_test(the_camera_looks_over_slopes_and_banks_and_then_settles),
        cmocka_unit_test(the_camera_cannot_be_dragged_under_a_ford),
        cmocka_unit_test(the_character_goes_down_into_a_rut_and_climbs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
