/* Keyframed paths: where an object, a light or a camera is at a time. */
#ifndef WOLD_IO_SCENE_FILE_PATH_H
#define WOLD_IO_SCENE_FILE_PATH_H

#include "io/scene_file/settings.h"
#include "io/scene_file/survey.h"

typedef struct path_point {
    vector position, rotation_deg, look_at;
    double zoom; /* of a camera: see zoom_of() */
} path_point;

typedef struct path_key {
    double time_s;
    path_point at, rate; /* the rate is per second */
    vector heading;      /* the way it faces while it stands here */
} path_key;

/* It has at least one key: what does not move has the one that its owner gives. */
typedef struct scene_path {
    path_key *keys;
    const wold_heightfield *ground; /* if there is one, each y is a height above it */
    uint32_t count;
    bool loops, is_smooth, eases, looks_at, faces, pitches, zooms;
} scene_path;

/* What keys leave out. */
typedef struct path_owner {
    path_point at; /* `look_at` is NaN if it has none */
    vector front;
    const wold_heightfield *ground;
    bool leaves_ground;        /* heights above it count only at the keys */
    bool rotation_turns_front; /* an object's front is found after its rotation */
} path_owner;

typedef struct path_place {
    vector position, rotation_deg;
    vector aim; /* the way that the front must point; zero leaves that to the rotation */
    double zoom;
} path_place;

/* False if memory ran out. Free `keys` afterwards. */
bool path_make(const path_settings *settings, const path_owner *owner, scene_path *path);

path_place path_at(const scene_path *path, double time_s);

/* Whether it loops, and ends where it starts. */
bool path_is_circuit(const scene_path *path);

/* `time_s` as the keys count it: within the loop, or held at an end. */
double path_own_time_s(const scene_path *path, double time_s);

/* The key that starts the stretch in which `time_s` lies, or the nearest stretch. */
const path_key *path_find_stretch(const scene_path *path, double time_s);

/* A rate at a key, from those before and after it. It is zero where they differ in sign. */
double path_rate_between(double before, double after);

/* The way that a camera or a light with this front points there. */
vector path_direction(const path_place *place, vector front);

/* Equal steps of it magnify the picture by equal factors. */
static inline double zoom_of(double fov_y_deg)
{
    return -log(tan(fov_y_deg * RADIANS_PER_DEGREE / 2));
}

static inline double fov_deg_of(double zoom)
{
    return 2 * atan(exp(-zoom)) / RADIANS_PER_DEGREE;
}

/* `time_s` brought into [0, period_s). */
static inline double wrap_time(double time_s, double period_s)
{
    const double wrapped = fmod(time_s, period_s);
    return wrapped < 0 ? wrapped + period_s : wrapped;
}

/* From 0 to 1, starting and ending at rest. */
static inline double ease(double share)
{
    return share * share * (3 - 2 * share);
}

#endif
