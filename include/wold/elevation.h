/* Elevation files, and photos to drape over them. Part of libwold_io; nothing here needs a device.
 *
 * GeoTIFF, SRTM .hgt and ESRI ASCII grids, also zipped or gzipped, are read through GDAL, which is
 * loaded when the first of them is. PNG and raw files do without it. Paths are UTF-8, and only
 * local files are opened. */
#ifndef WOLD_ELEVATION_H
#define WOLD_ELEVATION_H

#include <wold/heightfield.h>
#include <wold/image.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_MAX_FILL_CELLS 1000000

/* How a colour picture holds metres. */
typedef enum wold_height_encoding {
    WOLD_HEIGHTS_AUTOMATIC = 0, /* whichever of the two alone gives heights that the Earth has */
    WOLD_HEIGHTS_MAPBOX = 1,    /* (R * 65536 + G * 256 + B) / 10 - 10000 */
    WOLD_HEIGHTS_TERRARIUM = 2  /* R * 256 + G + B / 256 - 32768 */
} wold_height_encoding;

/* What a file does not say and is not given here gets a stand-in and a warning, or an error if no
 * picture could come of it. Those name the scene file's keys, which are in brackets. */
typedef struct wold_elevation_desc {
    size_t struct_size;
    wold_log log; /* for this call alone */
    /* [terrain.cell_size] From column to column and from row to row. It overrides the file's. Both
     * 0 is not given. */
    double cell_m[2];
    double center_m[3]; /* as in wold_heightfield_desc */
    /* [terrain.height_range] The heights of black and white, in a grey PNG or a raw file. Both 0 is
     * not given. */
    float range_m[2];
    uint32_t width, height;        /* [terrain.size] Of a raw file. With 0 it must be square */
    wold_height_encoding encoding; /* [terrain.encoding] */
    float vertical_scale;          /* multiplies the heights; above 0 */
    /* A void of up to so many cells is filled smoothly. At the edge of the grid, where it is
     * more often the survey's outline, it may have a sixteenth as many. */
    uint32_t fill_cells;
    uint32_t reserved;
} wold_elevation_desc;

static inline wold_elevation_desc wold_elevation_defaults(void)
{
    wold_elevation_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    desc.vertical_scale = 1;
    desc.fill_cells = 256;
    return desc;
}

typedef struct wold_elevation wold_elevation;

/* Whether `path` ends, in any case, as elevation files do: .tif, .tiff, .hgt, .asc, .zip, .gz,
 * .png, .webp, .r16 or .raw. It touches no file. */
WOLD_API bool wold_is_elevation_path(const char *path);

/* A null `desc` means the defaults. */
WOLD_API wold_result wold_elevation_load(const char *path, const wold_elevation_desc *desc,
                                         wold_elevation **elevation);

/* Accepts null. */
WOLD_API void wold_elevation_destroy(wold_elevation *elevation);

/* It belongs to `elevation`: do not destroy it. A scene or a heightfield that uses it keeps it. */
WOLD_API wold_heightfield *wold_elevation_heightfield(const wold_elevation *elevation);

typedef struct wold_elevation_info {
    size_t struct_size;
    uint32_t width, height;
    /* Of the file's heights, without voids and before `vertical_scale`. */
    double min_m, max_m, mean_m;
    uint64_t void_cells;                /* in the file */
    uint64_t filled_cells;              /* of those; the rest are holes */
    double cell_m[2];                   /* in true metres, at the centre */
    double latitude_deg, longitude_deg; /* of the centre; 0 unless it is `located` */
    float north_deg; /* for wold_sky_desc, so that the sky's north is the true one */
    bool located;
    bool cell_assumed, range_assumed; /* neither the file nor the desc gave them */
    uint8_t reserved;
} wold_elevation_info;

/* Valid as long as `elevation`. */
WOLD_API const wold_elevation_info *wold_elevation_get_info(const wold_elevation *elevation);

/* Reads a TIFF, or what wold_image_load reads as RGBA8, as RGBA8 for wold_terrain_desc's `photo`.
 * Free it with wold_image_destroy. If both it and `elevation` are georeferenced, `photo_u` and
 * `photo_v` place it, and otherwise they are all 0. `elevation` may be null. */
WOLD_API wold_result wold_elevation_load_photo(const wold_elevation *elevation, const char *path,
                                               wold_log log, wold_image **photo, double photo_u[3],
                                               double photo_v[3]);

#ifdef __cplusplus
}
#endif

#endif
