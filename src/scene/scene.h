/* A scene on the host. Its tables are mirrored on the device. */
#ifndef WOLD_SCENE_SCENE_H
#define WOLD_SCENE_SCENE_H

#include "base/maths.h"
#include "scene/assets.h"
#include "scene/casters.h"
#include "scene/dirt.h"
#include "scene/draw_list.h"
#include "scene/effects/emitter.h"
#include "scene/meadow.h"
#include "scene/motion.h"
#include "scene/mud.h"
#include "scene/pose.h"
#include "scene/probe.h"
#include "scene/scatter.h"
#include "scene/sky.h"
#include "scene/terrain.h"
#include "scene/water.h"

#include <wold/fog.h>
#include <wold/light.h>
#include <wold/view.h>

#define BUCKET_HIDDEN BUCKET_COUNT

typedef struct instance_entry {
    uint32_t bucket;
    uint32_t changed_in; /* a value of casters.frame */
    uint32_t mover_row;  /* in casters.movers, if it is INSTANCE_MOVING */
    uint64_t created_in; /* a value of motion.frame */
    uint64_t rank;       /* in the order that a still draws them in */
    pose *pose;          /* or null */
} instance_entry;

/* Lights of one kind, without gaps. */
typedef struct light_list {
    gpu_table table;
    array owners; /* for each row in use, the light's index */
} light_list;

typedef struct light_entry {
    light_list *list;
    uint32_t row;
    bool shadows;
} light_entry;

struct wold_scene {
    wold_renderer *renderer;
    wold_scene *next;
    wold_view *views; /* a linked list */
    pool instances;
    gpu_table instance_table; /* a row for each index of the pool */
    uint64_t instances_made;  /* ever */
    draw_list draws;
    draw_list held;      /* the first-person instances, which `draws` leaves out */
    uint32_t held_count; /* with the hidden ones */
    uint32_t unblurred_count;
    scene_casters casters;
    scene_motion motion;
    array poses; /* of pose * */
    pool lights;
    light_list directional_lights, local_lights;
    wold_environment_desc environment;
    uint64_t environment_version;
    uint64_t lighting_edits; /* counts changes to directional lights, the environment and the air */
    box_set decals;
    scene_probes probes;
    scene_sky sky;
    wold_fog_desc fog;
    pool fog_volumes;
    gpu_table fog_volume_table; /* a row for each index of the pool */
    array heat_haze;            /* of wold_heat_haze_desc */
    scene_terrain terrain;
    scene_meadow meadow;
    scene_scatters scatters;
    scene_particles particles;
    scene_water water;
    scene_mud *mud;   /* null until it has some */
    scene_dirt *dirt; /* likewise */
};

/* For a scene that has no views left. */
void scene_destroy(wold_scene *scene);

/* Brings the device's tables up to date, the renderer's too. */
wold_result scene_upload(wold_scene *scene);

static inline bool scene_has_atmosphere(const wold_scene *scene)
{
    return scene->environment.type == WOLD_ENVIRONMENT_ATMOSPHERE;
}

static inline bool scene_has_fog(const wold_scene *scene)
{
    return scene->fog.extinction_per_m > 0 || scene->fog_volumes.used_count > 0;
}

static inline const light_entry *light_entry_at(const wold_scene *scene, const light_list *list,
                                                uint32_t row)
{
    return pool_at(&scene->lights, *(const uint32_t *)array_at(&list->owners, row));
}

/* Null unless the environment is an image. */
const texture_asset *scene_panorama(const wold_scene *scene);

/* Roughly how bright white level ground is under the environment and the directional lights. */
double scene_ground_nits(const wold_scene *scene);

/* Roughly how bright a white thing near `position_m` is under the point and spot lights. */
double scene_lamplight_nits(const wold_scene *scene, dvec3 position_m);

/* As wold_instance_create and _destroy, for what has been checked. `flags` are for a plant. */
wold_result instance_add(wold_scene *scene, const wold_instance_desc *desc, uint32_t flags,
                         wold_instance *instance);
void instance_remove(wold_scene *scene, uint32_t index);

/* For a material whose coverage or sides have changed. */
void instances_follow_material(wold_scene *scene, uint32_t material);
void instances_destroy_all(wold_scene *scene);
void decals_destroy_all(wold_scene *scene);

static inline instance_entry *instance_entry_at(const wold_scene *scene, uint32_t index)
{
    return pool_at(&scene->instances, index);
}

static inline const Instance *instance_at(const wold_scene *scene, uint32_t index)
{
    return gpu_table_at(&scene->instance_table, index);
}

static inline Instance *instance_edit(wold_scene *scene, uint32_t index)
{
    return gpu_table_edit(&scene->instance_table, index);
}

static inline pose *pose_at(const wold_scene *scene, uint32_t row)
{
    return *(pose **)array_at(&scene->poses, row);
}

/* For bounds in the instance's own coordinates. */
sphere_bounds bounds_in_world(const Instance *row, sphere_bounds own);

/* Its radius is infinite if the light has no range. */
sphere_bounds light_reach(const LocalLight *light);

wold_result check_instance(const wold_scene *scene, wold_instance instance);
wold_result check_transform(const wold_scene *scene, const char *label,
                            const wold_transform *transform);

/* For a cube 1 m across: the rows that take the world's axes to where it is 2 across, and a sphere
 * around it. False if the transform is too flat to be undone in floats. */
bool invert_unit_box(const wold_transform *transform, vec3 own_from_world[3], float *radius_m);

static inline vec3 vec3_of(dvec3 v)
{
    return (vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline vec4 vec4_of(dvec3 v, double w)
{
    return (vec4){(float)v.x, (float)v.y, (float)v.z, (float)w};
}

static inline dvec3 dvec3_of_vec3(vec3 v)
{
    return (dvec3){v.x, v.y, v.z};
}

static inline dvec3 position_of(Place place)
{
    const ivec3 cell = place.cell_m;
    return dvec3_add((dvec3){cell.x, cell.y, cell.z}, dvec3_of_vec3(place.offset_m));
}

static inline Place place_of(dvec3 position_m)
{
    const dvec3 cell = {floor(position_m.x + 0.5), floor(position_m.y + 0.5),
                        floor(position_m.z + 0.5)};
    return (Place){{(int32_t)cell.x, (int32_t)cell.y, (int32_t)cell.z},
                   vec3_of(dvec3_subtract(position_m, cell))};
}

#endif
