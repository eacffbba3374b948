#include "io/scene_file/flight.h"

#include <stdlib.h>

#define FULL_TURN (360 * RADIANS_PER_DEGREE)
#define PROBE_SHARE 1e-4    /* of a stretch: the step over which a rate of turn is measured */
#define MOST_MENDED_RAD 0.5 /* the heading strays from the way ahead by under 4/27 of this */

#define LIFT_STEP_S 0.5 /* a climb starts up to four of these early */
#define FEWEST_LIFT_STEPS 16
#define MOST_LIFT_STEPS 4096
#define PROBES_PER_CELL 4
#define FEWEST_PROBES 8 /* in a step */
#define MOST_PROBES 256

static void angles_of(vector aim, double angles[2])
{
    angles[0] = atan2(aim.at[0], -aim.at[2]);
    angles[1] = atan2(aim.at[1], hypot(aim.at[0], aim.at[2]));
}

/* Just inside the stretch from a key at `time_s`, which is `span_s` long, or less than 0 before. */
static void measure_turn(const scene_path *path, double time_s, double span_s, double rates[2])
{
    const double step_s = PROBE_SHARE * span_s;
    double nearer[2], farther[2];
    angles_of(path_at(path, time_s + step_s).aim, nearer);
    angles_of(path_at(path, time_s + 2 * step_s).aim, farther);
    for (size_t i = 0; i < 2; i++)
        rates[i] = remainder(farther[i] - nearer[i], FULL_TURN) / step_s;
}

/* The curve's bend changes at once at a key, and with it the rate at which its heading turns. */
static void mend_turns(const scene_path *path, turn_mending *turns)
{
    const uint32_t last = path->count - 1;
    const path_key *keys = path->keys;
    const bool is_closed = path_is_circuit(path);
    for (uint32_t i = 0; i <= last; i++) {
        if ((i == 0 || i == last) && !is_closed && !path->eases)
            continue;
        const path_key *end = &keys[i == 0 && is_closed ? last : i];
        const path_key *start = &keys[i == last && is_closed ? 0 : i];
        double before[2] = {0, 0}, after[2] = {0, 0};
        if (end > keys)
            measure_turn(path, end->time_s, end[-1].time_s - end->time_s, before);
        if (start < keys + last)
            measure_turn(path, start->time_s, start[1].time_s - start->time_s, after);
        for (size_t j = 0; j < 2; j++) {
            const double rate = path_rate_between(before[j], after[j]);
            turns[i].arriving[j] = rate - before[j];
            turns[i].leaving[j] = rate - after[j];
        }
    }
}

/* Leaves a key at `rate`, and has died away within the stretch. */
static double mending_rad(double rate, double since_s, double span_s)
{
    const double reach_s = rate == 0 ? span_s : fmin(span_s, MOST_MENDED_RAD / fabs(rate));
    const double left = fmax(1 - since_s / reach_s, 0);
    return rate * since_s * left * left;
}

static vector mended_heading(const scene_path *path, const turn_mending *turns, double time_s,
                             vector aim)
{
    const path_key *from = path_find_stretch(path, time_s);
    const turn_mending *turn = &turns[from - path->keys];
    const double span_s = from[1].time_s - from->time_s;
    double angles[2];
    angles_of(aim, angles);
    for (size_t i = 0; i < 2; i++)
        angles[i] += mending_rad(turn->leaving[i], time_s - from->time_s, span_s) -
                     mending_rad(turn[1].arriving[i], from[1].time_s - time_s, span_s);
    return vector_towards(angles[0] / RADIANS_PER_DEGREE, angles[1] / RADIANS_PER_DEGREE);
}

static double duration_s(const scene_path *path)
{
    return path->keys[path->count - 1].time_s - path->keys->time_s;
}

/* A point past an end is that of the next lap, or else mirrors one, so that the lift is level. */
static double *lift_at(const scene_path *path, const camera_flight *flight, int64_t point)
{
    const int64_t steps = flight->lift_steps;
    if (path_is_circuit(path))
        return &flight->lifts_m[(point + steps) % steps];
    return &flight->lifts_m[point < 0 ? -point : point > steps ? 2 * steps - point : point];
}

