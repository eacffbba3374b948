#include "thing_stance.h"

#include <math.h>

#include "thing_references.h"

#define NEAREST_AIM_M 1.0 /* a point of a route that is nearer gives no heading */
#define FREEBOARD_M 0.1
#define RIM_STEPS 8 /* along each side */
#define WATCHED_HEIGHT_M 1.2

static const triple zero = {{0, 0, 0}}, ones = {{1, 1, 1}};

static bool read_at_depth(const document *doc, thing which, double time_s, uint32_t depth,
                          stance *s);

bool entry_points(thing_kind kind, const json_t *entry)
{
    return kind == THING_CAMERA || (kind == THING_LIGHT && entry_says(entry, "type", "spot"));
}

json_t *entry_points_list(const json_t *entry)
{
    return entry_has(entry, "route") ? group_member(json_object_get(entry, "route"), "points")
                                     : json_object_get(entry, "points");
}

static double heading_towards_deg(triple from_m, triple to_m)
{
    triple way_m = triple_add(to_m, from_m, -1);
    way_m.at[1] = 0;
    const wold_transform turn = turn_facing(way_m);
    return turn_heading_deg(&turn);
}

double vehicle_route_heading_deg(const json_t *vehicle)
{
    const json_t *points = entry_points_list(vehicle);
    const triple start_m = entry_triple(vehicle, "position", zero);
    for (size_t i = 0; i < json_array_size(points); i++) {
        const triple point_m = value_triple(json_array_get(points, i), zero);
        if (triple_length(triple_add(point_m, start_m, -1)) >= NEAREST_AIM_M)
            return heading_towards_deg(start_m, point_m);
    }
    return 0;
}

static sizing sizing_keys(thing_kind kind, const json_t *entry)
{
    const triple plot_m = {{10, 1, 10}};
    if (kind == THING_DECAL || kind == THING_PROBE)
        return (sizing){"size", NULL, 3, 1, ones, ones, ones};
    if (kind == THING_WATER || kind == THING_CLEARING)
        return (sizing){"size", NULL, 2, 1, plot_m, ones, ones};
    if (kind == THING_EMITTER)
        return (sizing){"scale", "stretch", 1, 1, ones, ones, ones};
    if (entry_says(entry, "shape", "sphere"))
        return (sizing){"radius", "scale", 1, 2, ones, ones, ones};
    if (entry_has(entry, "shape"))
        return (sizing){"size", "scale", entry_says(entry, "shape", "plane") ? 2 : 3, 1, ones,
                        ones,   ones};
    return (sizing){NULL, kind == THING_OBJECT ? "scale" : NULL, 0, 1, ones, ones, ones};
}

sizing sizing_of(thing_kind kind, const json_t *entry)
{
    sizing found = sizing_keys(kind, entry);
    found.factor = entry_triple(entry, found.factor_key, ones);
    found.size = triple_add(zero, entry_triple(entry, found.size_key, found.unstated_size),
                            found.size_times);
    if (found.size_count == 2)
        found.size.at[1] = kind == THING_OBJECT ? sqrt(found.size.at[0] * found.size.at[2]) : 1;
    return found;
}

/* What things are attached to: without its size. */
static wold_transform stance_frame(const stance *s)
{
    wold_transform own = frame_scaled(&s->turn, s->sizing.factor);
    memcpy(own.position_m, s->position_m.at, sizeof own.position_m);
    if (s->ground && s->align > 0)
        wold_heightfield_snap(s->ground, (float)s->align, &own);
    own.position_m[1] = above_ground(s->ground, s->position_m, 1).at[1];
    return wold_transform_combine(&s->base, &own);
}

wold_transform stance_transform(const stance *s)
{
    const wold_transform frame = stance_frame(s);
    return frame_scaled(&frame, s->sizing.size);
}

static wold_transform anchor_of(const json_t *attach, const wold_transform *carrier)
{
    triple scale, unscale;
    for (size_t i = 0; i < 3; i++) {
        scale.at[i] = triple_length(frame_axis(carrier, i));
        unscale.at[i] = scale.at[i] > 0 ? 1 / scale.at[i] : 1;
    }
    wold_transform anchor = frame_scaled(carrier, unscale);
    if (entry_is_on(attach, "upright")) {
        const wold_transform upright =
            turn_of_heading(heading_towards_deg(frame_axis(carrier, 2), zero));
        memcpy(anchor.basis, upright.basis, sizeof anchor.basis);
    }
    return entry_is_on(attach, "scaled") ? frame_scaled(&anchor, scale) : anchor;
}

