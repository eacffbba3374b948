#include "io/elevation/dataset.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "io/common/path.h"

#define TILE_FOLDER "/vsimem/wold/"

static const struct {
    const char *name, *driver;
} kinds[] = {
    [DATASET_TIFF] = {"a TIFF", "GTiff"},      [DATASET_SRTM] = {"an SRTM tile", "SRTMHGT"},
    [DATASET_ASCII] = {"an ASCII grid", NULL}, [DATASET_PNG] = {"a PNG", "PNG"},
    [DATASET_JPEG] = {"a JPEG", "JPEG"},       [DATASET_ZIP] = {"a zip archive", NULL},
    [DATASET_GZIP] = {"a gzipped file", NULL}};

static bool starts_with(const io_bytes *start, const char *mark, size_t length)
{
    return start->size >= length && memcmp(start->data, mark, length) == 0;
}

static bool has_any_extension(const char *path, gdal_names extensions)
{
    while (*extensions && !io_path_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

static bool starts_as_ascii_grid(const io_bytes *start)
{
    const char *text = (const char *)start->data + (starts_with(start, BYTE_ORDER_MARK, 3) ? 3 : 0);
    return io_text_starts_with(text + strspn(text, " \t\r\n"), "ncols");
}

dataset_kind dataset_kind_of(const char *path, const io_bytes *start)
{
    static const struct {
        const char *mark;
        size_t length;
        dataset_kind kind;
    } marks[] = {{"II*\0", 4, DATASET_TIFF},  {"MM\0*", 4, DATASET_TIFF},
                 {"II+\0", 4, DATASET_TIFF},  {"MM\0+", 4, DATASET_TIFF},
                 {"\x89PNG", 4, DATASET_PNG}, {"\xFF\xD8\xFF", 3, DATASET_JPEG},
                 {"PK\3\4", 4, DATASET_ZIP},  {"\x1F\x8B\x08", 3, DATASET_GZIP}};
    if (io_path_has_extension(path, ".hgt"))
        return DATASET_SRTM; /* which may start with any bytes */
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (starts_with(start, marks[i].mark, marks[i].length))
            return marks[i].kind;
    if (io_path_has_extension(path, ".hgt.gz"))
        return DATASET_SRTM;
    if (starts_as_ascii_grid(start) || io_path_has_extension(path, ".asc") ||
        io_path_has_extension(path, ".asc.gz"))
        return DATASET_ASCII;
    return DATASET_UNKNOWN;
}

bool elevation_starts_as_grid(const io_bytes *start)
{
    const dataset_kind kind = dataset_kind_of("", start);
    return kind == DATASET_TIFF || kind == DATASET_ASCII;
}

/* Replaces a path from malloc by a longer one, which is null if memory ran out. */
static wold_result replace(const io_reporter *to, char **path, char *longer)
{
    if (!longer)
        return IO_OUT_OF_MEMORY(to);
    free(*path);
    *path = longer;
    return WOLD_OK;
}

/* What to put before a path so that it names the same file, yet does not start as GDAL's virtual
 * file systems ("/vsicurl/") and its drivers' prefixes ("GTIFF_DIR:") do. */
static const char *local_prefix(const char *path)
{
#ifdef _WIN32
    if (path[0] != '\0' && path[1] == ':')
        return "";
    const bool from_root = path[0] == '/' || path[0] == '\\';
#else
    const bool from_root = path[0] == '/';
#endif
    return !from_root ? "./" : io_text_starts_with(path + 1, "vsi") ? "/." : "";
}

static wold_result enter_zip(const io_reporter *to, char **path)
{
    static const char *const extensions[] = {".tif", ".tiff", ".hgt", ".asc", NULL};
    IO_TRY(replace(to, path, io_text_join("/vsizip/", *path, "")));
    char **members = gdal.VSIReadDirRecursive(*path);
    const char *found[2] = {NULL, NULL};
    for (char **member = members; member && *member; member++)
        if (has_any_extension(*member, extensions) && io_path_name(*member)[0] != '.')
            found[found[0] != NULL] = *member; /* macOS adds a hidden twin of each file */
    wold_result result;
    if (!members)
        result = IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                         "the zip archive is damaged or cut short, or is not named .zip");
    else if (!found[0])
        result = IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                         "the zip archive holds no .tif, .hgt or .asc file");
    else if (found[1])
        result = IO_FAIL(to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                         "the zip archive holds both %s and %s: unpack it, and give one as "
                         "terrain.file",
                         found[0], found[1]);
    else
        result = replace(to, path, io_text_join(*path, "/", found[0]));
    gdal.CSLDestroy(members);
    return result;
}

