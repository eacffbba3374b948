/* Cubic Hermite curves whose rates at the keys are limited, so that none overshoots. */
#include "io/scene_file/path.h"

#include <stdlib.h>

#define FULL_TURN 6.283185307179586
/* Where a curve starts or ends at rest, its heading is taken this far inside. */
#define HEADING_INSET 1e-6

static vector vector_or(const double xyz[3], vector otherwise)
{
    return is_given(xyz[0]) ? vector_of(xyz) : otherwise;
}

static vector turn(vector rotation_deg, vector direction)
{
    const wold_transform turned = transform_from(NULL, rotation_deg.at, (vector){{1, 1, 1}});
    return transform_direction(&turned, direction);
}

static void read_keys(const path_settings *settings, const path_owner *owner, scene_path *path)
{
    const path_key_settings *stated = settings->keys.values;
    const vector nowhere = {{NAN, NAN, NAN}};
    path->keys[0].at = owner->at;
    for (uint32_t i = 0; i < settings->keys.count; i++) {
        path_point *at = &path->keys[i].at;
        path->keys[i].time_s = stated[i].time;
        at->position = vector_or(stated[i].position, owner->at.position);
        at->rotation_deg = vector_or(stated[i].rotation, owner->at.rotation_deg);
        at->look_at = vector_or(stated[i].look_at,
                                is_given(stated[i].rotation[0]) ? nowhere : owner->at.look_at);
        at->zoom = given_or(zoom_of(stated[i].fov_y), owner->at.zoom);
        path->zooms |= is_given(stated[i].fov_y);
    }
}

static void leave_ground(scene_path *path)
{
    for (path_key *key = path->keys; key < path->keys + path->count; key++) {
        key->at.position = above_ground(path->ground, key->at.position);
        if (is_given(key->at.look_at.at[0]))
            key->at.look_at = above_ground(path->ground, key->at.look_at);
    }
    path->ground = NULL;
}

/* If any key looks at a point, each of the others gets one that lies straight ahead of it. */
static void complete_points(const path_owner *owner, scene_path *path)
{
    double reach_m = 0;
    for (uint32_t i = 0; i < path->count; i++) {
        const path_point *at = &path->keys[i].at;
        if (is_given(at->look_at.at[0])) {
            path->looks_at = true;
            reach_m = fmax(reach_m, vector_length(vector_add(at->look_at, at->position, -1)));
        }
    }
    for (uint32_t i = 0; i < path->count; i++) {
        path_point *at = &path->keys[i].at;
        if (is_given(at->look_at.at[0]))
            continue;
        const vector front =
            owner->rotation_turns_front ? turn(at->rotation_deg, owner->front) : owner->front;
        at->look_at = vector_add(at->position, vector_unit(front), reach_m);
    }
}

static path_point mean_rate(const path_key *from)
{
    const path_key *to = from + 1;
    const double per_s = 1 / (to->time_s - from->time_s);
    return (path_point){
        vector_times(vector_add(to->at.position, from->at.position, -1), per_s),
        vector_times(vector_add(to->at.rotation_deg, from->at.rotation_deg, -1), per_s),
        vector_times(vector_add(to->at.look_at, from->at.look_at, -1), per_s),
        (to->at.zoom - from->at.zoom) * per_s};
}

/* Van Leer's limiter. Each side's rate is weighted by the other's speed: the result halves the
 * angle between them, is under twice the slower one, and is zero at a pause or an about-turn. */
static double limit(double before, double speed_before, double after, double speed_after)
{
    const double sum = speed_before + speed_after;
    return sum > 0 ? before * (speed_after / sum) + after * (speed_before / sum) : 0;
}

double path_rate_between(double before, double after)
{
    return limit(before, fabs(before), after, fabs(after));
}

static vector limit_each(vector before, vector after)
{
    vector rate;
    for (size_t i = 0; i < 3; i++)
        rate.at[i] = path_rate_between(before.at[i], after.at[i]);
    return rate;
}

