#include "scene/texture_levels.h"

#include "base/maths.h"
#include "gpu/interop.h"
#include "scene/blocks.h"

#include <stdlib.h>

/* UNDEFINED if the device lacks it, or is better off without. */
static VkFormat format_of_blocks(const gpu_device *gpu, wold_block_format blocks,
                                 wold_texture_format texels)
{
    static const VkFormat formats[][2] = {
        [WOLD_BLOCKS_BC1] = {VK_FORMAT_BC1_RGBA_SRGB_BLOCK, VK_FORMAT_BC1_RGBA_UNORM_BLOCK},
        [WOLD_BLOCKS_BC1_OPAQUE] = {VK_FORMAT_BC1_RGB_SRGB_BLOCK, VK_FORMAT_BC1_RGB_UNORM_BLOCK},
        [WOLD_BLOCKS_BC2] = {VK_FORMAT_BC2_SRGB_BLOCK, VK_FORMAT_BC2_UNORM_BLOCK},
        [WOLD_BLOCKS_BC3] = {VK_FORMAT_BC3_SRGB_BLOCK, VK_FORMAT_BC3_UNORM_BLOCK},
        [WOLD_BLOCKS_BC4] = {VK_FORMAT_UNDEFINED, VK_FORMAT_BC4_UNORM_BLOCK},
        [WOLD_BLOCKS_BC5] = {VK_FORMAT_UNDEFINED, VK_FORMAT_BC5_UNORM_BLOCK},
        [WOLD_BLOCKS_BC7] = {VK_FORMAT_BC7_SRGB_BLOCK, VK_FORMAT_BC7_UNORM_BLOCK},
    };
    const VkFormat format = formats[blocks][texels == WOLD_TEXTURE_LINEAR8];
    /* A software driver decodes a whole BC7 block for every texel that it reads. */
    const bool is_slow = blocks == WOLD_BLOCKS_BC7 && gpu->adapter.info.kind == WOLD_DEVICE_CPU;
    return format != VK_FORMAT_UNDEFINED && !is_slow && gpu_can_sample(gpu, format)
               ? format
               : VK_FORMAT_UNDEFINED;
}

static uvec2 size_of(const wold_texture_desc *desc, uint32_t level)
{
    return (uvec2){max_u32(desc->width >> level, 1), max_u32(desc->height >> level, 1)};
}

static size_t texels_in(const wold_texture_desc *desc, uint32_t levels)
{
    size_t count = 0;
    for (uint32_t level = 0; level < levels; level++)
        count += (size_t)size_of(desc, level).x * size_of(desc, level).y;
    return count;
}

/* Takes one of the given levels as a picture of its own. */
static bool build_from_level(const wold_texture_desc *desc, uint32_t level, mip_chain *chain)
{
    wold_texture_desc plain = *desc;
    plain.width = size_of(desc, level).x;
    plain.height = size_of(desc, level).y;
    uint8_t *pixels = malloc((size_t)plain.width * plain.height * 4);
    if (!pixels)
        return false;
    const size_t before = wold_blocks_size(desc->block_format, desc->width, desc->height, level);
    blocks_decode(desc->block_format, (const uint8_t *)desc->blocks + before, plain.width,
                  plain.height, pixels);
    plain.pixels = pixels;
    const bool built = mip_chain_build(&plain, chain);
    free(pixels);
    return built;
}

