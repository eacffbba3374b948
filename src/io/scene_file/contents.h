/* An open scene file: its settings, the files they name, and what was chosen where they are silent.
 * open.c calls the steps below in order. */
#ifndef WOLD_IO_SCENE_FILE_CONTENTS_H
#define WOLD_IO_SCENE_FILE_CONTENTS_H

#include <wold/cache.h>
#include <wold/image.h>
#include <wold/model.h>
#include <wold/particles.h>
#include <wold/scene_file.h>

#include "io/scene_file/flight.h"
#include "io/scene_file/post.h"
#include "io/scene_file/shelf.h"
#include "io/scene_file/terrain.h"
#include "io/scene_file/tracks.h"

#define SCENE_NONE UINT32_MAX
#define USUAL_ASPECT (16.0 / 9)
#define USUAL_ROWS 720

/* The picture that a camera is for. */
typedef struct picture_shape {
    double aspect;
    uint32_t rows; /* USUAL_ROWS, if there is no view to ask */
} picture_shape;

/* An object, with its names looked up. */
typedef struct scene_object {
    const object_settings *settings;
    wold_transform transform; /* at time 0. A shape's includes its size: the mesh is 1 m across */
    scene_track *track;       /* null for most */
    const wold_cache *cache;
    uint32_t model, material; /* indices, or SCENE_NONE */
    uint32_t scene, variant;
    uint32_t id;
} scene_object;

typedef struct scene_scatter {
    scene_object object;    /* how one plant looks */
    wold_scatter_desc desc; /* without parts */
    float translucency;
} scene_scatter;

/* The image behind each map of a material: an index, or SCENE_NONE. */
typedef struct material_images {
    uint32_t of[MAP_SLOT_COUNT];
} material_images;

typedef struct scene_lighting {
    environment_kind environment;
    double scale_nits;
    double ev100; /* NaN meters the picture */
} scene_lighting;

/* A camera that has been chosen, and placed. */
typedef struct scene_camera {
    uint32_t index;         /* of the one that it starts from, or SCENE_NONE */
    camera_settings stated; /* what was laid over that */
    camera_settings start;  /* at time 0. What is still left out depends on the picture's shape */
    scene_pointer pointer;  /* without keys, unless it has a path or is attached */
    camera_flight flight;
    vector up; /* in its anchor's frame */
    struct {
        const scene_track *track; /* null unless it is one of a model that changes */
        uint32_t index;
    } of_model;
    struct {
        const scene_track *track; /* null unless it watches a vehicle */
        vector point;             /* in its frame */
        bool goes_along;
    } watched;
} scene_camera;

struct wold_scene_file {
    scene_source source;
    char *label, *base_file;
    json_t *json;
    scene_settings settings;
    json_t *dependencies;   /* an array of paths */
    scene_shelf shelf;      /* owns the images, the models and the terrain's heights */
    wold_progress progress; /* this and the next are there only while it is being opened */
    const wold_unsaved_image *unsaved;
    size_t unsaved_count;

    wold_image **images;
    uint32_t image_count;
    json_t *image_index; /* by path */
    material_images *material_images;
    wold_image *panorama;

    wold_model **models;
    const char **model_paths;
    scene_object *objects;        /* those that are not hidden */
    scene_object *hidden_objects; /* in their order too */
    uint32_t object_count, hidden_count;
    bool id_per_node;
    json_t *material_index; /* by name */
    scene_object *decals;   /* only their transforms and materials */
    wold_transform *probe_places;
    struct scene_effect *effects; /* see particles.h */
    struct scene_emitter *emitters;
    wold_collider_desc colliders[WOLD_MAX_COLLIDERS];
    wold_scene_file_info info;

    scene_terrain terrain;
    scene_scatter *scatters;
    const scene_track *benders[WOLD_MAX_BENDERS];
    uint32_t scatter_count, bender_count;

    const struct io_bytes *saved_soil; /* see mud.h for these. Each is null if there is none */
    struct wold_water_desc *waters;
    scene_path *wheel_paths;
    struct scene_vehicle *vehicles;
    wold_obstacle *obstacles;
    struct scene_prop *props;
    uint32_t obstacle_count, prop_count;
    bool has_wet_dirt; /* on an object */

