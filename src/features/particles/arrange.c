/* From slots to what is drawn: sorted sprites with their tiles, instances and lights. */
#include "features/particles/internal.h"
#include "shaders.h"

typedef struct mesh_buffers {
    graph_resource *rows; /* the instances, and then their stances a frame ago */
    graph_resource *commands, *counts;
} mesh_buffers;

graph_resource *particles_counts(const view_particles *particles, graph *g)
{
    return particles->plan.system_count
               ? graph_buffer(g, "particles.counts", sizeof(ParticleCounts))
               : NULL;
}

carried_lights particles_lights(const view_particles *particles, graph *g)
{
    const uint32_t count = particles->plan.light_count;
    return (carried_lights){
        count ? graph_buffer(g, "particles.lights", count * sizeof(LocalLight)) : NULL, count};
}

sprite_buffers sprite_buffers_of(const view_particles *particles, graph *g)
{
    const size_t count = sprite_count(&particles->plan);
    sprite_buffers buffers = {.counts = particles_counts(particles, g)};
    if (particles->plan.has_sprites) {
        buffers.sprites = graph_buffer(g, "particles.sprites", count * sizeof(Sprite));
        buffers.indices = graph_buffer(g, "particles.indices", count * 6 * sizeof(uint32_t));
        buffers.owners = graph_buffer(g, "particles.owners", count * sizeof(uint32_t));
    }
    return buffers;
}

static mesh_buffers mesh_buffers_of(const particle_plan *plan, graph *g)
{
    if (!plan->instance_count)
        return (mesh_buffers){0};
    const size_t commands = BUCKET_COUNT + plan->item_starts[BUCKET_COUNT];
    return (mesh_buffers){graph_buffer(g, "particles.instances",
                                       plan->instance_count * (sizeof(Instance) + sizeof(Stance))),
                          graph_buffer(g, "particles.commands", commands * sizeof(DrawCommand)),
                          graph_buffer(g, "particles.draws", sizeof(VisibleCounts))};
}

static uint64_t stances_address(const view_particles *particles)
{
    return particles->instances_address + particles->plan.instance_count * sizeof(Instance);
}

static void show(view_particles *particles, const shot *s, const sprite_buffers *buffers,
                 graph_resource *keys)
{
    const particle_plan *plan = &particles->plan;
    const mesh_buffers meshes = mesh_buffers_of(plan, s->graph);
    graph_zero(s->graph, "particles.show", buffers->counts);
    graph_pass *pass = graph_compute(s->graph, "particles.show", &shader_particles_show_comp,
                                     sprite_count(plan) / PARTICLE_GROUP_SIZE, 1);
    particles->instances_address = graph_write(pass, meshes.rows);
    ShowArgs *args = &GRAPH_ARGS(pass, ShowArgs);
    *args = (ShowArgs){
        .systems = {particles->systems.buffer.address, graph_read(pass, particle_slots(s)),
                    plan->system_count, plan->now_tick},
        .counts = graph_write(pass, buffers->counts),
        .sprites = graph_write(pass, buffers->sprites),
        .keys = graph_write(pass, keys),
        .lights = graph_write(pass, particles_lights(particles, s->graph).rows),
        .instances = particles->instances_address,
        .stances = stances_address(particles),
        .commands = graph_write(pass, meshes.commands),
        .mesh_counts = graph_write(pass, meshes.counts),
        .has_sprites = plan->has_sprites,
        .mesh_id = WOLD_PARTICLE_ID,
        .elapsed_s =
            (float)clamp_double(s->scene->sky.time_s - s->scene->meadow.time_before_s, -1, 1),
    };
    memcpy(args->item_starts, plan->item_starts, sizeof args->item_starts);
}

static void sort(const shot *s, uint32_t count, graph_resource *counts, graph_resource *keys)
{
    const uint32_t lanes = s->scene->renderer->gpu.adapter.subgroup_size;
    const uint32_t block_count = divide_up(count, SORT_BLOCK);
    graph_resource *between =
        graph_buffer(s->graph, "particles.half_sorted", count * sizeof(uint32_t));
    graph_resource *blocks =
        graph_buffer(s->graph, "particles.blocks", sizeof(uint32_t) * SORT_DIGITS * block_count);
    const gpu_shader *const steps[] = {&shader_particles_sort_count_comp,
                                       &shader_particles_sort_sum_comp,
                                       &shader_particles_sort_move_comp};
    for (uint32_t is_second = 0; is_second < 2; is_second++) {
        for (size_t step = 0; step < COUNT_OF(steps); step++) {
            graph_pass *pass =
                graph_compute_variant(s->graph, "particles.sort", steps[step], lanes,
                                      (uvec3){step == 1 ? SORT_DIGITS : block_count, 1, 1});
            GRAPH_ARGS(pass, SortArgs) = (SortArgs){
                .counts = graph_write(pass, counts),
                .entries = graph_read(pass, is_second ? between : keys),
                .sorted = graph_write(pass, is_second ? keys : between),
                .blocks = graph_write(pass, blocks),
                .sprite_count = count,
                .is_second = is_second,
            };
        }
    }
}

static void list(const shot *s, const gpu_shader *shader, uint32_t groups,
                 const sprite_buffers *buffers, graph_resource *order)
{
    graph_pass *pass = graph_compute(s->graph, "particles.list", shader, groups, 1);
    GRAPH_ARGS(pass, ListArgs) = (ListArgs){
        .counts = graph_write(pass, buffers->counts),
        .sprites = graph_write(pass, buffers->sprites),
        .order = graph_read(pass, order),
        .indices = graph_write(pass, buffers->indices),
        .owners = graph_write(pass, buffers->owners),
    };
}

void particles_arrange(view_particles *particles, const shot *s)
{
    const particle_plan *plan = &particles->plan;
    if (!plan->system_count)
        return;
    const uint32_t count = sprite_count(plan);
    const sprite_buffers buffers = sprite_buffers_of(particles, s->graph);
    graph_resource *keys = plan->has_sprites
                               ? graph_buffer(s->graph, "particles.keys", count * sizeof(uint32_t))
                               : NULL;
    show(particles, s, &buffers, keys);
    if (!plan->has_sprites)
        return;
    sort(s, count, buffers.counts, keys);
    list(s, &shader_particles_plan_comp, 1, &buffers, keys);
    list(s, &shader_particles_list_comp, count / PARTICLE_GROUP_SIZE, &buffers, keys);
}

bool particles_begin_meshes(const view_particles *particles, const shot *s, bool with_motion,
                            shot *own, visible_geometry *meshes)
{
    const mesh_buffers buffers = mesh_buffers_of(&particles->plan, s->graph);
    if (!buffers.rows)
        return false;
    /* As a late part they need no pipelines of their own. */
    *meshes = (visible_geometry){.records = buffers.rows,
                                 .parts[VISIBLE_LATE] = {buffers.counts, buffers.commands},
                                 .in_two_parts = true,
                                 .may_overflow = true,
                                 .fades = s->prepared && s->quality->lod,
                                 .moves = with_motion};
    memcpy(meshes->item_starts, particles->plan.item_starts, sizeof meshes->item_starts);
    *own = *s;
    own->view.instances = particles->instances_address;
    own->view.stances_before = stances_address(particles);
    shot_resume(own);
    return true;
}
