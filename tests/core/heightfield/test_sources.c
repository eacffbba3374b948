#include "base/os.h"
#include "heightfield/heightfield.h"
#include "sculpts.h"

static void stored_heights_come_back(void **state)
{
    (void)state;
    float *given_m = rough_heights(37, 21, 5);
    wold_heightfield *field = rough_field(37, 21, 5);
    float read_m[37 * 21];
    assert_true(wold_heightfield_read(field, &(wold_height_window){0, 0, 37, 21, 1}, read_m));
    assert_memory_equal(read_m, given_m, sizeof read_m);
    double low_m = INFINITY, high_m = -INFINITY;
    for (size_t i = 0; i < LENGTH_OF(read_m); i++) {
        low_m = fmin(low_m, read_m[i]);
        high_m = fmax(high_m, read_m[i]);
    }
    assert_near(wold_heightfield_get_info(field)->low_m, 700 + low_m, 0);
    assert_near(wold_heightfield_get_info(field)->high_m, 700 + high_m, 0);
    const wold_height_window outside[] = {{0, 0, 38, 1, 1}, {0, 1, 1, 11, 2},
                                          {37, 0, 1, 1, 1}, {0, 0, 0, 1, 1},
                                          {0, 0, 2, 2, 0},  {1, 1, 3, 3, 0x80000000U}};
    for (size_t i = 0; i < LENGTH_OF(outside); i++)
        assert_false(wold_heightfield_read(field, &outside[i], read_m));
    free(given_m);
    wold_heightfield_destroy(field);
}

static uint32_t nearest_within(int64_t place, uint32_t size)
{
    return place < 0 ? 0 : place >= size ? size - 1 : (uint32_t)place;
}

static void check_squares(const wold_heightfield *field)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        const uint32_t side = 1 + random_below(&seed, 11);
        const uint32_t step = 1 + random_below(&seed, 9);
        const int64_t column = (int64_t)random_below(&seed, info->width + 60) - 40;
        const int64_t row = (int64_t)random_below(&seed, info->height + 60) - 40;
        float square_m[11 * 11];
        heightfield_read_square(field, column, row, step, side, square_m);
        for (uint32_t i = 0; i < side * side; i++) {
            const wold_height_window one = {nearest_within(column + i % side * step, info->width),
                                            nearest_within(row + i / side * step, info->height), 1,
                                            1, 1};
            float alone_m;
            assert_true(wold_heightfield_read(field, &one, &alone_m));
            assert_memory_equal(&alone_m, &square_m[i], sizeof alone_m);
        }
    }
}

static void a_vertex_is_the_same_through_any_window(void **state)
{
    (void)state;
    wold_heightfield *fields[4] = {rough_field(70, 45, 3), fractal_field(70, 45)};
    wold_heightfield_desc desc = plot_desc(70, 45);
    desc.read = read_other_field;
    desc.user = fields[0];
    desc.range_m[0] = -20;
    desc.range_m[1] = 20;
    fields[2] = make_field(&desc);
    wold_road_desc road = wold_road_defaults();
    road.points_m = (double[]){49900, NAN, -81050, 50000, NAN, -80980, 50100, NAN, -81020};
    road.point_count = 3;
    fields[3] = with_earthworks(fields[1], &road, NULL);
    for (size_t i = LENGTH_OF(fields); i-- > 0;) {
        check_squares(fields[i]);
        wold_heightfield_destroy(fields[i]);
    }
}

static void a_callback_is_held_to_its_range(void **state)
{
    (void)state;
    wold_heightfield *stored = rough_field(30, 30, 10);
    wold_heightfield_desc desc = plot_desc(30, 30);
    desc.read = read_other_field;
    desc.user = stored;
    desc.range_m[0] = -3;
    desc.range_m[1] = 5;
    wold_heightfield *field = make_field(&desc);
    for (uint32_t i = 0; i < 900; i++) {
        const double given_m = vertex_of(stored, i % 30, i / 30).y;
        const double read_m = vertex_of(field, i % 30, i / 30).y;
        assert_true(isnan(given_m) ? isnan(read_m) : read_m == fmin(fmax(given_m, 697), 705));
    }
    wold_heightfield_destroy(field);
    wold_heightfield_destroy(stored);
}

