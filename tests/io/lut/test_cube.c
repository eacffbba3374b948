/* .cube files, as programs write them and as they go wrong. */
#include <wold/lut_file.h>

#include <stdlib.h>

#include "support/io_fixture.h"

#define CORNERS "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n"
#define CURVE "0 0 0\n1 1 1\n"

static const char resolve_shaper[] = "# A shaper, and then a cube\n"
                                     "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -0.125 4.0\n"
                                     "LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0.0 2.0\n\n"
                                     "-2.5e-2 .5 +1.\n1E+1 1 1\n\n" CORNERS;

static wold_lut_desc *decode(const char *text)
{
    wold_lut_desc *lut = NULL;
    assert_int_equal(wold_lut_decode(text, strlen(text), NULL, listen_anew(), &lut), WOLD_OK);
    return lut;
}

static void assert_floats(const float *actual, float red, float green, float blue)
{
    assert_float_equal(actual[0], red, 1e-6F);
    assert_float_equal(actual[1], green, 1e-6F);
    assert_float_equal(actual[2], blue, 1e-6F);
}

static void a_file_in_photoshops_form_is_read(void **state)
{
    (void)state;
    const char text[] = "\xEF\xBB\xBF#Created by: a plug-in \xA9\r\nTITLE \"Look #2\"\r\n\r\n"
                        "#LUT size\r\nLUT_3D_SIZE 2\r\n\r\n#data domain\r\n"
                        "DOMAIN_MIN 0.0 0.1 0.2\r\nDOMAIN_MAX\t1.0  2.0 3.0 \r\n\r\n"
                        "#LUT data points\r\n0.086273 0.5 0.25 # black\r\n"
                        "1 0 0\r0 1 0\r1 1 0\r0 0 1\r1 0 1\r0 1 1\r  1 1 0.75";
    wold_lut_desc *lut = NULL;
    assert_int_equal(
        wold_lut_load(scratch_write("look.CUBE", text, sizeof text - 1), listen_anew(), &lut),
        WOLD_OK);
    assert_int_equal(heard.warnings, 0);
    assert_int_equal(lut->curve_size, 0);
    assert_int_equal(lut->cube_size, 2);
    assert_floats(lut->cube_min, 0, 0.1F, 0.2F);
    assert_floats(lut->cube_max, 1, 2, 3);
    assert_floats(lut->cube, 0.086273F, 0.5F, 0.25F);
    assert_floats(lut->cube + 21, 1, 1, 0.75F);
    wold_lut_destroy(lut);
}

static void resolves_shaper_and_ranges_are_read(void **state)
{
    (void)state;
    wold_lut_desc *lut = decode(resolve_shaper);
    assert_floats(lut->curves, -0.025F, 0.5F, 1);
    assert_floats(lut->curves + 3, 10, 1, 1);
    assert_floats(lut->curve_min, -0.125F, -0.125F, -0.125F);
    assert_floats(lut->curve_max, 4, 4, 4);
    assert_floats(lut->cube_max, 2, 2, 2);
    assert_floats(lut->cube + 3, 1, 0, 0);
    wold_lut_destroy(lut);

    lut = decode("LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n" CURVE);
    assert_null(lut->cube);
    const float black = -64.0F / 876, white = 959.0F / 876;
    assert_floats(lut->curve_min, black, black, black);
    assert_floats(lut->curve_max, white, white, white);
    assert_floats(lut->curves, black, black, black);
    assert_floats(lut->curves + 3, white, white, white);
    wold_lut_destroy(lut);
}

static void an_unknown_keyword_is_named(void **state)
{
    (void)state;
    wold_lut_destroy(decode("lut_1d_size 2\nDOMAIN_MAXX 2 2 2\n" CURVE));
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "line 2 starts with \"DOMAIN_MAXX\"");
}

