/* A file that GDAL has open.
 *
 * Only local files are ever opened. GDAL gets a path that it cannot take for anything else, one
 * driver, and a list of harmless neighbours. Never ask it for an overview, a mask or a reduced
 * read: to find those it opens whatever a file's metadata names, with any driver. */
#ifndef WOLD_IO_ELEVATION_DATASET_H
#define WOLD_IO_ELEVATION_DATASET_H

#include "io/elevation/gdal.h"
#include "io/elevation/grid.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Anything larger marks a void: markers near FLT_MAX are often declared with too few digits. */
#define DATASET_LARGEST_NUMBER 1e30F

typedef enum dataset_kind {
    DATASET_UNKNOWN,
    DATASET_TIFF,
    DATASET_SRTM,
    DATASET_ASCII,
    DATASET_PNG,
    DATASET_JPEG,
    DATASET_ZIP,
    DATASET_GZIP
} dataset_kind;

typedef struct dataset {
    const io_reporter *to;
    dataset_kind kind;
    char *path;   /* as GDAL is given it */
    void *handle; /* null for an ASCII grid, which has no size until it is read */
    void *system; /* its own or its .prj's, or null */
    void *mask;   /* a second dataset, or null */
    int width, height, band_count;
    int alpha_band;           /* 0 if it has none */
    double prj_height_unit_m; /* 0 unless its .prj says */
    bool on_map;
    double from_pixel[6]; /* as in elevation_map */
} dataset;

/* Tells a kind from a file's name and first bytes, which a zero follows. It needs no GDAL. */
dataset_kind dataset_kind_of(const char *path, const io_bytes *start);

/* Calls gdal_enter. Only after success must it be closed. */
wold_result dataset_open(const io_reporter *to, const char *path, dataset *file);
void dataset_close(dataset *file);

/* Whole rows of a band, which count from 1, as floats. */
wold_result dataset_read(const dataset *file, int band, int first_row, int rows, float *values);

/* Whether it has an alpha band or a mask, and a row of that. 0 is a void. */
static inline bool dataset_has_alpha(const dataset *file)
{
    return file->alpha_band > 0 || file->mask;
}

wold_result dataset_read_alpha(const dataset *file, int row, float *values);

/* The value of the band's voids, or NaN. */
float dataset_void_value(const dataset *file, int band);

/* Takes a place on the map, unless that is impossible. */
void dataset_set_place(dataset *file, const double from_pixel[6]);

/* mask.c: leaves `mask` null if the TIFF has none. */
wold_result dataset_open_mask(dataset *file);

/* raster.c: the size of a unit of height, or 0 if its name is unknown. */
double dataset_unit_m(const char *name);

/* ascii.c: allocates and fills the grid, and gives the file its size and place. */
wold_result dataset_read_ascii(dataset *file, elevation_grid *grid);

/* colors.c. Deeper samples are scaled so that the brightest is white. */
wold_result dataset_read_rgba(const dataset *file, uint8_t *rgba);

/* place.c: turns the grid's rows north first, and finds its cell, its site and its north. */
wold_result dataset_place_grid(dataset *file, elevation_grid *grid);

/* False for no coordinate system, and for a local one. */
static inline bool dataset_is_on_globe(void *system)
{
    return system && (gdal.OSRIsGeographic(system) || gdal.OSRIsProjected(system));
}

static inline void dataset_apply(const double affine[6], const double from[2], double to[2])
{
    const double x = from[0], y = from[1];
    to[0] = affine[0] + affine[1] * x + affine[2] * y;
    to[1] = affine[3] + affine[4] * x + affine[5] * y;
}

#endif
