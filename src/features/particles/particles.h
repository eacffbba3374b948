/* A view's particles. Each view runs its own, since they may hit what it sees, or follow it. */
#ifndef WOLD_FEATURES_PARTICLES_PARTICLES_H
#define WOLD_FEATURES_PARTICLES_PARTICLES_H

#include "features/particles/particles_gpu.h"
#include "shading/lighting.h"

#include <wold/particles.h>

/* What one frame has of them. All zero if none can be alive. */
typedef struct particle_plan {
    uint32_t system_count, key_count;
    uint32_t first_chunks[WOLD_MAX_PARTICLE_GENERATIONS + 1];
    uint32_t rounds[WOLD_MAX_PARTICLE_GENERATIONS];
    uint32_t now_tick;
    uint32_t light_count, instance_count;
    uint32_t item_starts[BUCKET_COUNT + 1]; /* of the systems of meshes that are in view */
    /* Of the sprites that may be in view. */
    bool has_sprites, has_tiles, has_per_pixel, has_shimmer;
    bool hits_depth;
} particle_plan;

typedef struct view_particles {
    gpu_table systems, keys;
    array footings; /* two for each index of the scene's pool of emitters */
    particle_plan plan;

    /* What the slots hold. */
    uint64_t version, epoch;
    double time_s;
    uint32_t last_stamp;

    uint64_t layer_frame, layer_epoch;
    uint64_t instances_address;
} view_particles;

void particles_start(view_particles *particles);
void particles_free(gpu_device *gpu, view_particles *particles);

/* Brings them to the scene's time. `depth_before` is that of the view's last frame, or null. */
wold_result particles_simulate(view_particles *particles, const shot *s, uint64_t epoch,
                               graph_resource *depth_before);

/* Whether that took so many passes that they should be submitted by themselves. */
bool particles_need_own_submission(const view_particles *particles);

/* Culls and sorts them, once for all of a frame's shots. */
void particles_arrange(view_particles *particles, const shot *s);

/* Null if there are none. Starts with a ParticleCounts' first three words. */
graph_resource *particles_counts(const view_particles *particles, graph *g);

carried_lights particles_lights(const view_particles *particles, graph *g);

/* Those that are meshes. They are drawn as any others are, but in a shot of their own, whose table
 * of instances they are. False, and nothing changes, if there are none. */
bool particles_begin_meshes(const view_particles *particles, const shot *s, bool with_motion,
                            shot *own, visible_geometry *meshes);

/* The sprites, premultiplied. All zero if there are none. */
typedef struct particle_layer {
    graph_resource *color;
    /* Only under TAA or for blurs: where outlines cut them; and their depth, premultiplied by how
     * much they show, which is the last of the four. */
    graph_resource *notes;
    bool over_time;
} particle_layer;

/* Fills the atlases, unless an earlier sample of the still has. */
void particles_light(const view_particles *particles, const shot *s, const light_inputs *light);

typedef struct sprite_inputs {
    const light_inputs *light;
    graph_resource *depth;
    graph_resource *veils; /* the depth of the nearest blended mesh, or null */
    bool over_time;        /* the layer is then drawn without jitter */
    bool for_blurs;
} sprite_inputs;

/* Straight into `color`. */
void particles_draw_behind_veils(const view_particles *particles, const shot *s,
                                 const sprite_inputs *inputs, graph_resource *color);

/* All the others. */
particle_layer particles_draw(const view_particles *particles, const shot *s,
                              const sprite_inputs *inputs);

/* `depth`, with the layer's where that is most of `color`: the lens's blurs go by this. */
graph_resource *particles_merge_depth(const shot *s, particle_layer layer, graph_resource *color,
                                      graph_resource *depth);

/* Gives `color` with the layer over it. That may be larger than the shot. */
graph_resource *particles_compose(view_particles *particles, const shot *s, particle_layer layer,
                                  graph_resource *depth, graph_resource *color, uint64_t epoch);

/* Into a pass of the distortion buffer, if `plan.has_shimmer`. */
void particles_draw_shimmer(const view_particles *particles, graph_pass *pass, const shot *s,
                            graph_resource *depth, uvec2 target_px);

#endif
