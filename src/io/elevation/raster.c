/* Heights through GDAL: their voids, their scale and their unit. */
#include <math.h>
#include <stdlib.h>

#include "io/common/path.h"
#include "io/elevation/dataset.h"

double dataset_unit_m(const char *name)
{
    static const struct {
        const char *start;
        double size_m;
    } units[] = {{"us", 1200.0 / 3937},
                 {"ftus", 1200.0 / 3937},
                 {"foot_us", 1200.0 / 3937},
                 {"ft", 0.3048},
                 {"foot", 0.3048},
                 {"feet", 0.3048},
                 {"met", 1},
                 {"km", 1000},
                 {"kilomet", 1000},
                 {"dm", 0.1},
                 {"decimet", 0.1},
                 {"cm", 0.01},
                 {"centimet", 0.01},
                 {"mm", 0.001},
                 {"millimet", 0.001}};
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (io_text_starts_with(name, units[i].start))
            return units[i].size_m;
    return io_text_starts_with(name, "m") && name[1] == '\0';
}

static double find_unit_m(const dataset *file, const char *name)
{
    if (dataset_unit_m(name) > 0)
        return dataset_unit_m(name);
    if (file->prj_height_unit_m > 0)
        return file->prj_height_unit_m;
    if (file->system && gdal.OSRIsCompound(file->system))
        return gdal.OSRGetTargetLinearUnits(file->system, "VERT_CS", NULL);
    if (name[0]) {
        io_warn(file->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "the heights' unit, \"%.40s\", is taken as the metre: terrain.vertical_scale "
                "converts another",
                name);
        return 1;
    }
    if (!file->system || gdal.OSRIsGeographic(file->system))
        return 1;
    const double map_unit_m = gdal.OSRGetTargetLinearUnits(file->system, NULL, NULL);
    if (fabs(map_unit_m - 0.3048) > 0.001)
        return 1;
    io_warn(file->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "the heights have no unit, and are taken as feet, like the map: if they are metres, "
            "set terrain.vertical_scale to %.7g",
            1 / map_unit_m);
    return map_unit_m;
}

static void void_all(elevation_grid *grid, float marker)
{
    for (size_t i = 0; i < elevation_cells(grid); i++)
        if (grid->heights[i] == marker || fabsf(grid->heights[i]) > DATASET_LARGEST_NUMBER)
            grid->heights[i] = NAN;
}

/* Converters often lose the declaration of a void's value. A customary one is still plain when it
 * lies far below all the rest, as the floor of an ocean trench does not. */
static void void_undeclared_marker(elevation_grid *grid)
{
    float lowest = INFINITY, next = INFINITY;
    for (size_t i = 0; i < elevation_cells(grid); i++) {
        const float height = grid->heights[i];
        if (height < lowest) {
            next = lowest;
            lowest = height;
        } else if (height > lowest && height < next) {
            next = height;
        }
    }
    const bool is_customary = lowest == -9999 || lowest == -32767 || lowest == -32768 ||
                              lowest == -99999 || lowest == -999999;
    if (!is_customary || next - lowest < 5000)
        return;
    io_note(grid->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "%g is taken to mark voids, although the file does not say so", (double)lowest);
    void_all(grid, lowest);
}

static wold_result void_transparent_cells(const dataset *file, elevation_grid *grid)
{
    if (!dataset_has_alpha(file))
        return WOLD_OK;
    float *alphas = malloc((size_t)file->width * sizeof *alphas), *height = grid->heights;
    wold_result result = alphas ? WOLD_OK : IO_OUT_OF_MEMORY(file->to);
    for (int row = 0; row < file->height && result == WOLD_OK; row++) {
        result = dataset_read_alpha(file, row, alphas);
        for (int column = 0; column < file->width && result == WOLD_OK; column++, height++)
            *height = alphas[column] == 0 ? NAN : *height;
    }
    free(alphas);
    return result;
}

