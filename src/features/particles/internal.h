/* What the files of this feature share. */
#ifndef WOLD_FEATURES_PARTICLES_INTERNAL_H
#define WOLD_FEATURES_PARTICLES_INTERNAL_H

#include "features/particles/particles.h"
#include "scene/effects/effect.h"

/* Where an emitter's particles can be. */
typedef struct emitter_reach {
    sphere_bounds bounds; /* around its own place */
    double strayed_m;     /* how much of that is from its having moved */
    double own_m;  /* their radius if it stood still, which alone sets how fine its footing is */
    double size_m; /* by how much their sizes enlarge them */
} emitter_reach;

emitter_reach reach_of(const shot *s, const emitter_entry *entry);

/* The first of its keys that matters from this time on. */
uint32_t first_key_since(const emitter_entry *entry, double time_s);

/* Leaves `row` alone where there is no terrain. `index` is the emitter's in the pool. */
wold_result footing_for(view_particles *particles, const wold_scene *scene, uint32_t index,
                        const emitter_reach *reach, System *row);

/* Lets go of those of emitters that are gone; without a scene, of all. */
void footings_release(gpu_device *gpu, view_particles *particles, const wold_scene *scene);

void footings_start(view_particles *particles);

/* Fills the plan and its tables. The slots are as of `behind_s` ago. */
wold_result plan_systems(view_particles *particles, const shot *s, double behind_s);

graph_resource *particle_slots(const shot *s);

static inline uint32_t sprite_count(const particle_plan *plan)
{
    return plan->first_chunks[WOLD_MAX_PARTICLE_GENERATIONS] * PARTICLE_GROUP_SIZE;
}

/* What arranging leaves for drawing. */
typedef struct sprite_buffers {
    graph_resource *counts, *sprites, *indices, *owners;
} sprite_buffers;

sprite_buffers sprite_buffers_of(const view_particles *particles, graph *g);

static inline uvec2 words_of(uint64_t value)
{
    return (uvec2){(uint32_t)value, (uint32_t)(value >> 32)};
}

#endif
