#include "gpu/upload.h"

#include "base/maths.h"
#include "gpu/device.h"

enum {
    STAGING_ALIGNMENT = 16,
    SMALLEST_STAGING_BYTES = 64 << 10,
    LARGEST_STAGING_BYTES = 8 << 20, /* larger uploads go in pieces */
    /* A batch is submitted at this size, so that a long load overlaps the device's copying and
     * holds a bounded amount of staging memory. */
    BATCH_BYTES = 32 << 20,
};

static void barrier(gpu_device *gpu, VkPipelineStageFlags2 before, VkPipelineStageFlags2 after)
{
    const VkMemoryBarrier2 memory = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = before,
        .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
        .dstStageMask = after,
        .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT,
    };
    const VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                         .memoryBarrierCount = 1,
                                         .pMemoryBarriers = &memory};
    gpu->vk.CmdPipelineBarrier2(gpu->queue.open->commands, &dependency);
}

static wold_result begin_uploads(gpu_device *gpu)
{
    if (gpu->queue.staged_bytes >= BATCH_BYTES)
        TRY(gpu_submit(gpu));
    TRY(gpu_open_batch(gpu));
    /* Frames in flight may still be reading what is about to be overwritten. */
    if (!gpu->queue.uploading)
        barrier(gpu, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT);
    gpu->queue.uploading = true;
    return WOLD_OK;
}

void gpu_finish_uploads(gpu_device *gpu)
{
    if (gpu->queue.uploading)
        barrier(gpu, VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT);
    gpu->queue.uploading = false;
}

/* Copies up to LARGEST_STAGING_BYTES into the open batch's staging buffer. */
static wold_result stage(gpu_device *gpu, const void *source, size_t size_bytes,
                         VkDeviceSize *offset_bytes)
{
    TRY(begin_uploads(gpu));
    gpu_batch *batch = gpu->queue.open;
    if (batch->staging_used_bytes + size_bytes > batch->staging.size_bytes) {
        VkDeviceSize room = SMALLEST_STAGING_BYTES;
        while (room < LARGEST_STAGING_BYTES && room < batch->staging.size_bytes + size_bytes)
            room *= 2;
        gpu_buffer_release(gpu, &batch->staging);
        batch->staging_used_bytes = 0;
        TRY(gpu_buffer_create(gpu, GPU_MEMORY_STAGING, room, &batch->staging));
    }
    *offset_bytes = batch->staging_used_bytes;
    memcpy((char *)batch->staging.mapped + *offset_bytes, source, size_bytes);
    batch->staging_used_bytes +=
        (size_bytes + STAGING_ALIGNMENT - 1) / STAGING_ALIGNMENT * STAGING_ALIGNMENT;
    gpu->queue.staged_bytes += size_bytes;
    gpu->queue.uploaded_bytes += size_bytes;
    return WOLD_OK;
}

wold_result gpu_upload_buffer(gpu_device *gpu, const gpu_buffer *buffer, VkDeviceSize offset_bytes,
                              const void *source, size_t size_bytes)
{
    for (size_t done = 0; done < size_bytes; done += LARGEST_STAGING_BYTES) {
        const size_t left = size_bytes - done;
        VkBufferCopy region = {0, offset_bytes + done,
                               left < LARGEST_STAGING_BYTES ? left : LARGEST_STAGING_BYTES};
        TRY(stage(gpu, (const char *)source + done, (size_t)region.size, &region.srcOffset));
        const gpu_batch *batch = gpu->queue.open;
        gpu->vk.CmdCopyBuffer(batch->commands, batch->staging.handle, buffer->handle, 1, &region);
    }
    return WOLD_OK;
}

wold_result gpu_buffer_of(gpu_device *gpu, const void *source, size_t size_bytes,
                          gpu_buffer *buffer)
{
    TRY(gpu_buffer_create(gpu, GPU_MEMORY_DEVICE, size_bytes, buffer));
    const wold_result result = gpu_upload_buffer(gpu, buffer, 0, source, size_bytes);
    if (result != WOLD_OK)
        gpu_buffer_release(gpu, buffer);
    return result;
}

static void change_layout(gpu_device *gpu, const gpu_image *image, VkImageLayout from,
                          VkImageLayout to)
{
    const VkImageMemoryBarrier2 change = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
        .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
        .dstAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .image = image->handle,
        .subresourceRange = gpu_image_range(image, 0, image->desc.levels),
    };
    const VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                         .imageMemoryBarrierCount = 1,
                                         .pImageMemoryBarriers = &change};
    gpu->vk.CmdPipelineBarrier2(gpu->queue.open->commands, &dependency);
}

/* Without `spans` it copies every row, and what the image held is lost. */
static wold_result copy_rows(gpu_device *gpu, const gpu_image *image, const void *levels,
                             size_t texel_bytes, const gpu_rows *spans)
{
    const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const uint32_t block_px = gpu_block_px(image->desc.format);
    const char *source = levels;
    TRY(begin_uploads(gpu));
    change_layout(gpu, image,
                  spans ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_UNDEFINED,
                  writable);
    for (uint32_t level = 0; level < image->desc.levels; level++) {
        const VkExtent2D size = gpu_level_size(image, level);
        const size_t row_bytes = divide_up(size.width, block_px) * texel_bytes;
        const gpu_rows span = spans ? spans[level] : (gpu_rows){0, size.height};
        for (uint32_t row = span.first; row < span.end;) {
            const uint32_t rows =
                min_u32(span.end - row, (uint32_t)(LARGEST_STAGING_BYTES / row_bytes) * block_px);
            const size_t piece_bytes = divide_up(rows, block_px) * row_bytes;
            VkBufferImageCopy region = {
                .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1},
                .imageOffset = {0, (int32_t)row, 0},
                .imageExtent = {size.width, rows, 1},
            };
            TRY(stage(gpu, source + row / block_px * row_bytes, piece_bytes, &region.bufferOffset));
            const gpu_batch *batch = gpu->queue.open;
            gpu->vk.CmdCopyBufferToImage(batch->commands, batch->staging.handle, image->handle,
                                         writable, 1, &region);
            row += rows;
        }
        source += divide_up(size.height, block_px) * row_bytes;
    }
    change_layout(gpu, image, writable, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return WOLD_OK;
}

wold_result gpu_upload_image(gpu_device *gpu, const gpu_image *image, const void *levels,
                             size_t texel_bytes)
{
    return copy_rows(gpu, image, levels, texel_bytes, NULL);
}

wold_result gpu_update_image(gpu_device *gpu, const gpu_image *image, const void *levels,
                             size_t texel_bytes, const gpu_rows *rows)
{
    return copy_rows(gpu, image, levels, texel_bytes, rows);
}

wold_result gpu_grow_buffer(gpu_device *gpu, gpu_buffer *buffer, VkDeviceSize size_bytes)
{
    gpu_finish_uploads(gpu);
    TRY(begin_uploads(gpu));
    gpu_buffer larger;
    TRY(gpu_buffer_create(gpu, GPU_MEMORY_DEVICE, size_bytes, &larger));
    if (buffer->handle) {
        const VkBufferCopy all = {0, 0, buffer->size_bytes};
        gpu->vk.CmdCopyBuffer(gpu->queue.open->commands, buffer->handle, larger.handle, 1, &all);
        gpu_finish_uploads(gpu);
    }
    gpu_buffer_release(gpu, buffer);
    *buffer = larger;
    return WOLD_OK;
}
