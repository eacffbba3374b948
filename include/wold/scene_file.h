/* Scene files: JSON that places terrain, models, shapes, lights and cameras. See
 * docs/scene-file.md.
 *
 * Opening reads and checks the file and all that it names, and needs no device. Building and
 * configuring then fail only if the device does, or if scattering gives too many plants. */
#ifndef WOLD_SCENE_FILE_H
#define WOLD_SCENE_FILE_H

#include <wold/image.h>
#include <wold/model.h>
#include <wold/sky.h>
#include <wold/vehicle.h>
#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_scene_file wold_scene_file;

/* The newest `version` that this library reads. */
#define WOLD_SCENE_FILE_VERSION 1

/* Called on the caller's thread, between the steps of a long call. `share` never falls, and ends at
 * 1. `step` is a few words on what comes next, valid during the callback. Returning false ends the
 * call with WOLD_ERROR_CANCELLED. `report` may be null. Like wold_log, it is passed by value and
 * will never grow. */
typedef struct wold_progress {
    bool (*report)(void *user, float share, const char *step);
    void *user;
} wold_progress;

/* Pixels that stand in for the terrain's `sculpt`, `tint`, `paint` or one of its masks, whether or
 * not there is such a file. They are copied. It will never grow. */
typedef struct wold_unsaved_image {
    const char *path;        /* exactly as the scene file writes it */
    const wold_image *image; /* R32F for `sculpt`, and otherwise RGBA8 */
    uint64_t revision;       /* if `earlier` had the same path and revision, its copy is shared */
} wold_unsaved_image;

typedef struct wold_scene_file_desc {
    size_t struct_size;
    wold_log log; /* kept until the file is closed */
    /* A scene file; or a .gltf, a .glb or an elevation file, which stands for a scene file with
     * that one object or terrain. With `text` it is only the name that messages use, and may be
     * null. */
    const char *path;
    const char *text;        /* a scene file's contents, to use instead of reading `path` */
    const char *base_folder; /* what the paths in `text` are relative to; null is the current one */
    /* Each is KEY.PATH=VALUE, applied in order. VALUE is JSON, or else a string; null removes the
     * key. File paths in it are relative to the current folder. */
    const char *const *overrides;
    uint32_t override_count;
    uint32_t reserved;
    wold_progress progress;
    /* An open file, or null. The models, images and heights that it has loaded are shared instead
     * of being read again, unless they have changed on disk. It is only read, so another thread may
     * be playing it, and the two may be closed in either order. A change to a
     * file that is not a wold_scene_file_dependency(), or to a model's buffer while the model was
     * being read, goes unnoticed: pass null to read everything. */
    const wold_scene_file *earlier;
    const wold_unsaved_image *images;
    size_t image_count;
} wold_scene_file_desc;

static inline wold_scene_file_desc wold_scene_file_defaults(void)
{
    wold_scene_file_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    return desc;
}

WOLD_API wold_result wold_scene_file_open(const wold_scene_file_desc *desc, wold_scene_file **file);

/* What was built from the file lives on. Accepts null. */
WOLD_API void wold_scene_file_close(wold_scene_file *file);

/* Counts leave out hidden objects, and count a model once for each object that shows it. */
typedef struct wold_scene_file_info {
    size_t struct_size;
    uint64_t objects;   /* entries of `objects`; for a bare model, its nodes that draw */
    uint64_t instances; /* what they come to: one for each shape and each part of a model */
    uint64_t triangles;
    uint64_t lights;                         /* the file's and its models' */
    uint32_t models;                         /* different model files */
    uint32_t cameras;                        /* the file's, then its models' */
    double bounds_min_m[3], bounds_max_m[3]; /* around all objects at all times, and the terrain */
} wold_scene_file_info;

static inline wold_scene_file_info wold_scene_file_info_defaults(void)
{
    wold_scene_file_info info;
    memset(&info, 0, sizeof info);
    info.struct_size = sizeof info;
    return info;
}

