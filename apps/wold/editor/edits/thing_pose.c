/* Reads poses, and stands things on the ground. */
#include <math.h>

#include "thing_stance.h"

#define EYE_HEIGHT_M 1.7
#define LAMP_HEIGHT_M 0.25 /* one that is lower lights little but the grass around it */

static void set_bounds(thing_pose *pose, triple min_m, triple max_m)
{
    for (size_t i = 0; i < 3; i++) {
        pose->bounds_min_m[i] = (float)min_m.at[i];
        pose->bounds_max_m[i] = (float)max_m.at[i];
    }
}

static void bound_unit_box(thing_pose *pose, bool is_flat)
{
    const double top = is_flat ? 0 : 0.5;
    set_bounds(pose, (triple){{-0.5, -top, -0.5}}, (triple){{0.5, top, 0.5}});
}

static void bound_road(const document *doc, const json_t *road, thing_pose *pose)
{
    const wold_heightfield *ground = wold_scene_file_heightfield(document_file(doc));
    const json_t *points = entry_points_list(road);
    const double half_width_m = entry_number(road, "width", wold_road_defaults().width_m) / 2;
    triple min_m = {{0}}, max_m = {{0}};
    for (size_t i = 0; i < json_array_size(points); i++) {
        const json_t *point = json_array_get(points, i);
        const triple at_m = above_ground(ground, value_triple(point, (triple){{0}}),
                                         json_array_size(point) < 3 ? 1 : 0);
        wold_transform seen = wold_transform_make(at_m.at, NULL, NULL);
        seen = frame_within(&pose->transform, &seen);
        for (size_t axis = 0; axis < 3; axis++) {
            const double margin_m = axis == 1 ? 0 : half_width_m;
            min_m.at[axis] = fmin(min_m.at[axis], seen.position_m[axis] - margin_m);
            max_m.at[axis] = fmax(max_m.at[axis], seen.position_m[axis] + margin_m);
        }
    }
    set_bounds(pose, min_m, max_m);
}

static void bound(const document *doc, thing which, thing_pose *pose)
{
    const json_t *entry = thing_entry(doc, which);
    if (which.kind == THING_ROAD) {
        bound_road(doc, entry, pose);
    } else if (which.kind == THING_VEHICLE) {
        /* About the generated lorry. */
        const double half_length_m = 1.6 + 0.75 * entry_number(entry, "axles", 3);
        set_bounds(pose, (triple){{-1.3, 0, -half_length_m}}, (triple){{1.3, 3, half_length_m}});
    } else if (which.kind == THING_WATER || which.kind == THING_CLEARING) {
        bound_unit_box(pose, true);
    } else if (which.kind == THING_DECAL || which.kind == THING_PROBE ||
               which.kind == THING_FOG_VOLUME) {
        bound_unit_box(pose, false);
    }
}

static bool get_object_pose(const document *doc, thing which, double time_s, thing_pose *pose)
{
    const json_t *entry = thing_entry(doc, which);
    const wold_scene_file *file = document_file(doc);
    wold_placed_object placed = wold_placed_object_defaults();
    if (!entry || entry_is_on(entry, "first_person") ||
        wold_scene_file_get_object(file, which.index, time_s, &placed) != WOLD_OK)
        return false;
    *pose = (thing_pose){
        .transform = frame_scaled(&placed.transform, sizing_of(THING_OBJECT, entry).size),
        .is_on_ground = entry_is_on(entry, "on_ground") && !entry_has(entry, "attach") &&
                        wold_scene_file_heightfield(file),
        .is_hidden = placed.is_hidden};
    memcpy(pose->bounds_min_m, placed.bounds_min_m, sizeof pose->bounds_min_m);
    memcpy(pose->bounds_max_m, placed.bounds_max_m, sizeof pose->bounds_max_m);
    if (entry_has(entry, "shape"))
        bound_unit_box(pose, entry_says(entry, "shape", "plane"));
    return true;
}

bool thing_get_pose(const document *doc, thing which, double time_s, thing_pose *pose)
{
    if (which.kind == THING_OBJECT)
        return get_object_pose(doc, which, time_s, pose);
    stance s;
    if (!stance_read(doc, which, time_s, &s))
        return false;
    *pose = (thing_pose){.transform = stance_transform(&s),
                         .is_on_ground = s.ground != NULL,
                         .is_hidden = s.is_hidden};
    bound(doc, which, pose);
    return true;
}

/* Of its origin above the ground, when it stands there. */
static double standing_height_m(const document *doc, thing which, const stance *s)
{
    if (which.kind == THING_CAMERA || which.kind == THING_LIGHT)
        return which.kind == THING_CAMERA ? EYE_HEIGHT_M : LAMP_HEIGHT_M;
    thing_pose pose;
    if (which.kind == THING_DECAL || !thing_get_pose(doc, which, 0, &pose))
        return 0;
    stance upright = *s;
    upright.align = 0;
    const wold_transform placed = stance_transform(&upright);
    double lowest_m = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const double rise = frame_axis(&placed, axis).at[1];
        lowest_m += fmin(rise * pose.bounds_min_m[axis], rise * pose.bounds_max_m[axis]);
    }
    return -lowest_m;
}

static void drop_height(json_t *point)
{
    if (json_array_size(point) == 3)
        json_array_remove(point, 1);
}

/* Without a y, these follow the ground. */
static bool drop_heights(document *doc, thing which)
{
    json_t *entry = entry_copy(thing_entry(doc, which));
    const json_t *points = entry_points_list(entry);
    drop_height(json_object_get(entry, "position"));
    for (size_t i = 0; i < json_array_size(points); i++)
        drop_height(json_array_get(points, i));
    return thing_replace_entry(doc, which, entry);
}

static bool follow_ground(document *doc, thing which)
{
    json_t *entry = entry_copy(thing_entry(doc, which));
    if (json_object_set_new(entry, "on_ground", json_true()) == 0)
        return thing_replace_entry(doc, which, entry);
    json_decref(entry);
    return document_lacks_memory(doc);
}

static bool drop(document *doc, thing which)
{
    if (which.kind == THING_WATER || which.kind == THING_CLEARING || which.kind == THING_VEHICLE ||
        which.kind == THING_ROAD)
        return drop_heights(doc, which);
    stance s;
    if (!stance_read(doc, which, 0, &s))
        return thing_refuse_placeless(doc, which);
    const wold_heightfield *ground = wold_scene_file_heightfield(document_file(doc));
    wold_transform placed = stance_transform(&s);
    placed.position_m[1] =
        ground_y_under(ground, triple_of(placed.position_m)) + standing_height_m(doc, which, &s);
    const bool can_follow =
        ground && which.kind != THING_FOG_VOLUME && !entry_has(thing_entry(doc, which), "attach");
    return (!can_follow || follow_ground(doc, which)) && thing_set_pose(doc, which, 0, &placed);
}

bool thing_drop_to_ground(document *doc, thing which)
{
    if (!thing_require(doc, which))
        return false;
    things_begin_edit(doc, "Drop", &which, 1);
    return document_finish(doc, drop(doc, which));
}
