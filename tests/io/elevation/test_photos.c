/* Orthophotos: their colours, and where they land on the heightfield. */
#include <math.h>

#include "survey.h"

#define SIDE 200

static wold_image *photo;
static double photo_u[3], photo_v[3];

static wold_result try_photo(const wold_elevation *elevation, const char *path)
{
    wold_image_destroy(photo);
    return wold_elevation_load_photo(elevation, path, listen_anew(), &photo, photo_u, photo_v);
}

static void load_photo(const wold_elevation *elevation, const char *path)
{
    if (try_photo(elevation, path) != WOLD_OK || heard.warnings > 0)
        fail_msg("%s: %s", path, heard.message);
}

static const uint8_t *pixel_at(uint32_t column, uint32_t row)
{
    assert_true(column < photo->width && row < photo->height);
    return (const uint8_t *)photo->pixels + 4 * ((size_t)row * photo->width + column);
}

/* Red is the column and green the row. */
static void write_chart(void)
{
    static uint8_t pixels[SIDE][SIDE][4];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            memcpy(pixels[row][column], (uint8_t[]){(uint8_t)column, (uint8_t)row, 255, 255}, 4);
    const wold_image image = wold_image_of(pixels, SIDE, SIDE, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_save("chart.png", &image, listen_anew()), WOLD_OK);
}

static void load_off_centre(const char *path)
{
    wold_elevation_desc desc = listening();
    desc.center_m[0] = 1000;
    desc.center_m[2] = -300;
    load(path, &desc);
}

static double coordinate(const double from_world[3], double x_m, double z_m)
{
    return from_world[0] * x_m + from_world[1] * z_m + from_world[2];
}

/* The photo has pixels of 0.1 m, from 2 m west and 6 m north of the terrain's centre. */
static void assert_placed(void)
{
    assert_near(coordinate(photo_u, 998, -306), 0, 1e-6);
    assert_near(coordinate(photo_v, 998, -306), 0, 1e-6);
    assert_near(coordinate(photo_u, 1018, -296), 1, 1e-6);
    assert_near(coordinate(photo_v, 1018, -296), 0.5, 1e-6);
    assert_memory_equal(pixel_at(3, 150), ((uint8_t[]){3, 150, 255, 255}), 4);
}

static void a_photo_lands_where_its_file_says(void **state)
{
    (void)state;
    write_chart();
    write_small_tiff("south_up.tif", "EPSG:32633", "499990, 5, 0, 4999992.5, 0, 5", "");
    load_off_centre("south_up.tif");
    TRANSLATE("-a_srs", "EPSG:32633", "-a_ullr", "499998", "5000006", "500018", "4999986",
              "chart.png", "placed.tif");
    load_photo(loaded(), "placed.tif");
    assert_placed();
    TRANSLATE("placed.tif", "with_aux.png");
    load_photo(loaded(), "with_aux.png");
    assert_placed();

    load_photo(loaded(), "chart.png");
    assert_true(photo_u[0] == 0 && photo_v[1] == 0);
    write_text("chart.pgw", "0.1\n0\n0\n-0.1\n499998.05\n5000005.95\n");
    load_photo(loaded(), "chart.png");
    assert_placed();
    load_photo(NULL, "placed.tif");
    assert_true(photo_u[0] == 0 && photo_v[1] == 0);

    write_text("chart.pgw", "0.1\n0\n0\n-0.1\n15\n45\n");
    assert_int_equal(try_photo(loaded(), "chart.png"), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "outside the terrain");
    assert_null(photo);
}

