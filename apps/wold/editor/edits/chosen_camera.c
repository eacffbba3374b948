/* Reads the chosen camera and its path by the rules of docs/scene-file.md. */
#include "editor/edits/chosen_camera.h"

#include <math.h>

#include "editor/edits/camera_keys.h"
#include "editor/edits/places.h"

#define AHEAD_M 10 /* where a key that only turns is said to look */

bool camera_has_own_place(const json_t *own)
{
    static const char *const members[] = {"position", "azimuth", "elevation",
                                          "path",     "attach",  "camera_to_world"};
    for (size_t i = 0; i < COUNT(members); i++)
        if (json_object_get(own, members[i]))
            return true;
    return false;
}

/* The library lists the names of `cameras` first, in their order. */
static const char *used_name(const document *doc, const json_t *stated)
{
    const json_t *use = json_is_object(stated) ? json_object_get(stated, "use") : stated;
    if (json_is_string(use))
        return json_string_value(use);
    const double index = json_number_value(use);
    if ((!use && camera_has_own_place(stated)) ||
        index >= (double)json_object_size(document_get(doc, "/cameras")))
        return NULL;
    return wold_scene_file_camera_name(document_file(doc), (uint32_t)index);
}

chosen_camera camera_chosen(const document *doc)
{
    const json_t *stated = document_get(doc, "/camera");
    const char *name = used_name(doc, stated);
    chosen_camera camera = {.own = json_is_object(stated) ? stated : NULL,
                            .used =
                                name ? json_object_get(document_get(doc, "/cameras"), name) : NULL};
    camera.name = camera.used && !camera_has_own_place(camera.own) ? name : NULL;
    camera.path = json_object_get(camera.name ? camera.used : camera.own, "path");
    camera.keys = json_is_array(camera.path) ? camera.path : json_object_get(camera.path, "keys");
    return camera;
}

const json_t *camera_member(const chosen_camera *camera, const char *member)
{
    const json_t *own = json_object_get(camera->own, member);
    return own ? own : json_object_get(camera->used, member);
}

double camera_base_y_m(const document *doc, const chosen_camera *camera, const double point_m[3])
{
    return json_is_true(camera_member(camera, "on_ground"))
               ? place_ground_y_m(doc, point_m[0], point_m[2])
               : 0;
}

size_t camera_key_count(const document *doc)
{
    return json_array_size(camera_chosen(doc).keys);
}

static bool read_three(const json_t *list, double values[3])
{
    for (size_t i = 0; list && i < 3; i++)
        values[i] = json_number_value(json_array_get(list, i));
    return list != NULL;
}

static wold_camera_desc view_at_start(const document *doc)
{
    wold_camera_desc view = wold_camera_defaults();
    wold_scene_file_camera(document_file(doc), 16.0F / 9, &view);
    return view;
}

/* With its y as the file counts it. */
static void key_position(const document *doc, const chosen_camera *camera, size_t index,
                         double position_m[3])
{
    if (read_three(json_object_get(json_array_get(camera->keys, index), "position"), position_m) ||
        read_three(camera_member(camera, "position"), position_m))
        return;
    const wold_camera_desc start = view_at_start(doc);
    memcpy(position_m, start.position_m, sizeof start.position_m);
    position_m[1] -= camera_base_y_m(doc, camera, position_m);
}

double camera_key_time_s(const chosen_camera *camera, size_t index)
{
    return json_number_value(json_object_get(json_array_get(camera->keys, index), "time"));
}

/* Gives `view` its `up`, and `ahead` the way it faces. False if the key does not turn it. */
static bool turn_by_key(const chosen_camera *camera, const json_t *key, wold_camera_desc *view,
                        double ahead[3])
{
    double up[3] = {0, 1, 0}, turn_deg[3] = {0};
    read_three(camera_member(camera, "up"), up);
    const bool turns = read_three(json_object_get(key, "rotation"), turn_deg);
    const wold_transform turned = wold_transform_make(
        view->position_m, (float[]){(float)turn_deg[0], (float)turn_deg[1], (float)turn_deg[2]},
        (float[]){1, 1, 1});
    for (size_t i = 0; i < 3; i++) {
        view->up[i] = (float)(turned.basis[i] * up[0] + turned.basis[3 + i] * up[1] +
                              turned.basis[6 + i] * up[2]);
        if (turns)
            ahead[i] = -AHEAD_M * turned.basis[6 + i];
    }
    return turns;
}

/* Along the chord through the neighbouring keys, unless that has no length. */
static void face_the_way(const document *doc, const chosen_camera *camera, size_t index,
                         double ahead[3])
{
    double from_m[3], to_m[3];
    key_position(doc, camera, index - (index > 0), from_m);
    key_position(doc, camera, index + (index + 1 < json_array_size(camera->keys)), to_m);
    if (!json_is_true(json_object_get(camera->path, "pitch")))
        to_m[1] = from_m[1];
    if (to_m[0] != from_m[0] || to_m[2] != from_m[2])
        for (size_t i = 0; i < 3; i++)
            ahead[i] = to_m[i] - from_m[i];
}

