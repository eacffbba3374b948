/* What moves, and what hangs on what. It needs no device. */
#ifndef WOLD_IO_SCENE_FILE_TRACKS_H
#define WOLD_IO_SCENE_FILE_TRACKS_H

#include <wold/light.h>

#include "io/scene_file/path.h"
#include "io/scene_file/timeline.h"

#define MAX_ATTACHMENT_DEPTH 64

/* What something is attached to. */
typedef struct scene_anchor {
    const struct scene_track *track; /* null for the world */
    wold_transform joint_at_start;   /* in the object's frame, at time 0 */
    uint32_t joint;                  /* a node, if `has_joint` */
    bool has_joint, is_scaled, is_upright;
} scene_anchor;

/* An object that has a path or a clip, is attached, or is named by something else. */
typedef struct scene_track {
    const object_settings *settings;
    const wold_model *model; /* null for a shape */
    scene_anchor anchor;
    scene_path path;
    scene_timeline timeline;
    wold_transform start;    /* its frame at time 0, without a shape's size */
    vector box_min, box_max; /* in that frame, around all that its clips pass through */
    uint32_t index;          /* in the file's `tracks` */
    uint32_t depth;          /* how many attachments lie between it and the world */
    bool moves;              /* its frame changes with time */
    bool is_vehicle;         /* then its frame is simulated, and its path gives only `start` */
    bool is_hidden;          /* itself, or what it is attached to */
} scene_track;

/* The track of a light or of a camera. */
typedef struct scene_pointer {
    scene_anchor anchor;
    scene_path path;
    const scene_track *watched; /* of a light: a vehicle, or null */
} scene_pointer;

/* On a vehicle: what a light or a camera that watches it faces. */
#define WATCHED_POINT ((vector){{0, 1.2, 0}})

bool anchor_moves(const scene_anchor *anchor);

/* The frame that an anchor gives, if its object or its joint stands at `placed`. */
wold_transform anchor_frame(const scene_anchor *anchor, const wold_transform *placed);

/* The same if its object's frame is `object`, and its joint is as at time 0. */
wold_transform anchor_frame_unposed(const scene_anchor *anchor, const wold_transform *object);

wold_transform anchor_frame_at_start(const scene_anchor *anchor);

/* An object's frame at a time, if its anchor's is `base`. */
wold_transform track_frame(const scene_track *track, const wold_transform *base, double time_s);

/* A unit vector. A joint may shrink to nothing, and then leaves `direction` as it is. */
vector direction_in(const wold_transform *base, vector direction);

/* Sets the position and the direction, if the anchor's frame is `base`. */
void pointer_aim_light(const scene_pointer *pointer, const light_settings *settings,
                       const wold_transform *base, double time_s, wold_light_desc *light);

#endif
