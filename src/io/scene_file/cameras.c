/* Lists the file's cameras and its models', and chooses one. framing.c supplies what it lacks. */
#include <stdlib.h>

#include "io/scene_file/calibration.h"
#include "io/scene_file/mud.h"
#include "io/scene_file/rules.h"

static const camera_settings no_camera = {.projection = SETTING_NO_CHOICE,
                                          .position = {NAN, NAN, NAN},
                                          .look_at = {NAN, NAN, NAN},
                                          .up = {NAN, NAN, NAN},
                                          .azimuth = NAN,
                                          .elevation = NAN,
                                          .fov_y = NAN,
                                          .height = NAN,
                                          .near_m = NAN,
                                          .far_m = NAN,
                                          .fx = NAN,
                                          .fy = NAN,
                                          .cx = NAN,
                                          .cy = NAN,
                                          .image_size = {NAN, NAN},
                                          .path.clearance = NAN,
                                          .on_ground = SETTING_NO_CHOICE};

#define MAX_CAMERAS 1000000
#define MIN_NEAR_M 1e-11
#define BESIDE_VEHICLE ((vector){{8, 3.5, -7}}) /* in its frame, at time 0 */

static uint32_t camera_count_of(const wold_scene_file *file, const scene_object *object)
{
    const wold_model *model = scene_model_of(file, object);
    return model ? wold_model_get_scene(model, object->scene)->camera_count : 0;
}

static wold_result list_cameras(wold_scene_file *file)
{
    const setting_items *named = &file->settings.cameras;
    uint64_t count = named->count;
    for (uint32_t i = 0; i < file->object_count; i++)
        count += camera_count_of(file, &file->objects[i]);
    if (count > MAX_CAMERAS)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_LIMIT,
                       "the scene has %llu cameras, and the limit is %d", (unsigned long long)count,
                       MAX_CAMERAS);
    file->camera_names = calloc((size_t)count + 1, sizeof *file->camera_names);
    if (!file->camera_names)
        return IO_OUT_OF_MEMORY(&file->source.to);

    for (uint32_t i = 0; i < named->count; i++)
        file->camera_names[file->info.cameras++] = named->names[i];
    for (const scene_object *object = file->objects; object < file->objects + file->object_count;
         object++) {
        for (uint32_t i = 0; i < camera_count_of(file, object); i++)
            file->camera_names[file->info.cameras++] =
                wold_model_get_camera(scene_model_of(file, object), object->scene, i)->name;
    }
    return WOLD_OK;
}

/* A model's camera moves, turns and grows with its object. */
static camera_settings place_camera(const wold_camera_desc *own, const wold_transform *transform)
{
    const vector position = transform_point(transform, vector_of(own->position_m));
    const vector look_at = transform_point(transform, vector_of(own->look_at_m));
    const vector up = transform_direction(transform, vector_unit(vector_of_floats(own->up)));
    const double depth_scale =
        vector_length(vector_add(look_at, position, -1)) /
        vector_length(vector_add(vector_of(own->look_at_m), vector_of(own->position_m), -1));

    camera_settings camera = no_camera;
    memcpy(camera.position, position.at, sizeof camera.position);
    memcpy(camera.look_at, look_at.at, sizeof camera.look_at);
    memcpy(camera.up, up.at, sizeof camera.up);
    camera.projection = (int)own->projection;
    camera.near_m = own->near_m * depth_scale;
    if (own->projection == WOLD_PERSPECTIVE) {
        camera.fov_y = own->fov_y_deg;
    } else {
        camera.height = own->height_m * vector_length(up);
        camera.far_m = own->far_m * depth_scale;
    }
    return camera;
}

/* Notes which model's it is, if it may move with one. */
static camera_settings take_camera(const wold_scene_file *file, scene_camera *chosen)
{
    uint32_t index = chosen->index;
    const setting_items *named = &file->settings.cameras;
    if (index == SCENE_NONE)
        return no_camera;
    if (index < named->count)
        return ((const camera_settings *)named->values)[index];
    index -= named->count;
    const scene_object *object = file->objects;
    while (index >= camera_count_of(file, object))
        index -= camera_count_of(file, object++);
    const wold_model_camera *own =
        wold_model_get_camera(scene_model_of(file, object), object->scene, index);
    if (object->track && (object->track->moves || object->track->timeline.count > 0)) {
        chosen->of_model.track = object->track;
        chosen->of_model.index = index;
    }
    return place_camera(own->desc, &object->transform);
}