/* Fills `info`, from wold_scene_file_info_defaults(). */
WOLD_API wold_result wold_scene_file_describe(const wold_scene_file *file,
                                              wold_scene_file_info *info);

/* With its roads and clearings; null without a terrain. Valid until the file is closed. */
WOLD_API const wold_heightfield *wold_scene_file_heightfield(const wold_scene_file *file);

typedef struct wold_scene_file_terrain {
    size_t struct_size;
    uint32_t width, height; /* in vertices */
    double cell_m[2];       /* east and north, at the centre */
    /* Without voids, and before `vertical_scale`, `position` and roads. Of a fractal that has more
     * than 2,049 squared vertices, about that many are measured. */
    double min_m, max_m;
    uint64_t void_cells, filled_cells;  /* as in wold_elevation_info */
    double latitude_deg, longitude_deg; /* of the centre, if it is `located` */
    bool located;
    bool has_soil; /* stated, or implied by wheels or vehicles */
    uint8_t reserved[6];
} wold_scene_file_terrain;

static inline wold_scene_file_terrain wold_scene_file_terrain_defaults(void)
{
    wold_scene_file_terrain info;
    memset(&info, 0, sizeof info);
    info.struct_size = sizeof info;
    return info;
}

/* Fills `info`, from wold_scene_file_terrain_defaults(), for a file that has a terrain. */
WOLD_API wold_result wold_scene_file_describe_terrain(const wold_scene_file *file,
                                                      wold_scene_file_terrain *info);

/* Of the terrain's layers, stated or chosen; null past the last. Valid until the file is closed. */
WOLD_API const char *wold_scene_file_layer_name(const wold_scene_file *file, uint32_t index);

/* "" for a camera without a name; null past the last camera. Valid until the file is closed. */
WOLD_API const char *wold_scene_file_camera_name(const wold_scene_file *file, uint32_t index);

/* Of a number in WOLD_OUTPUT_CLASS, built in or the file's own; null if it is neither. Valid until
 * the file is closed. */
WOLD_API const char *wold_scene_file_class_name(const wold_scene_file *file,
                                                uint32_t semantic_class);

/* How many `vehicles` it has. */
WOLD_API uint32_t wold_scene_file_vehicle_count(const wold_scene_file *file);

/* Each of the different models, and its path; null past the last. Valid until the file is closed.
 */
WOLD_API const wold_model *wold_scene_file_model(const wold_scene_file *file, uint32_t index);
WOLD_API const char *wold_scene_file_model_path(const wold_scene_file *file, uint32_t index);

/* The paths of the models, buffers, images and heights that it names, in no set order; null past
 * the last. What lies beside an elevation file or a photo, such as a .prj or a .tfw, is not among
 * them. Valid until the file is closed. */
WOLD_API const char *wold_scene_file_dependency(const wold_scene_file *file, uint32_t index);

/* The place, time and sun of the file's atmosphere; null if it has another environment. Valid until
 * the file is closed. */
WOLD_API const wold_sky_desc *wold_scene_file_sky(const wold_scene_file *file);

typedef enum wold_scene_values {
    /* The file with its overrides. Paths are as they were written. */
    WOLD_SCENE_STATED = 0,
    /* Every number, switch, choice and name that has a value, whether stated, or from the preset,
     * the terrain or a default. No shorthand is used, and lists, paths and times are left out. A
     * group that is off, such as `clouds`, shows what it would have. */
    WOLD_SCENE_EFFECTIVE = 1
} wold_scene_values;

/* As a JSON object. `write` gets the text in one or more pieces. */
WOLD_API wold_result wold_scene_file_values(const wold_scene_file *file, wold_scene_values which,
                                            void (*write)(void *user, const char *text,
                                                          size_t size),
                                            void *user);

/* Where an entry of `objects` stands. */
typedef struct wold_placed_object {
    size_t struct_size;
    wold_transform transform; /* in the world: on the ground, its path or what it is attached to */
    float bounds_min_m[3], bounds_max_m[3]; /* before the transform, with a shape's size */
    bool is_hidden;
    uint8_t reserved[7];
} wold_placed_object;