/* X and Z go together, so that corners are rounded whichever way they lie. Height goes alone, so
 * that a level stretch stays level before a climb. */
static vector limit_travel(vector before, vector after)
{
    vector rate = limit_each(before, after);
    for (size_t i = 0; i < 3; i += 2)
        rate.at[i] = limit(before.at[i], hypot(before.at[0], before.at[2]), after.at[i],
                           hypot(after.at[0], after.at[2]));
    return rate;
}

bool path_is_circuit(const scene_path *path)
{
    return path->loops &&
           vector_equals(path->keys[0].at.position, path->keys[path->count - 1].at.position);
}

static void choose_rates(scene_path *path)
{
    const uint32_t last = path->count - 1;
    const bool is_closed = path_is_circuit(path);
    for (uint32_t i = 0; i <= last; i++) {
        const uint32_t arriving = i > 0 ? i - 1 : is_closed ? last - 1 : 0;
        const uint32_t leaving = i < last ? i : is_closed ? 0 : last - 1;
        const path_point before = mean_rate(&path->keys[arriving]);
        const path_point after = mean_rate(&path->keys[leaving]);
        path->keys[i].rate = (path_point){limit_travel(before.position, after.position),
                                          limit_each(before.rotation_deg, after.rotation_deg),
                                          limit_travel(before.look_at, after.look_at),
                                          path_rate_between(before.zoom, after.zoom)};
    }
    if (path->eases)
        path->keys[0].rate = path->keys[last].rate = (path_point){0};
}

/* What the step from one key to the next, and their two rates, each add to a value. */
typedef struct curve_weights {
    double step, first_rate, second_rate;
} curve_weights;

static curve_weights weights_of_value(const scene_path *path, const path_key *from, double u)
{
    const double span_s = from[1].time_s - from->time_s;
    if (!path->is_smooth)
        return (curve_weights){u, 0, 0};
    return (curve_weights){ease(u), span_s * u * (1 - u) * (1 - u), span_s * u * u * (u - 1)};
}

static curve_weights weights_of_slope(const scene_path *path, const path_key *from, double u)
{
    const double span_s = from[1].time_s - from->time_s;
    if (!path->is_smooth)
        return (curve_weights){1, 0, 0};
    return (curve_weights){6 * u * (1 - u), span_s * (1 - u) * (1 - 3 * u),
                           span_s * u * (3 * u - 2)};
}

static vector weigh(curve_weights weights, vector first, vector second, vector first_rate,
                    vector second_rate)
{
    const vector step = vector_times(vector_add(second, first, -1), weights.step);
    return vector_add(vector_add(step, first_rate, weights.first_rate), second_rate,
                      weights.second_rate);
}

/* The weighted change of each part of a point, between `from` and the next key. */
static path_point change_from(const path_key *from, curve_weights weights)
{
    const path_point *a = &from->at, *b = &from[1].at;
    const path_point *a_rate = &from->rate, *b_rate = &from[1].rate;
    return (path_point){
        weigh(weights, a->position, b->position, a_rate->position, b_rate->position),
        weigh(weights, a->rotation_deg, b->rotation_deg, a_rate->rotation_deg,
              b_rate->rotation_deg),
        weigh(weights, a->look_at, b->look_at, a_rate->look_at, b_rate->look_at),
        weights.step * (b->zoom - a->zoom) + weights.first_rate * a_rate->zoom +
            weights.second_rate * b_rate->zoom};
}

static bool stands(const scene_path *path, const path_key *from)
{
    const vector step = vector_add(from[1].at.position, from->at.position, -1);
    return step.at[0] == 0 && step.at[2] == 0 && (step.at[1] == 0 || !path->pitches);
}

static vector travel_heading(const scene_path *path, const path_key *from, double u)
{
    const double inside = fmin(fmax(u, HEADING_INSET), 1 - HEADING_INSET);
    vector slope = change_from(from, weights_of_slope(path, from, inside)).position;
    if (!path->pitches)
        slope.at[1] = 0;
    return vector_length(slope) > 0 ? vector_unit(slope) : from->heading;
}