bool camera_key_get(const document *doc, size_t index, double *time_s, wold_camera_desc *view)
{
    const chosen_camera camera = camera_chosen(doc);
    const json_t *key = json_array_get(camera.keys, index);
    if (!key)
        return false;
    *time_s = camera_key_time_s(&camera, index);
    *view = view_at_start(doc);
    if (camera_member(&camera, "attach"))
        return true;
    const json_t *fov_y = json_object_get(key, "fov_y");
    if (fov_y || camera_member(&camera, "fov_y"))
        view->fov_y_deg = (float)json_number_value(fov_y ? fov_y : camera_member(&camera, "fov_y"));
    double ahead[3];
    for (size_t i = 0; i < 3; i++)
        ahead[i] = view->look_at_m[i] - view->position_m[i];
    key_position(doc, &camera, index, view->position_m);
    view->position_m[1] += camera_base_y_m(doc, &camera, view->position_m);

    const bool turns = turn_by_key(&camera, key, view, ahead);
    const bool faces = json_is_true(json_object_get(camera.path, "face"));
    const bool has_own_aim = turns || faces || camera_member(&camera, "watch");
    if (faces)
        face_the_way(doc, &camera, index, ahead);
    if (read_three(json_object_get(key, "look_at"), view->look_at_m) ||
        (!has_own_aim && read_three(camera_member(&camera, "look_at"), view->look_at_m))) {
        view->look_at_m[1] += camera_base_y_m(doc, &camera, view->look_at_m);
        return true;
    }
    for (size_t i = 0; i < 3; i++)
        view->look_at_m[i] = view->position_m[i] + ahead[i];
    return true;
}

static bool flies(const chosen_camera *camera)
{
    return json_object_get(camera->path, "clearance") != NULL;
}

/* What the curve passes through. That of a flight has left the ground. */
static void curve_point(const document *doc, const chosen_camera *camera, size_t index,
                        double position_m[3])
{
    key_position(doc, camera, index, position_m);
    if (flies(camera))
        position_m[1] += camera_base_y_m(doc, camera, position_m);
}

static void mean_velocity(const document *doc, const chosen_camera *camera, size_t stretch,
                          double velocity[3])
{
    double from_m[3], to_m[3];
    curve_point(doc, camera, stretch, from_m);
    curve_point(doc, camera, stretch + 1, to_m);
    const double span_s =
        camera_key_time_s(camera, stretch + 1) - camera_key_time_s(camera, stretch);
    for (size_t i = 0; i < 3; i++)
        velocity[i] = (to_m[i] - from_m[i]) / span_s;
}

/* As the library has it: each side's velocity is weighted by the other's speed, with x and z taken
 * together. */
static void velocity_at_key(const document *doc, const chosen_camera *camera, size_t index,
                            double velocity[3])
{
    const size_t last = json_array_size(camera->keys) - 1;
    double first_m[3], last_m[3], before[3], after[3];
    key_position(doc, camera, 0, first_m);
    key_position(doc, camera, last, last_m);
    const bool is_circuit = json_is_true(json_object_get(camera->path, "loop")) &&
                            first_m[0] == last_m[0] && first_m[1] == last_m[1] &&
                            first_m[2] == last_m[2];
    const bool rests =
        (index == 0 || index == last) && json_is_true(json_object_get(camera->path, "ease"));
    mean_velocity(doc, camera, index > 0 ? index - 1 : is_circuit ? last - 1 : 0, before);
    mean_velocity(doc, camera, index < last ? index : is_circuit ? 0 : last - 1, after);
    for (size_t i = 0; i < 3; i++) {
        const double speed_before = i == 1 ? fabs(before[1]) : hypot(before[0], before[2]);
        const double speed_after = i == 1 ? fabs(after[1]) : hypot(after[0], after[2]);
        const double sum = speed_before + speed_after;
        velocity[i] =
            sum > 0 && !rests ? (before[i] * speed_after + after[i] * speed_before) / sum : 0;
    }
}

bool camera_path_at(const document *doc, size_t index, double share, double position_m[3])
{
    const chosen_camera camera = camera_chosen(doc);
    const size_t count = json_array_size(camera.keys);
    if (count < 2 || index > count - 2 || camera_member(&camera, "attach"))
        return false;
    double mean[3], leaving[3], arriving[3];
    curve_point(doc, &camera, index, position_m);
    mean_velocity(doc, &camera, index, mean);
    velocity_at_key(doc, &camera, index, leaving);
    velocity_at_key(doc, &camera, index + 1, arriving);
    const bool is_smooth = !json_is_false(json_object_get(camera.path, "smooth"));
    const double span_s = camera_key_time_s(&camera, index + 1) - camera_key_time_s(&camera, index);
    const double rest = 1 - share;
    for (size_t i = 0; i < 3; i++) {
        const double bend = (leaving[i] - mean[i]) * rest - (arriving[i] - mean[i]) * share;
        position_m[i] += span_s * share * (mean[i] + (is_smooth ? rest * bend : 0));
    }
    if (!flies(&camera))
        position_m[1] += camera_base_y_m(doc, &camera, position_m);
    return true;
}
