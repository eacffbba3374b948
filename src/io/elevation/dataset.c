#include "io/elevation/dataset.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "io/common/path.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static const struct {
    const char *name, *driver;
} kinds[] = {[DATASET_TIFF] = {"a TIFF", "GTiff"},
             [DATASET_SRTM] = {"an SRTM tile", "SRTMHGT"},
             [DATASET_ASCII] = {"an ASCII grid", "AAIGrid"},
             [DATASET_PNG] = {"a PNG", "PNG"},
             [DATASET_JPEG] = {"a JPEG", "JPEG"},
             [DATASET_ZIP] = {"a zip archive", NULL},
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

static wold_result refuse_unknown_kind(const io_reporter *to)
{
    return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                   "this is not a GeoTIFF, an SRTM .hgt, an ESRI ASCII grid, a PNG or a raw .r16");
}

/* Replaces a path from malloc by a longer one. */
static wold_result wrap(const io_reporter *to, const char *before, char **path, const char *after)
{
    char *wrapped = io_text_join(before, *path, after);
    if (!wrapped)
        return IO_OUT_OF_MEMORY(to);
    free(*path);
    *path = wrapped;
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
    IO_TRY(wrap(to, "/vsizip/", path, "/"));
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
        result = wrap(to, "", path, found[0]);
    gdal.CSLDestroy(members);
    return result;
}

/* Goes into an archive, and gives the kind of what is there. */
static wold_result look_inside(dataset *file, char **path, bool *has_byte_order_mark)
{
    if (file->kind == DATASET_ZIP)
        IO_TRY(enter_zip(file->to, path));
    else if (file->kind == DATASET_GZIP)
        IO_TRY(wrap(file->to, "/vsigzip/", path, ""));
    uint8_t bytes[17] = {0};
    void *stream = gdal.VSIFOpenL(*path, "rb");
    const io_bytes start = {bytes, stream ? gdal.VSIFReadL(bytes, 1, sizeof bytes - 1, stream) : 0};
    if (stream)
        gdal.VSIFCloseL(stream);
    if (start.size == 0)
        return IO_FAIL(file->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "what it holds is empty, encrypted or damaged");
    file->kind = dataset_kind_of(*path, &start);
    *has_byte_order_mark = file->kind == DATASET_ASCII && starts_with(&start, BYTE_ORDER_MARK, 3);
    return kinds[file->kind].driver ? WOLD_OK : refuse_unknown_kind(file->to);
}

/* The names in the file's folder that only say where it lies, for CSLDestroy. */
static char **list_sidecars(const char *path)
{
    static const char *const extensions[] = {".aux.xml", ".wld",   ".tfw",  ".tifw",
                                             ".tiffw",   ".pgw",   ".pngw", ".jgw",
                                             ".jpgw",    ".jpegw", NULL};
    char **names = gdal.VSIReadDir(gdal.CPLGetPath(path));
    size_t kept = 0;
    for (size_t i = 0; names && names[i]; i++)
        if (has_any_extension(names[i], extensions))
            names[kept++] = names[i];
        else
            gdal.VSIFree(names[i]);
    if (names)
        names[kept] = NULL;
    return names;
}

static wold_result refuse_damaged(const dataset *file, const char *complaint)
{
    if (file->kind == DATASET_SRTM && !file->handle)
        return IO_FAIL(file->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "this SRTM tile is cut short or renamed: it must hold 1201 or 3601 rows of "
                       "16-bit heights, and be named for its place, as N44W072.hgt is");
    return IO_FAIL(file->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                   "this is %s, but damaged or cut short%s%s", kinds[file->kind].name,
                   complaint[0] ? ": " : "", complaint);
}

static wold_result open_with_driver(dataset *file, const char *path)
{
    static const char *const none[] = {NULL}, *const ascii[] = {"DATATYPE=Float64", NULL};
    const char *const drivers[] = {kinds[file->kind].driver, NULL};
    /* The other drivers ignore the list of neighbours, and would open a NAME.aux as any format. */
    if (file->kind != DATASET_ASCII && file->kind != DATASET_SRTM)
        gdal_allow_aux_files();
    char **sidecars = list_sidecars(path);
    (void)gdal_take_error();
    file->handle = gdal.GDALOpenEx(path, GDAL_OPEN_RASTER | GDAL_OPEN_VERBOSE, drivers,
                                   file->kind == DATASET_ASCII ? ascii : NULL,
                                   sidecars ? (gdal_names)sidecars : none);
    gdal.CSLDestroy(sidecars);
    const char *complaint = gdal_take_error();
    if (!file->handle || complaint[0] || gdal.GDALGetRasterCount(file->handle) < 1)
        return refuse_damaged(file, complaint);
    file->width = gdal.GDALGetRasterXSize(file->handle);
    file->height = gdal.GDALGetRasterYSize(file->handle);
    file->band_count = gdal.GDALGetRasterCount(file->handle);
    return WOLD_OK;
}