/* The most by which the ground is above the path, in `step_s` from `start_s`. */
static double deepest_m(const scene_path *path, const wold_heightfield *terrain, double start_s,
                        double step_s)
{
    const double *cell_m = wold_heightfield_get_info(terrain)->cell_m;
    const vector way =
        vector_add(path_at(path, start_s + step_s).position, path_at(path, start_s).position, -1);
    const double cells = vector_length(way) / fmin(cell_m[0], cell_m[1]);
    const uint32_t probes = (uint32_t)fmin(FEWEST_PROBES + PROBES_PER_CELL * cells, MOST_PROBES);
    double depth_m = -INFINITY, change_m = 0, before_m = (double)NAN;
    for (uint32_t i = 0; i <= probes; i++) {
        const vector at = path_at(path, start_s + step_s * i / probes).position;
        const double here_m = ground_height_near(terrain, at.at[0], at.at[2]) - at.at[1];
        depth_m = fmax(depth_m, here_m);
        change_m = fmax(change_m, fabs(here_m - before_m));
        before_m = here_m;
    }
    return depth_m + change_m / 2; /* a crest may lie between two probes */
}

/* Within a step, a cubic B-spline is a mean of four points. Each is made high enough for it. */
static void plan_lifts(const scene_path *path, const wold_heightfield *terrain, double clearance_m,
                       const camera_flight *flight)
{
    const double step_s = duration_s(path) / flight->lift_steps;
    /* So that the end of the last step is not the start of the next lap. */
    scene_path once = *path;
    once.loops = false;
    for (int64_t step = 0; step < flight->lift_steps; step++) {
        const double lack_m =
            clearance_m +
            deepest_m(&once, terrain, path->keys->time_s + (double)step * step_s, step_s);
        for (int64_t point = step - 1; point <= step + 2; point++) {
            double *lift_m = lift_at(path, flight, point);
            *lift_m = fmax(*lift_m, lack_m);
        }
    }
}

static double lift_m(const scene_path *path, const camera_flight *flight, double time_s)
{
    const double share = path->count > 1 ? (time_s - path->keys->time_s) / duration_s(path) : 0;
    const double step = fmin(floor(share * flight->lift_steps), flight->lift_steps - 1);
    const double u = share * flight->lift_steps - step, v = 1 - u;
    const double weights[4] = {v * v * v, 4 - 3 * u * u * (1 + v), 4 - 3 * v * v * (1 + u),
                               u * u * u};
    double sum_m = 0;
    for (int64_t i = 0; i < 4; i++)
        sum_m += weights[i] * *lift_at(path, flight, (int64_t)step - 1 + i);
    return sum_m / 6;
}

bool flight_plan(const scene_path *path, const wold_heightfield *terrain, double clearance_m,
                 camera_flight *flight)
{
    *flight = (camera_flight){0};
    if (path->faces && path->is_smooth) {
        flight->turns = calloc(path->count, sizeof *flight->turns);
        if (!flight->turns)
            return false;
        mend_turns(path, flight->turns);
    }
    if (!terrain)
        return true;
    flight->lift_steps = (uint32_t)fmin(
        fmax(ceil(duration_s(path) / LIFT_STEP_S), FEWEST_LIFT_STEPS), MOST_LIFT_STEPS);
    flight->lifts_m = calloc((size_t)flight->lift_steps + 1, sizeof *flight->lifts_m);
    if (flight->lifts_m)
        plan_lifts(path, terrain, clearance_m, flight);
    return flight->lifts_m != NULL;
}

void flight_free(camera_flight *flight)
{
    free(flight->turns);
    free(flight->lifts_m);
}

void flight_aim_camera(const scene_path *path, const camera_flight *flight, vector up,
                       const wold_transform *base, double time_s, wold_camera_desc *camera)
{
    path_place place = path_at(path, time_s);
    const double own_time_s = path_own_time_s(path, time_s);
    if (flight->turns && vector_has_direction(place.aim))
        place.aim = mended_heading(path, flight->turns, own_time_s, place.aim);
    if (flight->lifts_m) {
        const double rise_m = lift_m(path, flight, own_time_s);
        place.position.at[1] += rise_m;
        if (path->looks_at && !path->faces)
            place.aim.at[1] -= rise_m;
    }
    const wold_transform turned = transform_from(NULL, place.rotation_deg.at, (vector){{1, 1, 1}});
    const vector position = transform_point(base, place.position);
    const vector forward = direction_in(base, path_direction(&place, (vector){{0, 0, -1}}));
    memcpy(camera->position_m, position.at, sizeof camera->position_m);
    memcpy(camera->look_at_m, vector_add(position, forward, 1).at, sizeof camera->look_at_m);
    floats_of(camera->up, direction_in(base, transform_direction(&turned, up)).at, 3);
    if (path->zooms)
        camera->fov_y_deg = (float)fov_deg_of(place.zoom);
}
