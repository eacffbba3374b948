/* Each command changes a copy of a camera's object, and then states that in its place. */
#include "editor/edits/camera_keys.h"

#include <math.h>

#include "editor/edits/chosen_camera.h"
#include "editor/edits/places.h"

#define MILLISECONDS 3 /* as decimals */
#define SAME_TIME_S 0.0005
#define ANGLE_DECIMALS 3
#define UP_DECIMALS 5
#define NO_ROLL 1e-5

static bool put(json_t *object, const char *member, json_t *value)
{
    return json_object_set_new(object, member, value) == 0;
}

/* Millimetres; or finer, where they would turn a near view visibly. */
static int decimals_for(const wold_camera_desc *view)
{
    const double *from_m = view->position_m, *to_m = view->look_at_m;
    const double reach_m =
        hypot(hypot(to_m[0] - from_m[0], to_m[1] - from_m[1]), to_m[2] - from_m[2]);
    return (int)fmin(fmax(4 - floor(log10(reach_m)), MILLIMETRES), 12);
}

static bool put_point(const document *doc, const chosen_camera *camera, json_t *object,
                      const char *member, const double point_m[3], int decimals)
{
    const double y_m = point_m[1] - camera_base_y_m(doc, camera, point_m);
    return put(object, member, place_list((double[]){point_m[0], y_m, point_m[2]}, 3, decimals));
}

/* Whether leaving `up` out gives the same picture. */
static bool is_upright(const wold_camera_desc *view)
{
    const double east_m = view->look_at_m[0] - view->position_m[0];
    const double south_m = view->look_at_m[2] - view->position_m[2];
    const double rise_m = view->look_at_m[1] - view->position_m[1];
    const float *up = view->up;
    const double sideways = up[0] * south_m - up[2] * east_m;
    const double upwards =
        up[1] * (east_m * east_m + south_m * south_m) - rise_m * (up[0] * east_m + up[2] * south_m);
    return (up[0] == 0 && up[1] > 0 && up[2] == 0) ||
           (upwards > 0 && fabs(sideways) <= NO_ROLL * hypot(east_m, south_m));
}

static bool has_focal_length(const chosen_camera *camera)
{
    return camera_member(camera, "fx") || camera_member(camera, "fy");
}

/* A calibration was measured, so a perspective view does not replace it. */
static bool put_lens(json_t *object, const wold_camera_desc *view)
{
    static const char *const intrinsics[] = {"fx", "fy", "cx", "cy", "image_size"};
    const bool is_flat = view->projection == WOLD_ORTHOGRAPHIC;
    json_object_del(object, is_flat ? "fov_y" : "height");
    for (size_t i = 0; is_flat && i < COUNT(intrinsics); i++)
        json_object_del(object, intrinsics[i]);
    if (is_flat)
        return put(object, "projection", json_string("orthographic")) &&
               put(object, "height", place_number(view->height_m, decimals_for(view)));
    json_object_del(object, "projection");
    json_object_del(object, "far");
    if (json_number_value(json_object_get(object, "near")) == 0)
        json_object_del(object, "near");
    return has_focal_length(&(chosen_camera){.own = object}) ||
           put(object, "fov_y", place_number(view->fov_y_deg, ANGLE_DECIMALS));
}

static bool put_view(const document *doc, json_t *object, const wold_camera_desc *view)
{
    const chosen_camera alone = {.own = object};
    const int decimals = decimals_for(view);
    const double up[3] = {view->up[0], view->up[1], view->up[2]};
    if (is_upright(view))
        json_object_del(object, "up");
    return put_point(doc, &alone, object, "position", view->position_m, decimals) &&
           put_point(doc, &alone, object, "look_at", view->look_at_m, decimals) &&
           (is_upright(view) || put(object, "up", place_list(up, 3, UP_DECIMALS))) &&
           put_lens(object, view);
}

/* `object` if it was made, and else null. */
static json_t *kept_if(bool went_well, json_t *object)
{
    if (!went_well)
        json_decref(object);
    return went_well ? object : NULL;
}

/* Through a copy of `cameras`, since a name may be too long for a key. It takes over `object`. */
static bool set_named(document *doc, const char *name, json_t *object)
{
    const json_t *stated = document_get(doc, "/cameras");
    json_t *cameras = stated ? json_deep_copy(stated) : json_object();
    return place_set(doc, "/cameras", kept_if(put(cameras, name, object), cameras));
}

bool camera_set_view(document *doc, const wold_camera_desc *view)
{
    static const char *const other_places[] = {"use",    "azimuth", "elevation",
                                               "attach", "watch",   "camera_to_world"};
    const chosen_camera camera = camera_chosen(doc);
    if (camera.keys)
        return document_refuse(doc, "the camera follows keys: set one of those, or remove them");
    json_t *object = camera.own ? json_deep_copy(camera.own) : json_object();
    for (size_t i = 0; i < COUNT(other_places); i++)
        json_object_del(object, other_places[i]);
    document_begin(doc, "Set camera");
    return document_finish(doc,
                           place_set(doc, "/camera", kept_if(put_view(doc, object, view), object)));
}

/* A file that leaves it open gets the first of `cameras`, with a warning once there are several. */
static bool name_the_chosen(document *doc)
{
    const chosen_camera camera = camera_chosen(doc);
    if (!camera.name)
        return true;
    if (!document_get(doc, "/camera"))
        return place_set(doc, "/camera", json_string(camera.name));
    return !camera.own || json_object_get(camera.own, "use") ||
           place_set(doc, "/camera/use", json_string(camera.name));
}

