/* An effect as it is compiled. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_EFFECTS_PROGRAM_GPU_H
#define WOLD_SCENE_EFFECTS_PROGRAM_GPU_H

#include "scene/scene_gpu.h"

/* Times are whole ticks, which wrap. So an age is exact, however late the clock is. */
#define TICKS_PER_S 65536U
#define STEP_TICKS 1024U
#define STEP_S (1.0F / 64.0F)

/* These five sets are as the public enums. */
#define ATTRIBUTE_POSITION 0U
#define ATTRIBUTE_VELOCITY 1U
#define ATTRIBUTE_LIFE 2U
#define ATTRIBUTE_SIZE 3U
#define ATTRIBUTE_COLOR 4U
#define ATTRIBUTE_OPACITY 5U
#define ATTRIBUTE_GLOW 6U
#define ATTRIBUTE_LIGHT 7U
#define ATTRIBUTE_ANGLE 8U
#define ATTRIBUTE_SPIN 9U
#define ATTRIBUTE_FRAME 10U
#define ATTRIBUTE_COUNT 11U

#define SPREAD_BOX 0U
#define SPREAD_LINE 1U
#define SPREAD_BALL 2U
#define SPREAD_SPHERE 3U

#define ON_HIT 0U
#define ON_DEATH 1U
#define ON_WAY 2U
#define ON_SLOW 3U
#define ON_LOW 4U
#define ON_HIGH 5U

#define OBSTACLE_TERRAIN 1U
#define OBSTACLE_COLLIDERS 2U
#define OBSTACLE_DEPTH 4U

#define SHAPE_BILLBOARD 0U
#define SHAPE_UPRIGHT 1U
#define SHAPE_STREAK 2U
#define SHAPE_FLAT 3U
#define SHAPE_MESH 4U

#define DEFAULT_LIFE_S 1.0F
#define DEFAULT_SIZE_M 0.1F

#define OP_SET 0U       /* attribute `target` to `a` */
#define OP_RANDOMISE 1U /* by spread `mode`, within `a` */
#define OP_SEGMENT 2U   /* of a curve: from `a` to `b`, while the share of its life is in `span` */
#define OP_CURL 3U      /* `a` is the speed, the eddies in a metre, and their changes in a second */
#define OP_KILL 4U      /* on event `mode`, with the limit in `a` */
#define OP_SPAWN 5U     /* likewise; `a` is the count and the share, `target` which of its spawns */

#define MAX_SPAWNS 4U

struct Instruction {
    uint op;
    uint target;
    uint mode;
    uint salt; /* its own stream of random numbers */
    vec2 span;
    vec3 a;
    vec3 b;
};
GPU_ARRAY_TYPE(Instruction)

/* A group's instructions are sorted by when they run. */
#define PHASE_BIRTH 0U
#define PHASE_AIR 1U   /* before each step */
#define PHASE_EVENT 2U /* after it */
#define PHASE_LOOK                                                                                 \
    3U /* for each frame. Running these again costs less than storing their results */
#define PHASE_COUNT 4U

#define LOOK_LIT 1U
#define LOOK_PER_PIXEL 2U
#define LOOK_MIRRORS 4U

struct Look {
    uint shape;
    uint flags;
    uint image; /* bindless; 0 for a dot */
    uint normal_image;
    uvec2 grid;
    float frame_px; /* the width of one */
    float frames_per_life;
    float aspect;
    float streak_s;
    float softness;
    float light_detail;
    float anisotropy;
    float relief;
    float distortion;
    float light_range_m;
    uint light_every;
};
GPU_TYPE(Look)

/* Gravity, drag and wind are linear, so all such commands fold into one law, which a step solves
 * exactly. */
struct ParticleGroup {
    uint phases[PHASE_COUNT + 1U]; /* where each starts in the effect's instructions */
    vec3 gravity_m_per_s2;
    float drag_per_s;
    vec3 air_m_per_s;
    float wind_share;
    uint obstacles;
    float bounce;
    float friction;
    float radius_m;
    Look look;
};
GPU_ARRAY_TYPE(ParticleGroup)

/* How an emitter is at one time. */
struct EmitterKey {
    uint tick;
    Place place;
    vec3 axes[3];
    vec3 velocity_m_per_s;
    float flow;
    uint jumps;
};
GPU_ARRAY_TYPE(EmitterKey)

#define LONGEST_GLIDE_TICKS (TICKS_PER_S / 4U)

/* A box or a sphere, which is 2 across in its own coordinates. */
struct Collider {
    Place place;
    vec3 own_from_world[3]; /* rows */
    uint is_sphere;
    float radius_m; /* of a sphere around it */
};
GPU_ARRAY_TYPE(Collider)

#endif