/* GDAL itself looks for a .prj only beside an ASCII grid, and not beside a gzipped one. */
static void *read_prj(const io_reporter *to, const char *path)
{
    const int most_lines = 1000, longest_line = 100000;
    char **lines =
        gdal.CSLLoad2(gdal.CPLResetExtension(path, "prj"), most_lines, longest_line, NULL);
    if (!lines)
        lines = gdal.CSLLoad2(gdal.CPLResetExtension(path, "PRJ"), most_lines, longest_line, NULL);
    if (!lines)
        return NULL;
    if (io_text_starts_with(lines[0], BYTE_ORDER_MARK))
        memmove(lines[0], lines[0] + 3, strlen(lines[0]) - 2);
    void *system = gdal.OSRNewSpatialReference(NULL);
    if (gdal.OSRImportFromESRI(system, lines) != 0) {
        io_warn(to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "its .prj file is not a coordinate system that GDAL knows, and is ignored");
        gdal.OSRRelease(system);
        system = NULL;
    }
    gdal.CSLDestroy(lines);
    return system;
}

static void read_map(dataset *file, const char *path)
{
    double *affine = file->from_pixel, inverse[6];
    if (gdal.GDALGetGeoTransform(file->handle, affine) != 0)
        return;
    file->on_map =
        isfinite(affine[0] + affine[1] + affine[2] + affine[3] + affine[4] + affine[5]) &&
        gdal.GDALInvGeoTransform(affine, inverse);
    void *own = gdal.GDALGetSpatialRef(file->handle);
    file->system = own ? gdal.OSRClone(own) : read_prj(file->to, path);
    if (file->system)
        gdal.OSRSetAxisMappingStrategy(file->system, GDAL_EAST_THEN_NORTH);
}

/* The path that a gzipped file would have once unpacked. It is cut out of `path`. */
static const char *strip_gzip(char *path)
{
    if (!io_text_starts_with(path, "/vsigzip/"))
        return path;
    if (io_path_has_extension(path, ".gz"))
        path[strlen(path) - strlen(".gz")] = '\0';
    return path + strlen("/vsigzip/");
}

static wold_result open_local(dataset *file, char **path)
{
    bool has_byte_order_mark = false;
    IO_TRY(look_inside(file, path, &has_byte_order_mark));
    char *content = io_text_join(has_byte_order_mark ? "/vsisubfile/3," : "", *path, "");
    wold_result result = content ? WOLD_OK : IO_OUT_OF_MEMORY(file->to);
    if (result == WOLD_OK && file->kind == DATASET_ASCII)
        result = dataset_check_ascii(file->to, content);
    if (result == WOLD_OK)
        result = open_with_driver(file, content);
    if (result == WOLD_OK)
        read_map(file, strip_gzip(*path));
    free(content);
    return result;
}

wold_result dataset_open(const io_reporter *to, const char *path, dataset *file)
{
    io_bytes start;
    IO_TRY(elevation_peek(to, path, &start));
    *file = (dataset){.to = to, .kind = dataset_kind_of(path, &start)};
    free(start.data);
    if (file->kind == DATASET_UNKNOWN)
        return refuse_unknown_kind(to);
    IO_TRY(gdal_enter(to, kinds[file->kind].name));
    char *local = io_text_join(local_prefix(path), path, "");
    const wold_result result = local ? open_local(file, &local) : IO_OUT_OF_MEMORY(to);
    free(local);
    if (result != WOLD_OK)
        dataset_close(file);
    return result;
}

void dataset_close(dataset *file)
{
    if (file->system)
        gdal.OSRRelease(file->system);
    if (file->handle)
        gdal.GDALClose(file->handle);
    gdal_leave();
}

wold_result dataset_read(const dataset *file, int band, int first_row, int rows, float *values)
{
    (void)gdal_take_error();
    const int status =
        gdal.GDALRasterIO(gdal.GDALGetRasterBand(file->handle, band), GDAL_READ, 0, first_row,
                          file->width, rows, values, file->width, rows, GDAL_FLOAT32, 0, 0);
    const char *complaint = gdal_take_error();
    return status != 0 || complaint[0] ? refuse_damaged(file, complaint) : WOLD_OK;
}

float dataset_void_value(const dataset *file, int band)
{
    int is_given = 0;
    const double value =
        gdal.GDALGetRasterNoDataValue(gdal.GDALGetRasterBand(file->handle, band), &is_given);
    return is_given && fabs(value) <= FLT_MAX ? (float)value : NAN;
}
