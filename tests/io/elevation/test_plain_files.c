/* What needs no GDAL: pictures, raw files, voids and the desc. This program hides GDAL from Wold.
 */
#define _XOPEN_SOURCE 700

#include <math.h>
#include <spng.h>
#include <stdlib.h>

#include "survey.h"

static wold_elevation_desc settled(void)
{
    wold_elevation_desc desc = listening();
    desc.cell_m[0] = 3;
    desc.cell_m[1] = 4;
    return desc;
}

static wold_elevation_desc in_levels(void)
{
    wold_elevation_desc desc = settled();
    desc.range_m[1] = UINT16_MAX;
    return desc;
}

static void write_deep_png(const char *name, uint32_t width, uint32_t height, int color_type,
                           const uint16_t *samples, size_t size)
{
    struct spng_ihdr header = {width, height, 16, (uint8_t)color_type, 0, 0, SPNG_INTERLACE_NONE};
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(context, &header);
    int error = spng_encode_image(context, samples, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    assert_int_equal(error, 0);
    void *bytes = spng_get_png_buffer(context, &size, &error);
    scratch_write(name, bytes, size);
    free(bytes);
    spng_ctx_free(context);
}

static void write_colors(const char *name, const uint8_t rgba[4][4])
{
    const wold_image image = wold_image_of(rgba, 2, 2, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_save(name, &image, listen_anew()), WOLD_OK);
}

static void sixteen_bit_pictures_keep_every_level(void **state)
{
    (void)state;
    const uint16_t grey[] = {0, 1, 40000, 65535};
    const uint16_t rgb[] = {0, 0, 0, 1, 1, 1, 40000, 40000, 40000, 65535, 65535, 65535};
    write_deep_png("grey.png", 2, 2, SPNG_COLOR_TYPE_GRAYSCALE, grey, sizeof grey);
    write_deep_png("rgb.png", 2, 2, SPNG_COLOR_TYPE_TRUECOLOR, rgb, sizeof rgb);
    wold_elevation_desc desc = settled();
    desc.range_m[0] = -100;
    desc.range_m[1] = 555.35F;
    for (int i = 0; i < 2; i++) {
        const wold_elevation_info *info = load(i ? "rgb.png" : "grey.png", &desc);
        assert_true(heard.warnings == 0 && !info->cell_assumed && !info->range_assumed);
        for (uint32_t cell = 0; cell < 4; cell++)
            assert_near(height_at(cell % 2, cell / 2), grey[cell] / 100.0 - 100, 1e-4);
    }
    const uint16_t colors[12] = {1, 2, 3};
    write_deep_png("colors.png", 2, 2, SPNG_COLOR_TYPE_TRUECOLOR, colors, sizeof colors);
    refuse("colors.png", &desc, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "must be grey");
    cut_short("grey.png", 50);
    refuse("grey.png", &desc, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cut short");
}

static void tiles_tell_their_own_encoding(void **state)
{
    (void)state;
    const uint8_t mapbox[4][4] = {
        {1, 134, 160, 255}, {1, 134, 161, 255}, {2, 0, 0, 255}, {9, 9, 9, 0}};
    const uint8_t terrarium[4][4] = {
        {128, 0, 0, 255}, {127, 255, 128, 255}, {137, 219, 68, 255}, {128, 1, 0, 255}};
    wold_elevation_desc desc = settled();
    write_colors("mapbox.png", mapbox);
    assert_int_equal(load("mapbox.png", &desc)->void_cells, 1);
    assert_true(heard.warnings == 0 &&
                strstr(heard.message, "terrain.encoding is taken as \"mapbox"));
    assert_true(height_at(0, 0) == 0 && height_at(1, 0) == 0.1F && height_at(0, 1) == 3107.2F);
    write_colors("terrarium.png", terrarium);
    load("terrarium.png", &desc);
    assert_true(height_at(0, 0) == 0 && height_at(1, 0) == -0.5F &&
                height_at(0, 1) == 2523.265625F);

    desc.encoding = WOLD_HEIGHTS_MAPBOX;
    load("terrarium.png", &desc);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "only \"terrarium\"");
    assert_true(height_at(0, 0) == 828860.8F);

    const uint8_t photo[4][4] = {
        {40, 90, 20, 255}, {200, 9, 9, 255}, {0, 0, 0, 255}, {9, 9, 9, 255}};
    write_colors("photo.png", photo);
    refuse("photo.png", NULL, WOLD_DIAGNOSTIC_AMBIGUOUS, "terrain.encoding");
}

static void what_is_left_open_names_its_key(void **state)
{
    (void)state;
    const uint8_t grey[4][4] = {
        {0, 0, 0, 255}, {51, 51, 51, 255}, {9, 9, 9, 255}, {255, 255, 255, 255}};
    write_colors("grey.png", grey);
    wold_elevation_desc desc = settled();
    assert_true(load("grey.png", &desc)->range_assumed);
    assert_heard(WOLD_DIAGNOSTIC_AMBIGUOUS, "terrain.height_range");

    desc = listening();
    desc.range_m[1] = 100;
    assert_true(load("grey.png", &desc)->cell_assumed);
    assert_heard(WOLD_DIAGNOSTIC_AMBIGUOUS, "terrain.cell_size");
    assert_near(height_at(1, 0), 20, 1e-5);

    desc = in_levels();
    desc.width = desc.height = 9;
    load("grey.png", &desc);
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "terrain.size");
}

