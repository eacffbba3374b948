/* Each of the soil's allocations fails in turn. The call must say so, and leave nothing behind. */
#include <wold/soil.h>

#include "heap.h"
#include "support/stage.h"

typedef struct run {
    wold_soil *soil;
    wold_heightfield *field;
    wold_diagnostic_id heard;
    int refused;
    size_t size;
    uint8_t file[1 << 18];
} run;

static void hear(void *user, const wold_diagnostic *diagnostic)
{
    ((run *)user)->heard = diagnostic->id;
}

/* Returns whether an allocation failed in the call. */
static bool was_refused(run *on, wold_result result)
{
    const bool failed = heap_disarm();
    assert_int_equal(result, failed ? WOLD_ERROR_MEMORY : WOLD_OK);
    assert_int_equal(on->heard, failed ? WOLD_DIAGNOSTIC_OUT_OF_MEMORY : 0);
    on->heard = 0;
    on->refused += failed;
    return failed;
}

static void create(run *on)
{
    const wold_soil_patch_desc patch = wold_soil_patch_defaults();
    wold_soil_desc desc = wold_soil_defaults();
    desc.log = (wold_log){hear, on};
    desc.heightfield = on->field;
    desc.patches = &patch;
    desc.patch_count = 1;
    desc.tint = (const uint8_t *)"tint";
    desc.tint_width = desc.tint_height = 1;
    const size_t blocks = heap_in_use().blocks;
    do {
        assert_int_equal(heap_in_use().blocks, blocks);
        heap_arm(4, 0);
    } while (was_refused(on, wold_soil_create(&desc, &on->soil)));
}

/* North for 20 m, and then away for long enough that it all sleeps. */
static void drive(run *on, uint32_t phase)
{
    wold_contact_desc wheel = wold_contact_defaults();
    wheel.load_n = 9000;
    wheel.velocity_m_per_s[2] = -2;
    wheel.spin_rad_per_s = -8;
    for (uint32_t step = 0; step < 140; step++) {
        wheel.transform.position_m[2] = 2 - 0.2 * step;
        heap_arm(4, phase + step / 10);
        was_refused(on, wold_soil_step(on->soil, &wheel, step < 100 || step > 137, 0.1, NULL));
    }
}

static void append(void *user, const void *bytes, size_t size)
{
    run *on = user;
    assert_true(on->size + size <= sizeof on->file);
    memcpy(on->file + on->size, bytes, size);
    on->size += size;
}

static double height_of(const run *on)
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    assert_true(wold_soil_sample_at(on->soil, 0, -9, &sample));
    return sample.y_m - sample.base_y_m;
}

static void soil_survives_each_failure(void **state)
{
    (void)state;
    run *on = test_calloc(1, sizeof *on);
    wold_heightfield_desc land = wold_heightfield_defaults();
    land.width = land.height = 2;
    land.cell_m[0] = land.cell_m[1] = 100;
    land.heights_m = (float[]){0, 0, 1, 1};
    assert_ok(wold_heightfield_create(&land, &on->field));
    const size_t blocks = heap_in_use().blocks;

    create(on);
    drive(on, 100);
    drive(on, 200);
    const double height_m = height_of(on);
    assert_true(height_m < -0.02);
    assert_ok(wold_soil_save(on->soil, append, on));
    const size_t loaded_blocks = heap_in_use().blocks;
    do {
        assert_int_equal(heap_in_use().blocks, loaded_blocks);
        assert_true(height_of(on) == height_m);
        heap_arm(4, 1);
    } while (was_refused(on, wold_soil_load(on->soil, on->file, on->size)));
    assert_true(height_of(on) == height_m);
    wold_soil_destroy(on->soil);

    print_message("%d failures were reported\n", on->refused);
    assert_true(on->refused > 50);
    assert_int_equal(heap_in_use().blocks, blocks);
    wold_heightfield_destroy(on->field);
    test_free(on);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(soil_survives_each_failure)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
