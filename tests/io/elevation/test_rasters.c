/* GeoTIFFs and ASCII grids: their places against the projections' formulas, their units, and the
 * ways in which they are saved or damaged. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "survey.h"

#define UTM "EPSG:32633"
#define UTM_PLACE "499990, 5, 0, 5000007.5, 0, -5" /* centred on the zone's meridian, 15° E */

static const wold_elevation_info *load_small(const char *system, const char *place,
                                             const char *band)
{
    write_small_tiff("small.tif", system, place, band);
    return load("small.tif", NULL);
}

static void web_mercator_is_scaled_to_true_metres(void **state)
{
    (void)state;
    char place[128];
    snprintf(place, sizeof place, "-200, 100, 0, %.6f, 0, -100",
             6378137 * log(tan(75 * DEGREE)) + 150);
    const wold_elevation_info *info = load_small("EPSG:3857", place, "");
    const double squared_eccentricity = 0.00669437999014, w = sqrt(1 - squared_eccentricity * 0.75);
    assert_near(info->latitude_deg, 60, 1e-9);
    assert_near(info->cell_m[0], 50 / w, 1e-5);
    assert_near(info->cell_m[1], 50 * (1 - squared_eccentricity) / pow(w, 3), 1e-5);
    assert_true(info->north_deg == 0 && heard.warnings == 0);
}

static void north_follows_the_meridians(void **state)
{
    (void)state;
    const wold_elevation_info *info = load_small(UTM, UTM_PLACE, "");
    assert_near(info->longitude_deg, 15, 1e-9);
    assert_true(info->north_deg == 0 && info->cell_m[0] == 5 && info->cell_m[1] == 5);

    /* East of the zone's meridian true north leans west, which is a positive turn about +Y. */
    info = load_small(UTM, "700000, 5, 0, 6000000, 0, -5", "");
    const double convergence =
        atan(tan((info->longitude_deg - 15) * DEGREE) * sin(info->latitude_deg * DEGREE));
    assert_true(convergence > 2 * DEGREE);
    assert_near(info->north_deg, convergence / DEGREE, 1e-3);

    /* On this map of Antarctica, 90° E runs to the right, and north is away from the pole. */
    info = load_small("EPSG:3031", "999990, 5, 0, 7.5, 0, -5", "");
    assert_near(info->longitude_deg, 90, 1e-9);
    assert_near(info->north_deg, -90, 1e-4);
    info = load_small("EPSG:3031", "-10, 5, 0, 7.5, 0, -5", "");
    assert_near(info->latitude_deg, -90, 1e-9);
    assert_near(info->cell_m[0], 5 / 0.972769, 1e-4); /* the scale at the pole */
    assert_small_heights(1, 0);
}

static void odd_angles_give_the_true_site(void **state)
{
    (void)state;
    const wold_elevation_info *info =
        load_small("EPSG:4326", "179.999, 0.001, 0, 0.0015, 0, -0.001", "");
    assert_near(info->longitude_deg, -179.999, 1e-9);
    assert_near(info->cell_m[0], 111.3195, 1e-3);

    /* In grads from Paris, and centred on the projection's origin. */
    info = load_small("EPSG:27572", "599990, 5, 0, 2200007.5, 0, -5", "");
    assert_near(info->latitude_deg, 46.8, 1e-7);
    assert_near(info->longitude_deg, 2.33722917, 1e-7);

    info = load_small("+proj=longlat +R=3396190", "10, 0.001, 0, 0.0015, 0, -0.001", "");
    assert_false(info->located);
    assert_near(info->cell_m[0], 3396.190 * DEGREE, 1e-6);

    write_small_tiff("wrong.tif", "EPSG:4326", UTM_PLACE, "");
    refuse("wrong.tif", NULL, WOLD_DIAGNOSTIC_AMBIGUOUS, "terrain.cell_size");
}

