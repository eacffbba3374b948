#include "heightfield/earthworks.h"

#include "base/maths.h"

#include <stdlib.h>

enum {
    MOST_GRID_CELLS = 1024, /* a side */
    /* Cells grow until the lists fit this, or a few entries for each of very many works. */
    MOST_LISTED = 1 << 24,
    LISTED_PER_WORK = 8
};

static const double finest_cell_m = 2;

static double limited(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

bool earthworks_push(earthworks *works, const earthwork *shape, const grading *grade)
{
    earthwork *new_shape = array_push(&works->shapes);
    grading *new_grade = array_push(&works->gradings);
    if (!new_shape || !new_grade)
        return false;
    *new_shape = *shape;
    *new_grade = *grade;
    return true;
}

typedef struct bearing {
    double distance_m; /* from the rectangle */
    double along_m;    /* of its nearest point, from its centre */
} bearing;

static bearing bearing_of(const earthwork *shape, double x_m, double z_m)
{
    x_m -= shape->center_m[0];
    z_m -= shape->center_m[1];
    const double along_m = x_m * shape->axis[0] + z_m * shape->axis[1];
    const double across_m = z_m * shape->axis[0] - x_m * shape->axis[1];
    const double nearest_m = limited(along_m, -shape->half_size_m[0], shape->half_size_m[0]);
    const double beyond_m = along_m - nearest_m;
    const double beside_m =
        across_m - limited(across_m, -shape->half_size_m[1], shape->half_size_m[1]);
    return (bearing){sqrt(beyond_m * beyond_m + beside_m * beside_m), nearest_m};
}

/* Grids. */

/* How far from its rectangle a work is listed. Negative leaves it out. */
typedef double reach_function(const earthworks *works, uint32_t index);

static double drawn_reach_m(const earthworks *works, uint32_t index)
{
    const earthwork *shape = array_at(&works->shapes, index);
    return (double)shape->radius_m + EARTHWORK_LISTED_M;
}

static double levelled_reach_m(const earthworks *works, uint32_t index)
{
    const grading *grade = array_at(&works->gradings, index);
    return isnan(grade->height_m[0]) ? -1 : (double)grade->level_m + grade->shoulder_m;
}

double earthwork_extent_m(const earthwork *shape, double reach_m, int axis)
{
    return reach_m + fabs((double)shape->axis[axis]) * shape->half_size_m[0] +
           fabs((double)shape->axis[1 - axis]) * shape->half_size_m[1];
}

typedef struct cell_box {
    uint32_t first[2], end[2];
} cell_box;

static cell_box cells_about(const earthwork_grid *grid, const double center_m[2],
                            const double half_m[2])
{
    cell_box box;
    for (int axis = 0; axis < 2; axis++) {
        const double count = axis ? grid->rows : grid->columns;
        const double from_m = center_m[axis] - grid->corner_m[axis];
        box.first[axis] = (uint32_t)limited((from_m - half_m[axis]) / grid->cell_m, 0, count);
        box.end[axis] = (uint32_t)limited((from_m + half_m[axis]) / grid->cell_m + 1, 0, count);
    }
    return box;
}

static cell_box cells_of(const earthwork_grid *grid, uint32_t index, double reach_m)
{
    const earthwork *shape = &grid->works[index];
    const double half_m[2] = {earthwork_extent_m(shape, reach_m, 0),
                              earthwork_extent_m(shape, reach_m, 1)};
    return reach_m < 0 ? (cell_box){0} : cells_about(grid, shape->center_m, half_m);
}

static uint64_t most_listed(const earthwork_grid *grid, const earthworks *works,
                            reach_function *reach)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < grid->work_count; i++) {
        const cell_box box = cells_of(grid, i, reach(works, i));
        count += (uint64_t)(box.end[0] - box.first[0]) * (box.end[1] - box.first[1]);
    }
    return count;
}

/* Chooses the cells, over as much of the works as is on the ground. False if there are no works. */
static bool lay_out(earthwork_grid *grid, const earthworks *works, reach_function *reach,
                    const double half_extent_m[2])
{
    double size_m[2];
    for (int axis = 0; axis < 2; axis++) {
        double low_m = INFINITY;
        double high_m = -INFINITY;
        for (uint32_t i = 0; i < grid->work_count; i++) {
            if (reach(works, i) < 0)
                continue;
            const double half_m = earthwork_extent_m(&grid->works[i], reach(works, i), axis);
            low_m = fmin(low_m, grid->works[i].center_m[axis] - half_m);
            high_m = fmax(high_m, grid->works[i].center_m[axis] + half_m);
        }
        if (low_m > high_m)
            return false;
        const double edge_m = half_extent_m[axis] + EARTHWORK_LISTED_M;
        grid->corner_m[axis] = limited(low_m, -edge_m, edge_m);
        size_m[axis] = limited(high_m, -edge_m, edge_m) - grid->corner_m[axis];
    }
    const uint64_t budget = MOST_LISTED + (uint64_t)LISTED_PER_WORK * grid->work_count;
    grid->cell_m = fmax(fmax(size_m[0], size_m[1]) / (MOST_GRID_CELLS - 1), finest_cell_m);
    for (;;) {
        grid->columns = (uint32_t)(size_m[0] / grid->cell_m) + 1;
        grid->rows = (uint32_t)(size_m[1] / grid->cell_m) + 1;
        if (most_listed(grid, works, reach) <= budget)
            return true;
        grid->cell_m *= 2;
    }
}

