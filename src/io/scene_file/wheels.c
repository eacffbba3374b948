/* From `wheels` to the contacts that they make at a time. */
#include <stdlib.h>

#include "io/scene_file/mud.h"

#define STANDING_S 1.0 /* how long a wheel with one key is on the ground */
#define CONTACTS_PER_AXLE 4
#define MOMENT_S 1e-4

static wold_result make_path(wold_scene_file *file, const scene_key *key, uint32_t index)
{
    path_settings settings = scene_wheel(file, index)->object.path;
    settings.face = true;
    settings.pitch = false;
    const path_owner owner = {.at = {.look_at = {{NAN, NAN, NAN}}}, .front = {{0, 0, -1}}};
    scene_path *path = &file->wheel_paths[index];
    if (!path_make(&settings, &owner, path))
        return IO_OUT_OF_MEMORY(&file->source.to);
    const double *at = path->keys->at.position.at;
    double y_m, span_s[2];
    scene_wheel_span(file, index, span_s);
    if (!wold_heightfield_height(file->terrain.field, at[0], at[2], &y_m))
        KEY_IGNORED(key, "starts where there is no ground, at x = %g, z = %g", at[0], at[2]);
    if (span_s[1] <= span_s[0])
        KEY_IGNORED(key, "has no effect, since its path lies outside the times from 0 to %d s",
                    WOLD_MAX_SCRIPTED_S);
    return WOLD_OK;
}

wold_result scene_load_wheels(wold_scene_file *file)
{
    const scene_settings *settings = &file->settings;
    const scene_key root = key_root(&file->source), wheels = key_member(&root, "wheels");
    const scene_key vehicles = key_member(&root, "vehicles");
    if (scene_has_wheels(file) && !file->terrain.field)
        return KEY_BAD_VALUE(settings->wheels.count ? &wheels : &vehicles,
                             "need a terrain; \"terrain\": {\"soil\": \"clay\"} is a level one");
    IO_TRY(scene_check_count(&wheels, settings->wheels.count, MAX_SCRIPTED_WHEELS));
    IO_TRY(scene_check_count(&vehicles, settings->vehicles.count, WOLD_MAX_VEHICLES));
    if (!scene_has_wheels(file))
        return WOLD_OK;
    double contacts = settings->wheels.count;
    for (uint32_t i = 0; i < settings->vehicles.count; i++) {
        const vehicle_settings *vehicle = (const vehicle_settings *)settings->vehicles.values + i;
        contacts += CONTACTS_PER_AXLE * (vehicle->object.model ? WOLD_MAX_AXLES : vehicle->axles);
    }
    if (contacts > WOLD_MAX_CONTACTS)
        return KEY_FAIL(&vehicles, WOLD_DIAGNOSTIC_LIMIT,
                        "and wheels touch the soil in %.0f places, and the limit is %d", contacts,
                        WOLD_MAX_CONTACTS);
    file->wheel_paths = calloc((size_t)settings->wheels.count + 1, sizeof *file->wheel_paths);
    file->vehicles = calloc((size_t)settings->vehicles.count + 1, sizeof *file->vehicles);
    if (!file->wheel_paths || !file->vehicles)
        return IO_OUT_OF_MEMORY(&file->source.to);
    for (uint32_t i = 0; i < settings->wheels.count; i++) {
        const scene_key key = key_item(&wheels, i);
        IO_TRY(make_path(file, &key, i));
    }
    return WOLD_OK;
}

void scene_free_mud(wold_scene_file *file)
{
    for (uint32_t i = 0; file->wheel_paths && i < file->settings.wheels.count; i++)
        free(file->wheel_paths[i].keys);
    free(file->wheel_paths);
    free(file->vehicles);
    free(file->waters);
    free(file->obstacles);
    free(file->props);
}

void scene_wheel_span(const wold_scene_file *file, uint32_t index, double span_s[2])
{
    const scene_path *path = &file->wheel_paths[index];
    const double last_s = path->count == 1 ? path->keys->time_s + STANDING_S
                          : path->loops    ? INFINITY
                                           : path->keys[path->count - 1].time_s;
    span_s[0] = fmax(path->keys->time_s, 0);
    span_s[1] = fmin(last_s, WOLD_MAX_SCRIPTED_S);
}

/* Over the ground. A loop's jump is no travel, so then it is that of the moment after. */
static vector velocity_at(const scene_path *path, vector position, double time_s)
{
    for (int side = -1; side <= 1; side += 2) {
        vector way = vector_add(path_at(path, time_s + side * MOMENT_S).position, position, -1);
        way.at[1] = 0;
        if (vector_length(way) <= 2 * FASTEST_WHEEL_M_PER_S * MOMENT_S)
            return vector_times(way, side / MOMENT_S);
    }
    return (vector){{0}};
}

static double forward_rad_per_s(const wheel_settings *wheel, double m_per_s)
{
    const double share = wheel->slip > 0 ? 1 / (1 - wheel->slip) : 1 + wheel->slip;
    return given_or(wheel->spin * RADIANS_PER_DEGREE, share * m_per_s / wheel->radius);
}

wold_contact_desc scene_wheel_contact(const wold_scene_file *file, uint32_t index, double time_s)
{
    const wheel_settings *wheel = scene_wheel(file, index);
    const scene_path *path = &file->wheel_paths[index];
    const path_place place = path_at(path, time_s);
    const vector front = path_direction(&place, (vector){{0, 0, -1}});
    const vector velocity = velocity_at(path, place.position, time_s);
    const double yaw_deg = atan2(-front.at[0], -front.at[2]) / RADIANS_PER_DEGREE;
    const vector hub = above_ground(
        file->terrain.field, (vector){{place.position.at[0], wheel->radius, place.position.at[2]}});

    wold_contact_desc contact = wold_contact_defaults();
    contact.transform = transform_from(hub.at, (double[]){0, yaw_deg, 0}, (vector){{1, 1, 1}});
    contact.id = index;
    floats_of(contact.size_m, (double[]){wheel->width, 2 * wheel->radius, 2 * wheel->radius}, 3);
    floats_of(contact.velocity_m_per_s, velocity.at, 3);
    contact.spin_rad_per_s = (float)-forward_rad_per_s(wheel, vector_length(velocity));
    contact.load_n = (float)wheel->load;
    contact.tread = (wold_tread)wheel->tread;
    contact.tread_pitch_m = (float)wheel->tread_pitch;
    return contact;
}
