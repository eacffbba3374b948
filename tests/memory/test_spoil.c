/* Each allocation of a spoil fails in turn. */
#include "memory/heap.h"
#include "support/stage.h"

#include <wold/spoil.h>

static wold_result spray_a_target(wold_spoil *spoil)
{
    const wold_instance instance = {0, 1};
    wold_spoil_target_desc target = wold_spoil_target_defaults();
    target.instances = &instance;
    target.instance_count = 1;
    wold_contact_desc wheel = wold_contact_defaults();
    wheel.spin_rad_per_s = 20;
    wold_reaction reaction = wold_reaction_defaults();
    reaction.area_m2 = reaction.wetness = 1;
    const wold_result result = wold_spoil_set_targets(spoil, &target, 1);
    return result == WOLD_OK ? wold_spoil_step(spoil, &wheel, 1, 0.1, &reaction) : result;
}

static void a_failed_allocation_is_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    const wold_soil_desc ground = wold_soil_defaults();
    wold_spoil_desc desc = wold_spoil_defaults();
    desc.log = (wold_log){0};
    assert_ok(wold_soil_create(&ground, &desc.soil));
    const heap_use before = heap_in_use();
    int failures = 0;
    for (bool failed = true; failed; failures += failed) {
        wold_spoil *spoil = NULL;
        heap_arm(1, 0);
        wold_result result = wold_spoil_create(&desc, &spoil);
        if (result == WOLD_OK)
            result = spray_a_target(spoil);
        failed = heap_disarm();
        assert_int_equal(result, failed ? WOLD_ERROR_MEMORY : WOLD_OK);
        if (spoil)
            assert_ok(spray_a_target(spoil));
        wold_spoil_destroy(spoil);
        assert_int_equal(heap_in_use().blocks, before.blocks);
    }
    assert_true(failures >= 9);
    wold_soil_destroy(desc.soil);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