/* Without `listed` it counts the work in each of its cells. With it, it puts the work in front of
 * each cell's `marks`. */
static void list_work(const earthwork_grid *grid, uint32_t index, double reach_m, uint32_t *marks,
                      uint32_t *listed)
{
    const cell_box box = cells_of(grid, index, reach_m);
    for (uint32_t row = box.first[1]; row < box.end[1]; row++)
        for (uint32_t column = box.first[0]; column < box.end[0]; column++) {
            const bearing middle =
                bearing_of(&grid->works[index], grid->corner_m[0] + (column + 0.5) * grid->cell_m,
                           grid->corner_m[1] + (row + 0.5) * grid->cell_m);
            if (middle.distance_m > reach_m + 0.7072 * grid->cell_m)
                continue;
            uint32_t *mark = &marks[row * grid->columns + column];
            if (listed)
                listed[--*mark] = index;
            else
                ++*mark;
        }
}

static void free_grid(earthwork_grid *grid)
{
    free((void *)grid->starts);
    free((void *)grid->listed);
    *grid = (earthwork_grid){0};
}

static bool build_grid(earthwork_grid *grid, const earthworks *works, reach_function *reach,
                       const double half_extent_m[2])
{
    free_grid(grid);
    grid->works = works->shapes.items;
    grid->work_count = works->shapes.count;
    if (!lay_out(grid, works, reach, half_extent_m))
        return true;
    const uint32_t cells = grid->columns * grid->rows;
    uint32_t *starts = calloc((size_t)cells + 1, sizeof *starts);
    grid->starts = starts;
    if (!starts)
        return false;
    for (uint32_t i = 0; i < grid->work_count; i++)
        list_work(grid, i, reach(works, i), starts, NULL);
    for (uint32_t cell = 0; cell < cells; cell++)
        starts[cell + 1] += starts[cell];
    uint32_t *listed = calloc((size_t)starts[cells] + 1, sizeof *listed);
    grid->listed = listed;
    for (uint32_t i = grid->work_count; listed && i-- > 0;)
        list_work(grid, i, reach(works, i), starts, listed);
    return listed != NULL;
}

bool earthworks_index(earthworks *works, const double half_extent_m[2], bool is_draft)
{
    return (is_draft || build_grid(&works->drawn, works, drawn_reach_m, half_extent_m)) &&
           build_grid(&works->levelled, works, levelled_reach_m, half_extent_m);
}

void earthworks_free(earthworks *works)
{
    free_grid(&works->drawn);
    free_grid(&works->levelled);
    array_free(&works->shapes);
    array_free(&works->gradings);
    array_free(&works->roads);
}

bool earthworks_cover(const earthworks *works, double x_m, double z_m, double margin_m)
{
    const earthwork_grid *grid = &works->drawn;
    if (!grid->columns || isnan(x_m + z_m + margin_m))
        return false;
    const double unlisted_m = fmax(margin_m - EARTHWORK_LISTED_M, 0);
    const cell_box box =
        cells_about(grid, (double[]){x_m, z_m}, (double[]){unlisted_m, unlisted_m});
    for (uint32_t row = box.first[1]; row < box.end[1]; row++) {
        const uint32_t *starts = grid->starts + row * grid->columns;
        for (uint32_t i = starts[box.first[0]]; i < starts[box.end[0]]; i++) {
            const earthwork *shape = &grid->works[grid->listed[i]];
            if (bearing_of(shape, x_m, z_m).distance_m <= shape->radius_m + margin_m)
                return true;
        }
    }
    return false;
}

/* Levelling. */

/* 1 where the ground is level, and 0 past the shoulder. */
static double pull_of(const grading *grade, double distance_m)
{
    const double outside_m = distance_m - grade->level_m;
    if (outside_m <= 0 || outside_m >= grade->shoulder_m)
        return outside_m <= 0;
    const double share = 1 - outside_m / grade->shoulder_m;
    return share * share * (3 - 2 * share);
}

static double height_along(const earthwork *shape, const grading *grade, double along_m)
{
    const double share =
        shape->half_size_m[0] > 0 ? 0.5 + 0.5 * along_m / shape->half_size_m[0] : 0;
    return grade->height_m[0] + ((double)grade->height_m[1] - grade->height_m[0]) * share;
}

/* Goes through the works that may level the ground at a point: a clearing at a time, or all the
 * pieces of one road. */
typedef struct visit {
    const earthworks *works;
    double x_m, z_m;
    uint32_t first, end, last_end; /* in the grid's list */
    const earthwork *nearest;
    const grading *grade;
    bearing to_nearest;
} visit;

