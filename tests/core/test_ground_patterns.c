#include "../support/stage.h"
#include "scene/ground_patterns.h"

enum {
    SIDE = GROUND_PATTERN_PX,
    TEXELS = SIDE * SIDE,
    HEIGHT = 3
};

typedef uint8_t picture[SIDE][SIDE][4];
static picture colors[WOLD_GROUND_PLAIN + 1], surfaces[WOLD_GROUND_PLAIN + 1];

static int paint_all(void **state)
{
    (void)state;
    for (int kind = 0; kind <= WOLD_GROUND_PLAIN; kind++)
        if (!ground_pattern_paint((wold_ground_kind)kind, (uint8_t *)colors[kind],
                                  (uint8_t *)surfaces[kind]))
            return 1;
    return 0;
}

/* How much a row, or a column, differs from the one before it. */
static double step_into(picture image, int line, bool across)
{
    const int before = (line + SIDE - 1) % SIDE;
    double sum = 0;
    for (int i = 0; i < SIDE; i++)
        for (int part = 0; part < 4; part++)
            sum += abs(across ? image[i][line][part] - image[i][before][part]
                              : image[line][i][part] - image[before][i][part]);
    return sum;
}

static void check_seam(picture image, bool across)
{
    double largest = 0;
    for (int line = 4; line < SIDE - 4; line++)
        largest = fmax(largest, step_into(image, line, across));
    assert_true(step_into(image, 0, across) <= largest);
}

static void the_edges_are_like_any_other_line(void **state)
{
    (void)state;
    for (int kind = 0; kind < WOLD_GROUND_PLAIN; kind++)
        for (int across = 0; across < (kind == WOLD_GROUND_TRACK ? 1 : 2); across++) {
            check_seam(colors[kind], across);
            check_seam(surfaces[kind], across);
        }
}

static double linear_of(uint8_t srgb)
{
    return srgb <= 10 ? srgb / (255 * 12.92) : pow((srgb / 255.0 + 0.055) / 1.055, 2.4);
}

static void albedo_is_natural_and_even(void **state)
{
    (void)state;
    const double ranges[][2] = {
        [WOLD_GROUND_GRASS] = {0.07, 0.15},  [WOLD_GROUND_DIRT] = {0.08, 0.2},
        [WOLD_GROUND_ROCK] = {0.12, 0.3},    [WOLD_GROUND_SCREE] = {0.12, 0.3},
        [WOLD_GROUND_SAND] = {0.25, 0.45},   [WOLD_GROUND_SNOW] = {0.7, 0.8},
        [WOLD_GROUND_LITTER] = {0.04, 0.12}, [WOLD_GROUND_FOREST] = {0.03, 0.08},
        [WOLD_GROUND_TRACK] = {0.1, 0.25},   [WOLD_GROUND_PLAIN] = {0.999, 1.001}};
    for (int kind = 0; kind <= WOLD_GROUND_PLAIN; kind++) {
        double quarters[4] = {0};
        for (int y = 0; y < SIDE; y++)
            for (int x = y % 4; x < SIDE; x += 4) {
                const uint8_t *texel = colors[kind][y][x];
                quarters[y / (SIDE / 2) * 2 + x / (SIDE / 2)] +=
                    (0.2126 * linear_of(texel[0]) + 0.7152 * linear_of(texel[1]) +
                     0.0722 * linear_of(texel[2])) *
                    16 / TEXELS;
            }
        const double mean = (quarters[0] + quarters[1] + quarters[2] + quarters[3]) / 4;
        assert_true(mean >= ranges[kind][0] && mean <= ranges[kind][1]);
        for (int i = 0; i < 4; i++)
            assert_share(quarters[i], mean, 0.15);
    }
}

static void heights_are_spread_over_the_bytes(void **state)
{
    (void)state;
    for (int kind = 0; kind < WOLD_GROUND_PLAIN; kind++) {
        int eighths[8] = {0};
        double mean = 0;
        for (int i = 0; i < TEXELS; i++) {
            const uint8_t height = colors[kind][i / SIDE][i % SIDE][HEIGHT];
            eighths[height / 32]++;
            mean += (double)height / TEXELS;
        }
        assert_near(mean, 128, 12);
        for (int i = 0; i < 8; i++)
            assert_in_range(eighths[i], TEXELS / 200, TEXELS / 3);
    }
}

static void normals_lean_away_from_higher_ground(void **state)
{
    (void)state;
    for (int kind = 0; kind < WOLD_GROUND_PLAIN; kind++) {
        int clear = 0;
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++) {
                const int falls_right =
                    colors[kind][y][x - 1][HEIGHT] - colors[kind][y][x + 1][HEIGHT];
                const int falls_up =
                    colors[kind][y + 1][x][HEIGHT] - colors[kind][y - 1][x][HEIGHT];
                const double right = surfaces[kind][y][x][0] / 127.5 - 1;
                const double up = surfaces[kind][y][x][1] / 127.5 - 1;
                if (right * falls_right < 0 || up * falls_up < 0 || hypot(right, up) >= 1)
                    fail_msg("kind %d at %d, %d", kind, x, y);
                clear += falls_right && falls_up && hypot(right, up) > 0.03;
            }
        assert_true(clear > TEXELS / 4);
    }
}

static double column_mean(int x, int part)
{
    double sum = 0;
    for (int y = 0; y < SIDE; y++)
        sum += colors[WOLD_GROUND_TRACK][y][x][part];
    return sum / SIDE;
}

static void a_track_has_two_bare_ruts(void **state)
{
    (void)state;
    const int columns[] = {20, 156, 256, 356, 492};
    for (int i = 0; i < 5; i++) {
        const bool is_rut = i % 2;
        assert_near(column_mean(columns[i], HEIGHT), is_rut ? 20 : 180, 40);
        assert_true((column_mean(columns[i], 0) > column_mean(columns[i], 1) + 5) == is_rut);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_edges_are_like_any_other_line),
        cmocka_unit_test(albedo_is_natural_and_even),
        cmocka_unit_test(heights_are_spread_over_the_bytes),
        cmocka_unit_test(normals_lean_away_from_higher_ground),
        cmocka_unit_test(a_track_has_two_bare_ruts),
    };
    return cmocka_run_group_tests(tests, paint_all, NULL);
}
