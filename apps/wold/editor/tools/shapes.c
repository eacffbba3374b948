#include "shapes.h"

#include <stdlib.h>

#include "editor/edits/roads.h"

#define PIECES_PER_STRETCH 12

vec pose_corner(const thing_pose *pose, int corner)
{
    vec local;
    for (int axis = 0; axis < 3; axis++)
        local.at[axis] = (corner >> axis) & 1 ? pose->bounds_max_m[axis] : pose->bounds_min_m[axis];
    return transform_point(&pose->transform, local);
}

vec pose_middle(const thing_pose *pose)
{
    return vec_times(vec_add(pose_corner(pose, 0), pose_corner(pose, 7)), 0.5);
}

bool pose_is_point(const thing_pose *pose)
{
    return vec_length(vec_sub(pose_corner(pose, 0), pose_corner(pose, 7))) == 0;
}

double pose_base_m(const thing_pose *pose)
{
    double base_m = INFINITY;
    for (int corner = 0; corner < 8; corner++)
        base_m = fmin(base_m, pose_corner(pose, corner).at[1]);
    return base_m;
}

static void take_in_point(thing_pose *pose, vec point_m)
{
    const vec arm_m = vec_sub(point_m, vec_of(pose->transform.position_m));
    for (int axis = 0; axis < 3; axis++) {
        const vec column = transform_column(&pose->transform, axis);
        const float local = (float)(vec_dot(arm_m, column) / fmax(vec_dot(column, column), 1e-18));
        pose->bounds_min_m[axis] = fminf(pose->bounds_min_m[axis], local);
        pose->bounds_max_m[axis] = fmaxf(pose->bounds_max_m[axis], local);
    }
}

void pose_take_in_parts(const document *doc, thing which, double time_s, thing_pose *pose)
{
    const uint32_t count = which.kind == THING_OBJECT ? things_count(doc, THING_OBJECT) : 0;
    for (thing part = {THING_OBJECT, which.index + 1}; part.index < count; part.index++) {
        const thing root = thing_root(doc, part);
        thing_pose its;
        if (root.kind != which.kind || root.index != which.index)
            return;
        if (thing_get_pose(doc, part, time_s, &its) && !its.is_hidden)
            for (int corner = 0; corner < 8; corner++)
                take_in_point(pose, pose_corner(&its, corner));
    }
}

const json_t *thing_stated(const document *doc, thing which, const char *name)
{
    char key[DOCUMENT_KEY_BYTES];
    return thing_find_key(doc, which, key) ? json_object_get(document_get(doc, key), name) : NULL;
}

double thing_number_or(const document *doc, thing which, const char *name, double otherwise)
{
    const json_t *value = thing_stated(doc, which, name);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

bool thing_states(const document *doc, thing which, const char *name, const char *text)
{
    const char *stated = json_string_value(thing_stated(doc, which, name));
    return stated && strcmp(stated, text) == 0;
}

bool ground_height_under(const document *doc, vec point_m, double *y_m)
{
    const wold_heightfield *field = wold_scene_file_heightfield(document_file(doc));
    return field && wold_heightfield_height(field, point_m.at[0], point_m.at[2], y_m);
}

void road_trace(const document *doc, uint32_t road, void (*piece)(void *user, vec from_m, vec to_m),
                void *user)
{
    road_plan plan;
    if (!road_get_plan(doc, road, &plan))
        return;
    vec from_m = {{0}};
    for (size_t stretch = 0; stretch < road_plan_stretches(&plan); stretch++)
        for (int i = 0; i <= PIECES_PER_STRETCH; i++) {
            double place_m[2];
            road_plan_at(&plan, stretch, (double)i / PIECES_PER_STRETCH, place_m);
            vec to_m = {{place_m[0], from_m.at[1], place_m[1]}};
            ground_height_under(doc, to_m, &to_m.at[1]);
            if (i > 0)
                piece(user, from_m, to_m);
            from_m = to_m;
        }
    free(plan.points_m);
}