enum {
    SAMPLE_SIDE = 128,
    SAMPLE_COUNT = SAMPLE_SIDE * SAMPLE_SIDE
};

static void sample_hills(const wold_fractal_desc *hills, uint32_t size, uint32_t first,
                         uint32_t step, float *heights_m)
{
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = size;
    desc.fractal = hills;
    wold_heightfield *field = make_field(&desc);
    const wold_height_window window = {first, first, SAMPLE_SIDE, SAMPLE_SIDE, step};
    assert_true(wold_heightfield_read(field, &window, heights_m));
    wold_heightfield_destroy(field);
}

static void hills_fill_their_range_and_keep_to_it(void **state)
{
    (void)state;
    static float heights_m[SAMPLE_COUNT], before_m[SAMPLE_COUNT];
    wold_fractal_desc hills = wold_fractal_defaults();
    hills.low_m = -100;
    for (uint32_t i = 0; i < 9; i++) {
        hills.seed = i;
        hills.ridges = 0.5F * (float)(i % 3);
        hills.roughness = i < 3 ? 0 : i < 6 ? 0.47F : 0.8F;
        sample_hills(&hills, 16385, 0, 128, heights_m);
        double low_m = INFINITY, high_m = -INFINITY;
        for (size_t j = 0; j < SAMPLE_COUNT; j++) {
            assert_true(heights_m[j] >= -100 && heights_m[j] <= 400);
            low_m = fmin(low_m, heights_m[j]);
            high_m = fmax(high_m, heights_m[j]);
        }
        assert_true(high_m - low_m > 0.6 * 500);
        assert_memory_not_equal(heights_m, before_m, sizeof heights_m);
        memcpy(before_m, heights_m, sizeof heights_m);
    }
}

static void hills_have_no_steps_even_in_the_farthest_corner(void **state)
{
    (void)state;
    static float heights_m[SAMPLE_COUNT];
    wold_fractal_desc hills = wold_fractal_defaults();
    for (hills.seed = 0; hills.seed < 20; hills.seed++) {
        sample_hills(&hills, WOLD_MAX_HEIGHTFIELD_SIZE, WOLD_MAX_HEIGHTFIELD_SIZE - SAMPLE_SIDE, 1,
                     heights_m);
        for (size_t i = SAMPLE_SIDE; i < SAMPLE_COUNT; i++)
            assert_near(heights_m[i], heights_m[i - SAMPLE_SIDE], 2 * tan(radians(70)));
    }
}

static void a_larger_grid_has_the_same_hills_in_its_middle(void **state)
{
    (void)state;
    static float small_m[SAMPLE_COUNT], large_m[SAMPLE_COUNT];
    const wold_fractal_desc hills = wold_fractal_defaults();
    sample_hills(&hills, 1025, 0, 8, small_m);
    sample_hills(&hills, 16385, 8192 - 512, 8, large_m);
    for (size_t i = 0; i < SAMPLE_COUNT; i++)
        assert_near(small_m[i], large_m[i], 0.01);
}

static void refuse(const wold_heightfield_desc *desc, wold_diagnostic_id id, const char *words)
{
    wold_heightfield *field = NULL;
    assert_int_equal(wold_heightfield_create(desc, &field),
                     id == WOLD_DIAGNOSTIC_LIMIT ? WOLD_ERROR_LIMIT : WOLD_ERROR_INVALID);
    assert_null(field);
    assert_heard(id, words);
    listen_anew();
}