static wold_result find_camera(const wold_scene_file *file, const scene_key *key,
                               setting_reference wanted, uint32_t *index)
{
    const uint32_t count = file->info.cameras;
    for (*index = 0; *index < count; ++*index)
        if (wanted.name ? strcmp(wold_scene_file_camera_name(file, *index), wanted.name) == 0
                        : wanted.index == *index)
            return WOLD_OK;
    *index = SCENE_NONE;
    if (wanted.name && strcmp(wanted.name, "auto") == 0)
        return WOLD_OK;
    if (!wanted.name)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_BAD_INDEX,
                        "%u is not there: the scene has %u, counted from 0", wanted.index, count);
    name_search search = {.wanted = wanted.name};
    for (uint32_t i = 0; i < count; i++)
        name_search_offer(&search, file->camera_names[i]);
    name_search_offer(&search, "auto");
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(key, "\"%s\" is not a camera's name; %s", wanted.name,
                         looks_like_json(wanted.name) ? "as JSON it is broken, so check its quoting"
                                                      : advice.text);
}

static bool has_direction(const camera_settings *camera)
{
    return is_given(camera->azimuth) || is_given(camera->elevation);
}

static bool is_carried(const camera_settings *camera)
{
    return camera->path.keys.given || camera->attach.to.given;
}

/* Whether it says where it is, and does not just change another camera. */
static bool has_own_place(const camera_settings *camera)
{
    return is_given(camera->position[0]) || has_direction(camera) || is_carried(camera);
}

static bool is_left_open(const camera_settings *camera)
{
    return !has_own_place(camera) && !is_given(camera->look_at[0]) && !camera->watch.given;
}

/* Props often carry the camera of the program they were made in, so a model's own is taken only
 * when the model is the whole scene. */
static uint32_t default_camera(const wold_scene_file *file, const camera_settings *stated)
{
    if (file->info.cameras == 0 || has_own_place(stated))
        return SCENE_NONE;
    const bool has_one = file->settings.cameras.count > 0 ||
                         (file->object_count == 1 && !file->terrain.field) ||
                         file->source.bare_model;
    return has_one ? 0 : SCENE_NONE;
}

static void lay_over(camera_settings *camera, const camera_settings *changes)
{
    const bool is_framed_anew = has_direction(changes);
    for (size_t i = 0; i < 3; i++) {
        camera->position[i] =
            given_or(changes->position[i], is_framed_anew ? NAN : camera->position[i]);
        camera->look_at[i] =
            given_or(changes->look_at[i], is_framed_anew ? NAN : camera->look_at[i]);
        camera->up[i] = given_or(changes->up[i], is_framed_anew ? NAN : camera->up[i]);
    }
    camera->azimuth = given_or(changes->azimuth, camera->azimuth);
    camera->elevation = given_or(changes->elevation, camera->elevation);
    lay_lens_over(camera, changes);
    camera->height = given_or(changes->height, camera->height);
    camera->near_m = given_or(changes->near_m, camera->near_m);
    camera->far_m = given_or(changes->far_m, camera->far_m);
    if (changes->projection != SETTING_NO_CHOICE)
        camera->projection = changes->projection;
    if (changes->on_ground != SETTING_NO_CHOICE)
        camera->on_ground = changes->on_ground;
    if (changes->watch.given || changes->camera_to_world.given || is_framed_anew)
        camera->watch = changes->watch;
    if (has_own_place(changes))
        camera->path = changes->path;
    if (changes->attach.to.given || is_framed_anew)
        camera->attach = changes->attach;
}

static bool every_key_has_position(const path_settings *path)
{
    const path_key_settings *keys = path->keys.values;
    for (uint32_t i = 0; i < path->keys.count; i++)
        if (!is_given(keys[i].position[0]))
            return false;
    return true;
}