bool camera_add_named(document *doc, const char *name, const wold_camera_desc *view)
{
    json_t *text = json_string(name);
    const bool is_text = text && name[0];
    json_decref(text);
    if (!is_text)
        return document_refuse(doc, "a camera needs a name, in UTF-8");
    if (strcmp(name, "auto") == 0)
        return document_refuse(doc, "\"auto\" stands for no camera, so choose another name");
    if (json_object_get(document_get(doc, "/cameras"), name))
        return document_refuse(doc, "there is already a camera called \"%s\"", name);
    document_begin(doc, "Add camera");
    if (!name_the_chosen(doc))
        return document_finish(doc, false);
    json_t *object = json_object();
    return document_finish(doc, set_named(doc, name, kept_if(put_view(doc, object, view), object)));
}

/* A copy of the object that has the path, or is to get it. */
static json_t *copy_owner(const document *doc, const chosen_camera *camera)
{
    const json_t *stated = camera->name ? camera->used : document_get(doc, "/camera");
    if (json_is_object(stated))
        return json_deep_copy(stated);
    return stated ? json_pack("{so}", "use", json_deep_copy(stated)) : json_object();
}

static json_t *keys_in(const json_t *owner)
{
    json_t *path = json_object_get(owner, "path");
    return json_is_array(path) ? path : json_object_get(path, "keys");
}

/* It takes over `owner`. */
static bool state_owner(document *doc, const char *step, const chosen_camera *camera, json_t *owner)
{
    document_begin(doc, step);
    if (camera->name)
        return document_finish(doc, set_named(doc, camera->name, owner));
    if (!owner || json_object_size(owner) > 0)
        return document_finish(doc, place_set(doc, "/camera", owner));
    json_decref(owner);
    return document_finish(doc, document_remove(doc, "/camera"));
}

static double time_of(const json_t *keys, size_t index)
{
    return json_number_value(json_object_get(json_array_get(keys, index), "time"));
}

/* The first key that is not earlier; the count if there is none. */
static size_t place_for(const json_t *keys, double time_s, bool *is_taken)
{
    size_t index = 0;
    while (index < json_array_size(keys) && time_of(keys, index) < time_s - SAME_TIME_S)
        index++;
    *is_taken = index < json_array_size(keys) && time_of(keys, index) <= time_s + SAME_TIME_S;
    return index;
}

/* New keys have no lens, so a camera that states none takes that of its first key's view. */
static bool start_path(const chosen_camera *camera, json_t *owner, const wold_camera_desc *view)
{
    const bool has_lens = camera_member(camera, "fov_y") || camera_member(camera, "projection") ||
                          has_focal_length(camera);
    return (has_lens || put_lens(owner, view)) && put(owner, "path", json_array());
}

static bool put_key(const document *doc, const chosen_camera *camera, json_t *keys, double time_s,
                    const wold_camera_desc *view)
{
    bool is_taken;
    const size_t index = place_for(keys, time_s, &is_taken);
    if (!is_taken &&
        json_array_insert_new(keys, index,
                              json_pack("{so}", "time", place_number(time_s, MILLISECONDS))) != 0)
        return false;
    json_t *key = json_array_get(keys, index);
    const bool is_aimed_otherwise =
        json_is_true(json_object_get(camera->path, "face")) || camera_member(camera, "watch");
    if (!is_aimed_otherwise)
        json_object_del(key, "rotation");
    const int decimals = decimals_for(view);
    return put_point(doc, camera, key, "position", view->position_m, decimals) &&
           (is_aimed_otherwise ||
            put_point(doc, camera, key, "look_at", view->look_at_m, decimals));
}

bool camera_key_set(document *doc, double time_s, const wold_camera_desc *view)
{
    const chosen_camera camera = camera_chosen(doc);
    if (camera_member(&camera, "attach"))
        return document_refuse(doc, "the camera rides on something, so its keys are not places in "
                                    "the world: remove its attach first");
    if (!isfinite(time_s))
        return document_refuse(doc, "a key's time must be a number");
    json_t *owner = copy_owner(doc, &camera);
    const bool went_well = (camera.keys || start_path(&camera, owner, view)) &&
                           put_key(doc, &camera, keys_in(owner), time_s, view);
    return state_owner(doc, "Set camera key", &camera, kept_if(went_well, owner));
}

static bool refuse_key(document *doc, size_t index)
{
    return document_refuse(doc, "the camera has no key %zu", index);
}

bool camera_key_retime(document *doc, size_t index, double time_s)
{
    const chosen_camera camera = camera_chosen(doc);
    if (index >= json_array_size(camera.keys))
        return refuse_key(doc, index);
    bool is_taken;
    const size_t before = place_for(camera.keys, time_s, &is_taken);
    if (is_taken && before != index)
        return document_refuse(doc, "there is already a key at %g s", time_s);
    json_t *owner = copy_owner(doc, &camera), *keys = keys_in(owner);
    json_t *key = json_array_get(keys, index);
    const bool went_well = put(key, "time", place_number(time_s, MILLISECONDS)) &&
                           json_array_insert(keys, before, key) == 0 &&
                           json_array_remove(keys, index + (before <= index)) == 0;
    return state_owner(doc, "Retime camera key", &camera, kept_if(went_well, owner));
}

bool camera_key_remove(document *doc, size_t index)
{
    const chosen_camera camera = camera_chosen(doc);
    if (index >= json_array_size(camera.keys))
        return refuse_key(doc, index);
    json_t *owner = copy_owner(doc, &camera);
    if (json_array_size(camera.keys) > 1)
        json_array_remove(keys_in(owner), index);
    else
        json_object_del(owner, "path");
    return state_owner(doc, "Remove camera key", &camera, owner);
}
