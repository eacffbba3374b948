/* What Wold needs of a physical device, and the choice between them. */
#ifndef WOLD_GPU_ADAPTER_H
#define WOLD_GPU_ADAPTER_H

#include "gpu/vulkan.h"

#include <wold/renderer.h>

/* The sizes of the bindless arrays. */
enum {
    GPU_MAX_SAMPLED_IMAGES = 69632,
    GPU_MAX_STORAGE_IMAGES = 4096,
    GPU_MAX_SAMPLERS = 576
};

/* `info` points into the struct, so it must not move. */
typedef struct gpu_adapter {
    VkPhysicalDevice handle;
    wold_device_info info;
    VkPhysicalDeviceProperties properties;
    VkDeviceSize max_allocation_bytes;
    uint32_t queue_family;
    uint32_t subgroup_size;
    uint32_t timestamp_bits;
    char driver[VK_MAX_DRIVER_NAME_SIZE + VK_MAX_DRIVER_INFO_SIZE];
    char missing[512];
} gpu_adapter;

/* In place, since it is chained through itself. */
void gpu_get_needs(wold_vulkan_needs *needs);

/* For a host's device and queue family. */
wold_result gpu_adopt_adapter(const vulkan *vk, const wold_vulkan_desc *host, gpu_adapter *adapter);

/* `wanted` is as wold_renderer_desc's `device`. */
wold_result gpu_choose_adapter(const vulkan *vk, const char *wanted, gpu_adapter *adapter);

#endif
