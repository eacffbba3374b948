#include "features/casters/casters.h"

#include "features/casters/casters_gpu.h"
#include "shaders.h"

enum {
    MAX_JOBS = 1 << 19,
    MAX_RECORDS = 1 << 18,
    /* Each group takes its share of a list whose length only the device knows. */
    MAX_GPU_GROUPS = 4096,
    MAX_CPU_GROUPS = 64,
};
_Static_assert(WOLD_MAX_INSTANCES < UINT32_MAX / SPILLED_FACES, "a spilled face needs a number");

typedef struct workspace {
    CasterArgs args; /* without the graph's buffers */
    graph_resource *jobs;
    visible_casters out;
} workspace;

static uint32_t capacity_for(uint64_t most, uint32_t limit, bool *may_spill)
{
    *may_spill |= most > limit;
    return most < limit ? (uint32_t)most : limit;
}

static workspace workspace_for(const shot *s, uint32_t most_faces)
{
    const wold_scene *scene = s->scene;
    const draw_list *list = &scene->draws;
    const uint32_t count = list->starts[BUCKET_COUNT];
    const VkPhysicalDeviceLimits *limits = &scene->renderer->gpu.adapter.properties.limits;
    const uint64_t most_jobs = count + list->meshlet_count / JOB_MESHLETS;
    bool may_spill = false;
    workspace w = {
        .args = {
            .draw_list = list->entries.buffer.address,
            .movers = scene->casters.movers.buffer.address,
            .kind_starts = {0, list->starts[BUCKET_MASKED], count},
            .mover_count = scene->casters.mover_count,
            .enabled = s->quality->geometry_culling,
            /* Much more would let a caster shade the surface that it stands for. */
            .lod_error_px = s->quality->lod ? 0.5F * fminf(s->quality->lod_error_px, 1) : 0,
            .snap_px = ldexpf(1, -(int)limits->subPixelPrecisionBits),
        }};
    CasterArgs *args = &w.args;
    args->job_capacity =
        capacity_for(most_jobs * min_u32(most_faces, BATCH_PROJECTORS), MAX_JOBS, &may_spill);
    args->record_capacity = capacity_for(list->meshlet_count * most_faces, MAX_RECORDS, &may_spill);
    args->index_capacity =
        capacity_for(list->index_count * most_faces, 3 * s->quality->merged_triangles, &may_spill);

    graph *g = s->graph;
    const size_t commands = CASTER_KINDS + (may_spill ? count : 0);
    memcpy(w.out.kind_starts, args->kind_starts, sizeof args->kind_starts);
    w.jobs = graph_buffer(g, "casters.jobs", args->job_capacity * sizeof(uvec2));
    w.out.records =
        graph_buffer(g, "casters.records", args->record_capacity * sizeof(CasterRecord));
    w.out.indices = graph_buffer(g, "casters.indices", args->index_capacity * sizeof(uint32_t));
    w.out.counts = graph_buffer(g, "casters.counts", sizeof(CasterCounts));
    w.out.commands = graph_buffer(g, "casters.commands", commands * sizeof(DrawCommand));
    if (may_spill)
        w.out.spilled =
            graph_buffer(g, "casters.spilled", scene->instances.slots.count * sizeof(uint32_t));
    return w;
}

void cull_casters_idle(const shot *s, uint32_t most_faces)
{
    if (most_faces && s->scene->draws.starts[BUCKET_COUNT])
        workspace_for(s, most_faces);
}

/* A group is one subgroup, since lavapipe 25.0 ends a group at a barrier that another has left. */
static uint32_t group_size(const shot *s)
{
    return s->scene->renderer->gpu.adapter.subgroup_size;
}

/* The steps run strictly in turn, so each simply declares all the buffers. */
static void add_step(const shot *s, const workspace *w, const caster_batch *batch,
                     const gpu_shader *shader, uint32_t groups, uint32_t rows)
{
    const bool cpu = s->scene->renderer->gpu.adapter.info.kind == WOLD_DEVICE_CPU;
    const uvec3 all = {min_u32(groups + 1, cpu ? MAX_CPU_GROUPS : MAX_GPU_GROUPS), rows, 1};
    graph_pass *pass = graph_compute_variant(s->graph, "shadows.cull", shader, group_size(s), all);
    CasterArgs *args = &GRAPH_ARGS(pass, CasterArgs);
    *args = w->args;
    args->projectors = batch->projectors;
    args->faces_each = batch->faces_each;
    args->triangle_count = graph_write(pass, batch->triangle_count);
    args->counts = graph_write(pass, w->out.counts);
    args->jobs = graph_write(pass, w->jobs);
    args->records = graph_write(pass, w->out.records);
    args->indices = graph_write(pass, w->out.indices);
    args->spilled = graph_write(pass, w->out.spilled);
    args->commands = graph_write(pass, w->out.commands);
}

visible_casters cull_casters(const shot *s, const caster_batch *batch)
{
    const uint32_t count = s->scene->draws.starts[BUCKET_COUNT];
    if (!count)
        return (visible_casters){0};
    const workspace w = workspace_for(s, batch->most_faces);
    graph_zero(s->graph, "shadows.cull", w.out.counts);
    if (w.out.spilled)
        graph_zero(s->graph, "shadows.cull", w.out.spilled);
    const uint32_t instance_groups = count / group_size(s);
    add_step(s, &w, batch, &shader_casters_instances_comp, instance_groups, batch->count);
    add_step(s, &w, batch, &shader_casters_meshlets_comp, w.args.job_capacity / group_size(s), 1);
    add_step(s, &w, batch, &shader_casters_triangles_comp, w.args.record_capacity, 1);
    add_step(s, &w, batch, &shader_casters_draws_comp, w.out.spilled ? instance_groups : 0, 1);
    return w.out;
}
