#include "editor/edits/roads.h"

#include <math.h>
#include <stdlib.h>

#include "editor/edits/places.h"

#define ROADS_KEY "/terrain/roads"
#define SAME_POINT_M 1e-3

static const json_t *road_at(const document *doc, uint32_t road)
{
    return json_array_get(document_get(doc, ROADS_KEY), road);
}

static const json_t *point_at(const document *doc, uint32_t road, size_t point)
{
    return json_array_get(json_object_get(road_at(doc, road), "points"), point);
}

static bool is_closed(const document *doc, uint32_t road)
{
    return json_is_true(json_object_get(road_at(doc, road), "closed"));
}

/* Its y is NaN if it follows the ground. */
static void read_point(const json_t *stated, double point_m[3])
{
    const size_t count = json_array_size(stated);
    point_m[0] = json_number_value(json_array_get(stated, 0));
    point_m[1] = count == 3 ? json_number_value(json_array_get(stated, 1)) : NAN;
    point_m[2] = json_number_value(json_array_get(stated, count - 1));
}

static json_t *write_point(double x_m, double y_m, double z_m)
{
    return isnan(y_m) ? place_list((double[]){x_m, z_m}, 2, MILLIMETRES)
                      : place_list((double[]){x_m, y_m, z_m}, 3, MILLIMETRES);
}

static void point_key(uint32_t road, size_t point, char key[DOCUMENT_KEY_BYTES])
{
    snprintf(key, DOCUMENT_KEY_BYTES, ROADS_KEY "/%u/points/%zu", road, point);
}

static bool refuse_point(document *doc, uint32_t road, size_t point)
{
    return road_at(doc, road) ? document_refuse(doc, "road %u has no point %zu", road, point)
                              : document_refuse(doc, "there is no road %u", road);
}

bool road_add(document *doc, const double (*points_m)[2], size_t count, double width_m)
{
    if (!wold_scene_file_heightfield(document_file(doc)))
        return document_refuse(doc, "a road needs a terrain, and this world has none");
    if (count < 2)
        return document_refuse(doc, "a road needs at least 2 points");
    json_t *points = json_array();
    for (size_t i = 0; points && i < count; i++) {
        if (json_array_append_new(points, write_point(points_m[i][0], NAN, points_m[i][1])) != 0) {
            json_decref(points);
            points = NULL;
        }
    }
    json_t *road =
        json_pack("{so,so}", "points", points, "width", place_number(width_m, MILLIMETRES));
    document_begin(doc, "Add road");
    return document_finish(doc, place_insert(doc, ROADS_KEY "/-", road));
}

size_t road_point_count(const document *doc, uint32_t road)
{
    return json_array_size(json_object_get(road_at(doc, road), "points"));
}

bool road_get_point(const document *doc, uint32_t road, size_t point, double position_m[3])
{
    const json_t *stated = point_at(doc, road, point);
    if (!stated)
        return false;
    read_point(stated, position_m);
    if (isnan(position_m[1]))
        position_m[1] = place_ground_y_m(doc, position_m[0], position_m[2]);
    return true;
}

static bool set_coordinate(document *doc, uint32_t road, size_t point, size_t index, double value_m)
{
    char key[DOCUMENT_KEY_BYTES];
    snprintf(key, sizeof key, ROADS_KEY "/%u/points/%zu/%zu", road, point, index);
    return json_number_value(document_get(doc, key)) == value_m ||
           place_set(doc, key, place_number(value_m, MILLIMETRES));
}

bool road_move_point(document *doc, uint32_t road, size_t point, double x_m, double z_m)
{
    const size_t size = json_array_size(point_at(doc, road, point));
    if (size == 0)
        return refuse_point(doc, road, point);
    document_begin(doc, "Move road point");
    return document_finish(doc, set_coordinate(doc, road, point, 0, x_m) &&
                                    set_coordinate(doc, road, point, size - 1, z_m));
}

