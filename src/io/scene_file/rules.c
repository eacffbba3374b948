#include "io/scene_file/rules.h"

#include <wold/debug.h>
#include <wold/fog.h>
#include <wold/light.h>
#include <wold/view.h>

#define THINNEST_FOG_M 0.001
#define SHORTEST_STEP_S 1e-9

static wold_result refuse(const scene_key *owner, const char *name, const char *reason)
{
    const scene_key key = key_member(owner, name);
    return KEY_BAD_VALUE(&key, "%s", reason);
}

static bool is_zero(const double xyz[3])
{
    return is_given(xyz[0]) && !vector_has_direction(vector_of(xyz));
}

int environment_kind_of(const void *value)
{
    const environment_settings *environment = value;
    if (environment->type != SETTING_NO_CHOICE)
        return environment->type;
    if (environment->file)
        return ENVIRONMENT_IMAGE;
    return is_given(environment->luminance[0]) ? ENVIRONMENT_UNIFORM : ENVIRONMENT_UNSTATED;
}

int object_kind_of(const void *value)
{
    const object_settings *object = value;
    return object->cache.file ? OBJECT_CACHE : object->model ? OBJECT_MODEL : object->shape;
}

int light_kind_of(const void *value)
{
    return ((const light_settings *)value)->type;
}

int fog_volume_kind_of(const void *value)
{
    return ((const fog_volume_settings *)value)->shape;
}

vector fog_volume_sides_m(const fog_volume_settings *volume)
{
    vector sides = vector_of(volume->scale);
    for (size_t i = 0; i < 3; i++)
        sides.at[i] *= volume->shape == WOLD_FOG_SPHERE ? 2 * volume->radius : volume->size[i];
    return sides;
}

wold_result check_order(const scene_key *owner, const char *low_name, double low,
                        const char *high_name, double high)
{
    const scene_key key = key_member(owner, low_name);
    return low <= high ? WOLD_OK
                       : KEY_BAD_VALUE(&key, "must not exceed %s, which is %g", high_name, high);
}

wold_result check_environment(const scene_key *key, const void *value)
{
    const environment_settings *environment = value;
    if (environment->type == ENVIRONMENT_IMAGE && !environment->file)
        return refuse(key, "file", "is missing: an image environment needs a panorama");
    for (size_t i = 0; i < 3; i++)
        IO_TRY(check_order(key, "mie_scattering_per_km", environment->mie_scattering_per_km[i],
                           "mie_extinction_per_km", environment->mie_extinction_per_km[i]));
    IO_TRY(check_order(key, "ozone_bottom_km", environment->ozone_bottom_km, "ozone_peak_km",
                       environment->ozone_peak_km));
    return check_order(key, "ozone_peak_km", environment->ozone_peak_km, "ozone_top_km",
                       environment->ozone_top_km);
}

wold_result check_camera(const scene_key *key, const void *value)
{
    const camera_settings *camera = value;
    const double view[3] = {camera->look_at[0] - camera->position[0],
                            camera->look_at[1] - camera->position[1],
                            camera->look_at[2] - camera->position[2]};
    /* A key that was left out is NaN, which passes every comparison here. */
    if (is_zero(view))
        return refuse(key, "look_at", "must differ from the camera's position");
    if (is_zero(camera->up))
        return refuse(key, "up", "must not be zero");
    if (camera->far_m <= camera->near_m)
        return refuse(key, "far", "must be beyond near");
    return WOLD_OK;
}

wold_result check_material(const scene_key *key, const void *value)
{
    const material_settings *material = value;
    if (material->ior > 0 && material->ior < 1)
        return refuse(key, "ior", "must be at least 1, or 0");
    if (material->maps[MAP_EMISSIVE].file && is_zero(material->emissive)) {
        const scene_key map = key_member(key, "emissive_map");
        KEY_IGNORED(&map, "has no effect while emissive, which it multiplies, is 0");
    }
    if (material->base_color[3] < 1 && material->alpha_mode == WOLD_ALPHA_OPAQUE) {
        const scene_key color = key_member(key, "base_color");
        KEY_IGNORED(&color, "has an alpha, which has no effect while alpha_mode is \"opaque\"");
    }
    return WOLD_OK;
}

wold_result check_object(const scene_key *key, const void *value)
{
    const object_settings *object = value;
    const bool has_shape = object->shape != SETTING_NO_CHOICE;
    if (has_shape && object->model)
        return KEY_BAD_VALUE(key, "has both a model and a shape; give one");
    if (object->cache.file && (has_shape || object->model))
        return KEY_BAD_VALUE(key, "has both a cache and a %s; give one",
                             has_shape ? "shape" : "model");
    if (!has_shape && !object->model && !object->cache.file)
        return KEY_BAD_VALUE(key, "needs a model or a shape, or a cache");
    if (object->shape == OBJECT_BOX && is_given(object->size[0]) && !is_given(object->size[2]))
        return refuse(key, "size", "of a box must be 3 numbers, [x, y, z]");
    if (object->shape == OBJECT_PLANE && is_given(object->size[2]))
        return refuse(key, "size", "of a plane must be 2 numbers, [x, z]");
    if (object->first_person && object->on_ground)
        return refuse(key, "on_ground",
                      "cannot go with first_person, which places it from the camera");
    const scene_key align = key_member(key, "align");
    if (object->align > 0 && !object->on_ground)
        KEY_IGNORED(&align, "has no effect without on_ground");
    return WOLD_OK;
}