/* GDAL's warper gives the terrain the chart's red, or its green, as heights. */
static void check_against_warp(const char *band, int channel)
{
    TRANSLATE("-b", band, "degrees.tif", "band.tif");
    RUN("gdalwarp", "-q", "-overwrite", "-et", "0", "-r", "bilinear", "-ot", "Float32", "-t_srs",
        "EPSG:32633", "-te", "400000", "6500000", "800000", "6900000", "-ts", "250", "250",
        "band.tif", "warped.tif");
    load_off_centre("warped.tif");
    load_photo(loaded(), "degrees.tif");
    const double *cell_m = wold_elevation_get_info(loaded())->cell_m;
    for (uint32_t row = 3; row < 250; row += 9)
        for (uint32_t column = 3; column < 250; column += 9) {
            const double x_m = 1000 + (column - 124.5) * cell_m[0];
            const double z_m = -300 + (row - 124.5) * cell_m[1];
            const uint8_t *pixel =
                pixel_at((uint32_t)(coordinate(photo_u, x_m, z_m) * photo->width),
                         (uint32_t)(coordinate(photo_v, x_m, z_m) * photo->height));
            assert_int_equal(pixel[3], 255);
            assert_near(pixel[channel], height_at(column, row), 1.1); /* rounded twice */
        }
}

static void a_photo_in_another_projection_is_bent_to_fit(void **state)
{
    (void)state;
    write_chart();
    TRANSLATE("-a_srs", "EPSG:4326", "-a_ullr", "12", "63", "22", "58", "chart.png", "degrees.tif");
    check_against_warp("1", 0);
    check_against_warp("2", 1);
}

static void every_kind_of_band_gives_its_colour(void **state)
{
    (void)state;
    write_chart();
    TRANSLATE("-ot", "UInt16", "-scale", "0", "255", "0", "4080", "chart.png", "deep.tif");
    load_photo(NULL, "deep.tif");
    assert_memory_equal(pixel_at(3, 150), ((uint8_t[]){3, 150, 255, 255}), 4);
    TRANSLATE("-b", "2", "-a_nodata", "7", "chart.png", "grey.tif");
    load_photo(NULL, "grey.tif");
    assert_memory_equal(pixel_at(3, 150), ((uint8_t[]){150, 150, 150, 255}), 4);
    assert_int_equal(pixel_at(3, 7)[3], 0);
    for (int is_alpha = 0; is_alpha < 2; is_alpha++) {
        TRANSLATE("-b", "1", "-b", "2", "-b", "3", "-b", "1", "-colorinterp_4",
                  is_alpha ? "alpha" : "undefined", "chart.png", "four.tif");
        load_photo(NULL, "four.tif");
        assert_memory_equal(pixel_at(3, 150), ((uint8_t[]){3, 150, 255, is_alpha ? 3 : 255}), 4);
    }
    TRANSLATE("--config", "GDAL_TIFF_INTERNAL_MASK", "YES", "-b", "1", "-b", "2", "-b", "3",
              "-mask", "1", "chart.png", "masked.tif");
    load_photo(NULL, "masked.tif");
    assert_memory_equal(pixel_at(3, 150), ((uint8_t[]){3, 150, 255, 255}), 4);
    assert_int_equal(pixel_at(0, 150)[3], 0);
    write_text(
        "palette.vrt",
        "<VRTDataset rasterXSize='2' rasterYSize='2'><VRTRasterBand dataType='Byte' band='1'>"
        "<ColorInterp>Palette</ColorInterp><ColorTable><Entry c1='9' c2='80' c3='7' c4='255'/>"
        "</ColorTable></VRTRasterBand></VRTDataset>");
    TRANSLATE("palette.vrt", "palette.tif");
    load_photo(NULL, "palette.tif");
    assert_memory_equal(pixel_at(1, 1), ((uint8_t[]){9, 80, 7, 255}), 4);

    RUN("gdal_create", "-outsize", "16385", "2", "wide.tif");
    assert_int_equal(try_photo(NULL, "wide.tif"), WOLD_ERROR_LIMIT);
}

static int close_all(void **state)
{
    wold_image_destroy(photo);
    return survey_close(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_photo_lands_where_its_file_says),
        cmocka_unit_test(a_photo_in_another_projection_is_bent_to_fit),
        cmocka_unit_test(every_kind_of_band_gives_its_colour),
    };
    return cmocka_run_group_tests(tests, survey_open, close_all);
}