    scene_track **tracks; /* each after the one that it is attached to */
    uint32_t track_count;
    scene_pointer *light_pointers; /* one for each light; without keys if it has no need of one */
    const scene_track *dissolve_track;
    vector dissolve_point; /* in that track's frame */

    const char *class_names[WOLD_MAX_CLASS + 1]; /* null where there is none */
    json_t *class_index;

    const char **camera_names;
    scene_anchor *named_camera_anchors;
    scene_camera camera;
    camera_settings culling_camera; /* at time 0, if `debug` has one */
    scene_lighting lighting;
    scene_post post;
    wold_sky_desc sky;
    const clouds_settings *clouds; /* null for a clear sky */
};

void scene_apply_preset(wold_scene_file *file);
wold_result scene_number_classes(wold_scene_file *file);
wold_result scene_load_images(wold_scene_file *file);
wold_result scene_load_terrain(wold_scene_file *file);
wold_result scene_load_water(wold_scene_file *file);
wold_result scene_load_wheels(wold_scene_file *file);
wold_result scene_load_particles(wold_scene_file *file);
wold_result scene_resolve_objects(wold_scene_file *file);
wold_result scene_measure_emitters(const wold_scene_file *file);
wold_result scene_place_boxes(wold_scene_file *file);
wold_result scene_clear_footprints(wold_scene_file *file);
wold_result scene_list_benders(wold_scene_file *file);
wold_result scene_list_obstacles(wold_scene_file *file);
wold_result scene_load_soil(wold_scene_file *file);
void scene_choose_lighting(wold_scene_file *file);
void scene_choose_sky(wold_scene_file *file);
wold_result scene_choose_camera(wold_scene_file *file);

wold_result scene_link_tracks(wold_scene_file *file);
wold_result scene_describe_scatter(wold_scene_file *file, const scene_key *key, uint32_t index);

/* Gives the keys of `site` that are left out the values that the terrain implies. */
void scene_locate_site(wold_scene_file *file);

/* As if the file's `camera` were just this index. Free it afterwards, even after a failure. */
wold_result scene_choose_other_camera(const wold_scene_file *file, uint32_t index,
                                      scene_camera *camera);

/* Of a `class` in the file. Null gives 0, which leaves the choice to the renderer. */
uint16_t scene_class_number(const wold_scene_file *file, const char *name);

/* A thing's own seed, varied by the file's. Equal ones stay equal, and others different. */
static inline uint32_t scene_seed(const wold_scene_file *file, double own)
{
    /* A large odd step, so that the next `seed` does not hand one emitter's to its neighbour. */
    return (uint32_t)own + 0x9E3779B9U * (uint32_t)file->settings.seed;
}

void scene_free_camera(scene_camera *camera);
void scene_free_tracks(wold_scene_file *file);
void scene_free_particles(wold_scene_file *file);
void scene_free_mud(wold_scene_file *file);

wold_result scene_check_count(const scene_key *list, uint32_t count, uint32_t limit);

/* The most groups of particles that the file's effects can have. */
static inline size_t scene_look_room(const wold_scene_file *file)
{
    return (size_t)file->settings.effects.count * WOLD_MAX_PARTICLE_GROUPS;
}

/* WOLD_ERROR_CANCELLED if the host says so. `path` may be null. */
wold_result progress_report(wold_progress progress, double share, const char *step,
                            const char *path);

/* The file's key `name`, or that key's member `part`; null if the file does not state it. */
static inline json_t *scene_stated(const wold_scene_file *file, const char *name, const char *part)
{
    json_t *value = json_object_get(file->json, name);
    return part ? json_object_get(value, part) : value;
}

/* Loads an image of bytes, once, that the scene cannot do without. A null `path` gives null. */
wold_result scene_require_image(wold_scene_file *file, const scene_key *key, const char *path,
                                const wold_image **image);

/* The same for an image of any format, which is not looked for among those of the materials. */
wold_result scene_load_any_image(wold_scene_file *file, const scene_key *key, const char *path,
                                 const wold_image **image);

static inline bool scene_has_vegetation(const wold_scene_file *file)
{
    return file->settings.terrain.grass.given || file->settings.terrain.scatter.count > 0;
}

