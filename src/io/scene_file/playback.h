/* What build.c keeps of a scene, so that playback.c can move it. */
#ifndef WOLD_IO_SCENE_FILE_PLAYBACK_H
#define WOLD_IO_SCENE_FILE_PLAYBACK_H

#include "io/scene_file/contents.h"

/* A track in a scene. What it was last given spares the scene a change that changes nothing. */
typedef struct playing_object {
    wold_prefab *prefab; /* null for a shape, and for a hidden object */
    wold_placement placement;
    wold_instance instance;
    wold_transform frame;
    clip_blend blend;
} playing_object;

typedef struct playing_light {
    wold_light light;
    wold_light_desc desc;
    uint32_t index; /* in the file's lights */
} playing_light;

struct wold_playback {
    const wold_scene_file *file;
    wold_scene *scene;
    wold_prefab **prefabs;        /* one for each model */
    playing_object *objects;      /* one for each track */
    const scene_track **changing; /* those that move or have clips, parents first */
    playing_light *lights;        /* those that move */
    uint32_t changing_count, light_count;
    double time_s;
    /* Framing measures the whole scene, so it is kept. An aspect of 0 is none yet. */
    wold_camera_desc framed;
    float framed_aspect;
};

/* Without a scene yet. Null if memory ran out. */
wold_playback *playback_create(const wold_scene_file *file);

#endif
