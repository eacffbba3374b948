/* Copies from the device to the host, outside any frame. */
#ifndef WOLD_GPU_DOWNLOAD_H
#define WOLD_GPU_DOWNLOAD_H

#include "gpu/memory.h"

/* For bytes that only uploads have written. Submits the open batch, and waits for the device. */
wold_result gpu_download_buffer(gpu_device *gpu, const gpu_buffer *buffer,
                                VkDeviceSize offset_bytes, void *target, size_t size_bytes);

#endif