static inline bool scene_is_empty(const wold_scene_file *file)
{
    return file->info.instances == 0 && !file->terrain.field;
}

/* What the `on_ground` of `owner` measures from. Null if that is off or, with a warning, cannot
 * apply. */
const wold_heightfield *scene_ground_for(const wold_scene_file *file, const scene_key *owner,
                                         bool on_ground, const attach_settings *attach);

/* Whether the file has a key that only the atmosphere gives a meaning. */
bool scene_asks_for_sky(const wold_scene_file *file);

wold_result scene_set_atmosphere(const wold_scene_file *file, wold_scene *scene);

wold_result scene_add_dependency(const wold_scene_file *file, const char *path);

/* The `material` of `owner`. A null `name` gives SCENE_NONE. */
wold_result scene_find_material(const wold_scene_file *file, const scene_key *owner,
                                const char *name, uint32_t *index);

/* Finds one of the `count` scenes, variants, clips or nodes of a model, as `what` says. */
wold_result scene_find_part(const scene_key *key, const char *what, setting_reference wanted,
                            const wold_model *model, uint32_t count,
                            const char *(*name_of)(const wold_model *, uint32_t), uint32_t *index);

/* The transform of an object whose frame is `frame`. */
wold_transform scene_sized(const object_settings *object, const wold_transform *frame);

static inline bool scene_hides_object(const scene_object *object)
{
    return object->track ? object->track->is_hidden : object->settings->hidden;
}

/* A light goes with the object that it is attached to. */
static inline bool scene_hides_light(const wold_scene_file *file, uint32_t index)
{
    const scene_track *track = file->light_pointers[index].anchor.track;
    return track && track->is_hidden;
}

/* `frame` is that of the object that it follows, if there is one. */
wold_dissolve_desc scene_dissolve(const wold_scene_file *file, const wold_transform *frame);

/* Of its model. Those of a first-person one would be left at the world's origin. */
static inline bool scene_keeps_lights(const scene_object *object)
{
    return object->settings->lights && !object->settings->first_person;
}

/* Null for a shape. */
static inline const wold_model *scene_model_of(const wold_scene_file *file,
                                               const scene_object *object)
{
    return object->model == SCENE_NONE ? NULL : file->models[object->model];
}

/* The smallest and largest of dot(axis, point - origin) over all that is drawn, at any time, for
 * three axes. */
typedef struct scene_extent {
    double min[3], max[3];
} scene_extent;

/* Gives each track its box, which measuring needs. */
wold_result scene_box_tracks(wold_scene_file *file);

scene_extent scene_measure(const wold_scene_file *file, vector origin, const vector axes[3]);

/* Of one object's box after `transform`, along the world's axes. Inside out if it draws nothing. */
scene_extent scene_measure_box(const wold_scene_file *file, const scene_object *object,
                               const wold_transform *transform);

/* The middle of the scene's bounds, and the distance from there to their corners. */
vector scene_middle(const wold_scene_file *file);
double scene_radius_m(const wold_scene_file *file);

wold_result scene_check_camera_request(const wold_scene_file *file, float aspect,
                                       const wold_camera_desc *camera);

void scene_frame_camera(const wold_scene_file *file, const camera_settings *stated,
                        picture_shape picture, wold_camera_desc *camera);

/* Of a file with a terrain: gives a camera without a position a place in the landscape, unless the
 * terrain is better seen whole. */
wold_result scene_choose_vista(wold_scene_file *file, camera_settings *camera);
/* Whether a camera that is left open would look straight down, on land too wide for a photograph.
 */
bool scene_is_map(const wold_scene_file *file);
vector scene_summit(const wold_scene_file *file);

/* Where the main light comes from: 0 is -Z and 90 is +X. */
double scene_light_azimuth_deg(const wold_scene_file *file);

/* The side from which the camera sees the scene: 0 is north and 90 east. */
double scene_camera_azimuth_deg(const wold_scene_file *file);

/* A log for the loader of a file that `key` names. It passes warnings on, and reports an error as
 * the key's, so that the user learns where to mend it. */
typedef struct named_file_log {
    const scene_key *key;
    bool may_be_missing; /* then an unreadable file is a warning */
} named_file_log;

wold_log named_file_log_of(named_file_log *context);

#endif
