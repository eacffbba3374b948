#include "scene/geometry_pool.h"

#include "gpu/device.h"
#include "gpu/upload.h"

enum {
    SMALLEST_POOL_BYTES = 1 << 20
};

/* Shaders reach a word by a 32-bit byte offset. */
static VkDeviceSize largest_pool_bytes(const gpu_device *gpu)
{
    const VkDeviceSize reachable = ((VkDeviceSize)1 << 32) - SMALLEST_POOL_BYTES;
    const VkDeviceSize allowed = gpu->adapter.max_allocation_bytes - SMALLEST_POOL_BYTES;
    return allowed < reachable ? allowed : reachable;
}

wold_result geometry_pool_create(gpu_device *gpu, geometry_pool *geometry)
{
    /* Word 0 is left out, so that an offset of 0 can mean "none". */
    const VmaVirtualBlockCreateInfo info = {.size = largest_pool_bytes(gpu) / sizeof(uint32_t) - 1};
    return vulkan_check(&gpu->vk, vmaCreateVirtualBlock(&info, &geometry->ranges),
                        "make the geometry pool");
}

void geometry_pool_destroy(gpu_device *gpu, geometry_pool *geometry)
{
    if (geometry->ranges) {
        vmaClearVirtualBlock(geometry->ranges);
        vmaDestroyVirtualBlock(geometry->ranges);
    }
    gpu_buffer_release(gpu, &geometry->buffer);
}

static wold_result fill(gpu_device *gpu, geometry_pool *geometry, uint32_t first_word,
                        const uint32_t *words, size_t word_count)
{
    const VkDeviceSize end_bytes = (first_word + (VkDeviceSize)word_count) * sizeof *words;
    if (end_bytes > geometry->buffer.size_bytes) {
        const VkDeviceSize roomy = end_bytes + end_bytes / 2 + SMALLEST_POOL_BYTES;
        const VkDeviceSize largest = largest_pool_bytes(gpu);
        TRY(gpu_grow_buffer(gpu, &geometry->buffer, roomy < largest ? roomy : largest));
    }
    if (!words)
        return WOLD_OK;
    return gpu_upload_buffer(gpu, &geometry->buffer, first_word * sizeof *words, words,
                             word_count * sizeof *words);
}

wold_result geometry_pool_add(gpu_device *gpu, geometry_pool *geometry, const char *label,
                              const uint32_t *words, size_t word_count, geometry_range *range)
{
    /* Gaps are tried before the free end of the block, which would make the buffer grow. */
    const VmaVirtualAllocationCreateInfo info = {
        .size = word_count, .flags = VMA_VIRTUAL_ALLOCATION_CREATE_STRATEGY_MIN_MEMORY_BIT};
    VkDeviceSize offset = 0;
    if (vmaVirtualAllocate(geometry->ranges, &info, &range->allocation, &offset) != VK_SUCCESS)
        return report_error(&gpu->vk.log, WOLD_DIAGNOSTIC_LIMIT, label,
                            "the meshes together need more than the %.0f MiB of the geometry pool",
                            (double)largest_pool_bytes(gpu) / 0x1p20);
    range->first_word = (uint32_t)offset + 1;
    const wold_result result = fill(gpu, geometry, range->first_word, words, word_count);
    if (result != WOLD_OK)
        geometry_pool_remove(gpu, geometry, *range);
    return result;
}

void geometry_pool_remove(gpu_device *gpu, geometry_pool *geometry, geometry_range range)
{
    /* The range can be reused at once: the next upload starts with a barrier against all before. */
    gpu_finish_uploads(gpu);
    vmaVirtualFree(geometry->ranges, range.allocation);
}
