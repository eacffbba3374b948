/* Checking roads and clearings, and making a heightfield that has them. */
#include "base/maths.h"
#include "base/report.h"
#include "heightfield/field.h"
#include "heightfield/road.h"

#include <stdio.h>

static const double widest_road_m = 1000;
static const double widest_shoulder_m = 1000;

enum {
    LABEL_BYTES = 32
};

/* The first element's size is the stride. It has been checked. */
static void overlay_element(void *defaults, const void *elements, uint32_t index)
{
    size_t stride;
    memcpy(&stride, elements, sizeof stride);
    memcpy(defaults, (const char *)elements + index * stride, stride);
}

static wold_road_desc road_at(const wold_earthworks_desc *desc, uint32_t index)
{
    wold_road_desc road = wold_road_defaults();
    overlay_element(&road, desc->roads, index);
    return road;
}

static wold_clearing_desc clearing_at(const wold_earthworks_desc *desc, uint32_t index)
{
    wold_clearing_desc clearing = wold_clearing_defaults();
    overlay_element(&clearing, desc->clearings, index);
    return clearing;
}

static void check_place(checker *check, const double place_m[3], const wold_heightfield *base)
{
    const double zero_m = base->info.center_m[1];
    check_range(check, "x", place_m[0], -WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M);
    check_range(check, "z", place_m[2], -WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M);
    if (!isnan(place_m[1]))
        check_range(check, "y", place_m[1], zero_m - WOLD_MAX_HEIGHT_M, zero_m + WOLD_MAX_HEIGHT_M);
}

static double apart_m(const double a[3], const double b[3])
{
    return hypot(a[0] - b[0], a[2] - b[2]);
}

/* Returns the length from point to point. */
static double check_road(checker *check, const wold_road_desc *road, const wold_heightfield *base)
{
    check_range(check, "width_m", road->width_m, 0.01F, widest_road_m);
    check_range(check, "shoulder_m", road->shoulder_m, 0, widest_shoulder_m);
    check_range(check, "smoothing_m", road->smoothing_m, 0, WOLD_MAX_ROAD_M);
    check_that(check, road->points_m && road->point_count >= 2, "a road needs at least 2 points");
    if (check->result != WOLD_OK || !road->points_m)
        return 0;
    const double *last_m = road->points_m;
    double length_m = 0;
    uint32_t places = 1;
    for (size_t i = 0; i < road->point_count; i++) {
        const double *point_m = road->points_m + 3 * i;
        check_place(check, point_m, base);
        /* Twice the distance, so that rounding leaves the road no fewer places than are counted. */
        if (apart_m(point_m, last_m) >= 2 * SAME_POINT_M) {
            length_m += apart_m(point_m, last_m);
            last_m = point_m;
            places++;
        }
    }
    const double closing_m = road->closed ? apart_m(last_m, road->points_m) : 0;
    check_that(check, places >= 2, "seen from above, all the road's points are in one place");
    check_that(check, !road->closed || places + (closing_m >= 2 * SAME_POINT_M) >= 4,
               "a closed road needs points in at least 3 places");
    return length_m + closing_m;
}

/* Gives the length of the old roads and the new together. */
static wold_result check_roads(const wold_earthworks_desc *desc, const wold_heightfield *base,
                               double *length_m)
{
    *length_m = base->works.road_m;
    wold_road_desc road = wold_road_defaults();
    if (desc->road_count && !desc->roads)
        return report_null(&desc->log, "roads");
    if (desc->road_count)
        TRY(desc_overlay(&desc->log, &road, sizeof road, desc->roads));
    uint64_t points = 0;
    for (uint32_t i = 0; i < desc->road_count; i++) {
        char label[LABEL_BYTES];
        (void)snprintf(label, sizeof label, "roads[%u]", i);
        road = road_at(desc, i);
        points += road.point_count;
        if (points > WOLD_MAX_ROAD_POINTS)
            return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, label,
                                "the roads have more than %d points", WOLD_MAX_ROAD_POINTS);
        checker check = {&desc->log, label, WOLD_OK};
        *length_m += check_road(&check, &road, base);
        TRY(check.result);
        if (*length_m > WOLD_MAX_ROAD_M)
            return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, label,
                                "the roads up to this one are %.10g km long, and the limit is "
                                "%.10g km",
                                ceil(*length_m / 1000), WOLD_MAX_ROAD_M / 1000);
    }
    return WOLD_OK;
}

