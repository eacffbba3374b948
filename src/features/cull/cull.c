/* The merged draws follow Geffroy, Gneiting and Wang, "Rendering the Hellscape of Doom Eternal"
 * (2020). Occlusion in two parts follows Haar and Aaltonen, "GPU-Driven Rendering Pipelines"
 * (2015). The CPU declares the same passes for any number of instances. */
#include "features/cull/cull.h"

#include "features/cull/cull_gpu.h"
#include "shaders.h"

enum {
    MAX_CHUNKS = 8192,
    MAX_CPU_CHUNKS = 256,
    ITEMS_PER_CHUNK = 512,
    /* A chunk's records are taken in turn. A GPU needs many short chunks to be kept busy. */
    RECORDS_PER_GPU_CHUNK = 4,
    RECORDS_PER_CPU_CHUNK = 64,
    MAX_RECORDS = 1 << 18,
    MAX_DRAW_GROUPS = 256,
    MAX_SORT_GROUPS = 32768,
};
_Static_assert(3U * WOLD_MAX_MERGED_TRIANGLES < CULL_SUM_LIMIT, "a limited sum must not fit");
_Static_assert(WOLD_MAX_INSTANCES < (1 << DRAW_LOD_SHIFT) - 1, "must agree");
_Static_assert(sizeof(DrawCommand) == sizeof(VkDrawIndexedIndirectCommand), "same layout");

static graph_resource *sort_blended(const shot *s)
{
    const draw_list *list = &s->scene->draws;
    const uint32_t count = draw_list_size(list, BUCKET_BLENDED);
    if (!count)
        return NULL;
    const uint32_t groups = min_u32(divide_up(count, SORT_GROUP_SIZE), MAX_SORT_GROUPS);
    graph_resource *sorted = graph_buffer(s->graph, "cull.sort_a", count * sizeof(uvec2));
    graph_resource *spare = graph_buffer(s->graph, "cull.sort_b", count * sizeof(uvec2));

    graph_pass *pass = graph_compute(s->graph, "cull.sort", &shader_cull_sort_keys_comp, groups, 1);
    GRAPH_ARGS(pass, SortArgs) = (SortArgs){
        .instances = list->entries.buffer.address + list->starts[BUCKET_BLENDED] * sizeof(uint32_t),
        .result = graph_write(pass, sorted),
        .count = count,
    };
    for (uint32_t run_length = 1; run_length < count; run_length *= SORT_WAYS) {
        graph_resource *source = sorted;
        sorted = spare;
        spare = source;
        pass = graph_compute(s->graph, "cull.sort", &shader_cull_sort_merge_comp, groups, 1);
        GRAPH_ARGS(pass, SortArgs) = (SortArgs){.source = graph_read(pass, source),
                                                .result = graph_write(pass, sorted),
                                                .count = count,
                                                .run_length = run_length};
    }
    return sorted;
}

/* One part's work. */
typedef struct culling {
    const shot *shot;
    const visible_geometry *out;
    const visible_part *part;
    const occluders *hiders;
    CullArgs shared;
    graph_resource *states, *visible, *work, *totals;
} culling;

/* One dispatch of the culling shaders, which all take the same arguments. */
typedef struct step {
    graph_pass *pass;
    CullArgs *args;
} step;

static step step_of(const culling *c, graph_pass *pass)
{
    CullArgs *args = &GRAPH_ARGS(pass, CullArgs);
    *args = c->shared;
    args->counts = graph_write(pass, c->part->counts);
    return (step){pass, args};
}

static step add_step(const culling *c, const char *name, const gpu_shader *shader, uvec2 groups)
{
    return step_of(c, graph_compute(c->shot->graph, name, shader, groups.x, groups.y));
}

static void test_occlusion(const culling *c, step test)
{
    test.args->states = graph_write(test.pass, c->states);
    test.args->before.cells = graph_read(test.pass, c->hiders->before.cells);
    test.args->now.cells = graph_read(test.pass, c->hiders->now.cells);
}

