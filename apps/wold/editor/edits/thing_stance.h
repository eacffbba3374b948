/* Where an entry's keys put it. It goes by the JSON, so it holds in the middle of an edit. */
#ifndef WOLD_EDITOR_THING_STANCE_H
#define WOLD_EDITOR_THING_STANCE_H

#include "thing_entry.h"

/* The keys that say how large an entry is: its extent is the size times the factor. */
typedef struct sizing {
    const char *size_key, *factor_key; /* either may be null */
    size_t size_count;                 /* of the numbers in it: 1, 2 for x and z, or 3 */
    double size_times;                 /* 2 for a radius */
    triple unstated_size, size, factor;
} sizing;

sizing sizing_of(thing_kind kind, const json_t *entry);

typedef struct stance {
    wold_transform base;            /* the frame of what carries it; all else is in that */
    const wold_heightfield *ground; /* what its y counts from, or null */
    triple position_m;              /* without that ground */
    wold_transform turn;
    double align; /* how far the ground then tilts it */
    sizing sizing;
    bool is_flat; /* it has no y of its own */
    bool looks_at, watches;
    triple look_at_m; /* a camera's own, stated or not */
    bool is_hidden;
} stance;

/* False for what has no place, and without memory. */
bool stance_read(const document *doc, thing which, double time_s, stance *s);

/* In the world, with its size. */
wold_transform stance_transform(const stance *s);

bool thing_refuse_placeless(document *doc, thing which);

/* A spot light, or a camera. */
bool entry_points(thing_kind kind, const json_t *entry);

/* Of a road, or of a vehicle's route. */
json_t *entry_points_list(const json_t *entry);

double vehicle_route_heading_deg(const json_t *vehicle);

/* In thing_motion.c. */

/* What a path's keys leave to their owner. */
typedef struct path_owner {
    triple position_m, rotation_deg, front;
    const triple *look_at_m; /* or null */
    bool points;             /* its rotation turns `front` */
} path_owner;

typedef struct path_moment {
    triple position_m, look_at_m;
    wold_transform turn; /* with `face`, but without `look_at` */
    bool looks_at;
} path_moment;

/* Also for an entry without a path. */
bool motion_on_path(const json_t *entry, const path_owner *owner, double time_s, path_moment *now);

/* In the frame of the object that has it. */
bool motion_of_joint(const document *doc, const json_t *object, json_t *joint, double time_s,
                     wold_transform *frame);

#endif