/* What a placed camera looks at, unless it says. */
static vector subject_of(const wold_scene_file *file)
{
    return file->terrain.field ? scene_summit(file) : scene_middle(file);
}

/* What the keys of the camera's path leave out, in the frame of what it is attached to. */
static path_owner owner_of_path(const wold_scene_file *file, camera_settings *camera,
                                const wold_heightfield *ground)
{
    path_owner owner = {.at = {vector_of(camera->position), {{0}}, vector_of(camera->look_at), 0},
                        .front = {{0, 0, -1}},
                        .ground = ground,
                        .leaves_ground = is_given(camera->path.clearance),
                        .rotation_turns_front = true};
    const bool is_attached = camera->attach.to.given;
    if (!is_given(camera->position[0]) && !is_attached && !every_key_has_position(&camera->path)) {
        wold_camera_desc framed;
        scene_frame_camera(file, camera, (picture_shape){USUAL_ASPECT, USUAL_ROWS}, &framed);
        owner.at.position = from_ground(ground, vector_of(framed.position_m));
        camera->fov_y = framed.fov_y_deg;
    } else if (!is_given(camera->position[0])) {
        owner.at.position = (vector){{0}};
    }
    if (!is_given(camera->look_at[0]) && (is_attached || !scene_is_empty(file)))
        owner.at.look_at = is_attached ? (vector){{0}} : from_ground(ground, subject_of(file));
    owner.at.zoom = zoom_of(given_or(camera->fov_y, wold_camera_defaults().fov_y_deg));
    return owner;
}

static wold_result plan_flight(const wold_scene_file *file, const scene_key *key,
                               scene_camera *chosen)
{
    const camera_settings *camera = &chosen->start;
    const scene_path *path = &chosen->pointer.path;
    const scene_key route = key_member(key, "path");
    const scene_key clearance = key_member(&route, "clearance");
    const bool has_clearance = is_given(camera->path.clearance);
    const wold_heightfield *terrain =
        has_clearance && !camera->attach.to.given ? file->terrain.field : NULL;
    if (has_clearance && !terrain)
        KEY_IGNORED(&clearance, "has no effect %s",
                    file->terrain.field ? "with attach" : "without a terrain");
    if (path->zooms && camera->projection == WOLD_ORTHOGRAPHIC)
        KEY_IGNORED(&route, "has a fov_y, which has no effect on a camera that is orthographic");
    if (!flight_plan(path, terrain, camera->path.clearance, &chosen->flight))
        return IO_OUT_OF_MEMORY(&file->source.to);
    return WOLD_OK;
}

/* Leaves the camera placed as it is at time 0. */
static wold_result carry_camera(const wold_scene_file *file, const scene_key *key,
                                scene_camera *chosen, const wold_heightfield *ground)
{
    camera_settings *camera = &chosen->start;
    scene_pointer *pointer = &chosen->pointer;
    if (camera->attach.to.given && !pointer->anchor.track)
        pointer->anchor = file->named_camera_anchors[chosen->index];
    const path_owner owner = owner_of_path(file, camera, ground);
    if (!path_make(&camera->path, &owner, &pointer->path))
        return IO_OUT_OF_MEMORY(&file->source.to);
    IO_TRY(plan_flight(file, key, chosen));
    chosen->up = is_given(camera->up[0]) ? vector_of(camera->up) : (vector){{0, 1, 0}};

    const wold_transform base = anchor_frame_at_start(&pointer->anchor);
    wold_camera_desc start = wold_camera_defaults();
    flight_aim_camera(&pointer->path, &chosen->flight, chosen->up, &base, 0, &start);
    memcpy(camera->position, start.position_m, sizeof camera->position);
    memcpy(camera->look_at, start.look_at_m, sizeof camera->look_at);
    memcpy(camera->up, vector_of_floats(start.up).at, sizeof camera->up);
    if (pointer->path.zooms)
        camera->fov_y = start.fov_y_deg;
    return WOLD_OK;
}

