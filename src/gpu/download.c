#include "gpu/download.h"

#include "gpu/device.h"
#include "gpu/upload.h"

static wold_result copy_and_wait(gpu_device *gpu, const gpu_buffer *from, const gpu_buffer *to,
                                 const VkBufferCopy *region)
{
    TRY(gpu_open_batch(gpu));
    gpu_finish_uploads(gpu);
    gpu->vk.CmdCopyBuffer(gpu->queue.open->commands, from->handle, to->handle, 1, region);
    const VkMemoryBarrier2 to_host = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
        .srcStageMask = VK_PIPELINE_STAGE_2_COPY_BIT,
        .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
        .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT,
    };
    const VkDependencyInfo dependency = {.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                         .memoryBarrierCount = 1,
                                         .pMemoryBarriers = &to_host};
    gpu->vk.CmdPipelineBarrier2(gpu->queue.open->commands, &dependency);
    TRY(gpu_submit(gpu));
    TRY(gpu_wait(gpu, gpu->queue.submitted_serial));
    return gpu_buffer_refresh(gpu, to);
}

wold_result gpu_download_buffer(gpu_device *gpu, const gpu_buffer *buffer,
                                VkDeviceSize offset_bytes, void *target, size_t size_bytes)
{
    gpu_buffer mapped;
    TRY(gpu_buffer_create(gpu, GPU_MEMORY_READBACK, size_bytes, &mapped));
    const wold_result result =
        copy_and_wait(gpu, buffer, &mapped, &(VkBufferCopy){offset_bytes, 0, size_bytes});
    if (result == WOLD_OK)
        memcpy(target, mapped.mapped, size_bytes);
    gpu_buffer_release(gpu, &mapped);
    return result;
}
