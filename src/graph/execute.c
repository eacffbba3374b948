/* Turning the declared passes into commands. */
#include "base/maths.h"
#include "gpu/upload.h"
#include "graph/internal.h"

typedef struct recorder {
    const graph *g;
    const vulkan *vk;
    const gpu_batch *batch;
    VkCommandBuffer commands;
    graph_record *record;
} recorder;

static const VkMemoryBarrier2 full_barrier = {
    .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
    .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
    .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
    .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
    .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
};

static void record_barriers(const recorder *r, const VkMemoryBarrier2 *memory,
                            const VkImageMemoryBarrier2 *images, uint32_t image_count)
{
    const VkDependencyInfo dependency = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .memoryBarrierCount = memory->srcStageMask != 0,
        .pMemoryBarriers = memory,
        .imageMemoryBarrierCount = image_count,
        .pImageMemoryBarriers = images,
    };
    if (dependency.memoryBarrierCount || image_count)
        r->vk->CmdPipelineBarrier2(r->commands, &dependency);
}

/* One command for all that the pass uses. Buffers share a global barrier, as drivers prefer. */
static void synchronise(const recorder *r, const graph_pass *pass)
{
    VkMemoryBarrier2 memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2};
    VkImageMemoryBarrier2 images[GRAPH_MAX_USES];
    uint32_t image_count = 0;
    for (uint32_t i = 0; i < pass->use_count; i++) {
        const graph_use *use = &pass->uses[i];
        const gpu_image *image = &use->resource->image;
        hazard_barrier barrier;
        if (!hazard_step(&use->resource->states[use->level], use->how, &barrier))
            continue;
        if (!image->handle) {
            memory.srcStageMask |= barrier.before.stages;
            memory.srcAccessMask |= barrier.before.access;
            memory.dstStageMask |= barrier.after.stages;
            memory.dstAccessMask |= barrier.after.access;
            continue;
        }
        images[image_count++] = (VkImageMemoryBarrier2){
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
            .srcStageMask = barrier.before.stages,
            .srcAccessMask = barrier.before.access,
            .dstStageMask = barrier.after.stages,
            .dstAccessMask = barrier.after.access,
            .oldLayout = barrier.before.layout,
            .newLayout = barrier.after.layout,
            .image = image->handle,
            .subresourceRange = gpu_image_range(image, use->level, 1),
        };
    }
    const bool full = r->g->gpu->full_barriers || pass->writes_scene;
    record_barriers(r, full ? &full_barrier : &memory, images, image_count);
}

static void bind_uniforms(const recorder *r, const graph_pass *pass, VkPipelineBindPoint point)
{
    const uint32_t offsets[] = {pass->args_block * GPU_UNIFORM_BLOCK_BYTES,
                                pass->constants_block * GPU_UNIFORM_BLOCK_BYTES};
    r->vk->CmdBindDescriptorSets(r->commands, point, r->g->gpu->pipelines.layout, 1, 1,
                                 &r->batch->uniform_set, COUNT_OF(offsets), offsets);
}

static void record_compute(const recorder *r, const graph_pass *pass)
{
    r->vk->CmdBindPipeline(r->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pass->compute);
    bind_uniforms(r, pass, VK_PIPELINE_BIND_POINT_COMPUTE);
    if (pass->written_groups)
        r->vk->CmdDispatchIndirect(r->commands, pass->written_groups->buffer.handle,
                                   pass->groups_offset_bytes);
    else
        r->vk->CmdDispatch(r->commands, pass->groups.x, pass->groups.y, pass->groups.z);
    r->record->dispatches++;
    if (pass->writes_scene)
        record_barriers(r, &full_barrier, NULL, 0);
}

static void record_draw(const recorder *r, const graph_draw_call *call)
{
    const graph_draw_desc *draw = &call->desc;
    r->vk->CmdBindPipeline(r->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, call->pipeline);
    r->vk->CmdSetCullMode(r->commands, draw->cull);
    r->record->draw_calls++;
    if (!draw->commands) {
        r->vk->CmdDraw(r->commands, draw->vertex_count, 1, 0, 0);
        return;
    }
    const gpu_buffer *indices = draw->indices ? &draw->indices->buffer : draw->uploaded_indices;
    const uint32_t stride = sizeof(VkDrawIndexedIndirectCommand);
    const VkDeviceSize offset = (VkDeviceSize)draw->first_command * stride;
    r->vk->CmdBindIndexBuffer(r->commands, indices->handle, 0, VK_INDEX_TYPE_UINT32);
    r->vk->CmdDrawIndexedIndirectCount(r->commands, draw->commands->buffer.handle, offset,
                                       draw->counts->buffer.handle, draw->count_offset_bytes,
                                       draw->max_commands, stride);
}

