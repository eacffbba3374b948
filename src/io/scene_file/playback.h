/* What is kept of a built scene, so that it can be moved, or changed into another. */
#ifndef WOLD_IO_SCENE_FILE_PLAYBACK_H
#define WOLD_IO_SCENE_FILE_PLAYBACK_H

#include <wold/decal.h>
#include <wold/dirt.h>
#include <wold/fog.h>
#include <wold/indirect.h>
#include <wold/water.h>

#include "io/scene_file/contents.h"

/* One of the file's objects in a scene. */
typedef struct placed_object {
    digest look;         /* of all that only a new placement could change */
    wold_prefab *prefab; /* null for a shape */
    wold_placement placement;
    wold_instance instance;
    wold_cache_player *player; /* of a cache, which has none of those three */
} placed_object;

/* A track in a scene. What it was last given spares the scene a change that changes nothing. */
typedef struct playing_object {
    wold_prefab *prefab; /* null for a shape, and for a hidden object */
    wold_placement placement;
    wold_instance instance;
    wold_cache_player *player;
    wold_transform frame;
    clip_blend blend;
} playing_object;

typedef struct playing_light {
    wold_light light;
    wold_light_desc desc;
    uint32_t index; /* in the file's lights */
} playing_light;

typedef struct playing_emitter {
    wold_emitter emitter;
    uint32_t index;             /* in the file's emitters */
    int64_t first_key, end_key; /* that the scene has; none if the end is the lesser */
} playing_emitter;

/* The layers' two each, the tint and the photo. */
#define MAX_TERRAIN_TEXTURES (2 * WOLD_MAX_GROUND_LAYERS + 2)

typedef struct ground_texture {
    const void *pixels; /* the file's */
    wold_texture texture;
    wold_texture_format format;
    wold_alpha_mode alpha_mode;
} ground_texture;

/* Framing measures the whole scene, so it is kept. An aspect of 0 is none yet. */
typedef struct camera_framing {
    wold_camera_desc camera;
    picture_shape picture;
    bool has_warned; /* of whatever is unlikely in its lens */
} camera_framing;

struct wold_playback {
    const wold_scene_file *file;
    wold_scene *scene;
    wold_prefab **prefabs; /* one for each model */
    placed_object *placed; /* one for each object */
    uint32_t *cached;      /* those of them that have a player */
    wold_light *all_lights;
    wold_fog_volume fog_volumes[WOLD_MAX_FOG_VOLUMES];
    wold_decal *decals;
    wold_probe probes[WOLD_MAX_PROBES];
    uint32_t prefab_count, cached_count, all_light_count, fog_volume_count, decal_count,
        probe_count;
    wold_texture panorama;
    ground_texture ground_textures[MAX_TERRAIN_TEXTURES];
    uint32_t ground_texture_count;
    playing_object *objects;      /* one for each track */
    const scene_track **changing; /* those that move or have clips, parents first */
    playing_light *lights;        /* those that move */
    playing_emitter *emitters;
    uint32_t changing_count, light_count, emitter_count;
    double time_s;
    wold_scatter scatters[WOLD_MAX_SCATTERS];
    wold_water waters[WOLD_MAX_WATERS];
    struct simulation *simulation; /* null without a soil */
    double marked_s;               /* the time that ruts, stains and ripples have come to */
    double eye_m[3];
    bool has_eye;                       /* else it is wherever the file's camera is */
    bool has_failed;                    /* on its way to a time */
    camera_framing framing;             /* of the file's own choice */
    struct other_camera *other_cameras; /* a list of all that have been used */
    struct other_camera *used_camera;   /* null for the file's own choice */
    uint32_t picture_rows;              /* of the last view that was aimed */
    float framed_aspect;                /* the last that was asked for, or 0 */
    struct id_owners *id_owners;        /* null until labels need them */
};

/* Without a scene yet. Null if memory ran out. */
wold_playback *playback_create(const wold_scene_file *file);

/* Gives the scene the keys that it lacks for the present time. */
wold_result playback_move_emitter(const wold_playback *playback, playing_emitter *playing);

/* Moves what the scene has of a track's object. */
wold_result playback_place_object(wold_playback *playback, const scene_track *track,
                                  const wold_transform *frame);

/* The anchor's object must have been set to the time already. */
wold_result playback_locate_anchor(const wold_playback *playback, const scene_anchor *anchor,
                                   wold_transform *base);

/* playback_camera.c */

const scene_camera *playback_camera_in_use(const wold_playback *playback);
void playback_free_cameras(wold_playback *playback);

/* marks.c */

/* None for a cache. */
const wold_instance *placed_instances(const placed_object *placed, uint32_t *count);

/* Each leaves only the dirt that the file states. The clock must be at 0. */
wold_result renew_dirt(wold_scene *scene, wold_instance instance, const dirt_settings *settings,
                       double bottom_m);
wold_result playback_dirty_object(const wold_playback *playback, uint32_t index);

/* Sets the clock, the stains, the ripples and the dirt of what stands still to time 0. */
wold_result playback_start_marks(wold_playback *playback);

/* After that, for the rest. It puts them where they start. */
wold_result playback_dirty_what_moves(wold_playback *playback);

wold_result playback_add_ripples(wold_playback *playback, double time_s);

/* playback_mud.c. The first two need a simulation. */

/* Takes all but its bodies out of the scene. */
wold_result playback_hide_simulation(const wold_playback *playback);
wold_result playback_start_simulation(const wold_playback *playback);

/* The part of wold_playback_set_time() that has a past: the clock, and all that leaves marks. */
wold_result playback_pass_time(wold_playback *playback, double time_s);

wold_result playback_show_soil(wold_playback *playback);

/* Of one of the file's `wheels`, as it is drawn. */
wold_transform playback_wheel_hub(const wold_playback *playback, uint32_t index);

/* Adds to `count`. */
void playback_list_benders(const wold_playback *playback, wold_bender *benders, uint32_t *count);

#endif
