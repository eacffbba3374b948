/* A scene's emitters and colliders. The particles themselves belong to each view. */
#ifndef WOLD_SCENE_EFFECTS_EMITTER_H
#define WOLD_SCENE_EFFECTS_EMITTER_H

#include "base/pool.h"
#include "gpu/table.h"
#include "scene/effects/schedule.h"

/* A group's slots start at a multiple of this. */
#define PARTICLE_CHUNK 64U

typedef struct emitter_entry {
    wold_emitter_desc desc; /* without its label */
    uint32_t stamp;         /* that no other has had: its particles carry it */
    uint32_t first_slot, slot_count;
    uint32_t light_count;
    double memory_s, stopped_s;
    array keys; /* of wold_emitter_key, in order */
} emitter_entry;

typedef struct scene_particles {
    pool emitters;
    array by_slot; /* their indices, in the order of their places in the pool */
    uint32_t last_stamp;
    uint32_t slot_count, light_count;
    gpu_table colliders;
    uint32_t collider_count;
} scene_particles;

#define SCENE_PARTICLES_EMPTY                                                                      \
    ((scene_particles){.emitters = POOL_OF(emitter_entry),                                         \
                       .by_slot = ARRAY_OF(uint32_t),                                              \
                       .colliders = GPU_TABLE_OF(Collider)})

static inline uint32_t emitter_index_at(const scene_particles *particles, uint32_t rank)
{
    return *(const uint32_t *)array_at(&particles->by_slot, rank);
}

static inline emitter_entry *emitter_at(const scene_particles *particles, uint32_t rank)
{
    return pool_at(&particles->emitters, emitter_index_at(particles, rank));
}

/* Destroys the temporary ones that are done. */
void emitters_sweep(wold_scene *scene);

void emitters_free(wold_scene *scene);

#endif
