/* What Wold can draw a picture into. */
#ifndef WOLD_GPU_SURFACE_FORMATS_H
#define WOLD_GPU_SURFACE_FORMATS_H

#include <wold/display.h>

/* Higher is better for a swapchain; 0 is what Wold cannot draw to. HDR10 is above all sRGB. */
uint32_t gpu_format_merit(VkSurfaceFormatKHR format);
bool gpu_format_is_srgb(VkFormat format);

#endif