static inline wold_placed_object wold_placed_object_defaults(void)
{
    wold_placed_object placed;
    memset(&placed, 0, sizeof placed);
    placed.struct_size = sizeof placed;
    return placed;
}

/* Fills `placed`, from wold_placed_object_defaults(). `index` counts `objects` as they are written,
 * hidden ones too. What is attached to a vehicle is where that starts, and a first-person object is
 * in the camera's frame. */
WOLD_API wold_result wold_scene_file_get_object(const wold_scene_file *file, uint32_t index,
                                                double time_s, wold_placed_object *placed);

/* The first of `objects` whose triangles a ray meets, with models in their rest pose. False if
 * there is none. `direction` may have any length but 0. The terrain hides nothing. Both sides of a
 * triangle count, a sphere is round, a cache is its box, and hidden and first-person objects are
 * passed over. `index` and `distance_m` may be null. */
WOLD_API bool wold_scene_file_pick(const wold_scene_file *file, double time_s,
                                   const double start_m[3], const double direction[3],
                                   uint32_t *index, double *distance_m);

/* The heightfield with its `sculpt`, but without roads and clearings; null without a terrain. Valid
 * until the file is closed. */
WOLD_API const wold_heightfield *wold_scene_file_bare_heightfield(const wold_scene_file *file);

/* Makes a new scene with the file's terrain, objects, lights, fog and environment. Destroying the
 * scene frees its meshes, materials and textures too. All stands as it does at time 0: for a scene
 * that moves, use wold_scene_file_play(). A file may be built any number of times. */
WOLD_API wold_result wold_scene_file_build(const wold_scene_file *file, wold_renderer *renderer,
                                           wold_scene **scene);

/* Fills `camera`, from wold_camera_defaults(), with the camera that the file chooses. `aspect` is
 * the picture's width over its height: a file without a camera is framed to fit it. It is as at
 * time 0, but a model's own camera is in the model's rest pose. Intrinsics without an `image_size`
 * are taken for a picture 720 high. */
WOLD_API wold_result wold_scene_file_camera(const wold_scene_file *file, float aspect,
                                            wold_camera_desc *camera);

/* Gives `view` that camera, and the file's dissolve, exposure, post, shadow, quality and debug
 * settings. Intrinsics without an `image_size` are in the view's pixels. */
WOLD_API wold_result wold_scene_file_configure_view(const wold_scene_file *file, float aspect,
                                                    wold_view *view);

/* What moves a built scene: the file's paths, clips, attachments, wheels and vehicles. That of a
 * file with soil and either of the last two creates and destroys fleets as it is made, switched,
 * set back in time or destroyed: see wold_fleet_create() about threads. */
typedef struct wold_playback wold_playback;

/* As wold_scene_file_build, and also makes the scene's playback, which is at time 0. */
WOLD_API wold_result wold_scene_file_play(const wold_scene_file *file, wold_renderer *renderer,
                                          wold_scene **scene, wold_playback **playback);

/* The same, with progress. No call into the renderer is under way during the callback, which so may
 * draw another scene. */
WOLD_API wold_result wold_scene_file_play_with_progress(const wold_scene_file *file,
                                                        wold_renderer *renderer,
                                                        wold_progress progress, wold_scene **scene,
                                                        wold_playback **playback);

/* Whether wold_playback_switch() would take `file`. It takes any that is not null. */
WOLD_API bool wold_playback_can_switch(const wold_playback *playback, const wold_scene_file *file);

/* Changes the playback's scene into that of `file`, at the playback's time. Only what differs is
 * made or uploaded, if `file` was opened with the playback's as `earlier`. What the host has added
 * stays, but its scatters go if the terrain does. Afterwards the earlier file may be closed, and
 * each view needs wold_scene_file_configure_view() again. Ruts and vehicles that the host has
 * driven stay as they are, unless the shape of the ground, the soil, `water`, `wheels`, `vehicles`,
 * `spoil` or `seed` has changed.
 *
 * If memory or the device fails, or scattering gives too many plants, the scene is left half
 * changed: destroy it and the playback. */
