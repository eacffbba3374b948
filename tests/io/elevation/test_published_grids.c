/* Real elevation files, against what GDAL's own tools found in them: terrain/truth.csv. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "survey.h"

enum {
    FILE_NAME,
    WIDTH,
    HEIGHT,
    LOWEST = 5,
    HIGHEST,
    MEAN,
    VOID_CELLS = 9,
    CELL_X,
    CELL_Y,
    CELL_UNIT,
    WEST,
    NORTH,
    SYSTEM,
    PROBE_COLUMN,
    PROBE_ROW,
    PROBE_VALUE,
    FIELD_COUNT
};

typedef struct truth {
    const char *text[FIELD_COUNT];
    double number[FIELD_COUNT];
} truth;

static truth split(char *line)
{
    truth row;
    for (int field = 0; field < FIELD_COUNT; field++) {
        const bool is_quoted = *line == '"';
        row.text[field] = line += is_quoted;
        row.number[field] = strtod(line, NULL);
        line += strcspn(line, is_quoted ? "\"" : ",");
        *line = '\0';
        line += 1 + is_quoted;
    }
    return row;
}

/* The lengths of a degree on WGS 84, from its radii of curvature. */
static void check_degrees(const truth *row, const wold_elevation_info *info, const double centre[2])
{
    const double squared_eccentricity = 0.00669437999014;
    const double w = sqrt(1 - squared_eccentricity * pow(sin(centre[1] * DEGREE), 2));
    const double east_m = 6378137 / w * cos(centre[1] * DEGREE) * DEGREE;
    const double north_m = 6378137 * (1 - squared_eccentricity) / pow(w, 3) * DEGREE;
    assert_near(info->cell_m[0], row->number[CELL_X] * east_m, 1e-4);
    assert_near(info->cell_m[1], row->number[CELL_Y] * north_m, 1e-4);
    assert_near(info->longitude_deg, centre[0], 1e-8);
    assert_near(info->latitude_deg, centre[1], 1e-8);
    assert_true(info->located && info->north_deg == 0);
}

static void check_projected(const truth *row, const wold_elevation_info *info,
                            const double centre[2])
{
    write_text("points", "%.4f %.4f\n%.4f %.4f\n", centre[0], centre[1], centre[0], centre[1] + 10);
    RUN("sh", "-c", "gdaltransform -s_srs \"$0\" -t_srs EPSG:4326 -output_xy <points >angles",
        row->text[SYSTEM]);
    size_t size = 0;
    char *text = (char *)whole_file("angles", &size), *at = text;
    double angles[4];
    for (int i = 0; i < 4; i++)
        angles[i] = strtod(at, &at);
    free(text);
    assert_true(info->located);
    assert_near(info->longitude_deg, angles[0], 1e-7);
    assert_near(info->latitude_deg, angles[1], 1e-7);
    /* The sky's north_deg is the true bearing of -Z, but for the projection's slight shear. */
    const double east = (angles[2] - angles[0]) * cos(angles[1] * DEGREE);
    assert_near(info->north_deg, atan2(east, angles[3] - angles[1]) / DEGREE, 0.5);
}

static void check_place(const truth *row, const wold_elevation_info *info)
{
    const double *number = row->number;
    const double centre[2] = {number[WEST] + number[CELL_X] * number[WIDTH] / 2,
                              number[NORTH] - number[CELL_Y] * number[HEIGHT] / 2};
    assert_int_equal(info->cell_assumed, number[CELL_X] == 0);
    if (number[CELL_X] > 0 && number[CELL_X] < 0.01) {
        check_degrees(row, info, centre);
        return;
    }
    if (number[CELL_X] > 0)
        assert_true(info->cell_m[0] == number[CELL_X] && info->cell_m[1] == number[CELL_Y]);
    if (row->text[SYSTEM][0])
        check_projected(row, info, centre);
    else
        assert_false(info->located);
}

