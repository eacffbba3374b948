/* Makes elevation files with GDAL's own tools, and loads them. There is one elevation at a time. */
#ifndef WOLD_TESTS_ELEVATION_SURVEY_H
#define WOLD_TESTS_ELEVATION_SURVEY_H

#include <wold/elevation.h>

#include "support/io_fixture.h"

#define DEGREE 0.017453292519943295

/* A cmocka group's set-up and tear-down. The scratch folder becomes the current one. */
int survey_open(void **state);
int survey_close(void **state);

/* Gives a program's exit status, and skips the test if it is not installed. */
int run_program(const char *const *words);
#define RUN(...) assert_int_equal(run_program((const char *const[]){__VA_ARGS__, NULL}), 0)
#define TRANSLATE(...) RUN("gdal_translate", "-q", __VA_ARGS__)
#define ZIP(...) RUN("python3", "-m", "zipfile", "-c", __VA_ARGS__)

void need_gdal(void);

void write_text(const char *name, const char *format, ...);
void cut_short(const char *name, size_t size);

/* 4 by 3 cells, whose heights are 10 * (row + 1) + column. */
#define SMALL_HEIGHTS "10 11 12 13\n20 21 22 23\n30 31 32 33\n"
#define SMALL_HEADER "ncols 4\nnrows 3\nxllcorner 500000\nyllcorner 4000000\ncellsize 5\n"
void assert_small_heights(double scale, double offset_m);

/* Writes those heights as a GeoTIFF. The arguments are parts of GDAL's VRT format: a coordinate
 * system, six numbers, and elements of the band. */
void write_small_tiff(const char *name, const char *system, const char *geotransform,
                      const char *band);

/* The defaults, with a log into `heard`. */
wold_elevation_desc listening(void);

/* A null `desc` is listening(). These fail the test unless they load, or are refused. */
const wold_elevation_info *load(const char *path, const wold_elevation_desc *desc);
void refuse(const char *path, const wold_elevation_desc *desc, wold_diagnostic_id id,
            const char *words);

/* Each of many damaged copies loads, or gives one error. */
void assert_survives_damage(const char *path);

const wold_elevation *loaded(void);
float height_at(uint32_t column, uint32_t row);

void check_near(double value, double expected, double tolerance, const char *what, int line);
#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __LINE__)

#endif
