/* A road is traced along a centripetal Catmull-Rom spline, which makes no loops or cusps of its
 * own. Evenly spaced stations on it are given heights, and runs of them are joined into pieces. */
#include "heightfield/road.h"

#include "base/maths.h"

#include <stdlib.h>

static const double station_m = 0.5;
static const double longest_piece_m = 24;
static const double most_turn_deg = 2.5;    /* within a piece */
static const double most_sag_m = 0.004;     /* of the profile, from a piece */
static const double approach_per_rise = 15; /* it makes a junction's ramp 10% at its steepest */

/* Positions are from the heightfield's centre. */
typedef struct knot {
    dvec3 place_m; /* with a y of 0 */
    double height_m;
    double along_m;
    bool follows;
} knot;

typedef struct course {
    const wold_road_desc *road;
    const wold_heightfield *ground;
    const earthworks *plan;
    earthworks *works;
    bool follows; /* somewhere */
    array knots;  /* a loop's last is its first again */
    array trace;  /* of knot, closely along the spline */
    uint32_t station_count;
    double spacing_m;
    dvec3 *places_m;
    double *heights_m, *sums_m;
    double *lifts_m; /* to an earlier road that a station is on, or NaN */
} course;

static double distance_m(dvec3 a, dvec3 b)
{
    return dvec3_length(dvec3_subtract(a, b));
}

static dvec3 between(dvec3 a, dvec3 b, double share)
{
    return dvec3_add(a, dvec3_scale(dvec3_subtract(b, a), share));
}

static bool gather_knots(course *way)
{
    const double *center_m = wold_heightfield_get_info(way->ground)->center_m;
    if (!array_reserve(&way->knots, way->road->point_count + 1))
        return false;
    knot *knots = way->knots.items;
    uint32_t count = 0;
    for (size_t i = 0; i < way->road->point_count + way->road->closed; i++) {
        const double *point_m = way->road->points_m + 3 * (i % way->road->point_count);
        const knot next = {.place_m = {point_m[0] - center_m[0], 0, point_m[2] - center_m[2]},
                           .height_m = point_m[1] - center_m[1],
                           .follows = isnan(point_m[1])};
        way->follows = way->follows || next.follows;
        if (count == 0 || distance_m(next.place_m, knots[count - 1].place_m) >= SAME_POINT_M)
            knots[count++] = next;
    }
    if (way->road->closed)
        knots[count - 1] = knots[0];
    way->knots.count = count;
    return true;
}

/* The stretches of spline before and after a knot. An open road's ends have the same one twice. */
static void stretches_at(const course *way, uint32_t index, const knot *stretches[2])
{
    const knot *knots = way->knots.items;
    const uint32_t last = way->knots.count - 2;
    stretches[0] = &knots[index > 0 ? index - 1 : way->road->closed ? last : 0];
    stretches[1] = &knots[index <= last ? index : way->road->closed ? 0 : last];
}

/* The spline's parameter grows by the root of the distance between knots. */
static double interval_of(const knot *stretch)
{
    return sqrt(fmax(distance_m(stretch[0].place_m, stretch[1].place_m), SAME_POINT_M));
}

static dvec3 velocity_at(const course *way, uint32_t index)
{
    const knot *sides[2];
    stretches_at(way, index, sides);
    const double before = interval_of(sides[0]);
    const double after = interval_of(sides[1]);
    return between(dvec3_scale(dvec3_subtract(sides[0][1].place_m, sides[0]->place_m), 1 / before),
                   dvec3_scale(dvec3_subtract(sides[1][1].place_m, sides[1]->place_m), 1 / after),
                   before / (before + after));
}

static double eased(double t)
{
    return t * t * (3 - 2 * t);
}

