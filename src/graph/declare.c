/* Declaring passes and what they use. */
#include "graph/internal.h"

bool graph_note(graph *g, wold_result result)
{
    if (g->result == WOLD_OK)
        g->result = result;
    return g->result == WOLD_OK;
}

/* The capacities suit Wold's own frame, whatever the scene, so passing one is a bug in Wold. */
static bool fits(graph *g, bool condition, const char *what)
{
    if (!condition && g->result == WOLD_OK)
        g->result = report_error(&g->gpu->vk.log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                                 "the frame graph has no room for more %s", what);
    return condition;
}

/* The next index of a fixed array; once it is full, its last index again. */
static uint32_t take(graph *g, uint32_t *count, uint32_t capacity, const char *what)
{
    return fits(g, *count < capacity, what) ? (*count)++ : capacity - 1;
}

static uint32_t add_block(graph *g)
{
    const uint32_t block = take(g, &g->block_count, GPU_UNIFORM_BLOCKS, "uniform blocks");
    g->blocks[block] = (graph_block){{0}};
    return block;
}

void graph_constants(graph *g, const void *constants, size_t size_bytes)
{
    g->constants_block = add_block(g);
    if (fits(g, size_bytes <= sizeof(graph_block), "constants"))
        memcpy(&g->blocks[g->constants_block], constants, size_bytes);
}

static graph_pass *add_pass(graph *g, const char *name, graph_pass_kind kind)
{
    graph_pass *pass = &g->passes[take(g, &g->pass_count, GRAPH_MAX_PASSES, "passes")];
    *pass = (graph_pass){.owner = g,
                         .name = name,
                         .kind = kind,
                         .args_block = add_block(g),
                         .constants_block = g->constants_block,
                         .first_area = g->area_count,
                         .end_area = g->area_count};
    return pass;
}

void *graph_args(graph_pass *pass, size_t size_bytes)
{
    fits(pass->owner, size_bytes <= sizeof(graph_block), "arguments");
    return &pass->owner->blocks[pass->args_block];
}

graph_pass *graph_compute_variant(graph *g, const char *name, const gpu_shader *shader,
                                  uint32_t variant, uvec3 groups)
{
    graph_pass *pass = add_pass(g, name, GRAPH_COMPUTE);
    const gpu_pipeline_desc desc = {.compute = shader, .variant = variant};
    pass->groups = groups;
    if (g->result == WOLD_OK)
        graph_note(g, gpu_pipeline(g->gpu, &desc, &pass->compute));
    return pass;
}

graph_pass *graph_compute(graph *g, const char *name, const gpu_shader *shader, uint32_t groups_x,
                          uint32_t groups_y)
{
    return graph_compute_variant(g, name, shader, 0, (uvec3){groups_x, groups_y, 1});
}

graph_pass *graph_raster(graph *g, const char *name)
{
    return add_pass(g, name, GRAPH_RASTER);
}

/* A pass's uses of one thing are joined, since no barrier can stand between them. */
static void add_use(graph_pass *pass, graph_resource *resource, uint32_t level, hazard_use how)
{
    for (uint32_t i = 0; i < pass->use_count; i++) {
        graph_use *use = &pass->uses[i];
        if (use->resource == resource && use->level == level) {
            fits(pass->owner, use->how.layout == how.layout, "layouts of one image in one pass");
            use->how.stages |= how.stages;
            use->how.access |= how.access;
            return;
        }
    }
    pass->uses[take(pass->owner, &pass->use_count, GRAPH_MAX_USES, "uses in a pass")] =
        (graph_use){resource, level, how};
}

static void add_buffer_use(graph_pass *pass, graph_resource *buffer, VkPipelineStageFlags2 stages,
                           VkAccessFlags2 access)
{
    if (buffer)
        add_use(pass, buffer, 0, (hazard_use){stages, access, VK_IMAGE_LAYOUT_UNDEFINED});
}

