/* From `vehicles` to their descs, and finding one by its name. */
#include "io/scene_file/mud.h"

#define NEAREST_AIM_M 1.0 /* a point of a route that is nearer gives no heading */
/* What a vehicle's desc allows, for each kilogram. */
#define MOST_KW_PER_KG 1.0
#define MOST_PULL_N_PER_KG 100.0

static double heading_deg(const vehicle_settings *settings)
{
    const double *points_m = settings->route.points.values;
    for (size_t i = 0; i < settings->route.points.count; i++) {
        const double east_m = points_m[2 * i] - settings->position[0];
        const double south_m = points_m[2 * i + 1] - settings->position[1];
        if (hypot(east_m, south_m) >= NEAREST_AIM_M)
            return atan2(-east_m, -south_m) / RADIANS_PER_DEGREE;
    }
    return 0;
}

static wold_result name_wheel_nodes(const wold_model *model, const scene_key *owner,
                                    scene_vehicle *vehicle)
{
    const setting_items *nodes = &vehicle->settings->wheel_nodes;
    const scene_key list = key_member(owner, "wheel_nodes");
    IO_TRY(scene_check_count(&list, nodes->count,
                             sizeof vehicle->wheel_nodes / sizeof *vehicle->wheel_nodes));
    for (uint32_t i = 0; i < nodes->count; i++) {
        const scene_key key = key_item(&list, i);
        uint32_t node = 0;
        IO_TRY(scene_find_part(&key, "node", ((const setting_reference *)nodes->values)[i], model,
                               wold_model_get_info(model)->node_count, wold_model_get_node_name,
                               &node));
        vehicle->wheel_nodes[i] = wold_model_get_node_name(model, node);
    }
    return WOLD_OK;
}

wold_vehicle_model_desc scene_describe_vehicle_model(const wold_scene_file *file,
                                                     const scene_vehicle *vehicle)
{
    wold_vehicle_model_desc desc = wold_vehicle_model_defaults();
    desc.log = file->source.to.log;
    desc.model = scene_model_of(file, &vehicle->look);
    desc.wheel_nodes = vehicle->wheel_nodes;
    desc.wheel_node_count = vehicle->settings->wheel_nodes.count;
    desc.scene = vehicle->look.scene;
    desc.scale = (float)vehicle->settings->scale;
    desc.rotation_deg = (float)fmod(desc.rotation_deg + vehicle->settings->model_rotation, 360);
    return desc;
}

static wold_result fit_model(const wold_scene_file *file, const scene_key *owner,
                             scene_vehicle *vehicle)
{
    IO_TRY(name_wheel_nodes(scene_model_of(file, &vehicle->look), owner, vehicle));
    const scene_key key = key_member(owner, "model");
    named_file_log context = {&key, .may_be_missing = false};
    wold_vehicle_model_desc desc = scene_describe_vehicle_model(file, vehicle);
    desc.log = named_file_log_of(&context);
    return wold_vehicle_model_fit(&desc, &vehicle->desc);
}

/* The frame rises and sinks with the hubs. */
static void fit_wheels(const vehicle_settings *settings, wold_vehicle_desc *desc)
{
    const float rise_m = (float)settings->wheel_radius - desc->wheel_radius_m;
    desc->wheel_radius_m = (float)settings->wheel_radius;
    desc->wheel_width_m = (float)settings->wheel_width;
    desc->hull_min_m[1] += rise_m;
    desc->hull_max_m[1] += rise_m;
    desc->center_of_mass_y_m += rise_m;
}

/* One that is left out is lowered to suit a light vehicle. */
static wold_result take_at_most(const scene_key *owner, const char *name, double stated,
                                double most, float *value)
{
    const scene_key key = key_member(owner, name);
    if (stated > most)
        return KEY_BAD_VALUE(&key, "must be at most %.0f for a vehicle of this mass", floor(most));
    *value = fminf((float)given_or(stated, *value), (float)floor(most));
    return WOLD_OK;
}

static wold_result fit_engine(const scene_key *key, const vehicle_settings *settings,
                              wold_vehicle_desc *desc)
{
    const float mass_kg = (float)given_or(settings->mass, desc->mass_kg);
    desc->brake_n_m *= mass_kg / desc->mass_kg;
    desc->mass_kg = mass_kg;
    desc->top_speed_m_per_s = (float)settings->top_speed;
    IO_TRY(take_at_most(key, "power", settings->power, MOST_KW_PER_KG * mass_kg, &desc->power_kw));
    return take_at_most(key, "torque", settings->torque,
                        MOST_PULL_N_PER_KG * mass_kg * desc->wheel_radius_m, &desc->torque_n_m);
}

