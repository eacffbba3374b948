#define _XOPEN_SOURCE 700

#include "survey.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define NOT_INSTALLED 127

static wold_elevation *current;

int survey_open(void **state)
{
    const char *given = getenv("WOLD_TEST_DATA");
    char *data = given ? realpath(given, NULL) : NULL;
    if (data)
        setenv("WOLD_TEST_DATA", data, 1);
    free(data);
    return scratch_create(state) || chdir(scratch_path(""));
}

int survey_close(void **state)
{
    wold_elevation_destroy(current);
    return scratch_remove(state);
}

int run_program(const char *const *words)
{
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(words[0], (char *const *)words);
        _exit(NOT_INSTALLED);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    if (WEXITSTATUS(status) == NOT_INSTALLED)
        skip();
    return WEXITSTATUS(status);
}

void need_gdal(void)
{
    static bool found;
    if (!found)
        RUN("gdalinfo", "--version");
    found = true;
}

void write_text(const char *name, const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    scratch_write(name, text, (size_t)length);
}

void cut_short(const char *name, size_t size)
{
    assert_int_equal(truncate(name, (off_t)size), 0);
}

void assert_small_heights(double scale, double offset_m)
{
    assert_int_equal(wold_elevation_get_info(current)->width, 4);
    assert_int_equal(wold_elevation_get_info(current)->height, 3);
    for (uint32_t row = 0; row < 3; row++)
        for (uint32_t column = 0; column < 4; column++)
            assert_near(height_at(column, row), (10 * (row + 1) + column) * scale + offset_m, 5e-6);
}

void write_small_tiff(const char *name, const char *system, const char *geotransform,
                      const char *band)
{
    write_text("source.asc", SMALL_HEADER SMALL_HEIGHTS);
    write_text("source.vrt",
               "<VRTDataset rasterXSize='4' rasterYSize='3'><SRS>%s</SRS>"
               "<GeoTransform>%s</GeoTransform><VRTRasterBand dataType='Int16' band='1'>%s"
               "<SimpleSource><SourceFilename>source.asc</SourceFilename></SimpleSource>"
               "</VRTRasterBand></VRTDataset>",
               system, geotransform, band);
    TRANSLATE("source.vrt", name);
}

wold_elevation_desc listening(void)
{
    wold_elevation_desc desc = wold_elevation_defaults();
    desc.log = listen_anew();
    return desc;
}

static wold_result try_to_load(const char *path, const wold_elevation_desc *desc)
{
    const wold_elevation_desc defaults = listening();
    wold_elevation_destroy(current);
    return wold_elevation_load(path, desc ? desc : &defaults, &current);
}

const wold_elevation_info *load(const char *path, const wold_elevation_desc *desc)
{
    if (try_to_load(path, desc) != WOLD_OK)
        fail_msg("%s: %s", path, heard.message);
    return wold_elevation_get_info(current);
}

void refuse(const char *path, const wold_elevation_desc *desc, wold_diagnostic_id id,
            const char *words)
{
    if (try_to_load(path, desc) == WOLD_OK)
        fail_msg("%s was loaded", path);
    assert_null(current);
    assert_int_equal(heard.errors, 1);
    assert_heard(id, words);
}

void assert_survives_damage(const char *path)
{
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        size_t size = 0;
        uint8_t *bytes = whole_file(path, &size);
        const char *copy = scratch_write("damaged", bytes, damage(&seed, bytes, size));
        free(bytes);
        const wold_result result = try_to_load(copy, NULL);
        assert_int_equal(heard.errors, result != WOLD_OK);
        const wold_elevation_info *info = wold_elevation_get_info(current);
        assert_true(!info || isfinite(info->north_deg + info->latitude_deg + info->longitude_deg));
    }
}

const wold_elevation *loaded(void)
{
    return current;
}

float height_at(uint32_t column, uint32_t row)
{
    const wold_height_window window = {column, row, 1, 1, 1};
    float height_m = 0;
    assert_true(wold_heightfield_read(wold_elevation_heightfield(current), &window, &height_m));
    return height_m;
}

void check_near(double value, double expected, double tolerance, const char *what, int line)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_msg("line %d: %s is %.10g, not %.10g within %g", line, what, value, expected,
                 tolerance);
}
