#include "io/elevation/grid.h"

#include <inttypes.h>
#include <stdlib.h>

#include "io/common/os.h"
#include "io/common/path.h"

wold_result elevation_check_size(const io_reporter *to, uint64_t width, uint64_t height)
{
    if (width < 2 || height < 2)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the grid is %" PRIu64 "x%" PRIu64 " cells, and a terrain needs 2x2", width,
                       height);
    if (width > WOLD_MAX_HEIGHTFIELD_SIZE || height > WOLD_MAX_HEIGHTFIELD_SIZE ||
        width * height > WOLD_MAX_STORED_HEIGHTS)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_LIMIT,
                       "the grid is %" PRIu64 "x%" PRIu64 " cells, and the limit is as many as "
                       "16385x16385, with up to %d a side: crop or resample it",
                       width, height, WOLD_MAX_HEIGHTFIELD_SIZE);
    return WOLD_OK;
}

wold_result elevation_allocate(elevation_grid *grid, uint64_t width, uint64_t height)
{
    IO_TRY(elevation_check_size(grid->to, width, height));
    grid->info.width = (uint32_t)width;
    grid->info.height = (uint32_t)height;
    grid->heights = calloc(elevation_cells(grid), sizeof *grid->heights);
    return grid->heights ? WOLD_OK : IO_OUT_OF_MEMORY(grid->to);
}

wold_result elevation_peek(const io_reporter *to, const char *path, io_bytes *start)
{
    uint64_t size = 0;
    const bool looks_remote = strstr(path, "://") || io_text_starts_with(path, "/vsi");
    if (io_os_inspect(path, &size) == IO_OS_ABSENT && looks_remote)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_URI_NOT_LOCAL,
                       "only local files are opened, not URLs or GDAL's virtual paths");
    IO_TRY(io_read_file_start(to, path, 16, start));
    if (start->size > 0)
        return WOLD_OK;
    free(start->data);
    return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the file is empty");
}
