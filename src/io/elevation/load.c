/* Chooses a file's reader, settles what the file leaves open, and makes the heightfield. */
#include <math.h>
#include <stdlib.h>

#include "io/common/desc.h"
#include "io/common/path.h"
#include "io/elevation/grid.h"

/* Stand-ins make a terrain about this many times as wide as it is high, as mountains are. */
#define ASSUMED_WIDTH_PER_RELIEF 8
#define ASSUMED_CELL_M 10

static bool is_raw_path(const char *path)
{
    return io_path_has_extension(path, ".r16") || io_path_has_extension(path, ".raw");
}

bool wold_is_elevation_path(const char *path)
{
    static const char *const extensions[] = {".tif", ".tiff", ".hgt", ".asc",
                                             ".zip", ".gz",   ".png", ".webp"};
    for (size_t i = 0; path && i < sizeof extensions / sizeof *extensions; i++)
        if (io_path_has_extension(path, extensions[i]))
            return true;
    return path && is_raw_path(path);
}

static wold_result check_desc(const io_reporter *to, const wold_elevation_desc *desc)
{
    const double *cell_m = desc->cell_m;
    const float *range_m = desc->range_m;
    if ((cell_m[0] != 0 || cell_m[1] != 0) &&
        !(cell_m[0] > 0 && cell_m[1] > 0 && isfinite(cell_m[0] + cell_m[1])))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "terrain.cell_size must be finite and above 0 in both directions");
    if (elevation_has_range(desc) &&
        !(range_m[0] <= range_m[1] && isfinite(range_m[1] - range_m[0])))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "terrain.height_range must be finite, with the lower height first");
    if ((desc->width == 0) != (desc->height == 0))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE, "terrain.size needs a width and a height");
    if ((unsigned)desc->encoding > WOLD_HEIGHTS_TERRARIUM)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "encoding must be a wold_height_encoding, not %d", (int)desc->encoding);
    if (!(desc->vertical_scale > 0 && isfinite(desc->vertical_scale)))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "terrain.vertical_scale must be finite and above 0");
    if (desc->fill_cells > WOLD_MAX_FILL_CELLS)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_LIMIT, "voids of up to %d cells can be filled, not %u",
                       WOLD_MAX_FILL_CELLS, desc->fill_cells);
    return WOLD_OK;
}

static wold_result read_file(elevation_grid *grid, const char *path)
{
    io_bytes start;
    IO_TRY(elevation_peek(grid->to, path, &start));
    const bool is_picture = elevation_is_picture(&start);
    free(start.data);
    if (is_raw_path(path))
        return elevation_read_raw(grid, path);
    return is_picture ? elevation_read_picture(grid, path) : elevation_read_raster(grid, path);
}

static void warn_of_unused_keys(const elevation_grid *grid)
{
    const wold_elevation_desc *desc = grid->desc;
    if (elevation_has_range(desc) && grid->white == 0)
        io_warn(grid->to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "terrain.height_range is ignored, since the file gives its own heights");
    if (desc->encoding != WOLD_HEIGHTS_AUTOMATIC && !grid->used_encoding)
        io_warn(grid->to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "terrain.encoding is ignored, since this is not a picture of 8-bit colours");
    if (desc->width > 0 && (desc->width != grid->info.width || desc->height != grid->info.height))
        io_warn(grid->to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "terrain.size is ignored, since the file says that it is %ux%u", grid->info.width,
                grid->info.height);
}