/* Goes into an archive, and gives the kind of what is there. */
static wold_result look_inside(dataset *file)
{
    char **path = &file->path;
    if (file->kind == DATASET_ZIP)
        IO_TRY(enter_zip(file->to, path));
    else if (file->kind == DATASET_GZIP)
        IO_TRY(replace(file->to, path, io_text_join("/vsigzip/", *path, "")));
    uint8_t bytes[17] = {0};
    void *stream = gdal.VSIFOpenL(*path, "rb");
    const io_bytes start = {bytes, stream ? gdal.VSIFReadL(bytes, 1, sizeof bytes - 1, stream) : 0};
    if (stream)
        gdal.VSIFCloseL(stream);
    if (start.size == 0)
        return IO_FAIL(file->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "what it holds is empty, encrypted or damaged");
    file->kind = dataset_kind_of(*path, &start);
    if (kinds[file->kind].driver || file->kind == DATASET_ASCII)
        return WOLD_OK;
    return IO_FAIL(file->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                   "what it holds is not a GeoTIFF, an SRTM .hgt or an ESRI ASCII grid: unpack it");
}

static bool is_named_alike(const char *a, const char *b)
{
    const size_t stem = strcspn(a, ".");
    return stem == strcspn(b, ".") && memcmp(a, b, stem) == 0;
}

/* The names in the file's folder that only say where it lies, for CSLDestroy. Its own is among
 * them, since GDAL takes an empty list for none, and then looks for itself. */
static char **list_sidecars(const char *path)
{
    static const char *const extensions[] = {".aux.xml", ".wld",   ".tfw",  ".tifw",
                                             ".tiffw",   ".pgw",   ".pngw", ".jgw",
                                             ".jpgw",    ".jpegw", NULL};
    char **names = gdal.VSIReadDir(gdal.CPLGetPath(path));
    char **kept = gdal.CSLAddString(NULL, io_path_name(path));
    for (char **name = names; name && *name; name++)
        if (has_any_extension(*name, extensions) && is_named_alike(*name, kept[0]))
            kept = gdal.CSLAddString(kept, *name);
    gdal.CSLDestroy(names);
    return kept;
}

static wold_result refuse_damaged(const dataset *file, const char *complaint)
{
    if (file->kind == DATASET_SRTM && !file->handle)
        return IO_FAIL(
            file->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
            "this SRTM tile is damaged, cut short or renamed: it must hold 1201 or 3601 rows of "
            "16-bit heights, and its name must start with its place, as N44W072.hgt does");
    return IO_FAIL(file->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                   "this is %s, but damaged or cut short%s%s", kinds[file->kind].name,
                   complaint[0] ? ": " : "", complaint);
}

void dataset_set_place(dataset *file, const double from_pixel[6])
{
    double inverse[6], sum = 0;
    memcpy(file->from_pixel, from_pixel, sizeof file->from_pixel);
    for (int i = 0; i < 6; i++)
        sum += from_pixel[i];
    file->on_map = isfinite(sum) && gdal.GDALInvGeoTransform(file->from_pixel, inverse);
}

