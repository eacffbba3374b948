/* Offsets, against heights that were stored with them already added. */
#include "sculpts.h"

static wold_heightfield *stored_sum(const wold_heightfield *base, const wold_sculpt_desc *sculpt)
{
    static float heights_m[SCULPT_VERTICES];
    assert_true(wold_heightfield_read(base, &WHOLE_SCULPT, heights_m));
    for (uint32_t j = 0; j < sculpt->rows; j++)
        for (uint32_t i = 0; i < sculpt->columns; i++)
            heights_m[(sculpt->row + j) * SCULPT_WIDTH + sculpt->column + i] +=
                sculpt->offsets_m[j * sculpt->columns + i];
    wold_heightfield_desc desc = plot_desc(SCULPT_WIDTH, SCULPT_HEIGHT);
    desc.heights_m = heights_m;
    return make_field(&desc);
}

static void check_vertices(const wold_heightfield *field, const wold_heightfield *expected)
{
    static float got_m[SCULPT_VERTICES], expected_m[SCULPT_VERTICES];
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    for (uint32_t step = 1; step <= 8; step++) {
        const wold_height_window window = {step - 1, step - 1, SCULPT_WIDTH / step,
                                           SCULPT_HEIGHT / step, step};
        assert_true(wold_heightfield_read(field, &window, got_m));
        assert_true(wold_heightfield_read(expected, &window, expected_m));
        for (uint32_t i = 0; i < window.columns * window.rows; i++) {
            assert_true(is_same_height(got_m[i], expected_m[i]));
            const double y_m = info->center_m[1] + got_m[i];
            assert_false(y_m < info->low_m || y_m > info->high_m);
        }
    }
}

/* Level rays meet the new peaks and pits, which bounds that were too tight would skip. */
static void check_rays(const wold_heightfield *field, const wold_heightfield *expected,
                       uint64_t *seed)
{
    const triangle_soup soup = soup_of(expected);
    for (int i = 0; i < 24; i++) {
        dvec3 start = vertex_of(expected, random_below(seed, SCULPT_WIDTH),
                                random_below(seed, SCULPT_HEIGHT));
        start = (dvec3){start.x + 0.3, 700 + draw_between(seed, -70, 70), start.z + 0.4};
        const double way[3] = {draw_between(seed, -1, 1), draw_between(seed, -0.1, 0.1),
                               draw_between(seed, -1, 1)};
        dvec3 up;
        const double expected_m = soup_ray(&soup, start, dvec3_unit(dvec3_of(way)), &up);
        double distance_m = INFINITY;
        wold_heightfield_ray(field, (double[]){start.x, start.y, start.z}, way, INFINITY,
                             &distance_m, NULL);
        assert_true(distance_m == expected_m || fabs(distance_m - expected_m) < 1e-6);
    }
    free(soup.corners);
}

static void check_source(wold_heightfield *base, bool is_stored)
{
    static float offsets_m[SCULPT_VERTICES];
    uint64_t seed = 5;
    for (uint64_t round = 0; round < 6; round++) {
        const wold_sculpt_desc desc = draw_sculpt(&seed, offsets_m);
        wold_heightfield *fields[4] = {sculpted(base, &desc), stored_sum(base, &desc)};
        memset(offsets_m, 0, sizeof offsets_m);
        if (is_stored)
            assert_memory_equal(wold_heightfield_get_info(fields[0]),
                                wold_heightfield_get_info(fields[1]),
                                sizeof(wold_heightfield_info));
        for (size_t i = 0; i < 2; i++)
            fields[2 + i] = draw_works(fields[i], round, UINT32_MAX, NULL);
        for (size_t i = 0; i < 4; i += 2) {
            check_vertices(fields[i], fields[i + 1]);
            check_rays(fields[i], fields[i + 1], &seed);
            wold_heightfield_destroy(fields[i]);
            wold_heightfield_destroy(fields[i + 1]);
        }
    }
    wold_heightfield_destroy(base);
}

static void every_source_takes_offsets(void **state)
{
    (void)state;
    check_source(rough_field(SCULPT_WIDTH, SCULPT_HEIGHT, 3), true);
    check_source(fractal_field(SCULPT_WIDTH, SCULPT_HEIGHT), false);
    wold_heightfield_desc desc = plot_desc(SCULPT_WIDTH, SCULPT_HEIGHT);
    desc.read = read_other_field;
    desc.user = rough_field(SCULPT_WIDTH, SCULPT_HEIGHT, 3);
    desc.range_m[0] = -10;
    desc.range_m[1] = 10;
    check_source(make_field(&desc), false);
    wold_heightfield_destroy(desc.user);
}

static void assert_refused(wold_heightfield *base, wold_sculpt_desc desc)
{
    wold_heightfield *field = base;
    desc.log = listen_anew();
    assert_int_not_equal(wold_heightfield_sculpt(base, &desc, &field), WOLD_OK);
    assert_null(field);
}

static void bad_offsets_are_refused(void **state)
{
    (void)state;
    wold_heightfield *base = rough_field(SCULPT_WIDTH, SCULPT_HEIGHT, 0);
    wold_sculpt_desc good = wold_sculpt_defaults();
    good.offsets_m = (float[]){1, 2};
    good.columns = 2;
    good.rows = 1;
    wold_sculpt_desc bad[7] = {good, good, good, good, good, good, good};
    bad[0].offsets_m = NULL;
    bad[1].offsets_m = (float[]){1, NAN};
    bad[2].offsets_m = (float[]){-2e6F, 0};
    bad[3].column = SCULPT_WIDTH - 1;
    bad[4].column = UINT32_MAX;
    bad[5].row = SCULPT_HEIGHT;
    bad[6].rows = 0;
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(base, bad[i]);
    wold_heightfield *others[] = {NULL, sculpted(base, &good), draw_works(base, 1, 99, NULL)};
    for (uint32_t i = 0; i < COUNT_OF(others); i++) {
        assert_refused(others[i], good);
        wold_heightfield_destroy(others[i]);
    }
    wold_heightfield_destroy(base);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_source_takes_offsets),
        cmocka_unit_test(bad_offsets_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