static void mirrored_and_turned_grids_keep_their_shape(void **state)
{
    (void)state;
    const wold_elevation_info *info = load_small(UTM, "499990, 5, 0, 4999992.5, 0, 5", "");
    assert_true(height_at(0, 0) == 30 && height_at(3, 2) == 13 && info->north_deg == 0);
    info = load_small(UTM, "500010, -5, 0, 5000007.5, 0, -5", "");
    assert_true(height_at(0, 0) == 13 && height_at(3, 2) == 30 && info->north_deg == 0);

    /* Its rows run 36.87° to the north of east, so true north lies that far to its right. */
    info = load_small(UTM, "499983, 4, 6, 5000000, 3, -8", "");
    assert_small_heights(1, 0);
    assert_near(info->north_deg, -36.869898, 1e-4);
    assert_true(info->cell_m[0] == 5 && info->cell_m[1] == 10 && heard.warnings == 0);

    load_small(UTM, "499990, 5, 2, 5000000, 0, -5", "");
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "22 degrees from square");
}

static void heights_become_metres(void **state)
{
    (void)state;
    const double survey_foot_m = 1200.0 / 3937;
    load_small(UTM, UTM_PLACE, "<Scale>0.5</Scale><Offset>-8</Offset><UnitType>ft</UnitType>");
    assert_small_heights(0.5 * 0.3048, -8 * 0.3048);
    load_small("EPSG:26913+6360", UTM_PLACE, "");
    assert_small_heights(survey_foot_m, 0);
    assert_int_equal(heard.warnings, 0);

    const char *const in_colorado = "3000000, 10, 0, 1700000, 0, -10";
    assert_near(load_small("EPSG:2232", in_colorado, "")->cell_m[0], 10 * survey_foot_m, 1e-9);
    assert_small_heights(survey_foot_m, 0);
    assert_heard(WOLD_DIAGNOSTIC_AMBIGUOUS, "terrain.vertical_scale");
    load_small("EPSG:2232", in_colorado, "<UnitType>m</UnitType>");
    assert_small_heights(1, 0);
    assert_int_equal(heard.warnings, 0);

    write_text("arc.asc", SMALL_HEADER SMALL_HEIGHTS);
    write_text("arc.prj", "Projection UTM\r\nZone 19\r\nDatum NAD83\r\nZunits  FEET\r\n"
                          "Units METERS\r\nParameters\r\n");
    assert_true(load("arc.asc", NULL)->cell_m[0] == 5 && heard.warnings == 0);
    assert_small_heights(0.3048, 0);
}

static void voids_are_found_before_the_scale(void **state)
{
    (void)state;
    const wold_elevation_info *info =
        load_small(UTM, UTM_PLACE, "<NoDataValue>21</NoDataValue><Scale>2</Scale>");
    assert_true(info->void_cells == 1 && info->filled_cells == 1);
    assert_small_heights(2, 0);
}

static void a_tiff_without_a_place_holds_grey_levels(void **state)
{
    (void)state;
    need_gdal();
    write_text("source.asc", SMALL_HEADER SMALL_HEIGHTS);
    TRANSLATE("--config", "GDAL_PAM_ENABLED", "NO", "-ot", "UInt16", "-co", "PROFILE=BASELINE",
              "-co", "ENDIANNESS=BIG", "-co", "BIGTIFF=YES", "source.asc", "plain.tif");
    const wold_elevation_info *info = load("plain.tif", NULL);
    assert_true(info->cell_assumed && info->range_assumed);

    write_text("plain.tfw", "7\n0\n0\n-7\n500000\n4000000\n");
    assert_true(load("plain.tif", NULL)->cell_m[0] == 7);
    assert_small_heights(1, 0);

    TRANSLATE("-ot", "Byte", "plain.tif", "shallow.tif");
    assert_true(load("shallow.tif", NULL)->max_m == 33);
    assert_true(heard.warnings == 0 && strstr(heard.message, "terrain.height_range"));

    TRANSLATE("--config", "GDAL_PAM_ENABLED", "NO", "-ot", "Float32", "-co", "PROFILE=BASELINE",
              "-scale", "0", "64", "0", "1", "source.asc", "floats.tif");
    assert_true(load("floats.tif", NULL)->range_assumed);
    wold_elevation_desc desc = listening();
    desc.range_m[1] = 64;
    load("floats.tif", &desc);
    assert_small_heights(1, 0);
}

