/* The merged draws follow Geffroy, Gneiting and Wang, "Rendering the Hellscape of Doom Eternal"
 * (2020). The CPU declares the same six passes for any number of instances. */
#include "features/cull/cull.h"

#include "features/cull/cull_gpu.h"
#include "shaders.h"

enum {
    MAX_CHUNKS = 8192,
    ITEMS_PER_CHUNK = 512,
    /* A chunk's records are taken in turn. A GPU needs many short chunks to be kept busy. */
    RECORDS_PER_GPU_CHUNK = 4,
    RECORDS_PER_CPU_CHUNK = 64,
    MAX_RECORDS = 1 << 18,
    MAX_DRAW_GROUPS = 256,
    MAX_SORT_GROUPS = 32768,
};
_Static_assert(3U * WOLD_MAX_MERGED_TRIANGLES < CULL_SUM_LIMIT, "a limited sum must not fit");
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

static vec4 plane_of(dvec3 normal, double distance_m)
{
    return vec4_of(dvec3_unit(normal), distance_m);
}

/* Wider than the picture by the reach of jitter, lines and points. */
static void frustum_planes(const shot *s, vec4 planes[CULL_PLANES])
{
    const double margin_px = 2;
    const View *view = &s->view;
    const dvec3 forward = dvec3_of_vec3(view->forward);
    const dvec3 axes[] = {dvec3_of_vec3(view->right), dvec3_of_vec3(view->up)};
    const double extents[] = {view->half_extent.x * (1 + 2 * margin_px / s->size_px.x),
                              view->half_extent.y * (1 + 2 * margin_px / s->size_px.y)};
    for (uint32_t side = 0; side < 4; side++) {
        const dvec3 inward = dvec3_scale(axes[side / 2], side % 2 ? -1 : 1);
        const double extent = extents[side / 2];
        planes[side] = view->orthographic
                           ? plane_of(inward, extent)
                           : plane_of(dvec3_add(inward, dvec3_scale(forward, extent)), 0);
    }
    planes[4] = plane_of(forward, -view->near_m);
    planes[5] = view->orthographic ? plane_of(dvec3_scale(forward, -1), s->far_m) : planes[4];
}

/* One dispatch of the culling shaders, which all take the same arguments. */
typedef struct step {
    graph_pass *pass;
    CullArgs *args;
} step;

static step add_step(const shot *s, const char *name, const gpu_shader *shader, uvec2 groups,
                     const CullArgs *shared, const visible_geometry *out)
{
    graph_pass *pass = graph_compute(s->graph, name, shader, groups.x, groups.y);
    CullArgs *args = &GRAPH_ARGS(pass, CullArgs);
    *args = *shared;
    args->counts = graph_write(pass, out->counts);
    return (step){pass, args};
}

static graph_resource *chunk_totals(const shot *s)
{
    return graph_buffer(s->graph, "cull.totals", MAX_CHUNKS * sizeof(uvec3));
}

static graph_resource *cull_instances(const shot *s, const CullArgs *shared,
                                      const visible_geometry *out)
{
    const uint32_t count = out->item_starts[BUCKET_COUNT];
    const uvec2 chunks = {min_u32(divide_up(count, ITEMS_PER_CHUNK), MAX_CHUNKS), 1};
    graph_resource *sorted = sort_blended(s);
    graph_resource *items = graph_buffer(s->graph, "cull.items", count * sizeof(uint32_t));
    graph_resource *visible = graph_buffer(s->graph, "cull.visible", count * sizeof(VisibleItem));

    const step test =
        add_step(s, "cull.instances", &shader_cull_test_instances_comp, chunks, shared, out);
    test.args->sorted = graph_read(test.pass, sorted);
    test.args->items = graph_write(test.pass, items);
    test.args->totals = graph_write(test.pass, chunk_totals(s));

    const step list =
        add_step(s, "cull.instances", &shader_cull_list_instances_comp, chunks, shared, out);
    list.args->items = graph_read(list.pass, items);
    list.args->totals = graph_read(list.pass, chunk_totals(s));
    list.args->visible = graph_write(list.pass, visible);
    return visible;
}

