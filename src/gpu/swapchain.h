/* A swapchain on a host's surface. */
#ifndef WOLD_GPU_SWAPCHAIN_H
#define WOLD_GPU_SWAPCHAIN_H

#include "gpu/device.h"

#include <wold/display.h>

enum {
    GPU_MAX_SWAPCHAIN_IMAGES = 16
};

/* Starts zeroed, but for its surface. */
typedef struct gpu_swapchain {
    VkSurfaceKHR surface;
    VkSwapchainKHR handle; /* null while the window has no size */
    wold_display_info info;
    bool stale; /* it must be made again */
    /* Some surfaces call every swapchain suboptimal, so one like the last is made only once. */
    bool suboptimal, remade_as_suboptimal;
    uint32_t image_count;
    VkImage images[GPU_MAX_SWAPCHAIN_IMAGES];
    VkImageView views[GPU_MAX_SWAPCHAIN_IMAGES];
    VkSemaphore drawn[GPU_MAX_SWAPCHAIN_IMAGES];
    VkSemaphore acquired[GPU_MAX_BATCHES]; /* in turn: the device is past the oldest */
    uint32_t turn, image;
    VkHdrMetadataEXT metadata; /* that it has been given */
} gpu_swapchain;

/* Makes it anew, if it is stale or the surface calls for another. */
wold_result gpu_swapchain_fit(gpu_device *gpu, gpu_swapchain *chain, const wold_display_desc *desc);
void gpu_swapchain_free(gpu_device *gpu, gpu_swapchain *chain);

/* Where it has become stale instead, `target` is left without an image. */
wold_result gpu_swapchain_acquire(gpu_device *gpu, gpu_swapchain *chain,
                                  wold_vulkan_target *target);

/* One of these two follows. */
wold_result gpu_swapchain_present(gpu_device *gpu, gpu_swapchain *chain,
                                  const VkHdrMetadataEXT *metadata);
void gpu_swapchain_abandon(gpu_device *gpu, gpu_swapchain *chain);

#endif