static void a_tiff_may_hold_a_tile_s_colours_or_an_alpha_band(void **state)
{
    (void)state;
    RUN("gdal_create", "-outsize", "2", "2", "-bands", "3", "-burn", "129 2 128", "colors.tif");
    assert_true(load("colors.tif", NULL)->min_m == 258.5);
    write_small_tiff("small.tif", UTM, UTM_PLACE, "<NoDataValue>21</NoDataValue>");
    RUN("gdalwarp", "-q", "-dstalpha", "-dstnodata", "None", "small.tif", "alpha.tif");
    assert_int_equal(load("alpha.tif", NULL)->void_cells, 1);
    assert_small_heights(1, 0);
}

static void a_mask_within_or_beside_a_tiff_marks_voids(void **state)
{
    (void)state;
    write_small_tiff("small.tif", UTM, UTM_PLACE, "<NoDataValue>21</NoDataValue>");
    for (int is_within = 0; is_within < 2; is_within++) {
        const char *name = is_within ? "within.tif" : "beside.tif";
        TRANSLATE("--config", "GDAL_TIFF_INTERNAL_MASK", is_within ? "YES" : "NO", "-a_nodata",
                  "none", "-mask", "mask", "small.tif", name);
        RUN("gdaladdo", "-q", name, "2");
        assert_true(load(name, NULL)->void_cells == 1 && heard.warnings == 0);
        assert_small_heights(1, 0);
    }
    ZIP("masked.zip", "beside.tif", "beside.tif.msk");
    assert_int_equal(load("masked.zip", NULL)->void_cells, 1);
    RUN("gzip", "within.tif");
    assert_int_equal(load("within.tif.gz", NULL)->void_cells, 1);
    remove("beside.tif.msk");
    assert_int_equal(load("beside.tif", NULL)->void_cells, 0);
}

static void an_ascii_grid_is_the_same_however_it_is_saved(void **state)
{
    (void)state;
    need_gdal();
    static const char *const forms[] = {
        "\xEF\xBB\xBF" SMALL_HEADER SMALL_HEIGHTS,
        "\n" SMALL_HEADER "\n" SMALL_HEIGHTS "\n\n\x1A",
        "NCOLS\t4\r\nNROWS\t3\r\nXLLCENTER\t9\r\nYLLCENTER\t9\r\nDX\t5\r\nDY\t5\r\n"
        "10\t11 12 13 20 21\r\n22 23 30 31 32 33",
        SMALL_HEADER "10,0 11,0 12,0 13,0\n20,0 21,0 22,0 23,0\n30,0 31,0 32,0 33,0\n",
        SMALL_HEADER "1e1 +11 12. 13\n20 NaN -nan 23\n30 31 32 3.3E+01\n",
        SMALL_HEADER "10 11 12 13\n20 -9999 22 23\n30 31 32 33\n",
        SMALL_HEADER
        "NODATA_value -3.40282346639e+38\n10 11 12 13\n20 -3.402823e38 22 23\n30 31 32 33\n",
        SMALL_HEADER "NODATA_value nan\n10 11 12 13\n20 nan 22 23\n30 31 32 33\n"};
    for (size_t i = 0; i < LENGTH_OF(forms); i++) {
        write_text("grid.asc", "%s", forms[i]);
        assert_true(load("grid.asc", NULL)->cell_m[1] == 5 && heard.warnings == 0);
        assert_small_heights(1, 0);
    }
    write_text("grid.asc", SMALL_HEADER "NaN 11 12 13\n20 21 22 23\n30 31 32 33\n");
    assert_true(load("grid.asc", NULL)->void_cells == 1 && height_at(1, 0) == 11);
    write_text("grid.asc",
               "ncols 4\nnrows 3\nxllcenter 8\nyllcenter 46\ndx 0.02\ndy 0.01\n" SMALL_HEIGHTS);
    assert_near(load("grid.asc", NULL)->longitude_deg, 8.03, 1e-9);
    assert_near(load("grid.asc", NULL)->latitude_deg, 46.01, 1e-9);
    write_text("grid.asc", SMALL_HEADER "-9999 -9990 -9000 -8000\n0 0 0 0\n0 0 0 0\n");
    assert_true(load("grid.asc", NULL)->min_m == -9999);
    write_text("grid.asc", SMALL_HEADER "998 999 1,000 1,001\n998 999 999 999\n997 998 998 998\n");
    load("grid.asc", NULL);
    assert_heard(WOLD_DIAGNOSTIC_AMBIGUOUS, "thousands");
}

