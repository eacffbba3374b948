/* The demo's erosion, against what is known of water and slopes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "demo/kit/erosion.h"

enum {
    SIZE = 65
};

#define CELL_M 10.0F

static double volume(const grid *g)
{
    double sum = 0;
    for (int i = 0; i < grid_count(g); i++) {
        sum += g->values[i];
    }
    return sum;
}

static void a_pillar_crumbles_to_the_talus_and_keeps_its_volume(void **state)
{
    (void)state;
    landform land;
    assert_true(landform_create(&land, SIZE, CELL_M));
    grid *heights = &land.heights_m;
    for (int i = 0; i < grid_count(heights); i++) {
        const float out_m = glms_vec2_norm(grid_place(heights, i));
        heights->values[i] = (out_m < 50 ? 150.0F : 0.0F) - (0.01F * out_m); /* without pits */
    }
    const double before = volume(heights);
    assert_true(erode(&land, &(weather){.steps = 600, .talus = 0.7F}));
    assert_float_equal(volume(heights), before, 1);
    float steepest = 0;
    for (int i = 1; i < grid_count(heights); i++) {
        steepest = glm_max(steepest, fabsf(heights->values[i] - heights->values[i - 1]) / CELL_M);
    }
    assert_float_equal(steepest, 0.7, 0.01);
    assert_true(grid_at(&land.rubble_m, v2(0, 0)) < -30 && grid_at(&land.rubble_m, v2(70, 0)) > 10);
    landform_free(&land);
}

/* Where uplift U balances erosion, the stream power law gives a slope of U / (K sqrt(area)). */
static void streams_reach_the_slope_that_balances_the_uplift(void **state)
{
    (void)state;
    const weather rain = {1500, 0.05F, 0,
                          1000, 0,     &(grid){(float[]){0.2F, 0.2F, 0.2F, 0.2F}, 2, 1}};
    landform land;
    assert_true(landform_create(&land, SIZE, CELL_M));
    assert_true(erode(&land, &rain));
    const float *heights = land.heights_m.values;
    double log_ratios[2] = {0};
    int counts[2] = {0};
    double outflow_m2 = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        const float area_m2 = land.drained_m2.values[i];
        const vec2s at = grid_place(&land.heights_m, i);
        if (glm_max(fabsf(at.x), fabsf(at.y)) > 31.5F * CELL_M) {
            outflow_m2 += area_m2;
            continue;
        }
        float slope = 0;
        for (int n = 0; n < 9; n++) {
            const int columns = (n % 3) - 1;
            const int rows = (n / 3) - 1;
            const float run_m = CELL_M * glm_max(1, hypotf((float)columns, (float)rows));
            slope = glm_max(slope, (heights[i] - heights[i + (rows * SIZE) + columns]) / run_m);
        }
        const bool is_stream = area_m2 > 30 * square(CELL_M);
        log_ratios[is_stream] += logf(slope * rain.incision * sqrtf(area_m2) / 0.2F);
        counts[is_stream]++;
    }
    assert_float_equal(outflow_m2 / square(SIZE * CELL_M), 1, 0.001);
    assert_true(counts[1] > 100);
    assert_float_equal(exp(log_ratios[1] / counts[1]), 1, 0.1);
    /* On hillsides the water often takes a gentler way than the steepest. */
    assert_in_range(100 * exp(log_ratios[0] / counts[0]), 100, 150);
    landform_free(&land);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pillar_crumbles_to_the_talus_and_keeps_its_volume),
        cmocka_unit_test(streams_reach_the_slope_that_balances_the_uplift)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
