/* From an effect's commands to what the device runs. None of this needs a device. */
#ifndef WOLD_SCENE_EFFECTS_PROGRAM_H
#define WOLD_SCENE_EFFECTS_PROGRAM_H

#include "base/array.h"
#include "base/maths.h"
#include "base/report.h"
#include "scene/effects/program_gpu.h"

#include <wold/particles.h>

#define NO_PARENT UINT32_MAX

/* No particle of a group passes these, at a scale of 1. */
typedef struct group_limits {
    dvec3 birthplace_m, birthplace_spread_m;
    double speed_m_per_s; /* at birth */
    double stirring_m_per_s;
    double life_s, size_m;
} group_limits;

typedef struct effect_group {
    ParticleGroup row;
    wold_particle_command emit; /* without its pointers */
    wold_particle_look look;
    uint32_t first_command;
    group_limits limits;

    uint32_t parent, root; /* groups. A root is emitted, and is its own */
    uint32_t generation;   /* 0 for a root */
    uint32_t per_root;     /* how many of it can come of one of those */
    float inherited;       /* the share of its parent's velocity */
    uint32_t children[MAX_SPAWNS];
    uint32_t child_count;
} effect_group;

typedef struct effect_program {
    effect_group groups[WOLD_MAX_PARTICLE_GROUPS];
    uint32_t group_count;
    array instructions;
} effect_program;

/* Free the instructions afterwards, even after a failure. */
wold_result program_compile(const wold_log *log, const wold_effect_desc *given,
                            effect_program *program);

/* Likewise. */
wold_result program_of_ready(const wold_log *log, wold_ready_effect which, effect_program *program);

/* Checks one command by itself, and lays it and its look over the defaults. */
wold_result command_read(const wold_log *log, const wold_effect_desc *desc, uint32_t number,
                         wold_particle_command *command, wold_particle_look *look);

wold_result command_refuse(const wold_log *log, const char *label, uint32_t number,
                           wold_particle_op op, const char *reason);

static inline bool attribute_is_scalar(wold_particle_attribute attribute)
{
    return attribute != WOLD_PARTICLE_POSITION_M && attribute != WOLD_PARTICLE_VELOCITY_M_PER_S &&
           attribute != WOLD_PARTICLE_COLOR && attribute != WOLD_PARTICLE_GLOW_NITS &&
           attribute != WOLD_PARTICLE_LIGHT_CD;
}

#endif
