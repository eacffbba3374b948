/* A Vulkan device, with the parts of this folder that belong to it. */
#ifndef WOLD_GPU_DEVICE_H
#define WOLD_GPU_DEVICE_H

#include "gpu/adapter.h"
#include "gpu/bindless.h"
#include "gpu/pipeline.h"
#include "gpu/queue.h"

#define GPU_SHADER_STAGES                                                                          \
    (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

struct gpu_device {
    vulkan vk;
    gpu_adapter adapter;
    wold_vulkan_desc objects; /* the host's, or Wold's own in the same form */
    VkDevice handle;
    VmaAllocator allocator;
    array garbage;
    uint32_t live_objects;
    gpu_bindless bindless;
    gpu_queue queue;
    gpu_pipelines pipelines;
    bool full_barriers;
};

/* `gpu` starts zeroed and must not move. Destroy it whether or not this succeeds. Without a `host`
 * it makes its own device. */
wold_result gpu_device_create(gpu_device *gpu, const wold_renderer_desc *desc,
                              const wold_vulkan_desc *host);
void gpu_device_destroy(gpu_device *gpu);

#endif
