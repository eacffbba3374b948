/* An elevation file on its way to a heightfield. Each kind of file has a reader that fills a grid,
 * and load.c settles what the file left open. */
#ifndef WOLD_IO_ELEVATION_GRID_H
#define WOLD_IO_ELEVATION_GRID_H

#include <wold/elevation.h>

#include "io/common/file.h"

/* Where a raster lies on a map. */
typedef struct elevation_map {
    bool known;
    /* x = [0] + [1] * column + [2] * row, and y likewise from [3]. (0, 0) is the outer corner. */
    double from_pixel[6];
    char *system; /* the map's coordinate system as WKT, from malloc; or null */
} elevation_map;

typedef struct elevation_grid {
    const io_reporter *to;
    const wold_elevation_desc *desc;
    float *heights;           /* from malloc; NaN is a void */
    float white;              /* the heights are grey levels up to this; with 0 they are metres */
    bool used_encoding;       /* of the desc */
    wold_elevation_info info; /* a cell of 0 is not known yet */
    elevation_map map;
} elevation_grid;

struct wold_elevation {
    wold_heightfield *field;
    wold_elevation_info info;
    elevation_map map;
};

static inline size_t elevation_cells(const elevation_grid *grid)
{
    return (size_t)grid->info.width * grid->info.height;
}

static inline bool elevation_has_range(const wold_elevation_desc *desc)
{
    return desc->range_m[0] != 0 || desc->range_m[1] != 0;
}

/* grid.c */
wold_result elevation_check_size(const io_reporter *to, uint64_t width, uint64_t height);
wold_result elevation_allocate(elevation_grid *grid, uint64_t width, uint64_t height);

/* grid.c: the first bytes of a file, once it is known to be a local one that has some. */
wold_result elevation_peek(const io_reporter *to, const char *path, io_bytes *start);

/* pictures.c */
bool elevation_is_picture(const io_bytes *start);
wold_result elevation_read_picture(elevation_grid *grid, const char *path);
wold_result elevation_decode_colors(elevation_grid *grid, const uint8_t *rgba);

/* raw.c */
wold_result elevation_read_raw(elevation_grid *grid, const char *path);

/* raster.c: all that GDAL reads. */
wold_result elevation_read_raster(elevation_grid *grid, const char *path);

/* dataset.c: whether these bytes, which a zero follows, start a TIFF or an ASCII grid. */
bool elevation_starts_as_grid(const io_bytes *start);

/* voids.c: counts what it fills in the grid's info. */
wold_result elevation_fill_voids(elevation_grid *grid);

#endif