static void cull_instances(const culling *c)
{
    const uint32_t count = c->out->item_starts[BUCKET_COUNT];
    const uvec2 chunks = {min_u32(divide_up(count, ITEMS_PER_CHUNK), MAX_CHUNKS), 1};
    graph_resource *sorted = c->shared.part == CULL_EARLY ? NULL : sort_blended(c->shot);
    graph_resource *items = graph_buffer(c->shot->graph, "cull.items", count * sizeof(uint32_t));

    const horizon *hills = &c->hiders->hills;
    graph_resource *seen_in =
        horizon_history(c->shot, hills, "cull.seen_in", c->shot->scene->instances.slots.count);

    const step test = step_of(c, graph_compute_variant(c->shot->graph, "cull.instances",
                                                       &shader_cull_test_instances_comp,
                                                       hills->variant, (uvec3){chunks.x, 1, 1}));
    test.args->horizon = horizon_for(test.pass, hills, seen_in);

    test_occlusion(c, test);
    test.args->early_counts = graph_read(test.pass, c->out->parts[VISIBLE_EARLY].counts);
    test.args->sorted = graph_read(test.pass, sorted);
    test.args->items = graph_write(test.pass, items);
    test.args->totals = graph_write(test.pass, c->totals);

    const step list = add_step(c, "cull.instances", &shader_cull_list_instances_comp, chunks);
    list.args->states = graph_read(list.pass, c->states);
    list.args->items = graph_read(list.pass, items);
    list.args->totals = graph_read(list.pass, c->totals);
    list.args->visible = graph_write(list.pass, c->visible);
}

static void merge_meshlets(const culling *c)
{
    const bool cpu = c->shot->scene->renderer->gpu.adapter.info.kind == WOLD_DEVICE_CPU;
    const uint32_t per_chunk = cpu ? RECORDS_PER_CPU_CHUNK : RECORDS_PER_GPU_CHUNK;
    const uvec2 chunks = {
        min_u32(c->shared.record_capacity / per_chunk + 1, cpu ? MAX_CPU_CHUNKS : MAX_CHUNKS), 1};
    const step test = add_step(c, "cull.meshlets", &shader_cull_test_meshlets_comp, chunks);
    test_occlusion(c, test);
    test.args->visible = graph_read(test.pass, c->visible);
    test.args->records = graph_write(test.pass, c->out->records);
    test.args->work = graph_write(test.pass, c->work);

    const step trim = add_step(c, "cull.triangles", &shader_cull_test_triangles_comp, chunks);
    trim.args->records = graph_read(trim.pass, c->out->records);
    trim.args->work = graph_write(trim.pass, c->work);
    trim.args->totals = graph_write(trim.pass, c->totals);

    const step merge = add_step(c, "cull.merge", &shader_cull_merge_indices_comp, chunks);
    merge.args->totals = graph_read(merge.pass, c->totals);
    merge.args->work = graph_write(merge.pass, c->work);
    merge.args->indices = graph_write(merge.pass, c->out->indices);
}

static void write_draws(const culling *c)
{
    const uint32_t unmerged = c->out->may_overflow ? c->out->item_starts[BUCKET_COUNT] : 0;
    const uvec2 groups = {min_u32(unmerged / ITEMS_PER_CHUNK + 1, MAX_DRAW_GROUPS),
                          BUCKET_COUNT + 1};
    const step draws = add_step(c, "cull.draws", &shader_cull_write_draws_comp, groups);
    draws.args->visible = graph_read(draws.pass, c->visible);
    draws.args->work = graph_read(draws.pass, c->work);
    draws.args->commands = graph_write(draws.pass, c->part->commands);
}

/* An instance may take room twice: in both parts, or for two levels that fade. */
static uint32_t capacity_for(uint64_t in_scene, uint32_t limit, bool *may_overflow)
{
    *may_overflow |= 2 * in_scene > limit;
    return 2 * in_scene < limit ? (uint32_t)(2 * in_scene) : limit;
}