static void a_raw_file_is_square_or_is_given_its_size(void **state)
{
    (void)state;
    const uint8_t bytes[] = {1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 0, 1};
    wold_elevation_desc desc = in_levels();
    scratch_write("square.R16", bytes, 8);
    assert_int_equal(load("square.R16", &desc)->width, 2);
    assert_true(height_at(0, 1) == 3);

    scratch_write("wide.raw", bytes, sizeof bytes);
    refuse("wide.raw", &desc, WOLD_DIAGNOSTIC_AMBIGUOUS, "terrain.size");
    desc.width = 3;
    desc.height = 2;
    load("wide.raw", &desc);
    assert_true(height_at(2, 0) == 3 && height_at(2, 1) == 256);
    refuse("square.R16", &desc, WOLD_DIAGNOSTIC_FILE_MALFORMED, "takes 12 bytes");
    desc.width = desc.height = UINT32_MAX;
    refuse("wide.raw", &desc, WOLD_DIAGNOSTIC_LIMIT, "16385x16385");
    cut_short("wide.raw", (size_t)2 * 16386 * 16386);
    refuse("wide.raw", NULL, WOLD_DIAGNOSTIC_LIMIT, "limit");
}

static void the_wrong_byte_order_is_told(void **state)
{
    (void)state;
    uint8_t bytes[256][2];
    for (int i = 0; i < 256; i++) {
        const int level = 20000 + 90 * (i % 16) + 37 * (i / 16);
        bytes[i][0] = (uint8_t)(level >> 8);
        bytes[i][1] = (uint8_t)level;
    }
    const wold_elevation_desc desc = in_levels();
    load(scratch_write("mac.raw", bytes, sizeof bytes), &desc);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "big-endian");
}

#define SIDE 64

/* Its Laplacian is 0, so a membrane fills any void in it exactly. */
static int saddle(uint32_t column, uint32_t row)
{
    return 9000 + 20 * (int)column - 7 * (int)row + (int)(column * column) - (int)(row * row);
}

static void write_saddle(bool voids[SIDE][SIDE])
{
    static uint16_t samples[SIDE][SIDE][2];
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++) {
            samples[row][column][0] = voids[row][column] ? 0 : (uint16_t)saddle(column, row);
            samples[row][column][1] = voids[row][column] ? 0 : UINT16_MAX;
        }
    write_deep_png("saddle.png", SIDE, SIDE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA, samples[0][0],
                   sizeof samples);
}

static uint32_t flood(bool voids[SIDE][SIDE], int column, int row, bool *at_edge)
{
    static int stack[4 * SIDE * SIDE + 1][2];
    bool seen[SIDE][SIDE] = {{false}};
    uint32_t count = 0, depth = 1;
    stack[0][0] = column;
    stack[0][1] = row;
    while (depth > 0) {
        depth--;
        const int x = stack[depth][0], y = stack[depth][1];
        const bool is_outside = x < 0 || y < 0 || x >= SIDE || y >= SIDE;
        *at_edge = *at_edge || is_outside;
        if (is_outside || !voids[y][x] || seen[y][x])
            continue;
        seen[y][x] = true;
        count++;
        const int next[4][2] = {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}};
        memcpy(stack[depth], next, sizeof next);
        depth += 4;
    }
    return count;
}

static void check_voids(bool voids[SIDE][SIDE], uint32_t fill_cells)
{
    wold_elevation_desc desc = in_levels();
    desc.fill_cells = fill_cells;
    write_saddle(voids);
    const wold_elevation_info *info = load("saddle.png", &desc);
    uint64_t filled = 0;
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++) {
            bool at_edge = false;
            const uint32_t size = flood(voids, (int)column, (int)row, &at_edge);
            const bool is_hole = size * (at_edge ? 16 : 1) > fill_cells;
            const float height_m = height_at(column, row);
            assert_int_equal(isnan(height_m) != 0, is_hole);
            filled += size > 0 && !is_hole;
            if (!is_hole && !at_edge)
                assert_near(height_m, saddle(column, row), size > 0 ? 0.02 : 0);
            else if (!is_hole) /* a free edge sags, by no more than the slope across the void */
                assert_near(height_m, saddle(column, row), 150.0 * size);
        }
    assert_int_equal(info->filled_cells, filled);
}