static void a_faulty_ascii_grid_names_its_fault(void **state)
{
    (void)state;
    need_gdal();
    static const struct {
        const char *text;
        wold_diagnostic_id id;
        const char *words;
    } faults[] = {
        {SMALL_HEADER "1 2 3 4\r\n1 N/A 3 4\r\n1 2 3 4", WOLD_DIAGNOSTIC_SYNTAX,
         "line 7 has \"N/A\""},
        {SMALL_HEADER "1,2,3,4\n1,2,3,4\n1,2,3,4", WOLD_DIAGNOSTIC_SYNTAX, "parted by spaces"},
        {SMALL_HEADER "999.5 1,002 3 4", WOLD_DIAGNOSTIC_AMBIGUOUS, "1,002"},
        {SMALL_HEADER "1 2 3 4\n1 2 3 4\n1 2 3", WOLD_DIAGNOSTIC_FILE_MALFORMED, "11 of the 4x3"},
        {SMALL_HEADER SMALL_HEIGHTS "1", WOLD_DIAGNOSTIC_FILE_MALFORMED,
         "line 9 goes past the 4x3"},
        {"ncols 4\nnrows 3\n" SMALL_HEIGHTS, WOLD_DIAGNOSTIC_SYNTAX, "must give cellsize"},
        {"ncols 4\nnrows 3\ncellsize 0.0\n", WOLD_DIAGNOSTIC_BAD_VALUE, "line 3"},
        {"ncols 4\nnrows 1\ncellsize 1\n1 2 3 4", WOLD_DIAGNOSTIC_FILE_MALFORMED, "needs 2x2"},
        {"ncols 99999\nnrows 99999\ncellsize 1\n1", WOLD_DIAGNOSTIC_LIMIT, "99999x99999"}};
    for (size_t i = 0; i < LENGTH_OF(faults); i++) {
        write_text("faulty.asc", "%s", faults[i].text);
        refuse("faulty.asc", NULL, faults[i].id, faults[i].words);
    }
}

static const wold_elevation_info *load_at(double x, double y, double cell)
{
    write_text("bare.asc",
               "ncols 4\nnrows 3\nxllcorner %g\nyllcorner %g\ncellsize %g\n" SMALL_HEIGHTS, x, y,
               cell);
    return load("bare.asc", NULL);
}

static void only_plain_degrees_are_taken_as_degrees(void **state)
{
    (void)state;
    need_gdal();
    assert_near(load_at(8, 46, 0.01)->latitude_deg, 46.015, 1e-9);
    assert_true(heard.warnings == 0 && strstr(heard.message, "taken as degrees"));
    assert_true(load_at(0, 0, 0.0003)->located);
    assert_true(load_at(8, 46, 1)->cell_m[0] == 1 && !heard.message[0]);
    assert_true(load_at(0, 0, 0.5)->cell_m[0] == 0.5 && !heard.message[0]);
    assert_true(load_at(500, 46, 0.01)->cell_m[0] == 0.01 && !heard.message[0]);
    assert_true(load_at(8, 46, 0.25)->cell_m[0] == 0.25);
    assert_heard(WOLD_DIAGNOSTIC_AMBIGUOUS, "terrain.cell_size");
}