static void warn_of_route_off_ground(const wold_scene_file *file, const scene_key *owner,
                                     const setting_items *points)
{
    const scene_key key = key_member(owner, "route");
    const double *at = points->values;
    double y_m;
    for (uint32_t i = 0; i < points->count; i++, at += 2) {
        if (!wold_heightfield_height(file->terrain.field, at[0], at[1], &y_m)) {
            KEY_IGNORED(&key, "ends early, since there is no ground at x = %g, z = %g", at[0],
                        at[1]);
            return;
        }
    }
}

/* So near, two hulls overlap whichever way they face. */
static wold_result check_room(const wold_scene_file *file, const scene_key *owner,
                              const scene_vehicle *vehicle)
{
    const scene_key key = key_member(owner, "position");
    const wold_vehicle_desc *own = &vehicle->desc;
    for (uint32_t i = 0; file->vehicles + i < vehicle; i++) {
        const wold_vehicle_desc *other = &file->vehicles[i].desc;
        if (hypot(own->position_m[0] - other->position_m[0],
                  own->position_m[1] - other->position_m[1]) <
            fminf(own->hull_max_m[0], other->hull_max_m[0]))
            return KEY_BAD_VALUE(&key, "is inside vehicles[%u]; give each a place of its own", i);
    }
    return WOLD_OK;
}

wold_result scene_describe_vehicle(const wold_scene_file *file, const scene_key *key,
                                   scene_vehicle *vehicle)
{
    const vehicle_settings *settings = vehicle->settings;
    const double *at = settings->position;
    const scene_key position = key_member(key, "position");
    double y_m;
    if (!wold_heightfield_height(file->terrain.field, at[0], at[1], &y_m))
        return KEY_BAD_VALUE(&position, "is where there is no ground, at x = %g, z = %g", at[0],
                             at[1]);
    wold_vehicle_desc *desc = &vehicle->desc;
    *desc = wold_vehicle_defaults((uint32_t)settings->axles);
    memcpy(desc->position_m, at, sizeof desc->position_m);
    desc->rotation_deg = (float)fmod(given_or(settings->rotation, heading_deg(settings)), 360);
    desc->tread = (wold_tread)settings->tread;
    desc->steering_deg = (float)settings->steering_angle;
    vehicle->start = (object_settings){.position = {at[0], 0, at[1]},
                                       .rotation = {0, desc->rotation_deg, 0},
                                       .scale = {1, 1, 1},
                                       .on_ground = true,
                                       .align = 1};
    if (settings->object.model)
        IO_TRY(fit_model(file, key, vehicle));
    else
        fit_wheels(settings, desc);
    warn_of_route_off_ground(file, key, &settings->route.points);
    IO_TRY(check_room(file, key, vehicle));
    return fit_engine(key, settings, desc);
}

const scene_track *scene_vehicle_named(const wold_scene_file *file, const char *name)
{
    for (uint32_t i = 0; name && i < file->settings.vehicles.count; i++) {
        const char *own = file->vehicles[i].settings->object.name;
        if (own && strcmp(own, name) == 0)
            return file->vehicles[i].track;
    }
    return NULL;
}

wold_result scene_find_watched(const wold_scene_file *file, const scene_key *owner,
                               setting_reference wanted, const scene_track **track)
{
    const uint32_t count = file->settings.vehicles.count;
    const scene_key key = key_member(owner, "watch");
    *track = scene_vehicle_named(file, wanted.name);
    if (!wanted.given || *track)
        return WOLD_OK;
    if (!wanted.name && wanted.index >= count)
        return KEY_FAIL(&key, WOLD_DIAGNOSTIC_BAD_INDEX,
                        "%u is not there: vehicles has %u, counted from 0", wanted.index, count);
    if (!wanted.name) {
        *track = file->vehicles[wanted.index].track;
        return WOLD_OK;
    }
    name_search search = {.wanted = wanted.name};
    for (uint32_t i = 0; i < count; i++)
        if (file->vehicles[i].settings->object.name)
            name_search_offer(&search, file->vehicles[i].settings->object.name);
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(&key, "\"%s\" is not a vehicle's name; %s", wanted.name, advice.text);
}

uint32_t wold_scene_file_vehicle_count(const wold_scene_file *file)
{
    return file ? file->settings.vehicles.count : 0;
}