static void bad_descs_are_named(void **state)
{
    (void)state;
    float heights_m[6] = {0};
    wold_fractal_desc hills = wold_fractal_defaults();
    wold_heightfield_desc desc = plot_desc(3, 2);
    refuse(&desc, WOLD_DIAGNOSTIC_BAD_VALUE, "exactly one");
    desc.heights_m = heights_m;
    desc.fractal = &hills;
    refuse(&desc, WOLD_DIAGNOSTIC_BAD_VALUE, "exactly one");
    desc.fractal = NULL;
    heights_m[5] = -INFINITY;
    refuse(&desc, WOLD_DIAGNOSTIC_BAD_VALUE, "column 2 of row 1");
    desc.height = 1;
    refuse(&desc, WOLD_DIAGNOSTIC_BAD_VALUE, "at least 2");
    desc.width = desc.height = 16386;
    refuse(&desc, WOLD_DIAGNOSTIC_LIMIT, "stored");
    desc.heights_m = NULL;
    desc.fractal = &hills;
    hills.high_m = -1;
    refuse(&desc, WOLD_DIAGNOSTIC_BAD_VALUE, "high_m");
    desc.cell_m[0] = NAN;
    refuse(&desc, WOLD_DIAGNOSTIC_BAD_VALUE, "cell_m[0]");
    desc.cell_m[0] = 1000;
    refuse(&desc, WOLD_DIAGNOSTIC_LIMIT, "km across");
    desc.width = UINT32_MAX;
    refuse(&desc, WOLD_DIAGNOSTIC_LIMIT, "a side");
    desc = plot_desc(3, 2);
    desc.read = read_other_field;
    refuse(&desc, WOLD_DIAGNOSTIC_BAD_VALUE, "range_m");
}

typedef struct errand {
    wold_heightfield *field;
    double sum_m;
} errand;

static void query_and_let_go(void *data)
{
    errand *job = data;
    for (int i = 0; i < 2000; i++) {
        const double start_m[3] = {49950 + i * 0.05, 800, -81000};
        double y_m = 0, distance_m = 0;
        heightfield_hold(job->field);
        wold_heightfield_height(job->field, start_m[0], start_m[2], &y_m);
        wold_heightfield_ray(job->field, start_m, (double[]){0.1, -1, 0.2}, 500, &distance_m, NULL);
        job->sum_m += y_m + distance_m;
        wold_heightfield_destroy(job->field);
    }
    wold_heightfield_destroy(job->field);
}

static void threads_agree_and_the_last_user_frees(void **state)
{
    (void)state;
    wold_heightfield *base = fractal_field(99, 99);
    wold_clearing_desc plot = wold_clearing_defaults();
    memcpy(plot.center_m, (double[]){50000, NAN, -81000}, sizeof plot.center_m);
    plot.levels = true;
    errand alone = {with_earthworks(base, NULL, &plot), 0};
    wold_heightfield_destroy(base);
    errand jobs[4];
    os_thread *threads[4];
    for (size_t i = 0; i < LENGTH_OF(jobs); i++) {
        jobs[i] = alone;
        heightfield_hold(alone.field);
        threads[i] = os_thread_start(query_and_let_go, &jobs[i]);
        assert_non_null(threads[i]);
    }
    query_and_let_go(&alone);
    assert_true(alone.sum_m > 2000 * 700);
    for (size_t i = 0; i < LENGTH_OF(jobs); i++) {
        os_thread_join(threads[i]);
        assert_near(jobs[i].sum_m, alone.sum_m, 0);
    }
}