static VkRenderingAttachmentInfo attachment(const graph_target *target, VkImageLayout layout)
{
    static const VkAttachmentLoadOp loads[] = {
        [GRAPH_KEEP] = VK_ATTACHMENT_LOAD_OP_LOAD,
        [GRAPH_AMEND] = VK_ATTACHMENT_LOAD_OP_LOAD,
        [GRAPH_CLEAR] = VK_ATTACHMENT_LOAD_OP_CLEAR,
        [GRAPH_OVERWRITE] = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
    };
    /* An ordinary store would count as a write, which a depth test does not declare. */
    const bool read_only =
        layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL && target->load == GRAPH_KEEP;
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = target->image ? target->image->views[0].handle : VK_NULL_HANDLE,
        .imageLayout = layout,
        .loadOp = loads[target->load],
        .storeOp = read_only ? VK_ATTACHMENT_STORE_OP_NONE : VK_ATTACHMENT_STORE_OP_STORE,
    };
}

static void record_raster(const recorder *r, const graph_pass *pass)
{
    VkRenderingAttachmentInfo colors[GPU_MAX_COLOR_TARGETS];
    for (uint32_t i = 0; i < pass->color_count; i++)
        colors[i] = attachment(&pass->colors[i], VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    const VkRenderingAttachmentInfo depth =
        attachment(&pass->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    const VkExtent2D size =
        gpu_level_size(&(pass->color_count ? pass->colors[0] : pass->depth).image->image, 0);
    const VkRect2D area = pass->viewport.extent.width ? pass->viewport : (VkRect2D){{0, 0}, size};
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea = area,
        .layerCount = 1,
        .colorAttachmentCount = pass->color_count,
        .pColorAttachments = colors,
        .pDepthAttachment = pass->depth.image ? &depth : NULL,
    };
    const VkViewport viewport = {(float)area.offset.x,
                                 (float)area.offset.y,
                                 (float)area.extent.width,
                                 (float)area.extent.height,
                                 0,
                                 1};
    r->vk->CmdBeginRendering(r->commands, &info);
    r->vk->CmdSetViewport(r->commands, 0, 1, &viewport);
    r->vk->CmdSetScissor(r->commands, 0, 1, &info.renderArea);
    bind_uniforms(r, pass, VK_PIPELINE_BIND_POINT_GRAPHICS);
    const VkClearAttachment farthest = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT};
    for (uint32_t i = pass->first_area; i < pass->end_area; i++)
        r->vk->CmdClearAttachments(r->commands, 1, &farthest, 1,
                                   &(VkClearRect){r->g->areas[i], 0, 1});
    for (uint32_t i = 0; i < r->g->draw_count; i++)
        if (r->g->draws[i].pass == pass)
            record_draw(r, &r->g->draws[i]);
    r->vk->CmdEndRendering(r->commands);
}

static void record_read_back(const recorder *r, const graph_pass *pass)
{
    const graph_resource *source = pass->uses[0].resource;
    if (source->buffer.handle) {
        r->vk->CmdCopyBuffer(r->commands, source->buffer.handle, pass->destination, 1, &pass->copy);
        return;
    }
    const VkBufferImageCopy region = {
        .bufferOffset = pass->copy.dstOffset,
        .imageSubresource = {gpu_image_range(&source->image, 0, 1).aspectMask, 0, 0, 1},
        .imageExtent = {source->image.desc.width, source->image.desc.height, 1},
    };
    r->vk->CmdCopyImageToBuffer(r->commands, source->image.handle, pass->uses[0].how.layout,
                                pass->destination, 1, &region);
}

static void record_zero(const recorder *r, const graph_pass *pass)
{
    r->vk->CmdFillBuffer(r->commands, pass->uses[0].resource->buffer.handle, 0, VK_WHOLE_SIZE, 0);
}

static void record_copy(const recorder *r, const graph_pass *pass)
{
    const graph_use *from = &pass->uses[0];
    const graph_use *to = &pass->uses[1];
    const VkImageSubresourceLayers level = {
        gpu_image_range(&from->resource->image, 0, 1).aspectMask, 0, 0, 1};
    for (uint32_t i = pass->first_area; i < pass->end_area; i++) {
        const VkRect2D area = r->g->areas[i];
        const VkOffset3D corner = {area.offset.x, area.offset.y, 0};
        const VkImageCopy region = {
            level, corner, level, corner, {area.extent.width, area.extent.height, 1}};
        r->vk->CmdCopyImage(r->commands, from->resource->image.handle, from->how.layout,
                            to->resource->image.handle, to->how.layout, 1, &region);
    }
}

