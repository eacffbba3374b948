/* A view's slots, and the passes that bring them to the scene's time. */
#include "features/particles/internal.h"
#include "shaders.h"

enum {
    FEWEST_SLOTS = 16384,
    MOST_ROUNDS_IN_A_FRAME = 16
};

/* The last frame's depth says little of what was longer ago than this. */
static const double depth_holds_s = 1;

void particles_start(view_particles *particles)
{
    *particles =
        (view_particles){.systems = GPU_TABLE_OF(System), .keys = GPU_TABLE_OF(EmitterKey)};
    footings_start(particles);
}

void particles_free(gpu_device *gpu, view_particles *particles)
{
    footings_release(gpu, particles, NULL);
    array_free(&particles->footings);
    gpu_table_free(gpu, &particles->systems);
    gpu_table_free(gpu, &particles->keys);
}

/* It grows by doubling, since the particles must then be run again. */
graph_resource *particle_slots(const shot *s)
{
    const scene_particles *scene = &s->scene->particles;
    const emitter_entry *last = emitter_at(scene, scene->by_slot.count - 1);
    uint32_t slots = FEWEST_SLOTS;
    while (slots < last->first_slot + last->slot_count)
        slots *= 2;
    return graph_buffer(s->graph, "particles.slots", slots * sizeof(Particle));
}

/* How far behind the scene's time the slots are. They are emptied if they cannot be built on. */
static double take_up_slots(view_particles *particles, const shot *s, uint64_t epoch)
{
    graph_resource *slots = particle_slots(s);
    const double behind_s = s->scene->sky.time_s - particles->time_s;
    const bool held = graph_holds(slots, ++particles->version);
    graph_holds(slots, particles->version + 1);
    if (held && particles->epoch == epoch && behind_s >= 0)
        return behind_s;
    graph_zero(s->graph, "particles.simulate", slots);
    return INFINITY;
}

static void add_round(const view_particles *particles, const shot *s, uint32_t generation,
                      graph_resource *depth)
{
    const particle_plan *plan = &particles->plan;
    const wold_wind_desc *wind = &s->scene->meadow.wind;
    const uint32_t *chunks = &plan->first_chunks[generation];
    graph_pass *pass = graph_compute(s->graph, "particles.simulate",
                                     &shader_particles_simulate_comp, chunks[1] - chunks[0], 1);
    GRAPH_ARGS(pass, SimulateArgs) = (SimulateArgs){
        .systems = {particles->systems.buffer.address, graph_write(pass, particle_slots(s)),
                    plan->system_count, plan->now_tick},
        .keys = particles->keys.buffer.address,
        .colliders = s->scene->particles.colliders.buffer.address,
        .first_chunk = chunks[0],
        .depth = graph_sample(pass, depth, 0),
        .wind_m_per_s = {wind->velocity_m_per_s[0], 0, wind->velocity_m_per_s[1]},
        .gusts = wind->gusts,
    };
}

wold_result particles_simulate(view_particles *particles, const shot *s, uint64_t epoch,
                               graph_resource *depth_before)
{
    const wold_scene *scene = s->scene;
    footings_release(&scene->renderer->gpu, particles, scene);
    particles->plan = (particle_plan){0};
    if (!scene->particles.by_slot.count)
        return WOLD_OK;
    const double behind_s = take_up_slots(particles, s, epoch);
    TRY(plan_systems(particles, s, behind_s));
    const bool hits_depth = particles->plan.hits_depth && behind_s <= depth_holds_s;
    for (uint32_t generation = 0; generation < WOLD_MAX_PARTICLE_GENERATIONS; generation++)
        for (uint32_t round = 0; round < particles->plan.rounds[generation]; round++)
            add_round(particles, s, generation, hits_depth ? depth_before : NULL);
    particles->epoch = epoch;
    particles->time_s = scene->sky.time_s;
    particles->last_stamp = scene->particles.last_stamp;
    return WOLD_OK;
}

bool particles_need_own_submission(const view_particles *particles)
{
    uint32_t rounds = 0;
    for (uint32_t generation = 0; generation < WOLD_MAX_PARTICLE_GENERATIONS; generation++)
        rounds += particles->plan.rounds[generation];
    return rounds > MOST_ROUNDS_IN_A_FRAME;
}