static void check_file(const truth *row)
{
    char name[256];
    snprintf(name, sizeof name, "terrain/%s", row->text[FILE_NAME]);
    wold_elevation_desc desc = listening();
    if (row->number[HIGHEST] == UINT16_MAX)
        desc.range_m[1] = UINT16_MAX; /* the truth is in grey levels */
    const wold_elevation_info *info = load(outside_path(name), &desc);
    const double *number = row->number;
    assert_int_equal(info->width, number[WIDTH]);
    assert_int_equal(info->height, number[HEIGHT]);
    assert_int_equal(info->void_cells, number[VOID_CELLS]);
    assert_true((float)info->min_m == (float)number[LOWEST]);
    assert_true((float)info->max_m == (float)number[HIGHEST]);
    assert_near(info->mean_m, number[MEAN], 1e-4);
    assert_true(height_at((uint32_t)number[PROBE_COLUMN], (uint32_t)number[PROBE_ROW]) ==
                (float)number[PROBE_VALUE]);
    assert_int_equal(heard.warnings, info->cell_assumed);
    assert_true(wold_is_elevation_path(name));
    check_place(row, info);
}

static void every_file_agrees_with_the_truth(void **state)
{
    (void)state;
    need_gdal();
    size_t size = 0, count = 0;
    char *table = (char *)whole_file(outside_path("terrain/truth.csv"), &size);
    for (char *line = strchr(table, '\n'); line && line[1]; count++) {
        char *end = strchr(line + 1, '\n');
        const truth row = split(line + 1);
        check_file(&row);
        line = end;
    }
    free(table);
    assert_int_equal(count + 1, count_folder_entries(outside_path("terrain")));
}

/* All three were cut from the tile, and the two of grey levels span 144 to 1908 m. */
static void the_same_mountains_agree_in_every_format(void **state)
{
    (void)state;
    need_gdal();
    static const char *const names[] = {"terrain/white_mountains.tif",
                                        "terrain/white_mountains.r16",
                                        "terrain/white_mountains_16bit.png"};
    static float expected_m[257][257];
    const wold_height_window window = {832, 864, 257, 257, 1};
    load(outside_path("terrain/N44W072.hgt"), NULL);
    assert_true(
        wold_heightfield_read(wold_elevation_heightfield(loaded()), &window, expected_m[0]));
    for (size_t i = 0; i < LENGTH_OF(names); i++) {
        wold_elevation_desc desc = listening();
        desc.range_m[0] = 144;
        desc.range_m[1] = 1908;
        load(outside_path(names[i]), &desc);
        for (uint32_t row = 0; row < 257; row++)
            for (uint32_t column = 0; column < 257; column++)
                assert_near(height_at(column, row), expected_m[row][column],
                            0.014); /* half a level */
    }
}

static void a_tile_is_the_same_however_it_is_saved(void **state)
{
    (void)state;
    need_gdal();
    const wold_elevation_info plain = *load(outside_path("terrain/N44W072.hgt"), NULL);
    ZIP("N44W072.SRTMGL3.hgt.zip", outside_path("terrain/N44W072.hgt"));
    RUN("sh", "-c", "gzip -1 <\"$0\" >N44W072.hgt.gz", outside_path("terrain/N44W072.hgt"));
    RUN("install", outside_path("terrain/N44W072.hgt"), "n44w072 (1).HGT");
    assert_memory_equal(load("n44w072 (1).HGT", NULL), &plain, sizeof plain);
    RUN("mv", "n44w072 (1).HGT", "peak.hgt");
    refuse("peak.hgt", NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED, "must start with its place");
    const size_t files = count_folder_entries(".");
    assert_memory_equal(load("N44W072.SRTMGL3.hgt.zip", NULL), &plain, sizeof plain);
    assert_memory_equal(load("N44W072.hgt.gz", NULL), &plain, sizeof plain);
    assert_int_equal(count_folder_entries("."), files);

    size_t size = 0;
    uint8_t *bytes = whole_file("N44W072.hgt.gz", &size);
    bytes[size - 8] ^= 1; /* the checksum */
    refuse(scratch_write("N44W072.hgt.gz", bytes, size), NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED,
           "damaged");
    free(bytes);
    cut_short("N44W072.hgt.gz", 100000);
    refuse("N44W072.hgt.gz", NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cut short");
    cut_short("N44W072.SRTMGL3.hgt.zip", 100000);
    refuse("N44W072.SRTMGL3.hgt.zip", NULL, WOLD_DIAGNOSTIC_FILE_MALFORMED, "cut short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_file_agrees_with_the_truth),
        cmocka_unit_test(the_same_mountains_agree_in_every_format),
        cmocka_unit_test(a_tile_is_the_same_however_it_is_saved),
    };
    return cmocka_run_group_tests(tests, survey_open, survey_close);
}
