/* An RGBA image over the ground, whose levels the host keeps so that a part can be made again. */
#ifndef WOLD_SCENE_GROUND_MAP_H
#define WOLD_SCENE_GROUND_MAP_H

#include "scene/assets.h"
#include "scene/mips.h"

/* Starts zeroed. */
typedef struct ground_map {
    uint8_t *texels; /* every level, largest first; null if there is no image */
    uvec2 size_px;
    sampled_image stored;
} ground_map;

/* Its texels are 0, and the device has none yet. False when out of memory. */
bool ground_map_allocate(ground_map *map, uvec2 size_px);

/* After texels of its first level have been written. The first time, that must be all of them. */
wold_result ground_map_upload(gpu_device *gpu, ground_map *map, texel_box written);
void ground_map_free(gpu_device *gpu, ground_map *map);

/* Its bindless index, or 0 if there is no image. */
static inline uint32_t ground_map_index(const ground_map *map)
{
    return map->texels ? map->stored.view.sampled_index : 0;
}

#endif