static visit visit_at(const earthworks *works, double x_m, double z_m)
{
    const earthwork_grid *grid = &works->levelled;
    const double column = (x_m - grid->corner_m[0]) / grid->cell_m;
    const double row = (z_m - grid->corner_m[1]) / grid->cell_m;
    visit at = {.works = works, .x_m = x_m, .z_m = z_m};
    if (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows) {
        const uint32_t *starts = grid->starts + (uint32_t)row * grid->columns + (uint32_t)column;
        at.end = starts[0];
        at.last_end = starts[1];
    }
    return at;
}

static bool visit_next(visit *at)
{
    const earthwork_grid *grid = &at->works->levelled;
    at->first = at->end;
    if (at->first == at->last_end)
        return false;
    const uint32_t road = grid->works[grid->listed[at->first]].road;
    do {
        const uint32_t index = grid->listed[at->end];
        const bearing to = bearing_of(&grid->works[index], at->x_m, at->z_m);
        if (at->end == at->first || to.distance_m < at->to_nearest.distance_m) {
            at->nearest = &grid->works[index];
            at->grade = array_at(&at->works->gradings, index);
            at->to_nearest = to;
        }
    } while (++at->end < at->last_end && road != EARTHWORK_CLEARING &&
             grid->works[grid->listed[at->end]].road == road);
    return true;
}

/* The nearest piece sets the height. On the shoulder those that are nearly as near share in it, or
 * there would be a cliff inside each hairpin. */
static double wanted_height_m(const visit *at)
{
    const earthwork_grid *grid = &at->works->levelled;
    const double nearest_m = at->to_nearest.distance_m;
    const double sharing_m = fmax(2 * (nearest_m - at->grade->level_m), 1e-6);
    double sum_m = 0;
    double weights = 0;
    for (uint32_t i = at->first; i < at->end; i++) {
        const earthwork *shape = &grid->works[grid->listed[i]];
        const grading *grade = array_at(&at->works->gradings, grid->listed[i]);
        const bearing to = bearing_of(shape, at->x_m, at->z_m);
        const double share = 1 - (to.distance_m - nearest_m) / sharing_m;
        if (share <= 0)
            continue;
        const double weight = share * share * pull_of(grade, to.distance_m);
        sum_m += weight * height_along(shape, grade, to.along_m);
        weights += weight;
    }
    return sum_m / weights;
}

/* The height is a weighted mean, in two parts. A road that yields takes its weight from the rest
 * alone, so it lies under the roads before it and over all else. */
float earthworks_level(const earthworks *works, double x_m, double z_m, float height_m)
{
    double roads_m = 0, rest_m = height_m;
    double rest_weight = 1;
    for (visit at = visit_at(works, x_m, z_m); visit_next(&at);) {
        const double pull = pull_of(at.grade, at.to_nearest.distance_m);
        if (pull == 0)
            continue;
        const double pulled_m = pull * wanted_height_m(&at);
        const bool is_road = at.nearest->road != EARTHWORK_CLEARING;
        if (at.grade->yields)
            roads_m += rest_weight * pulled_m;
        else
            roads_m = roads_m * (1 - pull) + (is_road ? pulled_m : 0);
        rest_m = rest_m * (1 - pull) + (is_road ? 0 : pulled_m);
        rest_weight = rest_weight * (1 - pull) + (is_road ? 0 : pull);
    }
    return (float)(roads_m + rest_m);
}

bool earthworks_find_road(const earthworks *works, double x_m, double z_m, uint32_t road,
                          milestone *found)
{
    for (visit at = visit_at(works, x_m, z_m); visit_next(&at);)
        if (at.nearest->road < road && at.to_nearest.distance_m <= at.grade->level_m) {
            *found = (milestone){at.nearest->road, at.nearest->along_m + at.to_nearest.along_m};
            return true;
        }
    return false;
}

double earthworks_road_height(const earthworks *works, milestone place)
{
    const earthwork *shapes = works->shapes.items;
    road_pieces among = *(const road_pieces *)array_at(&works->roads, place.road);
    while (among.first + 1 < among.end) {
        const uint32_t middle = (among.first + among.end) / 2;
        if (shapes[middle].along_m - shapes[middle].half_size_m[0] <= place.along_m)
            among.first = middle;
        else
            among.end = middle;
    }
    const earthwork *piece = &shapes[among.first];
    const double half_m = piece->half_size_m[0];
    return height_along(piece, array_at(&works->gradings, among.first),
                        limited(place.along_m - piece->along_m, -half_m, half_m));
}

height_range earthworks_range(const earthworks *works, uint32_t cell)
{
    const earthwork_grid *grid = &works->levelled;
    height_range range = NO_HEIGHTS;
    for (uint32_t i = grid->starts[cell]; i < grid->starts[cell + 1]; i++) {
        const grading *grade = array_at(&works->gradings, grid->listed[i]);
        for (int end = 0; end < 2; end++)
            range = range_joined(range, (height_range){grade->height_m[end], grade->height_m[end]});
    }
    return range;
}
