/* From a grid's place on a map to its cell in metres, its site and its north.
 *
 * Short steps from the centre, along a row and along a column, are taken back to the ellipsoid and
 * measured there. That one method covers degrees, feet, a projection's scale and its convergence.
 */
#include <math.h>

#include "io/common/path.h"
#include "io/elevation/dataset.h"

#define DEGREE 0.017453292519943295
#define EARTH_RADIUS_M 6371e3
#define STEP_M 10

/* A map whose scale is this true keeps its stated cell, so that offsets read from it still hold. */
#define TRUE_ENOUGH 0.005

/* The metres east and north that lie between columns, and between rows. */
typedef struct grid_steps {
    double column[2], row[2];
} grid_steps;

typedef struct globe {
    void *unprojection; /* null if the map is in angles already */
    double unit_rad, major_m, minor_m;
} globe;

/* Longitude and latitude. False where the map has none. */
static bool find_angles(const globe *planet, const double from_pixel[6], const double pixel[2],
                        double angles_rad[2])
{
    dataset_apply(from_pixel, pixel, angles_rad);
    if (planet->unprojection &&
        !gdal.OCTTransform(planet->unprojection, 1, &angles_rad[0], &angles_rad[1], NULL))
        return false;
    angles_rad[0] *= planet->unit_rad;
    angles_rad[1] *= planet->unit_rad;
    return fabs(angles_rad[0]) <= 361 * DEGREE && fabs(angles_rad[1]) <= 90.000001 * DEGREE;
}

/* Where a point of the ellipsoid lies in the plane that touches it at `centre_rad`, but for a
 * constant. Unlike differences of angles, this holds at the poles and across the date line. */
static void find_east_north(const globe *planet, const double centre_rad[2],
                            const double angles_rad[2], double east_north_m[2])
{
    const double squash = pow(planet->minor_m / planet->major_m, 2);
    const double sine = sin(angles_rad[1]), turn = angles_rad[0] - centre_rad[0];
    const double normal_m = planet->major_m / sqrt(1 - (1 - squash) * sine * sine);
    const double from_axis_m = normal_m * cos(angles_rad[1]);
    east_north_m[0] = from_axis_m * sin(turn);
    east_north_m[1] = normal_m * squash * sine * cos(centre_rad[1]) -
                      from_axis_m * cos(turn) * sin(centre_rad[1]);
}

static bool measure_step(const dataset *file, const globe *planet, const double centre_rad[2],
                         int axis, double step_m[2])
{
    const double unit_m = planet->unprojection
                              ? gdal.OSRGetTargetLinearUnits(file->system, NULL, NULL)
                              : planet->unit_rad * planet->major_m;
    const double *affine = file->from_pixel;
    const double pixels = STEP_M / (unit_m * hypot(affine[1 + axis], affine[4 + axis]));
    double ends_m[2][2];
    for (int end = 0; end < 2; end++) {
        double pixel[2] = {file->width / 2.0, file->height / 2.0}, angles_rad[2];
        pixel[axis] += (end - 0.5) * pixels;
        if (!find_angles(planet, affine, pixel, angles_rad))
            return false;
        find_east_north(planet, centre_rad, angles_rad, ends_m[end]);
    }
    for (int i = 0; i < 2; i++)
        step_m[i] = (ends_m[1][i] - ends_m[0][i]) / pixels;
    return true;
}

/* It stays on the map's own datum, which differs from any other too little for the sky to show. */
static bool measure_on_globe(const dataset *file, grid_steps *steps, wold_elevation_info *info)
{
    void *angles = gdal.OSRCloneGeogCS(file->system);
    if (!angles)
        return false;
    gdal.OSRSetAxisMappingStrategy(angles, GDAL_EAST_THEN_NORTH);
    const bool is_projected = gdal.OSRIsProjected(file->system);
    const globe planet = {is_projected ? gdal.OCTNewCoordinateTransformation(file->system, angles)
                                       : NULL,
                          gdal.OSRGetAngularUnits(angles, NULL), gdal.OSRGetSemiMajor(angles, NULL),
                          gdal.OSRGetSemiMinor(angles, NULL)};
    const double centre[2] = {file->width / 2.0, file->height / 2.0};
    double centre_rad[2];
    grid_steps measured;
    const bool found = (planet.unprojection || !is_projected) &&
                       find_angles(&planet, file->from_pixel, centre, centre_rad) &&
                       measure_step(file, &planet, centre_rad, 0, measured.column) &&
                       measure_step(file, &planet, centre_rad, 1, measured.row);
    if (found)
        *steps = measured;
    if (found && fabs(planet.major_m / EARTH_RADIUS_M - 1) < 0.01) {
        const double meridian_deg = gdal.OSRGetPrimeMeridian(angles, NULL);
        info->located = true;
        info->longitude_deg = remainder(centre_rad[0] / DEGREE + meridian_deg, 360);
        info->latitude_deg = fmax(-90, fmin(centre_rad[1] / DEGREE, 90));
    }
    if (planet.unprojection)
        gdal.OCTDestroyCoordinateTransformation(planet.unprojection);
    gdal.OSRRelease(angles);
    return found;
}