static bool take_given_mips(const gpu_device *gpu, const wold_texture_desc *desc,
                            texture_levels *levels)
{
    mip_chain *chain = &levels->chain;
    if (!build_from_level(desc, desc->block_levels - 1, chain)) /* for its mean colour */
        return false;
    free(chain->texels);
    chain->levels = desc->block_levels;
    const VkFormat format = format_of_blocks(gpu, desc->block_format, desc->format);
    const size_t size_bytes =
        format != VK_FORMAT_UNDEFINED
            ? wold_blocks_size(desc->block_format, desc->width, desc->height, chain->levels)
            : 4 * texels_in(desc, chain->levels);
    chain->texels = size_bytes ? malloc(size_bytes) : NULL;
    if (!chain->texels)
        return false;
    if (format != VK_FORMAT_UNDEFINED) {
        memcpy(chain->texels, desc->blocks, size_bytes);
        chain->texel_bytes = block_bytes(desc->block_format);
        levels->format = format;
        return true;
    }
    const uint8_t *blocks = desc->blocks;
    for (uint32_t level = 0; level < chain->levels; level++)
        blocks = blocks_decode(desc->block_format, blocks, size_of(desc, level).x,
                               size_of(desc, level).y,
                               (uint8_t *)chain->texels + 4 * texels_in(desc, level));
    return true;
}

/* Mips shorten normals, and the third channel will follow from the others. */
static void restore_normals(uint8_t *rgba, size_t count)
{
    for (uint8_t *texel = rgba; texel < rgba + 4 * count; texel += 4) {
        const dvec3 normal =
            dvec3_unit((dvec3){texel[0] - 127.5, texel[1] - 127.5, texel[2] - 127.5});
        texel[0] = (uint8_t)lround(127.5 + 127.5 * normal.x);
        texel[1] = (uint8_t)lround(127.5 + 127.5 * normal.y);
    }
}

static wold_block_format blocks_for(const wold_texture_desc *desc, const uint8_t *rgba)
{
    if (desc->compression == WOLD_COMPRESS_NORMALS)
        return WOLD_BLOCKS_BC5;
    for (size_t i = 0; i < texels_in(desc, 1); i++)
        if (rgba[4 * i + 3] != 255)
            return WOLD_BLOCKS_BC3;
    return WOLD_BLOCKS_BC1_OPAQUE;
}

static bool compress(const gpu_device *gpu, const wold_texture_desc *desc, texture_levels *levels)
{
    mip_chain *chain = &levels->chain;
    uint8_t *rgba = chain->texels;
    const wold_block_format kind = blocks_for(desc, rgba);
    const VkFormat format = format_of_blocks(gpu, kind, desc->format);
    if (format == VK_FORMAT_UNDEFINED)
        return true;
    uint8_t *blocks = malloc(wold_blocks_size(kind, desc->width, desc->height, chain->levels));
    if (!blocks)
        return false;
    if (kind == WOLD_BLOCKS_BC5 && !levels->two_channels)
        restore_normals(rgba, texels_in(desc, chain->levels));
    chain->texels = blocks;
    for (uint32_t level = 0; level < chain->levels; level++)
        blocks = blocks_encode(kind, rgba + 4 * texels_in(desc, level), size_of(desc, level).x,
                               size_of(desc, level).y, blocks);
    free(rgba);
    chain->texel_bytes = block_bytes(kind);
    levels->format = format;
    levels->two_channels |= kind == WOLD_BLOCKS_BC5;
    return true;
}

bool texture_levels_build(const gpu_device *gpu, const wold_texture_desc *desc,
                          texture_levels *levels)
{
    static const VkFormat formats[] = {
        [WOLD_TEXTURE_SRGB8] = VK_FORMAT_R8G8B8A8_SRGB,
        [WOLD_TEXTURE_LINEAR8] = VK_FORMAT_R8G8B8A8_UNORM,
        [WOLD_TEXTURE_FLOAT32] = VK_FORMAT_R16G16B16A16_SFLOAT,
    };
    *levels = (texture_levels){.format = formats[desc->format],
                               .two_channels = desc->block_format == WOLD_BLOCKS_BC5};
    const bool built = desc->block_format == WOLD_BLOCKS_NONE
                           ? mip_chain_build(desc, &levels->chain)
                       : desc->block_levels == 1 ? build_from_level(desc, 0, &levels->chain)
                                                 : take_given_mips(gpu, desc, levels);
    if (!built || desc->compression == WOLD_COMPRESS_NOTHING ||
        levels->format != formats[desc->format])
        return built;
    return compress(gpu, desc, levels);
}
