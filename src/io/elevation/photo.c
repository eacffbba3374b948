/* Orthophotos, and where they lie on an elevation's heightfield. */
#include <math.h>
#include <stdlib.h>

#include "io/elevation/dataset.h"
#include "io/image/image.h"

/* From the grid's pixels, through its map and the photo's, to the photo's pixels; or back. */
typedef struct route {
    double from_pixel[6], to_pixel[6];
    void *reprojection; /* null unless both lie on the globe */
} route;

static bool follow(const route *way, const double pixel[2], double result[2])
{
    dataset_apply(way->from_pixel, pixel, result);
    if (way->reprojection && !gdal.OCTTransform(way->reprojection, 1, &result[0], &result[1], NULL))
        return false;
    dataset_apply(way->to_pixel, result, result);
    return isfinite(result[0] + result[1]);
}

static bool open_route(const double from_pixel[6], void *from_system, const double to_map[6],
                       void *to_system, route *way)
{
    double forwards[6];
    memcpy(forwards, to_map, sizeof forwards);
    memcpy(way->from_pixel, from_pixel, sizeof way->from_pixel);
    const bool both_on_globe = dataset_is_on_globe(from_system) && dataset_is_on_globe(to_system);
    if (both_on_globe)
        way->reprojection = gdal.OCTNewCoordinateTransformation(from_system, to_system);
    return gdal.GDALInvGeoTransform(forwards, way->to_pixel) &&
           (way->reprojection || !both_on_globe);
}

static void close_route(const route *way)
{
    if (way->reprojection)
        gdal.OCTDestroyCoordinateTransformation(way->reprojection);
}

/* A box in the grid's pixels. */
typedef struct overlap {
    double least[2], greatest[2];
} overlap;

/* The point `index` of a 3 by 3 lattice over the box. */
static void lattice_point(const overlap *box, int index, double point[2])
{
    const int steps[2] = {index % 3, index / 3};
    for (int i = 0; i < 2; i++)
        point[i] = box->least[i] + (box->greatest[i] - box->least[i]) * steps[i] / 2;
}

static bool find_overlap(const route *to_grid, const dataset *file, const wold_elevation_info *info,
                         overlap *box)
{
    const overlap photo = {{0, 0}, {file->width, file->height}};
    const double size[2] = {info->width, info->height};
    *box = (overlap){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int index = 0; index < 9; index++) {
        double point[2];
        lattice_point(&photo, index, point);
        const bool arrives = follow(to_grid, point, point); /* not from far round the globe */
        for (int i = 0; i < 2; i++) {
            box->least[i] = fmin(box->least[i], arrives ? fmax(point[i], 0) : 0);
            box->greatest[i] = fmax(box->greatest[i], arrives ? fmin(point[i], size[i]) : size[i]);
        }
    }
    return box->least[0] < box->greatest[0] && box->least[1] < box->greatest[1];
}

/* The affine map from the grid's pixels to the photo's that is best over the box, by least squares,
 * and its worst error there in the photo's pixels. */
static bool fit(const route *to_photo, const overlap *box, double affine[6], double *error_px)
{
    double points[9][2], images[9][2], mean[2] = {0, 0};
    for (int index = 0; index < 9; index++) {
        lattice_point(box, index, points[index]);
        if (!follow(to_photo, points[index], images[index]))
            return false;
        for (int i = 0; i < 2; i++)
            mean[i] += images[index][i] / 9;
    }
    const double *centre = points[4];
    for (int i = 0; i < 2; i++) {
        double *row = affine + 3 * i;
        for (int axis = 0; axis < 2; axis++) {
            double moment = 0, spread = 0;
            for (int index = 0; index < 9; index++) {
                moment += (points[index][axis] - centre[axis]) * (images[index][i] - mean[i]);
                spread += pow(points[index][axis] - centre[axis], 2);
            }
            row[1 + axis] = moment / spread;
        }
        row[0] = mean[i] - row[1] * centre[0] - row[2] * centre[1];
    }
    *error_px = 0;
    for (int index = 0; index < 9; index++) {
        double fitted[2];
        dataset_apply(affine, points[index], fitted);
        *error_px =
            fmax(*error_px, hypot(fitted[0] - images[index][0], fitted[1] - images[index][1]));
    }
    return true;
}

