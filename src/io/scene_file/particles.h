/* A scene file's effects and emitters, with their names looked up. */
#ifndef WOLD_IO_SCENE_FILE_PARTICLES_H
#define WOLD_IO_SCENE_FILE_PARTICLES_H

#include "io/scene_file/contents.h"
#include "io/scene_file/settings_of_particles.h"

/* What one `emit` names. */
typedef struct scene_look {
    const look_settings *settings;
    uint32_t command;
    scene_object solid;
    const wold_image *texture, *normal_texture;
} scene_look;

typedef struct scene_effect {
    scene_look looks[WOLD_MAX_PARTICLE_GROUPS];
    uint32_t look_count;
} scene_effect;

typedef struct scene_emitter {
    scene_track track; /* which is not among the file's */
    uint32_t effect;   /* the ready ones, and then the file's */
} scene_emitter;

/* An effect in the library's terms. Its looks lack their handles. */
typedef struct effect_draft {
    wold_effect_desc desc;
    wold_particle_command commands[WOLD_MAX_PARTICLE_COMMANDS];
    wold_particle_key keys[WOLD_MAX_PARTICLE_COMMANDS][WOLD_MAX_PARTICLE_CURVE_KEYS];
    uint32_t sources[WOLD_MAX_PARTICLE_COMMANDS]; /* which of the file's each one comes from */
    wold_particle_look looks[WOLD_MAX_PARTICLE_GROUPS];
    uint32_t look_count;
} effect_draft;

wold_result effect_draft_of(const wold_scene_file *file, uint32_t index, effect_draft *draft);

/* Without its effect. */
wold_emitter_desc scene_describe_emitter(const wold_scene_file *file, uint32_t index);

/* Of any track at any time, whatever a scene shows now. */
wold_result scene_frame_at(const wold_scene_file *file, const scene_track *track, double time_s,
                           wold_transform *frame);

#endif
