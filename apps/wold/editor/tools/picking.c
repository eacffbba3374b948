#include "picking.h"

#include "markers.h"

#define ROAD_REACH_POINTS 4 /* for one that is too far away to have a width */
#define FLUSH_M 0.002       /* a plane that lies on level ground is not hidden by it */

static double distance_to_terrain_m(const desk *d, const ray *r)
{
    const wold_heightfield *field = wold_scene_file_heightfield(document_file(d->doc));
    double distance_m;
    return field && wold_heightfield_ray(field, r->start_m, r->direction, INFINITY, &distance_m,
                                         NULL)
               ? distance_m
               : INFINITY;
}

/* The next two shorten `reach_m` to what they find within it. */

static bool meets_object(const desk *d, const ray *r, double *reach_m, thing *which)
{
    uint32_t index;
    double distance_m;
    if (!wold_scene_file_pick(document_file(d->doc), d->clock_s, r->start_m, r->direction, &index,
                              &distance_m) ||
        distance_m > *reach_m + FLUSH_M)
        return false;
    *which = (thing){THING_OBJECT, index};
    *reach_m = distance_m;
    return true;
}

/* Of the things of a kind, by their boxes. Water is only its surface. */
static bool meets_box(const desk *d, const ray *r, thing_kind kind, double *reach_m, thing *which)
{
    bool has_met = false;
    for (uint32_t index = 0; index < things_count(d->doc, kind); index++) {
        thing_pose pose;
        if (!thing_get_pose(d->doc, (thing){kind, index}, d->clock_s, &pose) || pose.is_hidden)
            continue;
        if (kind == THING_WATER)
            pose.bounds_min_m[1] = pose.bounds_max_m[1] = 0;
        const vec start_m = vec_sub(vec_of(r->start_m), vec_of(pose.transform.position_m));
        double in_m = 0, out_m = *reach_m;
        for (int axis = 0; axis < 3; axis++) {
            const vec column = transform_column(&pose.transform, axis);
            const vec way = vec_unit_or(column, vec_axis(axis));
            const double start = vec_dot(start_m, way), speed = vec_dot(vec_of(r->direction), way);
            const double a_m = (pose.bounds_min_m[axis] * vec_length(column) - start) / speed;
            const double b_m = (pose.bounds_max_m[axis] * vec_length(column) - start) / speed;
            in_m = fmax(in_m, fmin(a_m, b_m));
            out_m = fmin(out_m, fmax(a_m, b_m));
        }
        if (in_m > 0 && in_m <= out_m && isfinite(in_m)) {
            *which = (thing){kind, index};
            *reach_m = in_m;
            has_met = true;
        }
    }
    return has_met;
}

typedef struct road_search {
    vec spot_m;
    double nearest_m;
} road_search;

static void measure_piece(void *user, vec from_m, vec to_m)
{
    road_search *search = user;
    const vec way_m = vec_across(vec_sub(to_m, from_m), vec_axis(1));
    const vec spot_m = vec_across(vec_sub(search->spot_m, from_m), vec_axis(1));
    const double share = vec_dot(spot_m, way_m) / fmax(vec_dot(way_m, way_m), 1e-12);
    search->nearest_m =
        fmin(search->nearest_m, vec_length(vec_along(spot_m, way_m, -fmin(fmax(share, 0), 1))));
}

static bool lies_on_road(const desk *d, vec spot_m, thing *which)
{
    const double least_m = ROAD_REACH_POINTS * sight_m_per_point(&d->sight, spot_m.at);
    double nearest_m = INFINITY;
    for (uint32_t index = 0; index < things_count(d->doc, THING_ROAD); index++) {
        const thing road = {THING_ROAD, index};
        road_search search = {spot_m, INFINITY};
        road_trace(d->doc, index, measure_piece, &search);
        if (search.nearest_m < nearest_m &&
            search.nearest_m <= fmax(thing_number_or(d->doc, road, "width", 4) / 2, least_m)) {
            nearest_m = search.nearest_m;
            *which = road;
        }
    }
    return isfinite(nearest_m);
}

bool pick_thing(const desk *d, const float at_px[2], picked *found)
{
    markers layout;
    markers_lay_out(d, &layout);
    const marker *m = marker_at(d, &layout, at_px);
    thing_pose pose;
    if (m && thing_get_pose(d->doc, m->which, d->clock_s, &pose)) {
        *found = (picked){m->which, vec_of(pose.transform.position_m)};
        return true;
    }
    const ray r = sight_ray(&d->sight, at_px);
    double reach_m = distance_to_terrain_m(d, &r);
    const bool is_object = meets_object(d, &r, &reach_m, &found->which);
    const bool has_met = meets_box(d, &r, THING_VEHICLE, &reach_m, &found->which) || is_object ||
                         meets_box(d, &r, THING_WATER, &reach_m, &found->which);
    if (!isfinite(reach_m))
        return false;
    found->at_m = ray_point(&r, reach_m);
    return has_met || lies_on_road(d, found->at_m, &found->which);
}

bool pick_surface(const desk *d, const float at_px[2], vec *at_m, bool *is_terrain)
{
    const ray r = sight_ray(&d->sight, at_px);
    double reach_m = distance_to_terrain_m(d, &r);
    thing object;
    *is_terrain = !meets_object(d, &r, &reach_m, &object) && isfinite(reach_m);
    if (!isfinite(reach_m) && (wold_scene_file_heightfield(document_file(d->doc)) ||
                               !ray_meets_plane(&r, (vec){{0}}, vec_axis(1), &reach_m)))
        return false;
    *at_m = ray_point(&r, reach_m);
    return true;
}

typedef struct frame_test {
    const sight *sight;
    const float *from_px, *to_px;
    bool is_within;
} frame_test;

static bool is_framed(const frame_test *test, vec point_m)
{
    float at_px[2];
    return sight_project(test->sight, point_m.at, at_px) &&
           (at_px[0] - test->from_px[0]) * (at_px[0] - test->to_px[0]) <= 0 &&
           (at_px[1] - test->from_px[1]) * (at_px[1] - test->to_px[1]) <= 0;
}

static void frame_piece(void *user, vec from_m, vec to_m)
{
    frame_test *test = user;
    test->is_within = test->is_within && is_framed(test, from_m) && is_framed(test, to_m);
}

bool pick_is_within(const desk *d, thing which, const float from_px[2], const float to_px[2])
{
    frame_test test = {&d->sight, from_px, to_px, true};
    thing_pose pose;
    if (which.kind == THING_ROAD) {
        road_trace(d->doc, which.index, frame_piece, &test);
        return test.is_within;
    }
    if (!thing_get_pose(d->doc, which, d->clock_s, &pose) || pose.is_hidden)
        return false;
    const vec middle_m =
        kind_has_marker(which.kind) ? vec_of(pose.transform.position_m) : pose_middle(&pose);
    return is_framed(&test, middle_m) && is_clear_of_hills(d, middle_m);
}