static wold_result check_clearings(const wold_earthworks_desc *desc, const wold_heightfield *base)
{
    if (desc->clearing_count > WOLD_MAX_CLEARINGS - base->works.clearing_count)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, "clearings",
                            "there are more than %d clearings", WOLD_MAX_CLEARINGS);
    wold_clearing_desc plot = wold_clearing_defaults();
    if (desc->clearing_count && !desc->clearings)
        return report_null(&desc->log, "clearings");
    if (desc->clearing_count)
        TRY(desc_overlay(&desc->log, &plot, sizeof plot, desc->clearings));
    for (uint32_t i = 0; i < desc->clearing_count; i++) {
        char label[LABEL_BYTES];
        (void)snprintf(label, sizeof label, "clearings[%u]", i);
        plot = clearing_at(desc, i);
        checker check = {&desc->log, label, WOLD_OK};
        check_place(&check, plot.center_m, base);
        check_floats(&check, "size_m", plot.size_m, 2, 0, WOLD_MAX_HEIGHTFIELD_M);
        check_range(&check, "rotation_deg", plot.rotation_deg, -HUGE_VALUE, HUGE_VALUE);
        check_range(&check, "rounding_m", plot.rounding_m, 0, WOLD_MAX_HEIGHTFIELD_M);
        check_range(&check, "shoulder_m", plot.shoulder_m, 0, widest_shoulder_m);
        TRY(check.result);
    }
    return WOLD_OK;
}

static bool lay_clearing(earthworks *works, const wold_clearing_desc *plot,
                         const wold_heightfield *ground)
{
    const wold_heightfield_info *info = &ground->info;
    const float radius_m = fminf(plot->rounding_m, fminf(plot->size_m[0], plot->size_m[1]) / 2);
    const double angle = radians(plot->rotation_deg);
    const earthwork shape = {
        .center_m = {plot->center_m[0] - info->center_m[0], plot->center_m[2] - info->center_m[2]},
        .axis = {(float)cos(angle), (float)-sin(angle)},
        .half_size_m = {plot->size_m[0] / 2 - radius_m, plot->size_m[1] / 2 - radius_m},
        .radius_m = radius_m,
        .road = EARTHWORK_CLEARING};
    double y_m = plot->levels ? plot->center_m[1] : NAN;
    if (plot->levels && isnan(y_m))
        wold_heightfield_height(ground, plot->center_m[0], plot->center_m[2], &y_m);
    const float height_m = (float)(y_m - info->center_m[1]);
    /* Every triangle under it is level, so its vertices are too. */
    const grading grade = {{height_m, height_m},
                           radius_m + (float)hypot(info->cell_m[0], info->cell_m[1]),
                           plot->shoulder_m,
                           false};
    works->clearing_count++;
    return earthworks_push(works, &shape, &grade);
}

/* A levelled vertex lies between its own height and those of the works near it. */
static void widen_bounds(wold_heightfield *field)
{
    const wold_heightfield_info *info = &field->info;
    const earthwork_grid *grid = &field->works.levelled;
    for (uint32_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        if (grid->starts[cell] == grid->starts[cell + 1])
            continue;
        const height_range range = earthworks_range(&field->works, cell);
        heightfield_set_range(field, range_joined(field->range, range));
        if (!field->bounds.blocks)
            continue;
        uint32_t first[2], last[2];
        for (int axis = 0; axis < 2; axis++) {
            const uint32_t index = axis ? cell / grid->columns : cell % grid->columns;
            const double from_m =
                grid->corner_m[axis] + index * grid->cell_m + half_extent_m(info, axis);
            const double most = (axis ? info->height : info->width) - 2;
            first[axis] = (uint32_t)fmin(fmax(from_m / info->cell_m[axis] - 1, 0), most);
            last[axis] =
                (uint32_t)fmin(fmax((from_m + grid->cell_m) / info->cell_m[axis] + 1, 0), most);
        }
        bounds_widen(&field->bounds, first, last, range);
    }
    bounds_reduce(&field->bounds);
}