/* Gives how many vertices are said to have moved. */
static uint32_t check_changes(const wold_heightfield *before, const wold_heightfield *after)
{
    static float before_m[SCULPT_VERTICES], after_m[SCULPT_VERTICES];
    field_changes changes = {0};
    heightfield_compare(before, after, &changes);
    assert_true(wold_heightfield_read(before, &WHOLE_SCULPT, before_m));
    assert_true(wold_heightfield_read(after, &WHOLE_SCULPT, after_m));
    uint32_t moved = 0;
    for (uint32_t row = 0, i = 0; row < SCULPT_HEIGHT; row++)
        for (uint32_t column = 0; column < SCULPT_WIDTH; column++, i++) {
            const grid_box vertex = {{column, row}, {column, row}};
            const double x_m = (column - (SCULPT_WIDTH - 1) / 2.0) * 2;
            const double z_m = (row - (SCULPT_HEIGHT - 1) / 2.0) * 3;
            moved += vertex_set_meets(&changes.moved, vertex);
            assert_true(vertex_set_meets(&changes.moved, vertex) ||
                        is_same_height(before_m[i], after_m[i]));
            assert_true(vertex_set_meets(&changes.cleared, vertex) ||
                        heightfield_is_cleared(before, x_m, z_m, 1) ==
                            heightfield_is_cleared(after, x_m, z_m, 1));
        }
    return moved;
}

static void every_vertex_that_differs_is_found(void **state)
{
    (void)state;
    static float offsets_m[SCULPT_VERTICES];
    wold_heightfield *base = rough_field(SCULPT_WIDTH, SCULPT_HEIGHT, 1);
    uint64_t seed = 8;
    for (uint32_t round = 0; round < 32; round++) {
        const wold_sculpt_desc desc = draw_sculpt(&seed, offsets_m);
        wold_heightfield *fields[6] = {sculpted(base, &desc)};
        offsets_m[random_below(&seed, desc.columns * desc.rows)] += 1;
        fields[1] = sculpted(base, &desc);
        assert_in_range(check_changes(fields[0], fields[1]), 1,
                        SET_BLOCK_VERTICES * SET_BLOCK_VERTICES);
        const wold_sculpt_desc other = draw_sculpt(&seed, offsets_m);
        fields[2] = sculpted(base, &other);
        check_changes(fields[1], fields[2]);
        check_changes(fields[2], base);
        fields[3] = draw_works(fields[0], round, UINT32_MAX, NULL);
        fields[4] = draw_works(fields[0], round, UINT32_MAX, NULL);
        fields[5] = draw_works(fields[1], round, round % 16, &seed);
        assert_int_equal(check_changes(fields[3], fields[4]), 0);
        check_changes(fields[3], fields[5]);
        check_changes(fields[5], fields[3]);
        for (uint32_t i = 0; i < COUNT_OF(fields); i++)
            wold_heightfield_destroy(fields[i]);
    }
    wold_heightfield_destroy(base);
}

static void a_set_loses_nothing_where_it_wraps(void **state)
{
    (void)state;
    uint64_t seed = 9;
    vertex_set set = {0};
    for (int i = 0; i < 40; i++) {
        const double x = draw_between(&seed, 0, 1e6), z = draw_between(&seed, 0, 1e6);
        const double side = i < 39 ? draw_between(&seed, 0, 200) : 9000;
        vertex_set_add(&set, (grid_box){{x, z}, {x + side, z + side}});
        const double inner[] = {x + draw_between(&seed, 0, side), z + draw_between(&seed, 0, side)};
        assert_true(vertex_set_meets(&set, (grid_box){{inner[0], inner[1]}, {inner[0], inner[1]}}));
        assert_true(vertex_set_meets(&set, (grid_box){{x - 7000, z - 7000}, {x, z}}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_heights_come_back),
        cmocka_unit_test(a_vertex_is_the_same_through_any_window),
        cmocka_unit_test(a_callback_is_held_to_its_range),
        cmocka_unit_test(hills_fill_their_range_and_keep_to_it),
        cmocka_unit_test(hills_have_no_steps_even_in_the_farthest_corner),
        cmocka_unit_test(a_larger_grid_has_the_same_hills_in_its_middle),
        cmocka_unit_test(bad_descs_are_named),
        cmocka_unit_test(threads_agree_and_the_last_user_frees),
        cmocka_unit_test(every_vertex_that_differs_is_found),
        cmocka_unit_test(a_set_loses_nothing_where_it_wraps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