typedef struct drape {
    const wold_elevation *elevation;
    wold_image *photo;
    double from_grid[6]; /* from the grid's pixels to the photo's */
    bool placed;
} drape;

static void sample(const wold_image *image, const double at[2], uint8_t pixel[4])
{
    if (!(at[0] >= 0 && at[0] <= image->width && at[1] >= 0 && at[1] <= image->height))
        return;
    const double x = fmax(at[0] - 0.5, 0), y = fmax(at[1] - 0.5, 0);
    const size_t column = (size_t)x, row = (size_t)y;
    const double right = x - (double)column, down = y - (double)row;
    const uint8_t *above = (const uint8_t *)image->pixels + 4 * (row * image->width + column);
    const uint8_t *below = above + (row + 1 < image->height ? 4 * (size_t)image->width : 0);
    const size_t next = column + 1 < image->width ? 4 : 0;
    for (size_t i = 0; i < 4; i++)
        pixel[i] = (uint8_t)lrint((above[i] * (1 - right) + above[next + i] * right) * (1 - down) +
                                  (below[i] * (1 - right) + below[next + i] * right) * down);
}

/* Projections bend so slowly that the route is only followed for every so many pixels. */
#define SPAN_PX 32

static void resample_row(const drape *work, const route *to_photo, const double to_grid[6],
                         uint32_t row, uint32_t width, uint8_t *pixels)
{
    for (uint32_t first = 0; first < width; first += SPAN_PX) {
        double ends[2][2] = {{first + 0.5, row + 0.5}, {first + SPAN_PX + 0.5, row + 0.5}};
        dataset_apply(to_grid, ends[0], ends[0]);
        dataset_apply(to_grid, ends[1], ends[1]);
        if (!follow(to_photo, ends[0], ends[0]) || !follow(to_photo, ends[1], ends[1]))
            continue;
        for (uint32_t i = 0; i < SPAN_PX && first + i < width; i++) {
            const double at[2] = {ends[0][0] + (ends[1][0] - ends[0][0]) * i / SPAN_PX,
                                  ends[0][1] + (ends[1][1] - ends[0][1]) * i / SPAN_PX};
            sample(work->photo, at, pixels + 4 * (size_t)(first + i));
        }
    }
}

/* Redraws the photo over the box in the grid's own projection, as finely as it was. */
static wold_result resample(const io_reporter *to, drape *work, const route *to_photo,
                            const overlap *box)
{
    uint32_t size[2];
    double to_grid[6] = {0};
    for (int axis = 0; axis < 2; axis++) {
        const double cells = box->greatest[axis] - box->least[axis];
        const double px_per_cell = hypot(work->from_grid[1 + axis], work->from_grid[4 + axis]);
        size[axis] = (uint32_t)fmax(1, fmin(ceil(cells * px_per_cell), WOLD_MAX_IMAGE_SIZE));
        to_grid[3 * axis] = box->least[axis];
        to_grid[1 + 4 * axis] = cells / size[axis];
    }
    uint8_t *pixels = NULL;
    wold_image *redrawn = image_create_rgba8(size[0], size[1], &pixels);
    if (!redrawn)
        return IO_OUT_OF_MEMORY(to);
    for (uint32_t row = 0; row < size[1]; row++)
        resample_row(work, to_photo, to_grid, row, size[0], pixels + 4 * (size_t)row * size[0]);
    wold_image_destroy(work->photo);
    work->photo = redrawn;
    gdal.GDALInvGeoTransform(to_grid, work->from_grid);
    return WOLD_OK;
}

static wold_result place_by(const dataset *file, const route *to_photo, const route *to_grid,
                            drape *work)
{
    overlap box;
    double error_px = 0;
    if (!find_overlap(to_grid, file, &work->elevation->info, &box) ||
        !fit(to_photo, &box, work->from_grid, &error_px))
        return IO_FAIL(file->to, WOLD_DIAGNOSTIC_BAD_VALUE, "the photo lies outside the terrain%s",
                       to_photo->reprojection ? ""
                                              : ", if both are in one coordinate system; a .prj "
                                                "file beside each would say");
    work->placed = true;
    return error_px > 0.5 ? resample(file->to, work, to_photo, &box) : WOLD_OK;
}