static void record_timestamp(const recorder *r, uint32_t index)
{
    r->vk->CmdWriteTimestamp2(r->commands, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                              r->record->timestamps, index);
}

static void record_passes(const recorder *r)
{
    static void (*const recorders[])(const recorder *, const graph_pass *) = {
        [GRAPH_COMPUTE] = record_compute,     [GRAPH_RASTER] = record_raster,
        [GRAPH_READ_BACK] = record_read_back, [GRAPH_ZERO] = record_zero,
        [GRAPH_COPY] = record_copy,
    };
    const gpu_device *gpu = r->g->gpu;
    r->vk->CmdBindDescriptorSets(r->commands, VK_PIPELINE_BIND_POINT_COMPUTE, gpu->pipelines.layout,
                                 0, 1, &gpu->bindless.set, 0, NULL);
    r->vk->CmdBindDescriptorSets(r->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                 gpu->pipelines.layout, 0, 1, &gpu->bindless.set, 0, NULL);
    r->vk->CmdResetQueryPool(r->commands, r->record->timestamps, 0, r->g->pass_count + 1);
    record_timestamp(r, 0);
    for (uint32_t i = 0; i < r->g->pass_count; i++) {
        const graph_pass *pass = &r->g->passes[i];
        const VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                            .pLabelName = pass->name};
        if (r->vk->CmdBeginDebugUtilsLabelEXT)
            r->vk->CmdBeginDebugUtilsLabelEXT(r->commands, &label);
        synchronise(r, pass);
        if (pass->kind != GRAPH_BARRIER)
            recorders[pass->kind](r, pass);
        if (r->vk->CmdEndDebugUtilsLabelEXT)
            r->vk->CmdEndDebugUtilsLabelEXT(r->commands);
        record_timestamp(r, i + 1);
        r->record->passes[i] = (wold_pass_time){pass->name, 0};
    }

    /* For the host, and for a later frame that reuses a read-back buffer which was never read. */
    const VkMemoryBarrier2 read_back = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COPY_BIT,
        .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT | VK_PIPELINE_STAGE_2_COPY_BIT,
        .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT,
    };
    record_barriers(r, &read_back, NULL, 0);
}

static wold_result run(graph *g, graph_record *record)
{
    gpu_device *gpu = g->gpu;
    TRY(g->result);
    if (!record->timestamps)
        TRY(gpu_timestamps_create(gpu, GRAPH_MAX_PASSES + 1, &record->timestamps));
    TRY(gpu_open_batch(gpu));
    gpu_finish_uploads(gpu);

    const gpu_batch *batch = gpu->queue.open;
    memcpy(batch->uniforms.mapped, g->blocks, g->block_count * sizeof *g->blocks);
    record->serial = gpu_open_serial(gpu);
    record->pass_count = g->pass_count;
    record->draw_calls = record->dispatches = 0;
    record_passes(&(recorder){g, &gpu->vk, batch, batch->commands, record});
    return gpu_submit_with(gpu, g->sync);
}

/* After a failure, no history can be trusted to hold what its version says. */
static void start_afresh(graph *g, bool failed)
{
    g->frame++;
    graph_free_resources(g, failed);
    g->result = WOLD_OK;
    g->pass_count = g->draw_count = g->block_count = g->area_count = g->constants_block = 0;
    g->borrowed_count = 0;
    g->sync = (gpu_sync){0};
}

void graph_abandon(graph *g)
{
    start_afresh(g, true);
}

wold_result graph_submit(graph *g, graph_record *record)
{
    const wold_result result = run(g, record);
    start_afresh(g, result != WOLD_OK);
    return result;
}

wold_result graph_record_read_times(gpu_device *gpu, graph_record *record)
{
    uint64_t ticks[GRAPH_MAX_PASSES + 1];
    TRY(vulkan_check(&gpu->vk,
                     gpu->vk.GetQueryPoolResults(
                         gpu->handle, record->timestamps, 0, record->pass_count + 1, sizeof ticks,
                         ticks, sizeof *ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                     "read the timestamps"));
    const uint64_t valid = UINT64_MAX >> (64 - gpu->adapter.timestamp_bits);
    const double ms_per_tick = gpu->adapter.properties.limits.timestampPeriod * 1e-6;
    for (uint32_t i = 0; i < record->pass_count; i++) {
        /* The counter may wrap, and overlapping passes may end out of order. */
        const uint64_t elapsed = (ticks[i + 1] - ticks[i]) & valid;
        record->passes[i].device_ms = elapsed > valid / 2 ? 0 : (double)elapsed * ms_per_tick;
    }
    return WOLD_OK;
}

void graph_record_free(gpu_device *gpu, graph_record *record)
{
    gpu_timestamps_release(gpu, &record->timestamps);
}
