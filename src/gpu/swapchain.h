/* A swapchain, and the choice of its format. */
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
    uint32_t image_count;
    VkImage images[GPU_MAX_SWAPCHAIN_IMAGES];
    VkImageView views[GPU_MAX_SWAPCHAIN_IMAGES];
    VkSemaphore drawn[GPU_MAX_SWAPCHAIN_IMAGES];
    VkSemaphore acquired[GPU_MAX_BATCHES]; /* in turn: the device is past the oldest */
    uint32_t turn, image;
    VkHdrMetadataEXT metadata; /* that it has been given */
} gpu_swapchain;

/* Higher is better for a swapchain; 0 is what Wold cannot draw to. HDR10 is above all sRGB. */
uint32_t gpu_format_merit(VkSurfaceFormatKHR format);
bool gpu_format_is_srgb(VkFormat format);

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