static wold_result open_with_driver(dataset *file)
{
    const char *const drivers[] = {kinds[file->kind].driver, NULL};
    char **sidecars = list_sidecars(file->path);
    (void)gdal_take_error();
    file->handle = gdal.GDALOpenEx(file->path, GDAL_OPEN_RASTER | GDAL_OPEN_VERBOSE, drivers, NULL,
                                   (gdal_names)sidecars);
    gdal.CSLDestroy(sidecars);
    const char *complaint = gdal_take_error();
    if (!file->handle || strstr(complaint, GDAL_CUT_SHORT) ||
        gdal.GDALGetRasterCount(file->handle) < 1)
        return refuse_damaged(file, complaint);
    if (complaint[0])
        io_warn(file->to, WOLD_DIAGNOSTIC_INPUT_IGNORED, "GDAL left something out: %s", complaint);
    file->width = gdal.GDALGetRasterXSize(file->handle);
    file->height = gdal.GDALGetRasterYSize(file->handle);
    file->band_count = gdal.GDALGetRasterCount(file->handle);
    double from_pixel[6];
    if (gdal.GDALGetGeoTransform(file->handle, from_pixel) == 0)
        dataset_set_place(file, from_pixel);
    for (int band = 2; band <= file->band_count; band++)
        if (gdal.GDALGetRasterColorInterpretation(gdal.GDALGetRasterBand(file->handle, band)) ==
            GDAL_ALPHA_BAND)
            file->alpha_band = band;
    return file->kind == DATASET_TIFF && !file->alpha_band ? dataset_open_mask(file) : WOLD_OK;
}

/* ArcInfo's form of .prj has a line such as "Zunits FEET", which GDAL passes over. */
static double height_unit_m(char *const *lines)
{
    for (; *lines; lines++)
        if (io_text_starts_with(*lines, "zunits")) {
            const char *value = *lines + strlen("zunits");
            return dataset_unit_m(value + strspn(value, " \t"));
        }
    return 0;
}

static void *read_prj(dataset *file, const char *path)
{
    const int most_lines = 1000, longest_line = 100000;
    char **lines =
        gdal.CSLLoad2(gdal.CPLResetExtension(path, "prj"), most_lines, longest_line, NULL);
    if (!lines)
        lines = gdal.CSLLoad2(gdal.CPLResetExtension(path, "PRJ"), most_lines, longest_line, NULL);
    if (!lines)
        return NULL;
    if (lines[0] && io_text_starts_with(lines[0], BYTE_ORDER_MARK))
        memmove(lines[0], lines[0] + 3, strlen(lines[0]) - 2);
    file->prj_height_unit_m = height_unit_m(lines);
    void *system = gdal.OSRNewSpatialReference(NULL);
    if (gdal.OSRImportFromESRI(system, lines) != 0) {
        io_warn(file->to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "its .prj file is not a coordinate system that GDAL knows, and is ignored");
        gdal.OSRRelease(system);
        system = NULL;
    }
    gdal.CSLDestroy(lines);
    return system;
}

static wold_result find_system(dataset *file)
{
    void *own = file->handle ? gdal.GDALGetSpatialRef(file->handle) : NULL;
    const bool is_gzipped = io_text_starts_with(file->path, "/vsigzip/");
    char *unpacked = io_text_copy(file->path + (is_gzipped ? strlen("/vsigzip/") : 0));
    if (!unpacked)
        return IO_OUT_OF_MEMORY(file->to);
    if (io_path_has_extension(unpacked, ".gz"))
        unpacked[strlen(unpacked) - strlen(".gz")] = '\0';
    file->system = own ? gdal.OSRClone(own) : read_prj(file, unpacked);
    if (file->system)
        gdal.OSRSetAxisMappingStrategy(file->system, GDAL_EAST_THEN_NORTH);
    free(unpacked);
    return WOLD_OK;
}

/* GDAL gets a copy in memory. There it has the name that the driver needs, even if it was saved as
 * "N44W072 (1).hgt", and no neighbours, for which this driver would look by itself. */
