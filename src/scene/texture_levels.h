/* From a texture's desc to the levels that the device stores, in blocks wherever it can. */
#ifndef WOLD_SCENE_TEXTURE_LEVELS_H
#define WOLD_SCENE_TEXTURE_LEVELS_H

#include "gpu/device.h"
#include "scene/mips.h"

typedef struct texture_levels {
    mip_chain chain; /* whose `texel_bytes` are those of a block, if it has blocks */
    VkFormat format;
    bool two_channels;
} texture_levels;

/* `desc` must be valid. False when out of memory. Either way, free() the chain's texels. */
bool texture_levels_build(const gpu_device *gpu, const wold_texture_desc *desc,
                          texture_levels *levels);

#endif