/* While it stands it keeps the heading that it came with, or else has the one it will leave by. */
static void choose_headings(scene_path *path)
{
    path_key *const first = path->keys, *const last = first + path->count - 1;
    const bool is_closed = path_is_circuit(path);
    vector heading = {{0}};
    for (const path_key *key = first; key < last; key++)
        if (!stands(path, key) && (is_closed || vector_length(heading) == 0))
            heading = travel_heading(path, key, is_closed ? 1 : 0);
    for (path_key *key = first; key < last; key++) {
        key->heading = stands(path, key) ? heading : travel_heading(path, key, 0);
        heading = stands(path, key) ? heading : travel_heading(path, key, 1);
    }
    last->heading = is_closed ? first->heading : heading;
}

bool path_make(const path_settings *settings, const path_owner *owner, scene_path *path)
{
    const uint32_t count = settings->keys.count ? settings->keys.count : 1;
    *path = (scene_path){.keys = calloc(count, sizeof *path->keys),
                         .ground = owner->ground,
                         .count = count,
                         .loops = settings->loop,
                         .is_smooth = settings->smooth && count > (settings->ease ? 1 : 2),
                         .eases = settings->ease,
                         .faces = settings->face && count > 1,
                         .pitches = settings->pitch};
    if (!path->keys)
        return false;
    read_keys(settings, owner, path);
    if (owner->leaves_ground)
        leave_ground(path);
    complete_points(owner, path);
    if (path->is_smooth)
        choose_rates(path);
    if (path->faces)
        choose_headings(path);
    return true;
}

/* Turns on the spot, the short way round. */
static vector turn_between(vector from, vector to, double share)
{
    if (vector_equals(from, to))
        return from;
    const double yaw = atan2(from.at[0], from.at[2]);
    const double turned = yaw + share * remainder(atan2(to.at[0], to.at[2]) - yaw, FULL_TURN);
    const double rise = from.at[1] + share * (to.at[1] - from.at[1]);
    const double level = sqrt(fmax(1 - rise * rise, 0));
    return (vector){{level * sin(turned), rise, level * cos(turned)}};
}

const path_key *path_find_stretch(const scene_path *path, double time_s)
{
    uint32_t low = 0, high = path->count - 1;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(path->keys[middle].time_s <= time_s ? &low : &high) = middle;
    }
    return &path->keys[low];
}

static path_place place_of(const scene_path *path, const path_point *at)
{
    const vector position = above_ground(path->ground, at->position);
    const vector aim = path->looks_at
                           ? vector_add(above_ground(path->ground, at->look_at), position, -1)
                           : (vector){{0}};
    return (path_place){position, at->rotation_deg, aim, at->zoom};
}

double path_own_time_s(const scene_path *path, double time_s)
{
    const double first_s = path->keys->time_s, last_s = path->keys[path->count - 1].time_s;
    if (path->loops && path->count > 1)
        time_s = first_s + wrap_time(time_s - first_s, last_s - first_s);
    return fmin(fmax(time_s, first_s), last_s);
}

path_place path_at(const scene_path *path, double time_s)
{
    if (path->count == 1)
        return place_of(path, &path->keys->at);
    time_s = path_own_time_s(path, time_s);
    const path_key *from = path_find_stretch(path, time_s);
    const double u = (time_s - from->time_s) / (from[1].time_s - from->time_s);

    const path_point change = change_from(from, weights_of_value(path, from, u));
    const path_point at = {vector_add(from->at.position, change.position, 1),
                           vector_add(from->at.rotation_deg, change.rotation_deg, 1),
                           vector_add(from->at.look_at, change.look_at, 1),
                           from->at.zoom + change.zoom};
    path_place place = place_of(path, &at);
    if (path->faces)
        place.aim = stands(path, from) ? turn_between(from->heading, from[1].heading, ease(u))
                                       : travel_heading(path, from, u);
    return place;
}

vector path_direction(const path_place *place, vector front)
{
    return vector_has_direction(place->aim) ? place->aim : turn(place->rotation_deg, front);
}
