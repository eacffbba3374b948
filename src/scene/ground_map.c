#include "scene/ground_map.h"

#include "base/maths.h"
#include "gpu/upload.h"

#include <stdlib.h>
#include <wold/terrain.h>

enum {
    TEXEL_BYTES = 4,
    MOST_LEVELS = 14
};
_Static_assert(WOLD_MAX_MASK_SIZE < 1 << MOST_LEVELS, "a mask's levels must fit");

static uint32_t level_count(uvec2 size_px)
{
    return floor_log2(max_u32(size_px.x, size_px.y)) + 1;
}

static uvec2 level_size(uvec2 size_px, uint32_t level)
{
    return (uvec2){max_u32(size_px.x >> level, 1), max_u32(size_px.y >> level, 1)};
}

static size_t level_bytes(uvec2 size_px, uint32_t level)
{
    return (size_t)TEXEL_BYTES * level_size(size_px, level).x * level_size(size_px, level).y;
}

bool ground_map_allocate(ground_map *map, uvec2 size_px)
{
    size_t bytes = level_bytes(size_px, 0);
    for (uint32_t level = 1; level < level_count(size_px); level++)
        bytes += level_bytes(size_px, level);
    *map = (ground_map){.texels = calloc(bytes, 1), .size_px = size_px};
    return map->texels != NULL;
}

wold_result ground_map_upload(gpu_device *gpu, ground_map *map, texel_box written)
{
    const uvec2 size_px = map->size_px;
    gpu_rows rows[MOST_LEVELS] = {{written.first[1], written.end[1]}};
    uint8_t *larger = map->texels;
    for (uint32_t level = 1; level < level_count(size_px); level++) {
        const uvec2 larger_px = level_size(size_px, level - 1);
        uint8_t *smaller = larger + level_bytes(size_px, level - 1);
        written = mip_halve_part(larger, larger_px.x, larger_px.y, written, smaller);
        rows[level] = (gpu_rows){written.first[1], written.end[1]};
        larger = smaller;
    }
    if (map->stored.image.handle)
        return gpu_update_image(gpu, &map->stored.image, map->texels, TEXEL_BYTES, rows);
    const gpu_image_desc desc = {VK_FORMAT_R8G8B8A8_UNORM, size_px.x, size_px.y,
                                 level_count(size_px),     0,         0};
    return sampled_image_create(gpu, desc, map->texels, TEXEL_BYTES, &map->stored);
}

void ground_map_free(gpu_device *gpu, ground_map *map)
{
    free(map->texels);
    sampled_image_release(gpu, &map->stored);
    *map = (ground_map){0};
}
