/* Fails each allocation of a fleet, and of a body, in turn. ODE's own are out of reach. */
#include <wold/vehicle_body.h>

#include <stdlib.h>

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

/* Of one part, or a generated lorry if that is null. */
static wold_result show_body(wold_scene *scene, const wold_body_part *part)
{
    const wold_vehicle_desc vehicle = wold_vehicle_defaults(2);
    wold_vehicle_body_desc desc = wold_vehicle_body_defaults();
    desc.log = (wold_log){0};
    desc.vehicle = &vehicle;
    desc.parts = part;
    desc.part_count = part != NULL;
    wold_vehicle_body *body = NULL;
    wold_result result = wold_vehicle_body_create(scene, &desc, &body);
    assert_true((result == WOLD_OK) == (body != NULL));
    result = result ? result : wold_vehicle_body_set_lamps(body, true);
    wold_vehicle_body_destroy(body);
    return result;
}

static int fail_body(wold_scene *scene, const wold_body_part *part, int most)
{
    int failures = 0;
    heap_forget();
    for (bool failed = true; failed && failures < most; failures += failed) {
        heap_arm(1, 0);
        const wold_result result = show_body(scene, part);
        failed = heap_disarm();
        assert_true(result == WOLD_OK || (failed && result == WOLD_ERROR_MEMORY));
    }
    return failures;
}

/* A lorry is slow to make, so only its first allocations fail, unless WOLD_TEST_REPEATS is set. */
static void a_body_leaks_nothing(void **unused)
{
    (void)unused;
    const heap_use before = heap_in_use();
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = (wold_log){0};
    wold_renderer *renderer = NULL;
    wold_scene *scene = NULL;
    assert_ok(wold_renderer_create(&desc, &renderer));
    assert_ok(wold_scene_create(renderer, &scene));
    wold_mesh_desc mesh = wold_mesh_defaults();
    mesh.positions_m = (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0};
    mesh.vertex_count = 3;
    const wold_material_desc material = wold_material_defaults();
    wold_body_part part = {.transform = wold_transform_identity()};
    assert_ok(wold_mesh_create(renderer, &mesh, &part.mesh));
    assert_ok(wold_material_create(renderer, &material, &part.material));
    assert_in_range(fail_body(scene, &part, 1000), 3, 999);
    assert_true(fail_body(scene, NULL, getenv("WOLD_TEST_REPEATS") ? 1000 : 20) >= 20);
    wold_scene_destroy(scene);
    wold_renderer_destroy(renderer);
    assert_int_equal(heap_in_use().blocks, before.blocks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_fleet_leaks_nothing),
                                       cmocka_unit_test(a_body_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