static void small_voids_are_filled_and_large_ones_are_holes(void **state)
{
    (void)state;
    uint64_t seed = 6;
    for (int round = 0; round < 12; round++) {
        bool voids[SIDE][SIDE] = {{false}};
        for (int blot = 0; blot < 24; blot++) {
            const uint32_t left = random_below(&seed, SIDE), top = random_below(&seed, SIDE);
            const uint32_t width = 1 + random_below(&seed, 10),
                           height = 1 + random_below(&seed, 10);
            for (uint32_t row = top; row < top + height && row < SIDE; row++)
                for (uint32_t column = left; column < left + width && column < SIDE; column++)
                    voids[row][column] = true;
        }
        check_voids(voids, round == 0 ? 0 : random_below(&seed, 300));
    }
    bool square[SIDE][SIDE] = {{false}};
    for (int i = 0; i < 30 * 30; i++)
        square[10 + i / 30][10 + i % 30] = true;
    check_voids(square, 900);
    check_voids(square, 899);
    memset(square, true, sizeof square);
    write_saddle(square);
    refuse("saddle.png", NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED, "every cell is a void");
}

static void the_desc_places_and_scales_the_heightfield(void **state)
{
    (void)state;
    const uint8_t bytes[] = {1, 0, 2, 0, 3, 0, 4, 0};
    wold_elevation_desc desc = in_levels();
    desc.vertical_scale = 2.5F;
    memcpy(desc.center_m, (double[]){100, 7, -50}, sizeof desc.center_m);
    assert_true(load(scratch_write("four.raw", bytes, sizeof bytes), &desc)->max_m == 4);
    double y_m = 0;
    assert_true(wold_heightfield_height(wold_elevation_heightfield(loaded()), 101.5, -52, &y_m));
    assert_near(y_m, 7 + 2 * 2.5, 1e-6);

    desc.vertical_scale = 1e6F;
    refuse("four.raw", &desc, WOLD_DIAGNOSTIC_LIMIT, "terrain.vertical_scale");
    desc.vertical_scale = NAN;
    refuse("four.raw", &desc, WOLD_DIAGNOSTIC_BAD_VALUE, "terrain.vertical_scale");
    desc = in_levels();
    desc.cell_m[1] = 0;
    refuse("four.raw", &desc, WOLD_DIAGNOSTIC_BAD_VALUE, "terrain.cell_size");
    desc = in_levels();
    desc.range_m[0] = 70000;
    refuse("four.raw", &desc, WOLD_DIAGNOSTIC_BAD_VALUE, "terrain.height_range");
    desc = in_levels();
    desc.fill_cells = WOLD_MAX_FILL_CELLS + 1;
    refuse("four.raw", &desc, WOLD_DIAGNOSTIC_LIMIT, "voids");
    refuse(NULL, NULL, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "null");
}

static void other_files_say_what_they_lack(void **state)
{
    (void)state;
    write_text("grid.asc", SMALL_HEADER SMALL_HEIGHTS);
    refuse("grid.asc", NULL, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "an ASCII grid needs GDAL");
    refuse(scratch_write("a.tif", "II*", 4), NULL, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
           "needs GDAL");
    write_text("page.tif", "<html>404</html>");
    refuse("page.tif", NULL, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "not a GeoTIFF");
    refuse(scratch_write("empty.hgt", "", 0), NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED, "empty");
    refuse("absent.tif", NULL, WOLD_DIAGNOSTIC_FILE_UNREADABLE, "cannot read");
    refuse(".", NULL, WOLD_DIAGNOSTIC_FILE_UNREADABLE, "folder");
    assert_false(wold_is_elevation_path("scene.json") || wold_is_elevation_path(NULL));
}

static void a_damaged_picture_loads_or_gives_one_error(void **state)
{
    (void)state;
    bool voids[SIDE][SIDE] = {{true}};
    write_saddle(voids);
    assert_survives_damage("saddle.png");
}

int main(void)
{
    setenv("WOLD_GDAL", "./no-such-library", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixteen_bit_pictures_keep_every_level),
        cmocka_unit_test(tiles_tell_their_own_encoding),
        cmocka_unit_test(what_is_left_open_names_its_key),
        cmocka_unit_test(a_raw_file_is_square_or_is_given_its_size),
        cmocka_unit_test(the_wrong_byte_order_is_told),
        cmocka_unit_test(small_voids_are_filled_and_large_ones_are_holes),
        cmocka_unit_test(the_desc_places_and_scales_the_heightfield),
        cmocka_unit_test(other_files_say_what_they_lack),
        cmocka_unit_test(a_damaged_picture_loads_or_gives_one_error),
    };
    return cmocka_run_group_tests(tests, survey_open, survey_close);
}