static wold_result measure(elevation_grid *grid)
{
    wold_elevation_info *info = &grid->info;
    float low = INFINITY, high = -INFINITY;
    double sum = 0;
    size_t count = 0;
    for (size_t i = 0; i < elevation_cells(grid); i++) {
        const float height = grid->heights[i];
        if (isnan(height))
            continue;
        low = height < low ? height : low;
        high = height > high ? height : high;
        sum += height;
        count++;
    }
    if (count == 0)
        return IO_FAIL(grid->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the file has no heights: every cell is a void");
    info->min_m = low;
    info->max_m = high;
    info->mean_m = sum / (double)count;
    info->void_cells = elevation_cells(grid) - count;
    return WOLD_OK;
}

/* To one significant digit, so that nobody takes it for a measurement. */
static double roughly(double value)
{
    const double unit = pow(10, floor(log10(value)));
    return round(value / unit) * unit;
}

static double cells_across(const wold_elevation_info *info)
{
    return fmax(info->width, info->height) - 1;
}

static double assume_white_m(elevation_grid *grid)
{
    wold_elevation_info *info = &grid->info;
    const double cell_m = info->cell_m[0] > 0 ? info->cell_m[0] : ASSUMED_CELL_M;
    const double share_used = fmax((info->max_m - info->min_m) / grid->white, 0.01);
    const double white_m =
        roughly(cells_across(info) * cell_m / ASSUMED_WIDTH_PER_RELIEF / share_used);
    info->range_assumed = true;
    io_warn(grid->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "the file does not say how high black and white are: set terrain.height_range to "
            "[low, high] in metres; [0, %g] stands in",
            white_m);
    return white_m;
}

static wold_result turn_levels_to_metres(elevation_grid *grid)
{
    const double black_m = grid->desc->range_m[0];
    const double white_m =
        elevation_has_range(grid->desc) ? grid->desc->range_m[1] : assume_white_m(grid);
    const double step_m = (white_m - black_m) / grid->white;
    for (size_t i = 0; i < elevation_cells(grid); i++)
        grid->heights[i] = (float)(black_m + step_m * grid->heights[i]);
    return measure(grid);
}

static void assume_cell(elevation_grid *grid)
{
    wold_elevation_info *info = &grid->info;
    const double width_m = (info->max_m - info->min_m) * ASSUMED_WIDTH_PER_RELIEF;
    info->cell_m[0] = info->cell_m[1] =
        info->range_assumed ? ASSUMED_CELL_M : roughly(fmax(width_m / cells_across(info), 1));
    info->cell_assumed = true;
    io_warn(grid->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "the file does not say how wide its cells are: set terrain.cell_size in metres; %g "
            "stands in",
            info->cell_m[0]);
}

static wold_result scale_heights(elevation_grid *grid)
{
    const float scale = grid->desc->vertical_scale;
    const wold_elevation_info *info = &grid->info;
    if (fmax(-info->min_m, info->max_m) * scale > WOLD_MAX_HEIGHT_M)
        return IO_FAIL(grid->to, WOLD_DIAGNOSTIC_LIMIT,
                       "the heights run from %g to %g m, times a terrain.vertical_scale of %g, and "
                       "the limit is %g m",
                       info->min_m, info->max_m, (double)scale, WOLD_MAX_HEIGHT_M);
    for (size_t i = 0; scale != 1 && i < elevation_cells(grid); i++)
        grid->heights[i] *= scale;
    return WOLD_OK;
}

static wold_result load(elevation_grid *grid, const char *path, wold_heightfield **field)
{
    wold_elevation_info *info = &grid->info;
    IO_TRY(read_file(grid, path));
    warn_of_unused_keys(grid);
    IO_TRY(measure(grid));
    if (grid->desc->cell_m[0] > 0)
        memcpy(info->cell_m, grid->desc->cell_m, sizeof info->cell_m);
    if (grid->white > 0)
        IO_TRY(turn_levels_to_metres(grid));
    if (info->cell_m[0] == 0)
        assume_cell(grid);
    IO_TRY(scale_heights(grid));
    IO_TRY(elevation_fill_voids(grid));

    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.log = grid->to->log;
    desc.label = path;
    desc.width = info->width;
    desc.height = info->height;
    desc.heights_m = grid->heights;
    memcpy(desc.cell_m, info->cell_m, sizeof desc.cell_m);
    memcpy(desc.center_m, grid->desc->center_m, sizeof desc.center_m);
    return wold_heightfield_create(&desc, field);
}

wold_result wold_elevation_load(const char *path, const wold_elevation_desc *desc,
                                wold_elevation **elevation)
{
    wold_elevation_desc full = wold_elevation_defaults();
    io_reporter to = {full.log, path};
    if (elevation)
        *elevation = NULL;
    IO_TRY(io_overlay_desc(&to, &full, desc, "wold_elevation_defaults"));
    to.log = full.log;
    if (!path || !elevation)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the path or the result's place is null");
    IO_TRY(check_desc(&to, &full));
    wold_elevation *loaded = calloc(1, sizeof *loaded);
    if (!loaded)
        return IO_OUT_OF_MEMORY(&to);

    elevation_grid grid = {.to = &to, .desc = &full, .info.struct_size = sizeof grid.info};
    const wold_result result = load(&grid, path, &loaded->field);
    free(grid.heights);
    loaded->info = grid.info;
    loaded->map = grid.map;
    if (result == WOLD_OK)
        *elevation = loaded;
    else
        wold_elevation_destroy(loaded);
    return result;
}

void wold_elevation_destroy(wold_elevation *elevation)
{
    if (!elevation)
        return;
    wold_heightfield_destroy(elevation->field);
    free(elevation->map.system);
    free(elevation);
}

wold_heightfield *wold_elevation_heightfield(const wold_elevation *elevation)
{
    return elevation ? elevation->field : NULL;
}

const wold_elevation_info *wold_elevation_get_info(const wold_elevation *elevation)
{
    return elevation ? &elevation->info : NULL;
}
