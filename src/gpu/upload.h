/* Copies from the host to the device. They are recorded into the open batch, ahead of its frame,
 * between two barriers of their own. So the frame graph need not track what only uploads write. */
#ifndef WOLD_GPU_UPLOAD_H
#define WOLD_GPU_UPLOAD_H

#include "gpu/memory.h"

/* Each copies its source before it returns. */
wold_result gpu_upload_buffer(gpu_device *gpu, const gpu_buffer *buffer, VkDeviceSize offset_bytes,
                              const void *source, size_t size_bytes);

/* A new buffer on the device with these contents. It is left zeroed on failure. */
wold_result gpu_buffer_of(gpu_device *gpu, const void *source, size_t size_bytes,
                          gpu_buffer *buffer);

/* Fills a new image for sampling. `levels` holds them all, largest first, without padding.
 * `texel_bytes` are those of a block, if the format has blocks. */
wold_result gpu_upload_image(gpu_device *gpu, const gpu_image *image, const void *levels,
                             size_t texel_bytes);

typedef struct gpu_rows {
    uint32_t first, end;
} gpu_rows;

/* As that, for an image without blocks that has been filled. It copies the `rows` of each level. */
wold_result gpu_update_image(gpu_device *gpu, const gpu_image *image, const void *levels,
                             size_t texel_bytes, const gpu_rows *rows);

/* Replaces `buffer` by a larger one that starts with the same contents. */
wold_result gpu_grow_buffer(gpu_device *gpu, gpu_buffer *buffer, VkDeviceSize size_bytes);

/* Makes later work, later uploads included, wait for the uploads so far. */
void gpu_finish_uploads(gpu_device *gpu);

#endif
