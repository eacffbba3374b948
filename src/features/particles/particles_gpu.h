/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_PARTICLES_PARTICLES_GPU_H
#define WOLD_FEATURES_PARTICLES_PARTICLES_GPU_H

#include "scene/effects/program_gpu.h"
#include "scene/visible_gpu.h"
#include "shading/lighting_gpu.h"

#define PARTICLE_GROUP_SIZE 64U
#define STEPS_PER_ROUND 128U
#define NO_ROW 0xFFFFFFFFU

/* Particle.steps, besides their number. */
#define STEPS_HAS_HIT 0x80000000U
#define STEPS_UNBORN 0x40000000U /* its parent has placed it, but its own commands have not run */
#define STEPS_MASK 0xFFFFU

/* A slot holds whichever particle its first two members name. Its steps count from its own birth,
 * and end just after the present. */
struct Particle {
    uint stamp;
    uint number;
    uint birth_tick;
    uint steps;
    float end_s; /* its life, or less if it was killed */
    float life_s;
    ivec3 cell_m;
    vec3 position_m; /* from that */
    vec3 before_m;   /* the last step */
    vec3 velocity_m_per_s;
    float birth_y_m;
    float turned_s; /* how long it has not been at rest */
    uint up;        /* octahedral */
};
GPU_ARRAY_TYPE(Particle)

/* The terrain's heights around an emitter. */
struct Heights {
    uvec2 heights; /* their address */
    ivec2 size;
    ivec2 anchor_vertex; /* the one before the anchor, counted from the first of these */
    vec2 anchor_within;  /* the cell that starts there */
    vec2 cells_per_m;
    float anchor_y_m; /* among the heights */
};
GPU_TYPE(Heights)

/* One group of one emitter, in this frame. */
struct System {
    uint first_chunk; /* of PARTICLE_GROUP_SIZE threads, and as many sprites */
    uint first_slot;
    uint slot_count;
    uvec2 group; /* addresses */
    uvec2 instructions;
    uvec4 child_slots;

    /* Of its root. Times have 32 bits after the point, in the first word. */
    uint is_root;
    uint per_root;
    uint ring;
    uint per_burst;
    uint newest_place; /* in the ring */
    uint newest_number;
    uint born; /* how many of the newest matter */
    uvec2 newest_birth;
    uvec2 interval;

    uint stamp;
    uint seed;
    float scale;
    float pace; /* its root */
    vec3 color;
    vec3 brightness;
    uint first_key;
    uint key_count;
    vec2 repeat_m; /* of birthplaces that follow the camera; otherwise 0 */
    vec2 eye_in_repeat_m;
    vec2 repeat_middle_m; /* from the eye */
    Place anchor;
    /* The terrain itself within `exact_m` of where the emitter was, and a coarser one beyond. */
    Heights footings[2];
    float exact_m;
    uvec4 colliders; /* a bit for each within reach */

    uint in_view;
    uint first_light;    /* or NO_ROW */
    uint first_instance; /* likewise */
    uint command;
    uint mesh;
    uint material;
};
GPU_ARRAY_TYPE(System)

struct Systems {
    GPU_POINTER(System) rows;
    GPU_POINTER(Particle) particles;
    uint count;
    uint now_tick;
};
GPU_INNER_TYPE(Systems, now_tick)

struct SimulateArgs {
    Systems systems;
    GPU_POINTER(EmitterKey) keys;
    GPU_POINTER(Collider) colliders;
    uint first_chunk;
    uint depth; /* of the last frame, or 0 */
    vec3 wind_m_per_s;
    float gusts;
};
GPU_TYPE(SimulateArgs)

/* Lit particles have square tiles of the atlases, from 1 to 128 texels a side. The largest come
 * first along a Morton curve, so they pack without gaps. */
#define ATLAS_PX 2048U
#define ATLAS_GROUP_SIZE 128U
#define TILE_CLASSES 8U
#define TILE_CLASS_SHIFT 24U

/* A particle in view. */
struct Sprite {
    vec3 center_m; /* relative */
    vec3 across_m; /* from there to its right edge */
    vec3 upward_m;
    uvec2 color; /* albedo and opacity, in halves */
    vec3 glow_nits;
    float frame;
    float shimmer; /* in heights of the picture */
    uint system;
    /* Its class, and below that which of those it is. Once it is placed: the logarithm of its side,
     * and below that its corner's y and x. NO_ROW if it has none. */
    uint tile;
};
GPU_ARRAY_TYPE(Sprite)

/* Sprites are sorted by a depth of two bytes, one after the other. */
#define SORT_DIGITS 256U
#define SORT_BLOCK 1024U
#define UNSEEN_KEY 0xFFFFFFFFU

struct ParticleCounts {
    uint alive;
    uint drawn;
    uint light_texels;
    uint halvings; /* of every tile, so that they fit */
    uint draws;
    DrawCommand command;
    uvec3 atlas_groups;
    uint tiles[TILE_CLASSES];
    uint first_tiles[TILE_CLASSES];
    uint first_texels[TILE_CLASSES];
    uint digits[SORT_DIGITS];
};
GPU_ARRAY_TYPE(ParticleCounts)

struct ShowArgs {
    Systems systems;
    GPU_POINTER(ParticleCounts) counts;
    GPU_POINTER(Sprite) sprites;
    GPU_POINTER(uint) keys;
    GPU_POINTER(LocalLight) lights;
    GPU_POINTER(Instance) instances;
    GPU_POINTER(Stance) stances;
    GPU_POINTER(DrawCommand) commands;
    GPU_POINTER(VisibleCounts) mesh_counts;
    uint item_starts[BUCKET_COUNT + 1U];
    uint has_sprites;
    uint mesh_id;
    float elapsed_s; /* that motion is measured over */
};
GPU_TYPE(ShowArgs)

struct SortArgs {
    GPU_POINTER(ParticleCounts) counts;
    GPU_POINTER(uint) entries;
    GPU_POINTER(uint) sorted;
    GPU_POINTER(uint) blocks; /* how many of each digit each has, and then how many those before */
    uint sprite_count;
    uint is_second;
};
GPU_TYPE(SortArgs)

struct ListArgs {
    GPU_POINTER(ParticleCounts) counts;
    GPU_POINTER(Sprite) sprites;
    GPU_POINTER(uint) order;
    GPU_POINTER(uint) indices;
    GPU_POINTER(uint) owners; /* of the tiles */
};
GPU_TYPE(ListArgs)

/* Above the LIGHTING_ bits. */
#define SPRITES_PER_PIXEL 0x10000U
#define SPRITES_SHIMMER 0x20000U

struct SpriteArgs {
    Lighting lighting;
    GPU_POINTER(System) systems;
    GPU_POINTER(Sprite) sprites;
    GPU_POINTER(ParticleCounts) counts;
    GPU_POINTER(uint) owners;
    uint light_atlas;     /* what a white one sends to the camera, pre-exposed */
    uint direction_atlas; /* where most of that comes from, in the sprite's own axes */
    uint depth;
    uint veils;
    uint is_behind_veils;
    vec2 jitter_px; /* that the depth has, and they are drawn without */
    vec2 target_px;
};
GPU_TYPE(SpriteArgs)

struct ComposeArgs {
    vec2 size_px;
    uint color;
    uint layer;
    uint result;
    float largest_value;
    /* The rest only with notes. */
    uint depth;
    uint notes;
    uint layer_before; /* 0 after a reset */
    uint layer_kept;
};
GPU_TYPE(ComposeArgs)

#endif