static void a_bad_file_is_refused_by_its_line(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        wold_diagnostic_id id;
        const char *words;
    } cases[] = {
        {"", WOLD_DIAGNOSTIC_SYNTAX, "empty"},
        {"\xFF\xFEL", WOLD_DIAGNOSTIC_SYNTAX, "UTF-16"},
        {"\x89PNG\r\n", WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "not a .cube file"},
        {CORNERS, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "LUT_3D_SIZE"},
        {"LUT_3D_SIZE 257\n", WOLD_DIAGNOSTIC_LIMIT, "the limit is 256"},
        {"LUT_1D_SIZE 1e12\n", WOLD_DIAGNOSTIC_LIMIT, "the limit is 65536"},
        {"LUT_3D_SIZE -2\n", WOLD_DIAGNOSTIC_BAD_VALUE, "whole number from 2"},
        {"LUT_3D_SIZE 2.5\n", WOLD_DIAGNOSTIC_BAD_VALUE, "whole number from 2"},
        {"LUT_3D_SIZE\n", WOLD_DIAGNOSTIC_SYNTAX, "line 1 must have 1 number, not 0"},
        {"LUT_3D_SIZE 2\nLUT_3D_SIZE 3\n", WOLD_DIAGNOSTIC_SYNTAX, "line 2 repeats"},
        {"LUT_3D_SIZE 256\n" CORNERS, WOLD_DIAGNOSTIC_FILE_MALFORMED, "8 of the 16777216"},
        {"LUT_1D_SIZE 2\r\n" CORNERS, WOLD_DIAGNOSTIC_FILE_MALFORMED, "line 4 comes after all 2"},
        {"LUT_1D_SIZE 2\n0 0\n0 1 1 1\n", WOLD_DIAGNOSTIC_SYNTAX, "line 2 must have 3"},
        {"LUT_1D_SIZE 2\n0 0 0\n0,5 1 1\n", WOLD_DIAGNOSTIC_SYNTAX, "after a point"},
        {"LUT_1D_SIZE 2\n0 0 0\nnan 1 1\n", WOLD_DIAGNOSTIC_SYNTAX, "line 3 has \"nan\""},
        {"LUT_1D_SIZE 2\n0 0 0\n1e 1 1\n", WOLD_DIAGNOSTIC_SYNTAX, "\"1e\""},
        {"LUT_1D_SIZE 2\n0 0 0\n1e99 1 1\n", WOLD_DIAGNOSTIC_BAD_VALUE, "1e99"},
        {"LUT_1D_SIZE 2\nDOMAIN_MIN 0 1 0\n" CURVE, WOLD_DIAGNOSTIC_BAD_VALUE, "line 2 leaves no"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 1 1\nLUT_1D_INPUT_RANGE 0 2\n" CURVE,
         WOLD_DIAGNOSTIC_AMBIGUOUS, "lines 2 and 3"},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        wold_lut_desc *lut = NULL;
        assert_int_not_equal(
            wold_lut_decode(cases[i].text, strlen(cases[i].text), NULL, listen_anew(), &lut),
            WOLD_OK);
        assert_null(lut);
        assert_heard(cases[i].id, cases[i].words);
    }
}

static void a_damaged_file_gives_a_table_or_one_error(void **state)
{
    (void)state;
    uint64_t seed = 8;
    for (int i = 0; i < 5000; i++) {
        uint8_t *bytes = malloc(sizeof resolve_shaper - 1);
        memcpy(bytes, resolve_shaper, sizeof resolve_shaper - 1);
        const size_t size = damage(&seed, bytes, sizeof resolve_shaper - 1);
        wold_lut_desc *lut = NULL;
        const wold_result result = wold_lut_decode(bytes, size, NULL, listen_anew(), &lut);
        assert_int_equal(heard.errors, result != WOLD_OK);
        assert_int_equal(lut != NULL, result == WOLD_OK);
        wold_lut_destroy(lut);
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_in_photoshops_form_is_read),
        cmocka_unit_test(resolves_shaper_and_ranges_are_read),
        cmocka_unit_test(an_unknown_keyword_is_named),
        cmocka_unit_test(a_bad_file_is_refused_by_its_line),
        cmocka_unit_test(a_damaged_file_gives_a_table_or_one_error),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