graph_pass *graph_compute_indirect(graph *g, const char *name, const gpu_shader *shader,
                                   uint32_t variant, graph_resource *groups,
                                   VkDeviceSize offset_bytes)
{
    graph_pass *pass = graph_compute_variant(g, name, shader, variant, (uvec3){0});
    pass->written_groups = groups;
    pass->groups_offset_bytes = offset_bytes;
    add_buffer_use(pass, groups, VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                   VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT);
    return pass;
}

static VkPipelineStageFlags2 shader_stages(const graph_pass *pass)
{
    return pass->kind == GRAPH_COMPUTE
               ? VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT
               : VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT;
}

uint64_t graph_read(graph_pass *pass, graph_resource *buffer)
{
    add_buffer_use(pass, buffer, shader_stages(pass), VK_ACCESS_2_SHADER_STORAGE_READ_BIT);
    return buffer ? buffer->buffer.address : 0;
}

uint64_t graph_write(graph_pass *pass, graph_resource *buffer)
{
    add_buffer_use(pass, buffer, shader_stages(pass), VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT);
    return graph_read(pass, buffer);
}

uint32_t graph_sample(graph_pass *pass, graph_resource *image, uint32_t level)
{
    if (!image)
        return 0;
    add_use(pass, image, level,
            (hazard_use){shader_stages(pass), VK_ACCESS_2_SHADER_SAMPLED_READ_BIT,
                         VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    return image->views[level].sampled_index;
}

uint32_t graph_store(graph_pass *pass, graph_resource *image, uint32_t level)
{
    if (!image)
        return 0;
    add_use(pass, image, level,
            (hazard_use){shader_stages(pass), VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
                         VK_IMAGE_LAYOUT_GENERAL});
    return image->views[level].storage_index;
}

void graph_write_scene(graph_pass *pass)
{
    pass->writes_scene = true;
}

void graph_color_target(graph_pass *pass, graph_resource *image, graph_load load)
{
    pass->colors[take(pass->owner, &pass->color_count, GPU_MAX_COLOR_TARGETS, "targets")] =
        (graph_target){image, load};
    add_use(
        pass, image, 0,
        (hazard_use){VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
                     VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL});
}

void graph_depth_target(graph_pass *pass, graph_resource *image, graph_load load)
{
    pass->depth = (graph_target){image, load};
    VkAccessFlags2 access = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    if (load != GRAPH_KEEP)
        access |= VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    add_use(pass, image, 0,
            (hazard_use){VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                             VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
                         access, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL});
}

void graph_draw(graph_pass *pass, const graph_draw_desc *draw)
{
    graph *g = pass->owner;
    graph_draw_call *call = &g->draws[take(g, &g->draw_count, GRAPH_MAX_DRAWS, "draws")];
    *call = (graph_draw_call){.desc = *draw, .pass = pass};
    add_buffer_use(pass, draw->indices, VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT,
                   VK_ACCESS_2_INDEX_READ_BIT);
    add_buffer_use(pass, draw->commands, VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                   VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT);
    add_buffer_use(pass, draw->counts, VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT,
                   VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT);

    gpu_pipeline_desc *pipeline = &call->desc.pipeline;
    pipeline->color_count = pass->color_count;
    for (uint32_t i = 0; i < pass->color_count; i++)
        pipeline->color_formats[i] = pass->colors[i].image->image.desc.format;
    if (pass->depth.image)
        pipeline->depth_format = pass->depth.image->image.desc.format;
    if (g->result == WOLD_OK)
        graph_note(g, gpu_pipeline(g->gpu, pipeline, &call->pipeline));
}

void graph_read_back(graph *g, graph_resource *source, const gpu_buffer *destination,
                     VkDeviceSize offset_bytes, VkDeviceSize size_bytes)
{
    graph_pass *pass = add_pass(g, "read_back", GRAPH_READ_BACK);
    pass->destination = destination->handle;
    pass->copy = (VkBufferCopy){0, offset_bytes, size_bytes};
    add_use(pass, source, 0,
            (hazard_use){VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
                         source->image.handle ? VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
                                              : VK_IMAGE_LAYOUT_UNDEFINED});
}

void graph_zero(graph *g, const char *name, graph_resource *buffer)
{
    add_buffer_use(add_pass(g, name, GRAPH_ZERO), buffer, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                   VK_ACCESS_2_TRANSFER_WRITE_BIT);
}

graph_pass *graph_copy(graph *g, const char *name, graph_resource *source,
                       graph_resource *destination)
{
    graph_pass *pass = add_pass(g, name, GRAPH_COPY);
    add_use(pass, source, 0,
            (hazard_use){VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_READ_BIT,
                         VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL});
    add_use(pass, destination, 0,
            (hazard_use){VK_PIPELINE_STAGE_2_COPY_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT,
                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL});
    return pass;
}

void graph_area(graph_pass *pass, VkRect2D area)
{
    graph *g = pass->owner;
    g->areas[take(g, &g->area_count, GRAPH_MAX_AREAS, "areas")] = area;
    pass->end_area = g->area_count;
}

void graph_viewport(graph_pass *pass, VkRect2D area)
{
    pass->viewport = area;
}

uint32_t graph_next_pass(const graph *g)
{
    return g->pass_count;
}

static void redraw_pass(graph *g, const graph_pass *old, graph_resource *wire_depth)
{
    graph_pass *pass = graph_raster(g, wire_depth ? "debug" : old->name);
    pass->args_block = old->args_block;
    for (uint32_t i = 0; i < old->use_count; i++)
        if (old->uses[i].resource != old->depth.image)
            add_use(pass, old->uses[i].resource, old->uses[i].level, old->uses[i].how);
    for (uint32_t i = 0; i < old->color_count; i++)
        graph_color_target(pass, old->colors[i].image, old->colors[i].load);
    graph_depth_target(pass, wire_depth ? wire_depth : old->depth.image, old->depth.load);
    const uint32_t draw_count = g->draw_count;
    for (uint32_t i = 0; i < draw_count; i++) {
        graph_draw_desc draw = g->draws[i].desc;
        draw.pipeline.wireframe = wire_depth != NULL;
        if (g->draws[i].pass == old)
            graph_draw(pass, &draw);
    }
}

graph_span graph_redraw(graph *g, graph_span passes, graph_resource *wire_depth)
{
    const uint32_t first = g->pass_count;
    for (uint32_t i = passes.first; i < passes.end && g->result == WOLD_OK; i++)
        if (g->passes[i].kind == GRAPH_RASTER)
            redraw_pass(g, &g->passes[i], wire_depth);
    return (graph_span){first, g->pass_count};
}

graph_resource *graph_borrow(graph *g, const wold_vulkan_image *image, VkExtent2D size)
{
    graph_resource *resource =
        &g->borrowed[take(g, &g->borrowed_count, GRAPH_MAX_BORROWED, "borrowed images")];
    *resource =
        (graph_resource){.image = {.handle = image->image,
                                   .desc = {image->format, size.width, size.height, 1, 0, 0}},
                         .views[0].handle = image->view,
                         .states[0].write = {VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                             VK_ACCESS_2_MEMORY_WRITE_BIT, image->layout_before}};
    return resource;
}

graph_resource *graph_borrow_to_fill(graph *g, const gpu_image *image, gpu_view view)
{
    const wold_vulkan_image unwritten = {.image = image->handle, .format = image->desc.format};
    graph_resource *resource =
        graph_borrow(g, &unwritten, (VkExtent2D){image->desc.width, image->desc.height});
    resource->views[0] = view;
    return resource;
}

void graph_give_back(graph *g, graph_resource *borrowed, VkImageLayout layout)
{
    add_use(add_pass(g, "present", GRAPH_BARRIER), borrowed, 0,
            (hazard_use){VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                         VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT, layout});
}

void graph_synchronise(graph *g, gpu_sync sync)
{
    g->sync = sync;
}