static bool read_base(const document *doc, thing which, double time_s, uint32_t depth, stance *s)
{
    const json_t *attach = json_object_get(thing_entry(doc, which), "attach");
    thing carrier;
    stance its;
    if (depth == LONGEST_CHAIN || !thing_parent(doc, which, &carrier) ||
        !read_at_depth(doc, carrier, time_s, depth + 1, &its))
        return false;
    wold_transform frame = stance_frame(&its), joint;
    if (entry_has(attach, "joint")) {
        if (!motion_of_joint(doc, thing_entry(doc, carrier), json_object_get(attach, "joint"),
                             time_s, &joint))
            return false;
        frame = wold_transform_combine(&frame, &joint);
    }
    s->base = anchor_of(attach, &frame);
    s->is_hidden |= its.is_hidden && which.kind != THING_CAMERA;
    return true;
}

/* A road stands at its middle point, and faces from its first towards its last. */
static void read_road(const json_t *entry, stance *s)
{
    const json_t *points = entry_points_list(entry);
    const size_t count = json_array_size(points);
    const json_t *middle = json_array_get(points, count / 2);
    const triple first_m = value_triple(json_array_get(points, 0), zero);
    const triple last_m = value_triple(json_array_get(points, count - 1), zero);
    s->position_m = value_triple(middle, zero);
    s->is_flat = json_array_size(middle) < 3;
    const bool comes_back = triple_length(triple_add(last_m, first_m, -1)) < NEAREST_AIM_M;
    s->turn = turn_of_heading(heading_towards_deg(first_m, comes_back ? s->position_m : last_m));
}

/* Of the ground before it was dug, since the bed pulls the rim down. */
static double lowest_of_rim(const wold_heightfield *bare, const json_t *water, const stance *s)
{
    const triple size_m = s->sizing.size;
    const double widest_m = fmin(size_m.at[0], size_m.at[2]) / 2;
    const double rounding_m = fmin(entry_number(water, "rounding", widest_m), widest_m);
    double lowest_m = INFINITY;
    for (uint32_t i = 0; i < 4 * (RIM_STEPS + 1); i++) {
        const uint32_t step = i / 4;
        const double shares[2] = {(double)step / RIM_STEPS - 0.5, (i % 2) - 0.5};
        triple point_m = zero, core_m = zero;
        for (size_t axis = 0; axis < 3; axis += 2) {
            const double half_m = size_m.at[axis] / 2 - rounding_m;
            point_m.at[axis] = size_m.at[axis] * shares[(i % 4 < 2) == (axis == 0)];
            core_m.at[axis] = fmax(fmin(point_m.at[axis], half_m), -half_m);
        }
        point_m = triple_add(core_m, triple_unit(triple_add(point_m, core_m, -1)), rounding_m);
        point_m = triple_add(s->position_m, frame_direction(&s->turn, point_m), 1);
        lowest_m = fmin(lowest_m, ground_y_under(bare, point_m));
    }
    return lowest_m;
}

/* Water, a clearing, a vehicle or a road. */
static void read_on_map(const document *doc, thing_kind kind, const json_t *entry, stance *s)
{
    s->position_m = entry_triple(entry, "position", zero);
    s->is_flat = json_array_size(json_object_get(entry, "position")) < 3;
    s->turn = turn_of_heading(entry_number(entry, "rotation", vehicle_route_heading_deg(entry)));
    s->align = kind == THING_VEHICLE;
    if (kind == THING_ROAD)
        read_road(entry, s);
    s->ground = s->is_flat ? wold_scene_file_heightfield(document_file(doc)) : NULL;
    if (kind == THING_WATER && s->ground)
        s->position_m.at[1] =
            lowest_of_rim(wold_scene_file_bare_heightfield(document_file(doc)), entry, s) -
            FREEBOARD_M - ground_y_under(s->ground, s->position_m);
}

/* What a camera looks at when it does not say. */
static triple subject_of(const document *doc, const json_t *camera, const stance *s)
{
    if (entry_has(camera, "attach"))
        return zero;
    const wold_scene_file *file = document_file(doc);
    wold_camera_desc chosen = wold_camera_defaults();
    wold_scene_file_info info = wold_scene_file_info_defaults();
    const triple position_m = above_ground(s->ground, entry_triple(camera, "position", zero), 1);
    if (wold_scene_file_camera(file, 1, &chosen) == WOLD_OK &&
        triple_length(triple_add(triple_of(chosen.position_m), position_m, -1)) < 0.001)
        return above_ground(s->ground, triple_of(chosen.look_at_m), -1);
    if (wold_scene_file_describe(file, &info) != WOLD_OK)
        return zero;
    const triple sum_m = triple_add(triple_of(info.bounds_min_m), triple_of(info.bounds_max_m), 1);
    return above_ground(s->ground, triple_add(zero, sum_m, 0.5), -1);
}