/* As terrain editors export floats. */
static bool runs_from_0_to_1(const elevation_grid *grid)
{
    bool has_fractions = false;
    for (size_t i = 0; i < elevation_cells(grid); i++) {
        const float height = grid->heights[i];
        if (height < 0 || height > 1)
            return false;
        has_fractions = has_fractions || (height > 0 && height < 1);
    }
    return has_fractions;
}

/* Numbers that could be grey levels are so if the user says so, or if nothing gives them a
 * meaning. */
static float find_white(const dataset *file, void *band, const elevation_grid *grid)
{
    if (gdal.GDALGetRasterScale(band, NULL) != 1 || gdal.GDALGetRasterOffset(band, NULL) != 0 ||
        gdal.GDALGetRasterUnitType(band)[0])
        return 0;
    const int type = gdal.GDALGetRasterDataType(band);
    if (!file->on_map || elevation_has_range(grid->desc))
        return type == GDAL_BYTE     ? UINT8_MAX
               : type == GDAL_UINT16 ? UINT16_MAX
                                     : (float)runs_from_0_to_1(grid);
    if (type == GDAL_BYTE)
        io_note(file->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "its 8-bit numbers are taken as heights: if they are grey levels, set "
                "terrain.height_range");
    return 0;
}

static void convert(elevation_grid *grid, double unit_m, double scale, double offset)
{
    for (size_t i = 0; i < elevation_cells(grid); i++)
        grid->heights[i] = (float)((offset + scale * grid->heights[i]) * unit_m);
}

static wold_result read_numbers(const dataset *file, elevation_grid *grid)
{
    void *band = gdal.GDALGetRasterBand(file->handle, 1);
    IO_TRY(dataset_read(file, 1, 0, file->height, grid->heights));
    IO_TRY(void_transparent_cells(file, grid));
    void_all(grid, dataset_void_value(file, 1));
    void_undeclared_marker(grid);
    grid->white = find_white(file, band, grid);
    if (grid->white == 0)
        convert(grid, find_unit_m(file, gdal.GDALGetRasterUnitType(band)),
                gdal.GDALGetRasterScale(band, NULL), gdal.GDALGetRasterOffset(band, NULL));
    return WOLD_OK;
}

static wold_result read_text(dataset *file, elevation_grid *grid)
{
    IO_TRY(dataset_read_ascii(file, grid));
    void_undeclared_marker(grid);
    convert(grid, find_unit_m(file, ""), 1, 0);
    return WOLD_OK;
}

static wold_result read_colors(const dataset *file, elevation_grid *grid)
{
    uint8_t *rgba = malloc(4 * elevation_cells(grid));
    wold_result result = rgba ? dataset_read_rgba(file, rgba) : IO_OUT_OF_MEMORY(file->to);
    if (result == WOLD_OK)
        result = elevation_decode_colors(grid, rgba);
    free(rgba);
    return result;
}

static wold_result read_bands(const dataset *file, elevation_grid *grid)
{
    IO_TRY(elevation_allocate(grid, (uint64_t)file->width, (uint64_t)file->height));
    const bool is_color =
        file->band_count >= 3 &&
        gdal.GDALGetRasterDataType(gdal.GDALGetRasterBand(file->handle, 1)) == GDAL_BYTE;
    if (!is_color && file->band_count >= 3)
        io_note(file->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "the first of its %d bands is taken as the heights", file->band_count);
    return is_color ? read_colors(file, grid) : read_numbers(file, grid);
}

wold_result elevation_read_raster(elevation_grid *grid, const char *path)
{
    dataset file;
    IO_TRY(dataset_open(grid->to, path, &file));
    wold_result result = file.handle ? read_bands(&file, grid) : read_text(&file, grid);
    if (result == WOLD_OK && file.on_map)
        result = dataset_place_grid(&file, grid);
    dataset_close(&file);
    return result;
}