/* NaN unless both neighbours state theirs. */
static double height_between(const document *doc, uint32_t road, size_t point, double x_m,
                             double z_m)
{
    const size_t count = road_point_count(doc, road);
    if ((point == 0 || point == count) && !is_closed(doc, road))
        return NAN;
    double before_m[3], after_m[3];
    read_point(point_at(doc, road, (point == 0 ? count : point) - 1), before_m);
    read_point(point_at(doc, road, point == count ? 0 : point), after_m);
    const double behind_m = hypot(x_m - before_m[0], z_m - before_m[2]);
    const double ahead_m = hypot(x_m - after_m[0], z_m - after_m[2]);
    return before_m[1] +
           (after_m[1] - before_m[1]) * behind_m / fmax(behind_m + ahead_m, SAME_POINT_M);
}

bool road_insert_point(document *doc, uint32_t road, size_t point, double x_m, double z_m)
{
    if (!road_at(doc, road) || point > road_point_count(doc, road))
        return refuse_point(doc, road, point);
    char key[DOCUMENT_KEY_BYTES];
    point_key(road, point, key);
    json_t *added = write_point(x_m, height_between(doc, road, point, x_m, z_m), z_m);
    document_begin(doc, "Add road point");
    return document_finish(doc, place_insert(doc, key, added));
}

bool road_remove_point(document *doc, uint32_t road, size_t point)
{
    if (!point_at(doc, road, point))
        return refuse_point(doc, road, point);
    char key[DOCUMENT_KEY_BYTES];
    const bool is_left = road_point_count(doc, road) > (is_closed(doc, road) ? 3 : 2);
    if (is_left)
        point_key(road, point, key);
    else
        snprintf(key, sizeof key, ROADS_KEY "/%u", road);
    document_begin(doc, is_left ? "Remove road point" : "Delete road");
    return document_finish(doc, document_remove(doc, key));
}

bool road_get_plan(const document *doc, uint32_t road, road_plan *plan)
{
    const json_t *width = json_object_get(road_at(doc, road), "width");
    const size_t count = road_point_count(doc, road);
    *plan = (road_plan){.points_m = count ? calloc(count, sizeof *plan->points_m) : NULL,
                        .count = count,
                        .width_m = width ? json_number_value(width) : wold_road_defaults().width_m,
                        .is_closed = is_closed(doc, road)};
    const json_t *points = json_object_get(road_at(doc, road), "points");
    for (size_t i = 0; plan->points_m && i < count; i++) {
        double point_m[3];
        read_point(json_array_get(points, i), point_m);
        plan->points_m[i][0] = point_m[0];
        plan->points_m[i][1] = point_m[2];
    }
    return plan->points_m != NULL;
}

size_t road_plan_stretches(const road_plan *plan)
{
    return plan->count < 2 ? 0 : plan->count - !plan->is_closed;
}

/* The curve is the library's: a centripetal Catmull-Rom spline, whose parameter grows over a
 * stretch by the root of its length. */
typedef struct chord {
    double step_m[2], interval;
} chord;

static chord chord_of(const road_plan *plan, size_t stretch)
{
    const double *from_m = plan->points_m[stretch];
    const double *to_m = plan->points_m[stretch + 1 < plan->count ? stretch + 1 : 0];
    const double x_m = to_m[0] - from_m[0], z_m = to_m[1] - from_m[1];
    return (chord){{x_m, z_m}, sqrt(fmax(hypot(x_m, z_m), SAME_POINT_M))};
}

static double velocity(const chord *before, const chord *after, size_t axis)
{
    return (before->step_m[axis] / before->interval * after->interval +
            after->step_m[axis] / after->interval * before->interval) /
           (before->interval + after->interval);
}

void road_plan_at(const road_plan *plan, size_t stretch, double share, double place_m[2])
{
    const size_t last = road_plan_stretches(plan) - 1;
    const chord own = chord_of(plan, stretch);
    const chord before = chord_of(plan, stretch > 0 ? stretch - 1 : plan->is_closed ? last : 0);
    const chord after = chord_of(plan, stretch < last ? stretch + 1 : plan->is_closed ? 0 : last);
    const double rest = 1 - share;
    for (size_t i = 0; i < 2; i++)
        place_m[i] = plan->points_m[stretch][i] + own.step_m[i] * share * share * (3 - 2 * share) +
                     share * rest * own.interval *
                         (velocity(&before, &own, i) * rest - velocity(&own, &after, i) * share);
}