/* A local grid in metres starts at (0, 0), or has cells of a decimetre and more. */
static void guess_degrees(dataset *file, bool cell_is_given)
{
    const double *affine = file->from_pixel, cell = fabs(affine[1]);
    const double far_pixel[2] = {file->width, file->height};
    double far_corner[2];
    dataset_apply(affine, far_pixel, far_corner);
    const double west = fmin(affine[0], far_corner[0]), east = fmax(affine[0], far_corner[0]);
    const double south = fmin(affine[3], far_corner[1]), north = fmax(affine[3], far_corner[1]);
    if (west < -180 - cell || east > 360 + cell || south < -90 - cell || north > 90 + cell)
        return;
    const bool starts_at_zero = fabs(west) <= cell && fmin(fabs(south), fabs(north)) <= cell;
    if (cell < (starts_at_zero ? 0.001 : 0.1)) {
        file->system = gdal.OSRNewSpatialReference(NULL);
        gdal.OSRSetWellKnownGeogCS(file->system, "CRS84");
        io_note(file->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "it has no coordinate system, and its corner (%g, %g) and cell %g are taken as "
                "degrees of WGS 84: a .prj file or terrain.cell_size overrides that",
                west, south, cell);
    } else if (cell < (starts_at_zero ? 0.1 : 1) && !cell_is_given) {
        io_warn(file->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                "it has no coordinate system, and its cell of %g is taken as metres: if that is "
                "degrees, add a .prj file or set terrain.cell_size in metres",
                cell);
    }
}

static void swap(float *a, float *b)
{
    const float kept = *a;
    *a = *b;
    *b = kept;
}

/* Reverses the columns (axis 0) or the rows (axis 1), and leaves each height where it is on the
 * map. */
static void mirror(dataset *file, float *heights, int axis, double step_m[2])
{
    const size_t width = (size_t)file->width, height = (size_t)file->height;
    for (size_t row = 0; row < (axis ? height / 2 : height); row++)
        for (size_t column = 0; column < (axis ? width : width / 2); column++)
            swap(&heights[row * width + column], axis
                                                     ? &heights[(height - 1 - row) * width + column]
                                                     : &heights[row * width + width - 1 - column]);
    for (int i = 0; i < 2; i++) {
        double *affine = file->from_pixel + 3 * i;
        affine[0] += affine[1 + axis] * (axis ? file->height : file->width);
        affine[1 + axis] *= -1;
        step_m[i] *= -1;
    }
}

static double length_of(const double step_m[2])
{
    return hypot(step_m[0], step_m[1]);
}

static void find_cell_and_north(const io_reporter *to, const grid_steps *steps,
                                const grid_steps *stated, wold_elevation_info *info)
{
    const double column_m = length_of(steps->column), row_m = length_of(steps->row);
    const bool is_true = fabs(length_of(stated->column) / column_m - 1) < TRUE_ENOUGH &&
                         fabs(length_of(stated->row) / row_m - 1) < TRUE_ENOUGH;
    info->cell_m[0] = is_true ? length_of(stated->column) : column_m;
    info->cell_m[1] = is_true ? length_of(stated->row) : row_m;
    /* The direction in the grid that goes neither east nor west, from -Z towards -X. */
    const double north_deg = atan2(-steps->row[0] / row_m, steps->column[0] / column_m) / DEGREE;
    info->north_deg = fabs(north_deg) < 1e-6 ? 0 : (float)north_deg;
    const double overlap = steps->column[0] * steps->row[0] + steps->column[1] * steps->row[1];
    const double skew_deg = fabs(asin(overlap / (column_m * row_m))) / DEGREE;
    if (skew_deg > 2)
        io_warn(to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "its rows and columns are %.0f degrees from square on the ground, and are drawn "
                "square: reproject it for true shapes",
                skew_deg);
}

static wold_result keep_map(const dataset *file, elevation_map *map)
{
    static const char *const options[] = {"FORMAT=WKT2_2018", NULL};
    char *text = NULL;
    map->known = true;
    memcpy(map->from_pixel, file->from_pixel, sizeof map->from_pixel);
    const bool has_text = file->system && gdal.OSRExportToWktEx(file->system, &text, options) == 0;
    map->system = has_text ? io_text_copy(text) : NULL;
    gdal.VSIFree(text);
    return has_text && !map->system ? IO_OUT_OF_MEMORY(file->to) : WOLD_OK;
}

wold_result dataset_place_grid(dataset *file, elevation_grid *grid)
{
    const bool cell_is_given = grid->desc->cell_m[0] > 0;
    if (!file->system)
        guess_degrees(file, cell_is_given);
    const double *affine = file->from_pixel;
    const bool in_angles = file->system && gdal.OSRIsGeographic(file->system);
    const double unit_m =
        file->system && !in_angles ? gdal.OSRGetTargetLinearUnits(file->system, NULL, NULL) : 1;
    const grid_steps stated = {{affine[1] * unit_m, affine[4] * unit_m},
                               {affine[2] * unit_m, affine[5] * unit_m}};
    grid_steps steps = stated;
    if (dataset_is_on_globe(file->system) && !measure_on_globe(file, &steps, &grid->info)) {
        if (in_angles && !cell_is_given)
            return IO_FAIL(file->to, WOLD_DIAGNOSTIC_AMBIGUOUS,
                           "its coordinate system is in degrees, but its corner is at (%g, %g): "
                           "correct that, or set terrain.cell_size in metres",
                           affine[0], affine[3]);
        io_warn(file->to, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                "its coordinate system gives its centre no latitude and longitude, so it sets no "
                "site");
    }
    if (affine[5] > 0)
        mirror(file, grid->heights, 1, steps.row);
    if (steps.column[0] * steps.row[1] > steps.column[1] * steps.row[0])
        mirror(file, grid->heights, 0, steps.column);
    find_cell_and_north(file->to, &steps, &stated, &grid->info);
    return keep_map(file, &grid->map);
}
