/* Fails each allocation of a fleet in turn. ODE's own are out of reach. */
#include <wold/vehicle.h>

#include "memory/heap.h"
#include "support/stage.h"

static uint32_t find_trunk(void *user, const double area_m[4], wold_obstacle *found,
                           uint32_t capacity)
{
    (void)user, (void)capacity;
    *found = (wold_obstacle){.foot_m = {area_m[0] + 2, 0, area_m[1]}, .size_m = {0.3F, 9, 0}};
    return 1;
}

static wold_result drive(wold_fleet *fleet)
{
    const wold_obstacle box = {.foot_m = {3, 0, 0}, .kind = WOLD_OBSTACLE_BOX, .size_m = {1, 1, 1}};
    const wold_vehicle_desc desc = wold_vehicle_defaults(2);
    wold_route_desc route = wold_route_defaults();
    route.points_m = (const double[]){0, -9};
    route.point_count = 1;
    wold_vehicle truck = {0, 0};
    wold_result result = wold_fleet_set_obstacles(fleet, &box, 1);
    result = result ? result : wold_vehicle_create(fleet, &desc, &truck);
    result = result ? result : wold_vehicle_follow(fleet, truck, &route);
    for (int i = 0; i < 3 && result == WOLD_OK; i++)
        result = wold_fleet_step(fleet, NULL, 0);
    return result;
}

static void a_fleet_leaks_nothing(void **unused)
{
    (void)unused;
    const heap_use before = heap_in_use();
    int failures = 0;
    heap_forget();
    for (bool failed = true; failed; failures += failed) {
        wold_soil_desc soil = wold_soil_defaults();
        wold_fleet_desc desc = wold_fleet_defaults();
        soil.log = desc.log = (wold_log){0};
        desc.find_obstacles = find_trunk;
        assert_ok(wold_soil_create(&soil, &desc.soil));
        wold_fleet *fleet = NULL;
        heap_arm(2, 0);
        wold_result result = wold_fleet_create(&desc, &fleet);
        result = result ? result : drive(fleet);
        failed = heap_disarm();
        wold_fleet_destroy(fleet);
        wold_soil_destroy(desc.soil);
        if (result == WOLD_ERROR_UNSUPPORTED)
            skip();
        assert_int_equal(result, failed ? WOLD_ERROR_MEMORY : WOLD_OK);
        assert_int_equal(heap_in_use().blocks, before.blocks);
    }
    assert_true(failures > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_fleet_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
