/* A ray goes down a quadtree of cells, nearest quarter first. It enters a square only where it is
 * between that square's lowest and highest vertex, so it passes over nothing that it could hit. */
#include "base/maths.h"
#include "heightfield/field.h"

enum {
    PATCH_LOG2 = 2, /* squares of this size are read at once */
    PATCH_CELLS = 1 << PATCH_LOG2
};

/* Well above rounding, and it only decides which triangles are tried. */
static const double height_slack_m = 1e-4;

typedef struct span {
    double from_m, to_m;
} span;

typedef struct ray {
    const wold_heightfield *field;
    dvec3 start, per_m; /* x and z are in cells from the first vertex */
    wold_height_window patch;
    float patch_m[(PATCH_CELLS + 1) * (PATCH_CELLS + 1)];
    double hit_m; /* infinite until there is one */
    facet hit;
} ray;

/* The part of a span in which `start + rate * distance` is from `low` to `high`. */
static span clipped(span part, double start, double rate, double low, double high)
{
    if (rate == 0)
        return start >= low && start <= high ? part : (span){INFINITY, -INFINITY};
    const double enters_m = ((rate > 0 ? low : high) - start) / rate;
    const double leaves_m = ((rate > 0 ? high : low) - start) / rate;
    return (span){enters_m > part.from_m ? enters_m : part.from_m,
                  leaves_m < part.to_m ? leaves_m : part.to_m};
}

static bool is_empty(span part)
{
    return part.from_m > part.to_m;
}

static span within_heights(const ray *line, span part, height_range range)
{
    return clipped(part, line->start.y, line->per_m.y, range.low_m - height_slack_m,
                   range.high_m + height_slack_m);
}

static span within_cells(double start, double rate, span part, uint32_t first, uint32_t count)
{
    return clipped(part, start, rate, first - EDGE_SLACK, first + count + EDGE_SLACK);
}

static void try_triangle(ray *line, uint32_t column, uint32_t row, bool north_east, span part)
{
    const double east = line->start.x - column;
    const double south = line->start.z - row;
    part = clipped(part, east - south, line->per_m.x - line->per_m.z, north_east ? -EDGE_SLACK : -2,
                   north_east ? 2 : EDGE_SLACK);
    if (is_empty(part))
        return;
    const size_t corner =
        (row - line->patch.row) * line->patch.columns + column - line->patch.column;
    const facet plane = facet_of(line->patch_m + corner, line->patch.columns, north_east);
    const double above_m =
        line->start.y - (plane.corner_m + east * plane.east_m + south * plane.south_m);
    const double climb =
        line->per_m.y - (line->per_m.x * plane.east_m + line->per_m.z * plane.south_m);
    if (isnan(above_m))
        return;
    part = clipped(part, above_m, climb, 0, 0);
    if (!is_empty(part) && part.from_m < line->hit_m) {
        line->hit_m = part.from_m;
        line->hit = plane;
    }
}

static height_range read_patch(ray *line, uint32_t column, uint32_t row)
{
    const wold_heightfield_info *info = &line->field->info;
    line->patch = (wold_height_window){column, row, min_u32(PATCH_CELLS + 1, info->width - column),
                                       min_u32(PATCH_CELLS + 1, info->height - row), 1};
    wold_heightfield_read(line->field, &line->patch, line->patch_m);
    height_range range = NO_HEIGHTS;
    for (uint32_t i = 0; i < line->patch.columns * line->patch.rows; i++)
        range = range_joined(range, (height_range){line->patch_m[i], line->patch_m[i]});
    return range;
}

/* `part` is where the ray is over the square. */
static void enter(ray *line, uint32_t column, uint32_t row, uint32_t side_log2, span part)
{
    const wold_heightfield *field = line->field;
    if (is_empty(part) || part.from_m >= line->hit_m || column >= field->info.width - 1 ||
        row >= field->info.height - 1)
        return;
    if (side_log2 == 0) {
        try_triangle(line, column, row, true, part);
        try_triangle(line, column, row, false, part);
        return;
    }
    if (side_log2 == PATCH_LOG2)
        part = within_heights(line, part, read_patch(line, column, row));
    else if (side_log2 >= FINEST_BOUNDS_LOG2 && field->bounds.blocks)
        part = within_heights(line, part,
                              *bounds_block(&field->bounds, side_log2 - FINEST_BOUNDS_LOG2,
                                            column >> side_log2, row >> side_log2));
    const uint32_t half = 1U << (side_log2 - 1);
    for (uint32_t j = 0; j < 2 && !is_empty(part); j++) {
        const uint32_t next_row = row + (j ^ (line->per_m.z < 0)) * half;
        const span strip = within_cells(line->start.z, line->per_m.z, part, next_row, half);
        for (uint32_t i = 0; i < 2 && !is_empty(strip); i++) {
            const uint32_t next_column = column + (i ^ (line->per_m.x < 0)) * half;
            enter(line, next_column, next_row, side_log2 - 1,
                  within_cells(line->start.x, line->per_m.x, strip, next_column, half));
        }
    }
}

/* False unless all is finite and there is a direction. */
static bool aim(ray *line, const double start_m[3], const double direction[3])
{
    const wold_heightfield_info *info = &line->field->info;
    /* Divided first, since the square of a length may overflow or vanish. */
    const double longest = fmax(fmax(fabs(direction[0]), fabs(direction[1])), fabs(direction[2]));
    const dvec3 unit =
        dvec3_unit((dvec3){direction[0] / longest, direction[1] / longest, direction[2] / longest});
    const dvec3 from_m = dvec3_subtract(dvec3_of(start_m), dvec3_of(info->center_m));
    line->start = (dvec3){(from_m.x + half_extent_m(info, 0)) / info->cell_m[0], from_m.y,
                          (from_m.z + half_extent_m(info, 1)) / info->cell_m[1]};
    line->per_m = (dvec3){unit.x / info->cell_m[0], unit.y, unit.z / info->cell_m[1]};
    return isfinite(dvec3_length(line->start) + dvec3_length(unit));
}

bool wold_heightfield_ray(const wold_heightfield *field, const double start_m[3],
                          const double direction[3], double reach_m, double *distance_m,
                          float normal[3])
{
    ray line = {.field = field, .hit_m = INFINITY};
    if (!field || !start_m || !direction || !(reach_m >= 0) || !aim(&line, start_m, direction))
        return false;
    const uint32_t columns = field->info.width - 1;
    const uint32_t rows = field->info.height - 1;
    span part = within_heights(&line, (span){0, reach_m}, field->range);
    part = within_cells(line.start.x, line.per_m.x, part, 0, columns);
    part = within_cells(line.start.z, line.per_m.z, part, 0, rows);
    enter(&line, 0, 0, max_u32(floor_log2(2 * max_u32(columns, rows) - 1), FINEST_BOUNDS_LOG2),
          part);
    if (isinf(line.hit_m))
        return false;
    if (distance_m)
        *distance_m = line.hit_m;
    if (normal)
        facet_normal(&line.hit, field->info.cell_m, normal);
    return true;
}