static void merge_meshlets(const shot *s, const CullArgs *shared, graph_resource *visible,
                           graph_resource *work, const visible_geometry *out)
{
    const bool cpu = s->scene->renderer->gpu.adapter.info.kind == WOLD_DEVICE_CPU;
    const uint32_t per_chunk = cpu ? RECORDS_PER_CPU_CHUNK : RECORDS_PER_GPU_CHUNK;
    const uvec2 chunks = {min_u32(shared->record_capacity / per_chunk + 1, MAX_CHUNKS), 1};
    const step test =
        add_step(s, "cull.meshlets", &shader_cull_test_meshlets_comp, chunks, shared, out);
    test.args->visible = graph_read(test.pass, visible);
    test.args->records = graph_write(test.pass, out->records);
    test.args->work = graph_write(test.pass, work);

    const step trim =
        add_step(s, "cull.triangles", &shader_cull_test_triangles_comp, chunks, shared, out);
    trim.args->records = graph_read(trim.pass, out->records);
    trim.args->work = graph_write(trim.pass, work);
    trim.args->totals = graph_write(trim.pass, chunk_totals(s));

    const step merge =
        add_step(s, "cull.merge", &shader_cull_merge_indices_comp, chunks, shared, out);
    merge.args->totals = graph_read(merge.pass, chunk_totals(s));
    merge.args->work = graph_write(merge.pass, work);
    merge.args->indices = graph_write(merge.pass, out->indices);
}

static void write_draws(const shot *s, const CullArgs *shared, graph_resource *visible,
                        graph_resource *work, const visible_geometry *out)
{
    const uint32_t unmerged = out->may_overflow ? out->item_starts[BUCKET_COUNT] : 0;
    const uvec2 groups = {min_u32(unmerged / ITEMS_PER_CHUNK + 1, MAX_DRAW_GROUPS),
                          BUCKET_COUNT + 1};
    const step draws =
        add_step(s, "cull.draws", &shader_cull_write_draws_comp, groups, shared, out);
    draws.args->visible = graph_read(draws.pass, visible);
    draws.args->work = graph_read(draws.pass, work);
    draws.args->commands = graph_write(draws.pass, out->commands);
}

static uint32_t at_most(uint64_t count, uint32_t limit)
{
    return count < limit ? (uint32_t)count : limit;
}

visible_geometry cull_geometry(const shot *s)
{
    const draw_list *list = &s->scene->draws;
    visible_geometry out = {0};
    if (!list->starts[BUCKET_COUNT])
        return out;
    memcpy(out.item_starts, list->starts, sizeof out.item_starts);
    out.item_starts[BUCKET_COUNT] += draw_list_size(list, BUCKET_BLENDED);

    const VkPhysicalDeviceLimits *limits = &s->scene->renderer->gpu.adapter.properties.limits;
    CullArgs shared = {
        .draw_list = list->entries.buffer.address,
        .record_capacity = at_most(list->meshlet_count, MAX_RECORDS),
        .index_capacity = at_most(list->index_count, 3 * s->quality->merged_triangles),
        .enabled = s->quality->geometry_culling,
        .snap_px = ldexpf(1, -(int)limits->subPixelPrecisionBits),
    };
    memcpy(shared.item_starts, out.item_starts, sizeof shared.item_starts);
    frustum_planes(s, shared.planes);

    graph *g = s->graph;
    out.may_overflow =
        shared.record_capacity < list->meshlet_count || shared.index_capacity < list->index_count;
    const uint32_t commands = BUCKET_COUNT + (out.may_overflow ? out.item_starts[BUCKET_COUNT] : 0);
    out.records = graph_buffer(g, "cull.records", shared.record_capacity * sizeof(DrawRecord));
    out.indices = graph_buffer(g, "cull.indices", shared.index_capacity * sizeof(uint32_t));
    out.counts = graph_buffer(g, "cull.counts", sizeof(VisibleCounts));
    out.commands = graph_buffer(g, "cull.commands", commands * sizeof(DrawCommand));

    graph_resource *work =
        graph_buffer(g, "cull.work", shared.record_capacity * sizeof(MeshletWork));
    graph_resource *visible = cull_instances(s, &shared, &out);
    merge_meshlets(s, &shared, visible, work, &out);
    write_draws(s, &shared, visible, work, &out);
    return out;
}