/* For a camera that stands still, in a file with a terrain. */
static wold_result place_on_terrain(wold_scene_file *file, camera_settings *camera,
                                    const wold_heightfield *ground)
{
    const bool is_placed = is_given(camera->position[0]);
    if (is_placed)
        memcpy(camera->position, above_ground(ground, vector_of(camera->position)).at,
               sizeof camera->position);
    if (is_given(camera->look_at[0])) {
        memcpy(camera->look_at, above_ground(ground, vector_of(camera->look_at)).at,
               sizeof camera->look_at);
    } else if (is_placed) {
        const vector summit = subject_of(file);
        if (vector_has_direction(vector_add(summit, vector_of(camera->position), -1)))
            memcpy(camera->look_at, summit.at, sizeof camera->look_at);
    }
    return is_placed ? WOLD_OK : scene_choose_vista(file, camera);
}

/* Before the camera is placed: `look_at` becomes a point of the world, as at time 0. */
static wold_result watch_vehicle(const wold_scene_file *file, const scene_key *key,
                                 scene_camera *chosen, const wold_heightfield *ground)
{
    camera_settings *camera = &chosen->start;
    IO_TRY(scene_find_watched(file, key, camera->watch, &chosen->watched.track));
    if (!chosen->watched.track)
        return WOLD_OK;
    const wold_transform *start = &chosen->watched.track->start;
    chosen->watched.point =
        is_given(camera->look_at[0]) ? vector_of(camera->look_at) : WATCHED_POINT;
    chosen->watched.goes_along = !is_given(camera->position[0]) && !is_carried(camera);
    if (chosen->watched.goes_along)
        memcpy(camera->position, from_ground(ground, transform_point(start, BESIDE_VEHICLE)).at,
               sizeof camera->position);
    memcpy(camera->look_at, from_ground(ground, transform_point(start, chosen->watched.point)).at,
           sizeof camera->look_at);
    return WOLD_OK;
}

static void warn_if_given(const scene_key *owner, const char *name, double value, const char *why)
{
    const scene_key key = key_member(owner, name);
    if (is_given(value))
        KEY_IGNORED(&key, "has no effect on a camera that %s", why);
}

static void warn_of_unused(const scene_key *key, const camera_settings *stated,
                           const camera_settings *camera)
{
    if (camera->projection == WOLD_ORTHOGRAPHIC) {
        warn_if_given(key, "fov_y", stated->fov_y, "is orthographic");
    } else {
        warn_if_given(key, "height", stated->height, "is not orthographic");
        warn_if_given(key, "far", stated->far_m, "is not orthographic");
    }
    if (is_given(camera->position[0])) {
        warn_if_given(key, "azimuth", stated->azimuth, "has a position");
        warn_if_given(key, "elevation", stated->elevation, "has a position");
    }
}

/* Real ground is seldom near y = 0, where people are used to putting a camera. */
static void warn_if_buried(const wold_scene_file *file, const scene_key *key, const double at[3])
{
    double y_m;
    if (wold_heightfield_height(file->terrain.field, at[0], at[2], &y_m) && at[1] < y_m - 0.001)
        key_report(key, WOLD_SEVERITY_WARNING, WOLD_DIAGNOSTIC_BAD_VALUE,
                   "is under the ground, which is at y = %g there; camera.on_ground counts its "
                   "height from that",
                   y_m);
}

/* A huge scene, or a very long lens, is framed from very far away. */
static wold_result check_reach(const wold_scene_file *file, const scene_key *key,
                               const camera_settings *start)
{
    wold_camera_desc camera;
    scene_frame_camera(file, start, (picture_shape){1, USUAL_ROWS}, &camera);
    for (size_t i = 0; i < 3; i++)
        if (!(fabs(camera.position_m[i]) <= WOLD_MAX_POSITION_M))
            return KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT,
                            "would be more than %g m from the origin; give it a position",
                            WOLD_MAX_POSITION_M);
    return WOLD_OK;
}

