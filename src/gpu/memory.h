/* Buffers and images. Releasing one waits for no one: it is destroyed once the device is past it.
 */
#ifndef WOLD_GPU_MEMORY_H
#define WOLD_GPU_MEMORY_H

#include "gpu/vma.h"
#include "gpu/vulkan.h"

typedef struct gpu_device gpu_device;

typedef enum gpu_memory {
    GPU_MEMORY_DEVICE,
    GPU_MEMORY_STAGING,  /* mapped, to be written in order and copied from */
    GPU_MEMORY_UNIFORM,  /* mapped, to be written in order and read by shaders */
    GPU_MEMORY_READBACK, /* mapped and cached; see gpu_buffer_refresh */
} gpu_memory;

typedef struct gpu_buffer {
    VkBuffer handle;
    VmaAllocation allocation;
    VkDeviceAddress address;
    VkDeviceSize size_bytes;
    void *mapped;
} gpu_buffer;

typedef struct gpu_image_desc {
    VkFormat format;
    uint32_t width, height;
    uint32_t levels;
    VkImageUsageFlags usage;
    uint32_t depth; /* of a volume, which has one level; 0 for a flat image */
} gpu_image_desc;

typedef struct gpu_image {
    VkImage handle;
    VmaAllocation allocation;
    gpu_image_desc desc;
} gpu_image;

/* Some levels of an image, with its places in the bindless arrays if its usage allows them. */
typedef struct gpu_view {
    VkImageView handle;
    uint32_t sampled_index, storage_index;
} gpu_view;

wold_result gpu_buffer_create(gpu_device *gpu, gpu_memory memory, VkDeviceSize size_bytes,
                              gpu_buffer *buffer);
wold_result gpu_image_create(gpu_device *gpu, const gpu_image_desc *desc, gpu_image *image);
wold_result gpu_view_create(gpu_device *gpu, const gpu_image *image, uint32_t first_level,
                            uint32_t level_count, gpu_view *view);
wold_result gpu_timestamps_create(gpu_device *gpu, uint32_t count, VkQueryPool *timestamps);

/* These cannot fail, accept what was never created, and leave their argument zeroed. */
void gpu_buffer_release(gpu_device *gpu, gpu_buffer *buffer);
void gpu_image_release(gpu_device *gpu, gpu_image *image);
void gpu_view_release(gpu_device *gpu, gpu_view *view);
void gpu_timestamps_release(gpu_device *gpu, VkQueryPool *timestamps);

/* Makes what the device has written to a read-back buffer visible through `mapped`. */
wold_result gpu_buffer_refresh(gpu_device *gpu, const gpu_buffer *buffer);

/* With linear filtering, after an upload. */
bool gpu_can_sample(const gpu_device *gpu, VkFormat format);

/* The side of a block: 4 for the BC formats, and otherwise 1. */
uint32_t gpu_block_px(VkFormat format);

VkImageAspectFlags gpu_aspects(VkFormat format);
VkImageSubresourceRange gpu_image_range(const gpu_image *image, uint32_t first_level,
                                        uint32_t level_count);
VkExtent2D gpu_level_size(const gpu_image *image, uint32_t level);

uint64_t gpu_memory_bytes(const gpu_device *gpu);

wold_result gpu_memory_start(gpu_device *gpu);
void gpu_memory_collect(gpu_device *gpu, uint64_t finished_serial);
void gpu_memory_stop(gpu_device *gpu);

#endif
