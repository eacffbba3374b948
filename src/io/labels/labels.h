/* What labels hold. capture.c notes a frame, resolve.c finds what it shows, and write.c tells it.
 */
#ifndef WOLD_IO_LABELS_LABELS_H
#define WOLD_IO_LABELS_LABELS_H

#include <wold/labels.h>

#include "io/common/list.h"
#include "io/scene_file/playback.h"

/* Of things that share an id, so many are described. */
#define MAX_LISTED_SHARERS 256

/* Of things that share an id, the earliest kind speaks for all. */
typedef enum thing_kind {
    THING_OBJECT,
    THING_NODE, /* of a bare model */
    THING_VEHICLE,
    THING_WHEEL,
    THING_SCATTER,
    THING_TERRAIN,
    THING_GRASS,
    THING_WATER,
    THING_PUDDLES,
    THING_SPOIL,
    THING_PARTICLES,
    THING_UNKNOWN /* that the host has added */
} thing_kind;

typedef struct id_owner {
    uint32_t id;
    thing_kind kind;
    uint32_t index; /* in the file's array of that kind; of a node, in its model's groups */
} id_owner;

/* All but single plants, by rising id. It is one allocation. */
typedef struct id_owners {
    size_t count;
    id_owner all[];
} id_owners;

/* The pixels that show one id. The limits are among them. */
typedef struct sighting {
    uint32_t id, pixel_count;
    uint32_t left, top, right, bottom;
} sighting;

/* Where a JSON string, with its quotes, starts in the labels' `names`. */
typedef size_t kept_name;

typedef struct labelled_thing {
    wold_transform pose;
    scene_extent bounds; /* before the pose */
    kept_name name;
    thing_kind kind;
    uint32_t index; /* as the file counts it; SCENE_NONE for one of a kind */
    uint32_t semantic_class;
    bool has_pose, has_bounds, is_first_person;
} labelled_thing;

typedef struct labelled_object {
    sighting seen;
    size_t first_thing;
    uint32_t sharers; /* at least 1. Up to MAX_LISTED_SHARERS of them are among the things */
} labelled_object;

typedef struct labelled_plant {
    sighting seen;
    wold_transform pose;
} labelled_plant;

/* The visible plants of one scatter, which lie together since their ids do. */
typedef struct labelled_scatter {
    labelled_thing thing;
    size_t first_plant, plant_count;
} labelled_scatter;

typedef struct moved_track {
    uint32_t index; /* in the file's tracks */
    wold_transform frame;
} moved_track;

struct wold_labels {
    wold_playback *playback; /* null once they are resolved */
    const wold_scene_file *file;
    wold_log log;
    wold_labels_desc desc;
    double time_s;
    wold_calibration camera;
    float first_person_fov_y_deg, ev100;
    bool has_sky;
    wold_sky_desc sky; /* its site is at the frame's time */
    wold_ephemeris heavens;

    /* How all that moves stood, until they are resolved. */
    io_list tracks; /* of moved_track, by rising index */
    io_list hubs;   /* of wold_transform: one for each wheel */
    io_list nodes;  /* likewise, for each group of a bare model that moves */

    io_list names;
    kept_name camera_name;
    kept_name class_names[WOLD_MAX_CLASS + 1];
    io_list objects, things, scatters, plants;
};

/* Every name was read from JSON, so it is UTF-8. A null `text` is kept as JSON's null, which is
 * always at 0. */
wold_result labels_keep_name(wold_labels *labels, const char *text, kept_name *name);

static inline const char *labels_name(const wold_labels *labels, kept_name name)
{
    return name == 0 ? "null" : (const char *)labels->names.items + name;
}

/* sightings.c: one for each id but 0, by rising id. False if memory ran out. */
bool find_sightings(const wold_image *ids, io_list *sightings);

/* owners.c: null if memory ran out. */
id_owners *list_id_owners(const wold_playback *playback);

/* How many have this id; they start at `first`. */
size_t find_id_owners(const id_owners *owners, uint32_t id, const id_owner **first);

/* things.c */
wold_result describe_thing(wold_labels *labels, id_owner owner, labelled_thing *thing);

/* The frame in which a bare model's group has its bounds, as the playback stands now. */
wold_result locate_group(const wold_playback *playback, uint32_t group, wold_transform *frame);

#endif