static wold_result choose(wold_scene_file *file, scene_key key, const camera_settings *stated,
                          scene_camera *chosen)
{
    camera_settings *camera = &chosen->start;
    uint32_t index = default_camera(file, stated);
    if (stated->use.given)
        IO_TRY(find_camera(file, &key, stated->use, &index));
    else if (index != SCENE_NONE && file->settings.cameras.count > 1)
        /* A tool that sorts keys would change which is the first. */
        KEY_IGNORED(&key, "names none of cameras, so the first, \"%s\", is used",
                    file->camera_names[0]);

    chosen->index = index;
    chosen->stated = *stated;
    *camera = take_camera(file, chosen);
    lay_over(camera, stated);
    IO_TRY(scene_settle_lens(file, &key, chosen));
    if (has_own_place(stated))
        chosen->of_model.track = NULL;
    const wold_heightfield *ground =
        scene_ground_for(file, &key, switch_or(camera->on_ground, false), &camera->attach);
    if (index == SCENE_NONE && !stated->use.given && is_left_open(camera))
        camera->watch.given = file->settings.vehicles.count > 0;
    IO_TRY(watch_vehicle(file, &key, chosen, ground));
    if (is_carried(camera))
        IO_TRY(carry_camera(file, &key, chosen, ground));
    if (is_carried(camera) && chosen->watched.track)
        memcpy(camera->look_at,
               transform_point(&chosen->watched.track->start, chosen->watched.point).at,
               sizeof camera->look_at);
    const camera_settings unplaced = *camera;
    if (file->terrain.field && !is_carried(camera))
        IO_TRY(place_on_terrain(file, camera, ground));
    IO_TRY(check_camera(&key, camera));
    if (camera->projection != WOLD_ORTHOGRAPHIC && camera->near_m < MIN_NEAR_M) {
        const scene_key near_key = key_member(&key, "near");
        return KEY_BAD_VALUE(&near_key, "must be at least %g unless the camera is orthographic",
                             MIN_NEAR_M);
    }
    warn_of_unused(&key, stated, &unplaced);
    warn_if_buried(file, &key, camera->position);
    return check_reach(file, &key, camera);
}

void scene_free_camera(scene_camera *camera)
{
    free(camera->pointer.path.keys);
    flight_free(&camera->flight);
}

/* It is chosen as it would be if it were the file's `camera`. */
static wold_result choose_culling_camera(wold_scene_file *file, const scene_key *root)
{
    const scene_key debug = key_member(root, "debug");
    scene_camera chosen = {0};
    const wold_result result = choose(file, key_member(&debug, "culling_camera"),
                                      &file->settings.debug.culling_camera, &chosen);
    file->culling_camera = chosen.start;
    scene_free_camera(&chosen);
    return result;
}

/* Choosing each would take a search for a vista, so only their lenses are checked. */
static wold_result check_other_lenses(const wold_scene_file *file, const scene_key *root)
{
    const scene_key list = key_member(root, "cameras");
    const setting_items *named = &file->settings.cameras;
    for (uint32_t i = 0; i < named->count; i++) {
        const scene_key key = key_member(&list, named->names[i]);
        if (i != file->camera.index)
            IO_TRY(check_stated_lens(&key, (const camera_settings *)named->values + i));
    }
    return WOLD_OK;
}

wold_result scene_choose_camera(wold_scene_file *file)
{
    IO_TRY(list_cameras(file));
    const scene_key root = key_root(&file->source);
    IO_TRY(choose(file, key_member(&root, "camera"), &file->settings.camera, &file->camera));
    IO_TRY(check_other_lenses(file, &root));
    return scene_stated(file, "debug", "culling_camera") ? choose_culling_camera(file, &root)
                                                         : WOLD_OK;
}

wold_result scene_choose_other_camera(const wold_scene_file *file, uint32_t index,
                                      scene_camera *camera)
{
    const scene_key root = key_root(&file->source), list = key_member(&root, "cameras");
    const scene_key key = index < file->settings.cameras.count
                              ? key_member(&list, file->camera_names[index])
                              : key_member(&root, "camera");
    camera_settings naming = no_camera;
    naming.use = (setting_reference){.index = index, .given = true};
    /* An open file is only read, so what the search for a vista finds goes on another shelf. */
    wold_scene_file stand_in = *file;
    stand_in.shelf = (scene_shelf){.earlier = &file->shelf};
    *camera = (scene_camera){0};
    const wold_result result = choose(&stand_in, key, &naming, camera);
    shelf_free(&stand_in.shelf);
    return result;
}