/* From where it is to the vehicle, at that one's start. */
static bool find_watched_aim(const document *doc, thing which, const stance *s, triple *aim)
{
    thing vehicle;
    stance its;
    if (!thing_find_watched(doc, which, &vehicle) || !stance_read(doc, vehicle, 0, &its))
        return false;
    wold_transform seen = stance_frame(&its);
    const triple point_m = frame_point(&seen, entry_triple(thing_entry(doc, which), "look_at",
                                                           (triple){{0, WATCHED_HEIGHT_M, 0}}));
    memcpy(seen.position_m, point_m.at, sizeof seen.position_m);
    seen = frame_within(&s->base, &seen);
    *aim = triple_add(triple_of(seen.position_m), above_ground(s->ground, s->position_m, 1), -1);
    return true;
}

static bool read_in_space(const document *doc, thing which, double time_s, stance *s)
{
    const json_t *entry = thing_entry(doc, which);
    path_owner owner = {.position_m = entry_triple(entry, "position", zero),
                        .rotation_deg = entry_triple(entry, "rotation", zero),
                        .front = {{0, 0, 1}},
                        .points = entry_points(which.kind, entry)};
    if (which.kind == THING_LIGHT)
        owner.front = entry_triple(entry, "direction", (triple){{0, -1, 0}});
    if (which.kind == THING_CAMERA) {
        s->look_at_m = entry_has(entry, "look_at") ? entry_triple(entry, "look_at", zero)
                                                   : subject_of(doc, entry, s);
        owner.front = (triple){{0, 0, -1}};
        owner.look_at_m = &s->look_at_m;
    }
    path_moment now;
    if (!motion_on_path(entry, &owner, time_s, &now))
        return false;
    s->position_m = now.position_m;
    s->turn = which.kind == THING_LIGHT ? wold_transform_identity() : now.turn;
    s->align = entry_number(entry, "align", 0);
    s->looks_at = now.looks_at;
    triple aim = triple_add(above_ground(s->ground, now.look_at_m, 1),
                            above_ground(s->ground, now.position_m, 1), -1);
    const bool is_aimed = now.looks_at && triple_length(aim) > 0;
    if (owner.points) {
        if (!is_aimed)
            aim = entry_faces_its_way(entry) ? frame_axis(&now.turn, 2)
                                             : frame_direction(&now.turn, owner.front);
        s->watches = find_watched_aim(doc, which, s, &aim);
        s->turn = turn_facing(aim);
    } else if (is_aimed && which.kind != THING_LIGHT) {
        const wold_transform facing = turn_facing(triple_add(zero, aim, -1));
        s->turn = wold_transform_combine(&facing, &now.turn);
    }
    return true;
}

static bool follows_camera(const document *doc, const json_t *emitter)
{
    const char *effect = entry_effect(emitter);
    if (entry_has(emitter, "follows_camera"))
        return entry_is_on(emitter, "follows_camera");
    return effect && (strcmp(effect, "rain") == 0 || strcmp(effect, "snow") == 0) &&
           !entry_has(document_get(doc, "/effects"), effect);
}

static bool has_place(const document *doc, thing_kind kind, const json_t *entry)
{
    if (kind == THING_CAMERA)
        return entry_has(entry, "position") || entry_has(entry, "attach") ||
               entry_count_keys_with(entry, "position") > 0;
    if (kind == THING_EMITTER)
        return entry && !follows_camera(doc, entry);
    return entry && !entry_is_on(entry, "first_person") &&
           !entry_says(entry, "type", "directional");
}

static bool read_at_depth(const document *doc, thing which, double time_s, uint32_t depth,
                          stance *s)
{
    const json_t *entry = thing_entry(doc, which);
    if (!has_place(doc, which.kind, entry))
        return false;
    *s = (stance){.base = wold_transform_identity(),
                  .sizing = sizing_of(which.kind, entry),
                  .is_hidden = entry_is_on(entry, "hidden")};
    if (which.kind == THING_WATER || which.kind == THING_CLEARING || which.kind == THING_VEHICLE ||
        which.kind == THING_ROAD) {
        read_on_map(doc, which.kind, entry, s);
        return true;
    }
    if (entry_has(entry, "attach")) {
        if (!read_base(doc, which, time_s, depth, s))
            return false;
    } else if (entry_is_on(entry, "on_ground")) {
        s->ground = wold_scene_file_heightfield(document_file(doc));
    }
    return read_in_space(doc, which, time_s, s);
}

bool stance_read(const document *doc, thing which, double time_s, stance *s)
{
    return read_at_depth(doc, which, time_s, 0, s);
}