static wold_result copy_tile(dataset *file)
{
    const int64_t largest_bytes = INT64_C(2) * 7201 * 7201;
    char name[32];
    (void)snprintf(name, sizeof name, TILE_FOLDER "%.7s.hgt", io_path_name(file->path));
    char *path = io_text_copy(name);
    uint8_t *bytes = NULL;
    uint64_t size = 0;
    /* A wrong checksum in an archive is only a complaint. */
    if (path && (!gdal.VSIIngestFile(NULL, file->path, &bytes, &size, largest_bytes) ||
                 gdal_take_error()[0])) {
        gdal.VSIFree(bytes);
        free(path);
        return refuse_damaged(file, "");
    }
    IO_TRY(replace(file->to, &file->path, path));
    gdal.VSIFCloseL(gdal.VSIFileFromMemBuffer(path, bytes, size, true));
    return WOLD_OK;
}

static wold_result open_local(dataset *file, const char *path)
{
    IO_TRY(replace(file->to, &file->path, io_text_join(local_prefix(path), path, "")));
    IO_TRY(look_inside(file));
    if (file->kind == DATASET_SRTM)
        IO_TRY(copy_tile(file));
    if (file->kind != DATASET_ASCII)
        IO_TRY(open_with_driver(file));
    return find_system(file);
}

wold_result dataset_open(const io_reporter *to, const char *path, dataset *file)
{
    io_bytes start;
    IO_TRY(elevation_peek(to, path, &start));
    *file = (dataset){.to = to, .kind = dataset_kind_of(path, &start)};
    free(start.data);
    if (file->kind == DATASET_UNKNOWN)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "this is not a GeoTIFF, an SRTM .hgt, an ESRI ASCII grid, a PNG or a raw "
                       ".r16: gdal_translate makes a GeoTIFF of most other grids");
    IO_TRY(gdal_enter(to, kinds[file->kind].name));
    const wold_result result = open_local(file, path);
    if (result != WOLD_OK)
        dataset_close(file);
    return result;
}

void dataset_close(dataset *file)
{
    if (file->system)
        gdal.OSRRelease(file->system);
    if (file->mask)
        gdal.GDALClose(file->mask);
    if (file->handle)
        gdal.GDALClose(file->handle);
    if (file->path && io_text_starts_with(file->path, TILE_FOLDER))
        gdal.VSIUnlink(file->path);
    free(file->path);
    gdal_leave();
}

static wold_result read_band(const dataset *file, void *band, int first_row, int rows,
                             float *values)
{
    (void)gdal_take_error();
    const int status = gdal.GDALRasterIO(band, GDAL_READ, 0, first_row, file->width, rows, values,
                                         file->width, rows, GDAL_FLOAT32, 0, 0);
    const char *complaint = gdal_take_error();
    return status != 0 || complaint[0] ? refuse_damaged(file, complaint) : WOLD_OK;
}

wold_result dataset_read(const dataset *file, int band, int first_row, int rows, float *values)
{
    return read_band(file, gdal.GDALGetRasterBand(file->handle, band), first_row, rows, values);
}

wold_result dataset_read_alpha(const dataset *file, int row, float *values)
{
    if (!file->mask)
        return dataset_read(file, file->alpha_band, row, 1, values);
    IO_TRY(read_band(file, gdal.GDALGetRasterBand(file->mask, 1), row, 1, values));
    for (int column = 0; column < file->width; column++)
        values[column] = values[column] == 0 ? 0 : UINT8_MAX;
    return WOLD_OK;
}

float dataset_void_value(const dataset *file, int band)
{
    int is_given = 0;
    const double value =
        gdal.GDALGetRasterNoDataValue(gdal.GDALGetRasterBand(file->handle, band), &is_given);
    return is_given && fabs(value) <= FLT_MAX ? (float)value : NAN;
}