static bool inherit(earthworks *works, const earthworks *old)
{
    *works = (earthworks){.shapes = ARRAY_OF(earthwork),
                          .gradings = ARRAY_OF(grading),
                          .roads = ARRAY_OF(road_pieces),
                          .clearing_count = old->clearing_count};
    for (uint32_t i = 0; i < old->shapes.count; i++)
        if (!earthworks_push(works, array_at(&old->shapes, i), array_at(&old->gradings, i)))
            return false;
    if (!array_resize(&works->roads, old->roads.count))
        return false;
    if (old->roads.count)
        memcpy(works->roads.items, old->roads.items, old->roads.count * sizeof(road_pieces));
    return true;
}

/* `base` with the roads and clearings of `desc`, all laid on its ground. Each road meets those
 * before it that `plan` has. A draft serves for heights alone. Null when out of memory. */
static wold_heightfield *extended(const wold_heightfield *base, const wold_earthworks_desc *desc,
                                  const wold_heightfield *plan, bool is_draft)
{
    wold_heightfield *field = heightfield_share(base);
    bool made = field && inherit(&field->works, &base->works);
    for (uint32_t i = 0; made && i < desc->clearing_count; i++) {
        const wold_clearing_desc plot = clearing_at(desc, i);
        made = lay_clearing(&field->works, &plot, base);
    }
    for (uint32_t i = 0; made && i < desc->road_count; i++) {
        const wold_road_desc road = road_at(desc, i);
        made = road_lay(&field->works, &road, base, &plan->works);
    }
    const double half_m[2] = {half_extent_m(&base->info, 0), half_extent_m(&base->info, 1)};
    if (!made || !earthworks_index(&field->works, half_m, is_draft) ||
        (base->bounds.blocks && !bounds_copy(&field->bounds, &base->bounds))) {
        wold_heightfield_destroy(field);
        return NULL;
    }
    heightfield_set_range(field, base->range);
    if (!is_draft)
        widen_bounds(field);
    return field;
}

/* A draft shows where the roads meet each other. One grid over all of them is far cheaper than a
 * new one after each. */
static wold_heightfield *with_roads(const wold_heightfield *base, wold_earthworks_desc roads)
{
    roads.clearing_count = 0;
    wold_heightfield *draft = extended(base, &roads, base, roads.road_count > 1);
    if (!draft || roads.road_count == 1)
        return draft;
    wold_heightfield *field = extended(base, &roads, draft, false);
    wold_heightfield_destroy(draft);
    return field;
}

/* In two steps, so that roads follow the ground that the clearings leave. */
static wold_heightfield *extended_in_turn(const wold_heightfield *base,
                                          const wold_earthworks_desc *desc)
{
    if (!desc->road_count)
        return extended(base, desc, base, false);
    if (!desc->clearing_count)
        return with_roads(base, *desc);
    wold_earthworks_desc clearings = *desc;
    clearings.road_count = 0;
    wold_heightfield *cleared = extended(base, &clearings, base, true);
    wold_heightfield *field = cleared ? with_roads(cleared, *desc) : NULL;
    wold_heightfield_destroy(cleared);
    return field;
}

wold_result wold_heightfield_add_earthworks(wold_heightfield *base,
                                            const wold_earthworks_desc *desc,
                                            wold_heightfield **field)
{
    wold_earthworks_desc full = wold_earthworks_defaults();
    if (field)
        *field = NULL;
    TRY(desc_overlay(&full.log, &full, sizeof full, desc));
    if (!base || !field)
        return report_null(&full.log, base ? "the place for the heightfield" : "base");
    double road_m = 0;
    TRY(check_clearings(&full, base));
    TRY(check_roads(&full, base, &road_m));
    *field = extended_in_turn(base, &full);
    if (!*field)
        return report_no_memory(&full.log);
    (*field)->works.road_m = road_m;
    return WOLD_OK;
}

const earthwork_grid *heightfield_earthworks(const wold_heightfield *field)
{
    return &field->works.drawn;
}

bool heightfield_is_cleared(const wold_heightfield *field, double x_m, double z_m, double margin_m)
{
    return earthworks_cover(&field->works, x_m, z_m, margin_m);
}