static wold_result place(const dataset *file, drape *work)
{
    const elevation_map *map = &work->elevation->map;
    void *system = map->system ? gdal.OSRNewSpatialReference(map->system) : NULL;
    if (system)
        gdal.OSRSetAxisMappingStrategy(system, GDAL_EAST_THEN_NORTH);
    route to_photo = {0}, to_grid = {0};
    const bool related =
        open_route(map->from_pixel, system, file->from_pixel, file->system, &to_photo) &&
        open_route(file->from_pixel, file->system, map->from_pixel, system, &to_grid);
    const wold_result result =
        related ? place_by(file, &to_photo, &to_grid, work)
                : IO_FAIL(file->to, WOLD_DIAGNOSTIC_BAD_VALUE,
                          "the photo's coordinate system cannot be converted to the terrain's");
    close_route(&to_photo);
    close_route(&to_grid);
    if (system)
        gdal.OSRRelease(system);
    return result;
}

static wold_result refuse_kind(const io_reporter *to)
{
    return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                   "a photo must be a TIFF, PNG, JPEG or WebP image");
}

static wold_result read_tiff(const dataset *file, wold_image **photo)
{
    if (!file->handle)
        return refuse_kind(file->to);
    if (file->width > WOLD_MAX_IMAGE_SIZE || file->height > WOLD_MAX_IMAGE_SIZE)
        return IO_FAIL(file->to, WOLD_DIAGNOSTIC_LIMIT,
                       "the image is %dx%d pixels, and the limit is %d a side", file->width,
                       file->height, WOLD_MAX_IMAGE_SIZE);
    uint8_t *pixels = NULL;
    *photo = image_create_rgba8((uint32_t)file->width, (uint32_t)file->height, &pixels);
    return *photo ? dataset_read_rgba(file, pixels) : IO_OUT_OF_MEMORY(file->to);
}

static wold_result load(const io_reporter *to, const char *path, drape *work)
{
    io_bytes start;
    IO_TRY(elevation_peek(to, path, &start));
    const dataset_kind kind = dataset_kind_of(path, &start);
    free(start.data);
    const bool has_map = work->elevation && work->elevation->map.known;
    if (kind != DATASET_TIFF && kind != DATASET_ZIP && kind != DATASET_GZIP) {
        IO_TRY(wold_image_load(path, to->log, &work->photo));
        if (work->photo->format != WOLD_PIXELS_RGBA8)
            return refuse_kind(to);
        if (!has_map || (kind != DATASET_PNG && kind != DATASET_JPEG))
            return WOLD_OK;
    }
    dataset file;
    IO_TRY(dataset_open(to, path, &file));
    wold_result result = work->photo ? WOLD_OK : read_tiff(&file, &work->photo);
    if (result == WOLD_OK && has_map && file.on_map)
        result = place(&file, work);
    dataset_close(&file);
    return result;
}

/* One of the photo's coordinates from the world's x and z, given its pixel from the grid's. */
static void find_coordinate(const wold_heightfield_info *field, const double from_grid[3],
                            uint32_t size_px, double from_world[3])
{
    from_world[0] = from_grid[1] / field->cell_m[0] / size_px;
    from_world[1] = from_grid[2] / field->cell_m[1] / size_px;
    const double centre_px =
        from_grid[0] + from_grid[1] * field->width / 2 + from_grid[2] * field->height / 2;
    from_world[2] = centre_px / size_px - from_world[0] * field->center_m[0] -
                    from_world[1] * field->center_m[2];
}

wold_result wold_elevation_load_photo(const wold_elevation *elevation, const char *path,
                                      wold_log log, wold_image **photo, double photo_u[3],
                                      double photo_v[3])
{
    const io_reporter to = {log, path};
    if (!path || !photo || !photo_u || !photo_v)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the path or a result's place is null");
    *photo = NULL;
    for (int i = 0; i < 3; i++)
        photo_u[i] = photo_v[i] = 0;
    drape work = {.elevation = elevation};
    const wold_result result = load(&to, path, &work);
    if (result != WOLD_OK) {
        wold_image_destroy(work.photo);
        return result;
    }
    if (elevation && work.placed) {
        const wold_heightfield_info *field = wold_heightfield_get_info(elevation->field);
        find_coordinate(field, work.from_grid, work.photo->width, photo_u);
        find_coordinate(field, work.from_grid + 3, work.photo->height, photo_v);
    }
    *photo = work.photo;
    return WOLD_OK;
}