static void a_prj_file_is_found_beside_or_within_an_archive(void **state)
{
    (void)state;
    write_small_tiff("small.tif", UTM, "700000, 5, 0, 6000000, 0, -5", "");
    const wold_elevation_info expected = *load("small.tif", NULL);
    RUN("mkdir", "survey {1");
    TRANSLATE("-of", "AAIGrid", "small.tif", "survey {1/höhe.asc");
    assert_memory_equal(load("survey {1/höhe.asc", NULL), &expected, sizeof expected);
    write_text("survey {1/._höhe.asc", "macOS");
    ZIP("survey {1.ZIP", "survey {1");
    assert_memory_equal(load("survey {1.ZIP", NULL), &expected, sizeof expected);
    RUN("gzip", "survey {1/höhe.asc");
    assert_memory_equal(load("survey {1/höhe.asc.gz", NULL), &expected, sizeof expected);

    write_text("survey {1/höhe.prj", "somewhere");
    assert_false(load("survey {1/höhe.asc.gz", NULL)->located);
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, ".prj");
    ZIP("two.zip", "small.tif", "source.asc");
    refuse("two.zip", NULL, WOLD_DIAGNOSTIC_AMBIGUOUS, "small.tif and source.asc");
    ZIP("none.zip", "source.vrt");
    refuse("none.zip", NULL, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT, "holds no .tif");
}

static void oversized_and_truncated_files_are_refused(void **state)
{
    (void)state;
    RUN("gdal_create", "-outsize", "200000", "200000", "-co", "SPARSE_OK=YES", "-co", "TILED=YES",
        "-co", "BLOCKXSIZE=8192", "-co", "BLOCKYSIZE=8192", "huge.tif");
    refuse("huge.tif", NULL, WOLD_DIAGNOSTIC_LIMIT, "200000x200000");

    write_small_tiff("whole.tif", UTM, UTM_PLACE, "<NoDataValue>21</NoDataValue>");
    size_t size = 0;
    uint8_t *bytes = whole_file("whole.tif", &size);
    for (size_t kept = 4; kept < size; kept += 7)
        refuse(scratch_write("cut.tif", bytes, kept), NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED,
               "cut short");
    refuse(scratch_write("N00E000.hgt", bytes, size), NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED, "1201");
    free(bytes);
}

static void a_damaged_tiff_loads_or_gives_one_error(void **state)
{
    (void)state;
    write_small_tiff("whole.tif", UTM, UTM_PLACE, "<NoDataValue>21</NoDataValue>");
    assert_survives_damage("whole.tif");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(web_mercator_is_scaled_to_true_metres),
        cmocka_unit_test(north_follows_the_meridians),
        cmocka_unit_test(odd_angles_give_the_true_site),
        cmocka_unit_test(mirrored_and_turned_grids_keep_their_shape),
        cmocka_unit_test(heights_become_metres),
        cmocka_unit_test(voids_are_found_before_the_scale),
        cmocka_unit_test(a_tiff_without_a_place_holds_grey_levels),
        cmocka_unit_test(a_tiff_may_hold_a_tile_s_colours_or_an_alpha_band),
        cmocka_unit_test(a_mask_within_or_beside_a_tiff_marks_voids),
        cmocka_unit_test(an_ascii_grid_is_the_same_however_it_is_saved),
        cmocka_unit_test(a_faulty_ascii_grid_names_its_fault),
        cmocka_unit_test(only_plain_degrees_are_taken_as_degrees),
        cmocka_unit_test(a_prj_file_is_found_beside_or_within_an_archive),
        cmocka_unit_test(oversized_and_truncated_files_are_refused),
        cmocka_unit_test(a_damaged_tiff_loads_or_gives_one_error),
    };
    return cmocka_run_group_tests(tests, survey_open, survey_close);
}