static CullArgs shared_args(const shot *s, visible_geometry *out, uint32_t part)
{
    const draw_list *list = &s->scene->draws;
    const VkPhysicalDeviceLimits *limits = &s->scene->renderer->gpu.adapter.properties.limits;
    CullArgs shared = {
        .draw_list = list->entries.buffer.address,
        .enabled = s->quality->geometry_culling,
        .part = !out->in_two_parts      ? CULL_WHOLE
                : part == VISIBLE_EARLY ? CULL_EARLY
                                        : CULL_LATE,
        .fades = out->fades,
        .deferred_flags =
            out->moves ? INSTANCE_MOVED | (meadow_wind_has_moved(s->scene) ? INSTANCE_SWAYS : 0)
                       : 0,
        .snap_px = ldexpf(1, -(int)limits->subPixelPrecisionBits),
    };
    shared.record_capacity = capacity_for(list->meshlet_count, MAX_RECORDS, &out->may_overflow);
    shared.index_capacity =
        capacity_for(list->index_count, 3 * s->quality->merged_triangles, &out->may_overflow);
    memcpy(shared.item_starts, out->item_starts, sizeof shared.item_starts);

    return shared;
}

static void cull_part(const shot *s, visible_geometry *out, uint32_t part, const occluders *hiders)
{
    graph *g = s->graph;
    const size_t items = out->item_starts[BUCKET_COUNT];
    culling c = {.shot = s,
                 .out = out,
                 .part = &out->parts[part],
                 .hiders = hiders,
                 .shared = shared_args(s, out, part)};
    c.shared.before = hiders->before.constants;
    c.shared.now = hiders->now.constants;
    c.states = out->in_two_parts ? graph_buffer(g, "cull.states", items * sizeof(uint32_t)) : NULL;
    c.visible = graph_buffer(g, "cull.visible", items * sizeof(VisibleItem));
    c.work = graph_buffer(g, "cull.work", c.shared.record_capacity * sizeof(MeshletWork));
    c.totals = graph_buffer(g, "cull.totals", MAX_CHUNKS * sizeof(uvec3));

    const bool early = part == VISIBLE_EARLY;
    const size_t commands = BUCKET_COUNT + (out->may_overflow ? items : 0);
    out->records = graph_buffer(g, "cull.records", c.shared.record_capacity * sizeof(DrawRecord));
    out->indices = graph_buffer(g, "cull.indices", c.shared.index_capacity * sizeof(uint32_t));
    out->parts[part] = (visible_part){
        graph_buffer(g, early ? "cull.counts" : "cull.late_counts", sizeof(VisibleCounts)),
        graph_buffer(g, early ? "cull.commands" : "cull.late_commands",
                     commands * sizeof(DrawCommand))};
    cull_instances(&c);
    merge_meshlets(&c);
    write_draws(&c);
}

visible_geometry cull_early(const shot *s, const occluders *hiders, bool defers_moving)
{
    const draw_list *list = &s->scene->draws;
    if (!list->starts[BUCKET_COUNT])
        return (visible_geometry){0};
    visible_geometry out = {
        .fades = !s->still && s->view.lod_error_px > 0 && list->with_lods > 0,
        .moves = defers_moving &&
                 (s->scene->motion.moved.count > 0 || s->scene->unblurred_count > 0 ||
                  (s->scene->scatters.swaying_count > 0 && meadow_wind_has_moved(s->scene))),
    };
    out.fades |= s->view.plants.fading_share > 0 && s->scene->scatters.instance_count > 0;
    out.fades |= s->prepared && s->quality->lod;
    out.in_two_parts = out.fades || out.moves || hiders->before.cells;
    memcpy(out.item_starts, list->starts, sizeof out.item_starts);
    out.item_starts[BUCKET_COUNT] += draw_list_size(list, BUCKET_BLENDED);
    cull_part(s, &out, VISIBLE_EARLY, hiders);
    return out;
}

void cull_late(const shot *s, visible_geometry *visible, const occluders *hiders)
{
    cull_part(s, visible, VISIBLE_LATE, hiders);
}