WOLD_API wold_result wold_playback_switch(wold_playback *playback, const wold_scene_file *file);

/* Call it before the file is closed, and before the scene or its renderer is destroyed. The scene
 * stays as it is. Accepts null. */
WOLD_API void wold_playback_destroy(wold_playback *playback);

/* Moves and poses the scene's objects and lights, and calls wold_scene_set_time(). The result
 * depends on `time_s` alone, so times may come in any order. What has no path or clip, and is not
 * attached to something that has, costs nothing.
 *
 * Wheels and vehicles are stepped at 120 Hz from time 0: onwards when the time rises, and from the
 * start again when it falls. That forgets what the host has driven. Time in which they all stand
 * costs nothing, and a long way is reported in notes.
 *
 * If the file has those, stains, ripples or wet dirt, a time that falls also clears the scene's
 * stains and ripples, and puts back the dirt that its objects start with. */
WOLD_API wold_result wold_playback_set_time(wold_playback *playback, double time_s);

/* At this time every script of a wheel or a vehicle ends. No call steps for longer than this and a
 * minute, whatever the host drives. */
#define WOLD_MAX_SCRIPTED_S 3600

/* As wold_scene_file_camera, at the playback's time, and for the height of the last view that was
 * aimed. */
WOLD_API wold_result wold_playback_camera(wold_playback *playback, float aspect,
                                          wold_camera_desc *camera);

/* Gives `view` that camera, and the file's dissolve at that time. */
WOLD_API wold_result wold_playback_aim_view(wold_playback *playback, float aspect, wold_view *view);

/* Stands for the camera that the file chooses, among the indices of wold_scene_file_camera_name. */
#define WOLD_CHOSEN_CAMERA 0xFFFFFFFFU

/* Makes the two calls above, and the eye, go with another of the file's cameras, until the playback
 * is switched. It is as if `camera` had named it: nothing else of `camera` applies. */
WOLD_API wold_result wold_playback_use_camera(wold_playback *playback, uint32_t index);

/* Mud is shown around the eye. Until it is set, that goes with the file's camera; a host with a
 * camera of its own calls this whenever that has moved. */
WOLD_API wold_result wold_playback_set_eye(wold_playback *playback, const double eye_m[3]);

/* The ground as it is at the playback's time, to be read or saved; null if the file has no soil.
 * Valid until the playback is next set to a time, switched or destroyed. */
WOLD_API wold_soil *wold_playback_soil(wold_playback *playback);

/* In the next four, `index` counts the file's `vehicles`. In a library that was built without ODE
 * they all stand parked, and driving or resetting one gives WOLD_ERROR_UNSUPPORTED. */

/* As it is drawn: its transforms lie between those of the last two steps. */
WOLD_API wold_result wold_playback_get_vehicle(const wold_playback *playback, uint32_t index,
                                               wold_vehicle_state *state);

/* Ends its script, and gives it controls that hold from the next step on. */
WOLD_API wold_result wold_playback_drive(wold_playback *playback, uint32_t index,
                                         const wold_controls_desc *controls);

WOLD_API wold_result wold_playback_set_headlamps(wold_playback *playback, uint32_t index, bool on);

/* Ends its script, and stands it where it started, with its brakes on. The ruts stay. */
WOLD_API wold_result wold_playback_reset_vehicle(wold_playback *playback, uint32_t index);

typedef enum wold_schema_format {
    WOLD_SCHEMA_JSON = 0,    /* JSON Schema, draft 7 */
    WOLD_SCHEMA_MARKDOWN = 1 /* the reference page */
} wold_schema_format;

/* Describes every key of a scene file. `write` gets the text in one or more pieces. */
WOLD_API wold_result wold_scene_file_schema(wold_schema_format format,
                                            void (*write)(void *user, const char *text,
                                                          size_t size),
                                            void *user);

#ifdef __cplusplus
}
#endif

#endif
