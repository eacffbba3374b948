/* The soil, water, wheels and vehicles of an open scene file. It needs no device. */
#ifndef WOLD_IO_SCENE_FILE_MUD_H
#define WOLD_IO_SCENE_FILE_MUD_H

#include <wold/vehicle_model.h>
#include <wold/water.h>

#include "io/scene_file/contents.h"
#include "io/scene_file/settings_of_mud.h"

#define MAX_PROPS 256

typedef struct scene_vehicle {
    const vehicle_settings *settings;
    scene_object look;     /* only its model and that one's scene */
    object_settings start; /* of its track: on the ground, before the soil has given way */
    scene_track *track;
    wold_vehicle_desc desc;
    const char *wheel_nodes[2 * WOLD_MAX_WHEELS];
} scene_vehicle;

/* An object that stands on the ground, and that spray may reach. */
typedef struct scene_prop {
    wold_transform box;
    double distance_m; /* from where wheels are known to go */
    uint32_t object;
} scene_prop;

static inline const wheel_settings *scene_wheel(const wold_scene_file *file, uint32_t index)
{
    return (const wheel_settings *)file->settings.wheels.values + index;
}

/* All the parts of one share an id, which does not depend on how many objects there are. */
#define FIRST_VEHICLE_ID 0x40000000U
#define FIRST_WHEEL_ID 0x40010000U

static inline uint32_t scene_vehicle_id(const wold_scene_file *file, uint32_t index)
{
    return (uint32_t)given_or(file->vehicles[index].settings->object.id, FIRST_VEHICLE_ID + index);
}

static inline uint32_t scene_wheel_id(const wold_scene_file *file, uint32_t index)
{
    return (uint32_t)given_or(scene_wheel(file, index)->object.id, FIRST_WHEEL_ID + index);
}

static inline bool scene_has_wheels(const wold_scene_file *file)
{
    return file->settings.wheels.count > 0 || file->settings.vehicles.count > 0;
}

static inline bool scene_has_soil(const wold_scene_file *file)
{
    return file->settings.terrain.soil.given || scene_has_wheels(file);
}

/* Null if it has none. */
static inline const wold_image *scene_soil_tint(const wold_scene_file *file)
{
    return file->settings.terrain.soil.tint ? file->terrain.tint : NULL;
}

/* Whether it puts things in a scene that a falling clock does not take back. */
static inline bool scene_leaves_marks(const wold_scene_file *file)
{
    return scene_has_wheels(file) || file->settings.stains.count > 0 ||
           file->settings.ripples.count > 0 || file->has_wet_dirt;
}

/* Half of the shorter side, unless the plot asks for less. */
static inline float plot_rounding_m(const plot_settings *plot)
{
    return fminf((float)given_or(plot->rounding, INFINITY),
                 fminf((float)plot->size[0], (float)plot->size[1]) / 2);
}

/* As it is at time 0. `log` is kept. */
wold_result scene_create_soil(const wold_scene_file *file, wold_log log, wold_soil **soil);

/* From [x, y, z], or from [x, z] on the terrain or the water over it. */
vector scene_point_on_map(const wold_scene_file *file, const double stated[3]);

/* Of a vehicle whose model has been looked up. */
wold_result scene_describe_vehicle(const wold_scene_file *file, const scene_key *key,
                                   scene_vehicle *vehicle);
wold_vehicle_model_desc scene_describe_vehicle_model(const wold_scene_file *file,
                                                     const scene_vehicle *vehicle);

/* Null if none has that name. */
const scene_track *scene_vehicle_named(const wold_scene_file *file, const char *name);

/* The `watch` of `owner`; null if it has none. */
wold_result scene_find_watched(const wold_scene_file *file, const scene_key *owner,
                               setting_reference wanted, const scene_track **track);

/* When a scripted wheel is on the ground. */
void scene_wheel_span(const wold_scene_file *file, uint32_t index, double span_s[2]);

/* Where it is at a time, at the terrain's own height. */
wold_contact_desc scene_wheel_contact(const wold_scene_file *file, uint32_t index, double time_s);

#endif
