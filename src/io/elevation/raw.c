/* Headerless files of little-endian 16-bit grey levels, as terrain editors export. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "io/common/bytes.h"
#include "io/elevation/grid.h"

/* Of a square of so many bytes; 0 if there is none. */
static uint64_t side_of(uint64_t bytes, uint64_t cell_bytes)
{
    const uint64_t side = (uint64_t)llround(sqrt((double)bytes / (double)cell_bytes));
    return cell_bytes * side * side == bytes ? side : 0;
}

static wold_result find_size(elevation_grid *grid, uint64_t bytes)
{
    const uint64_t width = grid->desc->width, height = grid->desc->height;
    if (width > 0) {
        IO_TRY(elevation_check_size(grid->to, width, height));
        if (2 * width * height != bytes)
            return IO_FAIL(grid->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                           "a terrain.size of [%" PRIu64 ", %" PRIu64 "] takes %" PRIu64
                           " bytes at 16 bits a cell, but the file has %" PRIu64,
                           width, height, 2 * width * height, bytes);
        return elevation_allocate(grid, width, height);
    }
    const uint64_t side = side_of(bytes, 2);
    if (side == 0)
        return IO_FAIL(grid->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                       "%" PRIu64 " bytes are not a square of 16-bit heights: set terrain.size to "
                       "[width, height], unless the file is cut short%s",
                       bytes,
                       side_of(bytes, 1) ? " or has 8 or 32 bits a cell, which are not read" : "");
    IO_TRY(elevation_allocate(grid, side, side));
    io_note(grid->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
            "terrain.size is taken as the square [%" PRIu64 ", %" PRIu64 "]", side, side);
    return WOLD_OK;
}

/* Ground in the wrong byte order is noise, and the other order is far smoother. */
static bool looks_big_endian(const io_bytes *file)
{
    const double mean_step_of_noise = UINT16_MAX / 3.0;
    double steps = 0, swapped_steps = 0;
    for (const uint8_t *at = file->data + 2; at < file->data + file->size; at += 2) {
        const int first = at[0] - at[-2], second = at[1] - at[-1];
        steps += abs(first + 256 * second);
        swapped_steps += abs(256 * first + second);
    }
    return steps > mean_step_of_noise / 10 * (double)file->size / 2 && swapped_steps < steps / 4;
}

wold_result elevation_read_raw(elevation_grid *grid, const char *path)
{
    io_bytes file;
    IO_TRY(io_read_file(grid->to, path, UINT64_C(2) * WOLD_MAX_STORED_HEIGHTS, &file));
    const wold_result result = find_size(grid, file.size);
    if (result == WOLD_OK) {
        grid->white = UINT16_MAX;
        for (size_t i = 0; i < elevation_cells(grid); i++)
            grid->heights[i] = io_load_u16(file.data + 2 * i);
        if (looks_big_endian(&file))
            io_warn(grid->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                    "the heights look big-endian, but raw files are read as little-endian: export "
                    "it again in that (\"Windows\") byte order");
    }
    free(file.data);
    return result;
}
