/* The worker changes nothing but the speed. `./run lint threads` runs this under ThreadSanitizer.
 */
#include "sim/spoil_yard.h"

static void assert_same_pieces(yard *a, yard *b, wold_piece_kind kind)
{
    const uint32_t count = yard_read(a, kind);
    assert_int_equal(yard_read(b, kind), count);
    assert_memory_equal(a->pieces, b->pieces, count * sizeof *a->pieces);
}

/* The two are stepped by turns, so they would also disturb each other through ODE's globals. */
static void a_run_has_the_same_bits_with_and_without_the_worker(void **state)
{
    (void)state;
    wold_spoil_desc desc = wold_spoil_defaults();
    desc.most_lumps = 150; /* so that some are replaced */
    yard *threaded = yard_create(WOLD_SOIL_MUD, 0.8F, NAN, &desc);
    desc.no_thread = true;
    yard *alone = yard_create(WOLD_SOIL_MUD, 0.8F, NAN, &desc);
    for (int turn = 0; turn < 240; turn++) {
        yard *const both[] = {alone, threaded};
        for (size_t i = 0; i < 2; i++) {
            if (turn % 16 == 0)
                yard_add(both[i], WOLD_PIECE_LUMP, (stage_point){0, 1, -3}, 0.03F, 1);
            yard_drive(both[i], 1, turn < 60 ? 2 : 7, 2 * YARD_STEP_S);
        }
        assert_same_pieces(threaded, alone, WOLD_PIECE_LUMP);
        assert_same_pieces(threaded, alone, WOLD_PIECE_CLOD);
    }
    const wold_spoil_info info = yard_info(threaded);
    assert_true(info.lumps_born > desc.most_lumps);
    assert_int_equal(info.drops_landed, yard_info(alone).drops_landed);
    yard_destroy(threaded);
    yard_destroy(alone);
}

/* With many lumps and no soil to step, it is the caller who waits; with few, it is the worker. */
static void either_side_may_wait_and_it_may_end_in_mid_job(void **state)
{
    (void)state;
    for (int count = 1; count <= 1000; count *= 10) {
        yard *y = yard_create(WOLD_SOIL_CLAY, 0, NAN, NULL);
        for (int i = 0; i < count; i++)
            yard_add(y, WOLD_PIECE_LUMP, (stage_point){0.01 * i, 10, 0}, 0.02F, 0);
        for (int step = 0; step < 101; step++)
            assert_ok(wold_spoil_step(y->spoil, NULL, 0, 0.01, NULL));
        assert_int_equal(yard_read(y, WOLD_PIECE_LUMP), count);
        /* Exactly 100 of the steps show. */
        assert_true(fabs(y->pieces[count - 1].position_m[1] - (10 - 9.80665 / 2)) < 1e-9);
        yard_destroy(y);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_has_the_same_bits_with_and_without_the_worker),
        cmocka_unit_test(either_side_may_wait_and_it_may_end_in_mid_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