wold_result check_light(const scene_key *key, const void *value)
{
    const light_settings *light = value;
    if (light->type != WOLD_LIGHT_POINT && is_zero(light->direction))
        return refuse(key, "direction", "must not be zero");
    if (light->type == WOLD_LIGHT_SPOT)
        return check_order(key, "inner_angle", light->inner_angle, "outer_angle",
                           light->outer_angle);
    return WOLD_OK;
}

wold_result check_later(const scene_key *item, const char *name, double time_s, double before_s)
{
    const scene_key key = key_member(item, name);
    return time_s - before_s >= SHORTEST_STEP_S
               ? WOLD_OK
               : KEY_BAD_VALUE(&key, "must be later than the one before, which is %.10g, not %.10g",
                               before_s, time_s);
}

/* All else that can have a path is an item of a list. */
static void warn_of_cameras_keys(const scene_key *key, const path_settings *path)
{
    if (key->parent->name)
        return;
    const scene_key clearance = key_member(key, "clearance");
    if (is_given(path->clearance))
        KEY_IGNORED(&clearance, "has no effect but in a camera's path");
    for (uint32_t i = 0; i < path->keys.count; i++) {
        const scene_key item = key_item(key, i), fov_y = key_member(&item, "fov_y");
        if (is_given(((const path_key_settings *)path->keys.values)[i].fov_y)) {
            KEY_IGNORED(&fov_y, "has no effect but in a camera's path");
            return;
        }
    }
}

wold_result check_path(const scene_key *key, const void *value)
{
    const path_settings *path = value;
    const path_key_settings *keys = path->keys.values;
    if (path->keys.count == 0)
        return KEY_BAD_VALUE(key, "needs at least one key");
    for (uint32_t i = 0; i < path->keys.count; i++) {
        const scene_key item = key_item(key, i);
        if (i > 0)
            IO_TRY(check_later(&item, "time", keys[i].time, keys[i - 1].time));
        if (path->face && is_given(keys[i].look_at[0]))
            return refuse(&item, "look_at", "cannot be used with face, which also turns it");
    }
    const scene_key pitch = key_member(key, "pitch");
    if (path->pitch && !path->face)
        KEY_IGNORED(&pitch, "has no effect without face");
    const scene_key ease = key_member(key, "ease");
    if (path->ease && !path->smooth)
        KEY_IGNORED(&ease, "has no effect while smooth is false");
    warn_of_cameras_keys(key, path);
    return WOLD_OK;
}

wold_result check_animation(const scene_key *key, const void *value)
{
    const animation_settings *animation = value;
    const cue_settings *cues = animation->timeline.values;
    const scene_key list = key_member(key, "timeline");
    for (uint32_t i = 0; i < animation->timeline.count; i++) {
        const scene_key item = key_item(&list, i);
        const scene_key start = key_member(&item, "start");
        if (i > 0)
            IO_TRY(check_later(&item, "start", cues[i].start, cues[i - 1].start));
        if (is_given(animation->period) &&
            (cues[i].start < 0 || cues[i].start >= animation->period))
            return KEY_BAD_VALUE(&start, "must be from 0 to below period, which is %g",
                                 animation->period);
    }
    return WOLD_OK;
}

static wold_result check_power_of_two(const scene_key *owner, const char *name, double size)
{
    const scene_key key = key_member(owner, name);
    const double below = ldexp(1, ilogb(size));
    return size == below ? WOLD_OK
                         : KEY_BAD_VALUE(&key, "must be a power of two, such as %g or %g, not %g",
                                         below, 2 * below, size);
}

wold_result check_shadows(const scene_key *key, const void *value)
{
    const shadows_settings *shadows = value;
    IO_TRY(check_power_of_two(key, "cascade_size", shadows->cascade_size));
    return check_power_of_two(key, "atlas_size", shadows->atlas_size);
}

wold_result check_fog(const scene_key *key, const void *value)
{
    const fog_settings *fog = value;
    const scene_key volumes = key_member(key, "volumes");
    if (fog->volumes.count > WOLD_MAX_FOG_VOLUMES)
        return KEY_FAIL(&volumes, WOLD_DIAGNOSTIC_LIMIT, "has %u items, and the limit is %d",
                        fog->volumes.count, WOLD_MAX_FOG_VOLUMES);
    if (!is_given(fog->extinction) && !fog->volumes.given)
        KEY_IGNORED(key, "has no effect without an extinction or volumes");
    return WOLD_OK;
}

wold_result check_fog_volume(const scene_key *key, const void *value)
{
    const vector sides = fog_volume_sides_m(value);
    for (size_t i = 0; i < 3; i++) {
        const double side_m = fabs(sides.at[i]);
        if (side_m < THINNEST_FOG_M || side_m > WOLD_MAX_POSITION_M)
            return KEY_BAD_VALUE(key, "must be from %g to %g m across, not %g", THINNEST_FOG_M,
                                 WOLD_MAX_POSITION_M, side_m);
    }
    return WOLD_OK;
}

wold_result check_debug(const scene_key *key, const void *value)
{
    const debug_settings *debug = value;
    if (debug->view == WOLD_DEBUG_IMAGE && !debug->image)
        return refuse(key, "image", "is missing: the view \"image\" needs the name of one");
    return WOLD_OK;
}
