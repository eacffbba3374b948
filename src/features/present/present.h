/* Copying the finished picture and its depth into a host's images. */
#ifndef WOLD_FEATURES_PRESENT_PRESENT_H
#define WOLD_FEATURES_PRESENT_PRESENT_H

#include "shading/lighting.h"

/* Checks the target, and gives it an `area` if it has none. */
wold_result present_read_target(const gpu_device *gpu, const wold_vulkan_target *given,
                                wold_vulkan_target *target);

static inline bool present_is_hdr10(const wold_vulkan_target *target)
{
    return target->color_space == VK_COLOR_SPACE_HDR10_ST2084_EXT;
}

/* The next submission also takes the target's semaphores. */
void present_picture(graph *g, const wold_vulkan_target *target, graph_resource *picture,
                     graph_resource *depth);

#endif
