/* The one buffer that holds all geometry. It grows by copying, so meshes keep offsets, not
 * addresses. */
#ifndef WOLD_SCENE_GEOMETRY_POOL_H
#define WOLD_SCENE_GEOMETRY_POOL_H

#include "gpu/memory.h"

typedef struct geometry_pool {
    gpu_buffer buffer;
    VmaVirtualBlock ranges;
} geometry_pool;

typedef struct geometry_range {
    VmaVirtualAllocation allocation;
    uint32_t first_word; /* never 0 */
} geometry_range;

wold_result geometry_pool_create(gpu_device *gpu, geometry_pool *geometry);
void geometry_pool_destroy(gpu_device *gpu, geometry_pool *geometry);

/* Finds room for the words, and uploads them unless `words` is null. */
wold_result geometry_pool_add(gpu_device *gpu, geometry_pool *geometry, const char *label,
                              const uint32_t *words, size_t word_count, geometry_range *range);
void geometry_pool_remove(gpu_device *gpu, geometry_pool *geometry, geometry_range range);

#endif
