/* What `effects`, `emitters` and `colliders` are read into. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_OF_PARTICLES_H
#define WOLD_IO_SCENE_FILE_SETTINGS_OF_PARTICLES_H

#include <wold/particles.h>

#include "io/scene_file/settings.h"

enum {
    ATTRIBUTE_COUNT = WOLD_PARTICLE_FRAME + 1,
    READY_EFFECT_COUNT = WOLD_EFFECT_WATER_SPRAY + 1,
    MAX_EFFECTS = 256
};

typedef struct look_settings {
    int shape, picture;
    const char *texture, *normal_texture;
    double frames[2], frames_per_life, aspect, streak, softness;
    double light_detail, anisotropy, relief, distortion, light_range, light_every;
    bool mirrors;
    object_settings solid; /* only its model and its material */
} look_settings;

/* The choices of `shape` that follow the public ones. */
enum {
    LOOK_BOX = WOLD_PARTICLE_MESH,
    LOOK_SPHERE
};

typedef struct command_settings {
    int op, spread, curve_of, when;
    const char *name;
    look_settings look;
    double values[ATTRIBUTE_COUNT][3];
    setting_items keys;
    setting_reference group;
    double rate, count, interval, delay, duration;
    double acceleration[3], share, speed, eddy, change;
    double bounce, friction, radius, limit;
    bool terrain, colliders, depth;
} command_settings;

typedef struct effect_settings {
    setting_items commands;
} effect_settings;

typedef struct emitter_settings {
    object_settings object; /* only what says where it is */
    const char *effect;
    double scale, density, color[3], brightness[3], seed, start, stop, inherit_velocity;
    int follows_camera;
    bool lights;
} emitter_settings;

typedef struct collider_settings {
    box_settings box;
    int shape;
} collider_settings;

static inline bool look_is_solid(const look_settings *look)
{
    return look->solid.model || look->shape >= LOOK_BOX;
}

#endif