static double hermite(double from, double to, double leaving, double arriving, double t)
{
    return from + (to - from) * eased(t) + t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

static bool trace_spline(course *way)
{
    knot *knots = way->knots.items;
    knot last = knots[0];
    for (uint32_t i = 0; i + 1 < way->knots.count; i++) {
        const dvec3 from = knots[i].place_m;
        const dvec3 to = knots[i + 1].place_m;
        const dvec3 leaving = dvec3_scale(velocity_at(way, i), interval_of(&knots[i]));
        const dvec3 arriving = dvec3_scale(velocity_at(way, i + 1), interval_of(&knots[i]));
        const uint32_t steps = (uint32_t)(distance_m(from, to) / station_m) + 2;
        for (uint32_t step = i > 0; step <= steps; step++) {
            const double t = (double)step / steps;
            knot *next = array_push(&way->trace);
            if (!next)
                return false;
            next->place_m = (dvec3){hermite(from.x, to.x, leaving.x, arriving.x, t), 0,
                                    hermite(from.z, to.z, leaving.z, arriving.z, t)};
            next->along_m = last.along_m + distance_m(last.place_m, next->place_m);
            last = *next;
        }
        knots[i + 1].along_m = last.along_m;
    }
    return true;
}

/* Moves `index` on to the stretch that holds `along_m`, and returns the share of it to there. */
static double seek(const array *list, uint32_t *index, double along_m)
{
    const knot *knots = list->items;
    while (*index + 2 < list->count && knots[*index + 1].along_m <= along_m)
        ++*index;
    const knot *stretch = &knots[*index];
    return fmin((along_m - stretch->along_m) / (stretch[1].along_m - stretch->along_m), 1);
}

static bool place_stations(course *way)
{
    const knot *trace = way->trace.items;
    const double length_m = trace[way->trace.count - 1].along_m;
    way->station_count = (uint32_t)(length_m / station_m) + 4;
    way->spacing_m = length_m / (way->station_count - 1);
    way->places_m = calloc(way->station_count, sizeof *way->places_m);
    way->heights_m = calloc(way->station_count, sizeof *way->heights_m);
    way->sums_m = calloc((size_t)way->station_count + 1, sizeof *way->sums_m);
    way->lifts_m = calloc(way->station_count, sizeof *way->lifts_m);
    if (!way->places_m || !way->heights_m || !way->sums_m || !way->lifts_m)
        return false;
    for (uint32_t i = 0, at = 0; i < way->station_count; i++) {
        const double share = seek(&way->trace, &at, i * way->spacing_m);
        way->places_m[i] = between(trace[at].place_m, trace[at + 1].place_m, share);
    }
    return true;
}

/* Holes are bridged, and off the grid the last height is kept. All is 0 without any ground. */
static void survey(course *way)
{
    const double *center_m = wold_heightfield_get_info(way->ground)->center_m;
    double *heights_m = way->heights_m;
    uint32_t known = 0; /* how many stations have a height */
    for (uint32_t i = 0; i < way->station_count; i++) {
        double y_m;
        if (!wold_heightfield_height(way->ground, center_m[0] + way->places_m[i].x,
                                     center_m[2] + way->places_m[i].z, &y_m))
            continue;
        const double here_m = y_m - center_m[1];
        const double last_m = known ? heights_m[known - 1] : here_m;
        for (uint32_t j = known; j <= i; j++)
            heights_m[j] = here_m + (last_m - here_m) * (i - j) / (i + 1 - known);
        known = i + 1;
    }
    for (; known > 0 && known < way->station_count; known++)
        heights_m[known] = heights_m[known - 1];
}

/* A running mean. It narrows towards an open road's ends, so that they meet the ground. */
static void even_out(course *way, uint32_t radius)
{
    const uint32_t last = way->station_count - 1;
    double *sums_m = way->sums_m;
    for (uint32_t i = 0; i <= last; i++)
        sums_m[i + 1] = sums_m[i] + way->heights_m[i];
    for (uint32_t i = 0; i <= last; i++) {
        const uint32_t reach =
            min_u32(radius, way->road->closed ? (last - 1) / 2 : min_u32(i, last - i));
        const double before_m =
            i >= reach ? sums_m[i - reach] : sums_m[i + last - reach] - sums_m[last];
        const double through_m =
            i + reach <= last ? sums_m[i + reach + 1] : sums_m[last] + sums_m[i + reach + 1 - last];
        way->heights_m[i] = (through_m - before_m) / (2 * reach + 1);
    }
}

/* `steps` are fewer than a loop's stations, of which the last is the first again. */
static uint32_t station_from(const course *way, uint32_t station, uint32_t steps, bool forwards)
{
    const uint32_t last = way->station_count - 1;
    if (way->road->closed)
        return (station + (forwards ? steps : last - steps)) % last;
    return forwards ? station + steps : station - steps;
}

/* Lets the lift of a station on a junction die away, before the next such station at the latest. */
static void ease_from(const course *way, uint32_t junction, bool forwards)
{
    const uint32_t last = way->station_count - 1;
    const uint32_t most_steps = way->road->closed ? last : forwards ? last - junction : junction;
    const double lift_m = way->lifts_m[junction];
    const double approach_m = fmin(approach_per_rise * fabs(lift_m), most_steps * way->spacing_m);
    double ramp = fmax(way->road->smoothing_m, approach_m) / way->spacing_m;
    for (uint32_t i = 1; i <= most_steps && i < ramp; i++)
        if (!isnan(way->lifts_m[station_from(way, junction, i, forwards)]))
            ramp = i;
    for (uint32_t i = 1; i <= most_steps && i < ramp; i++)
        way->heights_m[station_from(way, junction, i, forwards)] += lift_m * eased(1 - i / ramp);
}

/* Draws the profile to the heights of the earlier roads that it meets or crosses. */
static void meet_roads(const course *way)
{
    const uint32_t count = way->station_count - way->road->closed;
    for (uint32_t i = 0; i < count; i++) {
        milestone other;
        way->lifts_m[i] = earthworks_find_road(way->plan, way->places_m[i].x, way->places_m[i].z,
                                               way->works->roads.count, &other)
                              ? earthworks_road_height(way->works, other) - way->heights_m[i]
                              : NAN;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (isnan(way->lifts_m[i]))
            continue;
        way->heights_m[i] += way->lifts_m[i];
        ease_from(way, i, true);
        ease_from(way, i, false);
    }
    if (way->road->closed)
        way->heights_m[count] = way->heights_m[0];
}

static double grade_of(const knot *stretch)
{
    return (stretch[1].height_m - stretch->height_m) / (stretch[1].along_m - stretch->along_m);
}

/* The harmonic mean keeps the profile between the heights of its knots. */
static double grade_at(const course *way, uint32_t index)
{
    const knot *sides[2];
    stretches_at(way, index, sides);
    const double before = grade_of(sides[0]);
    const double after = grade_of(sides[1]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

/* Draws the profile from the ground to the heights that were given. */
static void meet_given_heights(course *way)
{
    knot *knots = way->knots.items;
    for (uint32_t i = 0; i < way->knots.count; i++)
        if (knots[i].follows)
            knots[i].height_m = way->heights_m[lround(knots[i].along_m / way->spacing_m)];
    for (uint32_t i = 0, at = 0; i < way->station_count; i++) {
        const double t = seek(&way->knots, &at, i * way->spacing_m);
        const knot *stretch = &knots[at];
        const double length_m = stretch[1].along_m - stretch->along_m;
        const double given_m =
            hermite(stretch->height_m, stretch[1].height_m, grade_at(way, at) * length_m,
                    grade_at(way, at + 1) * length_m, t);
        const double following = hermite(stretch->follows, stretch[1].follows, 0, 0, t);
        way->heights_m[i] = given_m + (way->heights_m[i] - given_m) * following;
    }
}

static void find_profile(course *way)
{
    survey(way);
    /* Three means in turn are close to a Gaussian. These leave under 2% of any shorter bump. */
    const double widths[] = {1, 0.75, 0.55};
    for (uint32_t i = 0; i < COUNT_OF(widths); i++) {
        const double radius = widths[i] * way->road->smoothing_m / (2 * way->spacing_m);
        even_out(way, (uint32_t)fmin(radius, way->station_count));
    }
    meet_roads(way);
    meet_given_heights(way);
}

static dvec3 step_after(const course *way, uint32_t station)
{
    return dvec3_subtract(way->places_m[station + 1], way->places_m[station]);
}

static bool is_straight(const course *way, uint32_t first, uint32_t last)
{
    const dvec3 setting_out = step_after(way, first);
    const dvec3 arriving = step_after(way, last - 1);
    if (dvec3_length(dvec3_cross(setting_out, arriving)) >
        dvec3_dot(setting_out, arriving) * radians(most_turn_deg))
        return false;
    const double *heights_m = way->heights_m;
    const double rise_m = (heights_m[last] - heights_m[first]) / (last - first);
    for (uint32_t i = first + 1; i < last; i++)
        if (fabs(heights_m[first] + rise_m * (i - first) - heights_m[i]) > most_sag_m)
            return false;
    return true;
}

/* The triangles under the road are level only if all their vertices are. But where cells are much
 * wider than the road, that would cut a terrace into the hill. */
static float level_radius_m(const course *way)
{
    const double *cell_m = wold_heightfield_get_info(way->ground)->cell_m;
    return way->road->width_m / 2 +
           (float)fmin(hypot(cell_m[0], cell_m[1]), 1.5 * way->road->width_m);
}

static bool cut_pieces(const course *way)
{
    earthworks *works = way->works;
    const wold_road_desc *road = way->road;
    earthwork piece = {
        .radius_m = road->width_m / 2, .road = works->roads.count, .layer = road->layer};
    grading grade = {{NAN, NAN}, level_radius_m(way), road->shoulder_m, way->follows};
    const uint32_t first_piece = works->shapes.count;
    double along_m = 0;
    for (uint32_t first = 0, last; first + 1 < way->station_count; first = last) {
        last = first + 1;
        while (last + 1 < way->station_count && (last - first) * way->spacing_m < longest_piece_m &&
               is_straight(way, first, last + 1))
            last++;
        const dvec3 chord = dvec3_subtract(way->places_m[last], way->places_m[first]);
        const double length_m = dvec3_length(chord);
        if (length_m == 0)
            continue;
        piece.center_m[0] = way->places_m[first].x + chord.x / 2;
        piece.center_m[1] = way->places_m[first].z + chord.z / 2;
        piece.axis[0] = (float)(chord.x / length_m);
        piece.axis[1] = (float)(chord.z / length_m);
        piece.half_size_m[0] = (float)(length_m / 2);
        piece.along_m = (float)(along_m + length_m / 2);
        along_m += length_m;
        if (road->levels) {
            grade.height_m[0] = (float)way->heights_m[first];
            grade.height_m[1] = (float)way->heights_m[last];
        }
        if (!earthworks_push(works, &piece, &grade))
            return false;
    }
    road_pieces *pieces = array_push(&works->roads);
    if (pieces)
        *pieces = (road_pieces){first_piece, works->shapes.count};
    return pieces != NULL;
}

bool road_lay(earthworks *works, const wold_road_desc *road, const wold_heightfield *ground,
              const earthworks *plan)
{
    course way = {.road = road,
                  .ground = ground,
                  .plan = plan,
                  .works = works,
                  .knots = ARRAY_OF(knot),
                  .trace = ARRAY_OF(knot)};
    bool laid = gather_knots(&way) && trace_spline(&way) && place_stations(&way);
    if (laid && road->levels)
        find_profile(&way);
    laid = laid && cut_pieces(&way);
    array_free(&way.knots);
    array_free(&way.trace);
    free(way.places_m);
    free(way.heights_m);
    free(way.sums_m);
    free(way.lifts_m);
    return laid;
}
