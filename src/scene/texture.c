#include "gpu/upload.h"
#include "scene/assets.h"
#include "scene/texture_levels.h"

#include <stdlib.h>

wold_result sampled_image_create(gpu_device *gpu, gpu_image_desc desc, const void *levels,
                                 size_t texel_bytes, sampled_image *stored)
{
    *stored = (sampled_image){0};
    desc.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    wold_result result = gpu_image_create(gpu, &desc, &stored->image);
    if (result == WOLD_OK)
        result = gpu_view_create(gpu, &stored->image, 0, desc.levels, &stored->view);
    if (result == WOLD_OK)
        result = gpu_upload_image(gpu, &stored->image, levels, texel_bytes);
    if (result != WOLD_OK)
        sampled_image_release(gpu, stored);
    return result;
}

void sampled_image_release(gpu_device *gpu, sampled_image *stored)
{
    gpu_view_release(gpu, &stored->view);
    gpu_image_release(gpu, &stored->image);
}

static void check_blocks(checker *check, const wold_texture_desc *desc)
{
    check_range(check, "block_format", desc->block_format, 0, WOLD_BLOCKS_BC7);
    check_range(check, "compression", desc->compression, 0, WOLD_COMPRESS_NORMALS);
    check_that(check,
               desc->format != WOLD_TEXTURE_FLOAT32 || (!desc->block_format && !desc->compression),
               "blocks and compression are for 8-bit textures");
    check_that(check,
               desc->compression != WOLD_COMPRESS_NORMALS || desc->format == WOLD_TEXTURE_LINEAR8,
               "a normal map must be WOLD_TEXTURE_LINEAR8");
    if (desc->block_format == WOLD_BLOCKS_NONE)
        return;
    const size_t needed_bytes =
        wold_blocks_size(desc->block_format, desc->width, desc->height, desc->block_levels);
    check_that(check, needed_bytes > 0, "block_levels is 0, or goes on past a level of 1x1");
    check_that(check, desc->block_bytes >= needed_bytes,
               "block_bytes is less than those levels take; see wold_blocks_size");
}

static wold_result check_texture(const wold_renderer *renderer, const wold_texture_desc *desc)
{
    if (desc->width > WOLD_MAX_TEXTURE_SIZE || desc->height > WOLD_MAX_TEXTURE_SIZE)
        return report_error(&renderer->log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "the texture is %ux%u, and the limit is %d a side", desc->width,
                            desc->height, WOLD_MAX_TEXTURE_SIZE);
    if (renderer->textures.used_count >= WOLD_MAX_TEXTURES)
        return report_error(&renderer->log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "a renderer holds at most %d textures", WOLD_MAX_TEXTURES);
    if (desc->block_format ? !desc->blocks : !desc->pixels)
        return report_null(&renderer->log, desc->block_format ? "the texture's `blocks`"
                                                              : "the texture's `pixels`");
    checker check = {&renderer->log, desc->label, WOLD_OK};
    check_range(&check, "width", desc->width, 1, WOLD_MAX_TEXTURE_SIZE);
    check_range(&check, "height", desc->height, 1, WOLD_MAX_TEXTURE_SIZE);
    check_range(&check, "format", desc->format, 0, WOLD_TEXTURE_FLOAT32);
    check_range(&check, "alpha_mode", desc->alpha_mode, 0, WOLD_ALPHA_BLEND);
    check_range(&check, "alpha_cutoff", desc->alpha_cutoff, 0, HUGE_VALUE);
    check_blocks(&check, desc);
    const size_t count =
        desc->format == WOLD_TEXTURE_FLOAT32 ? (size_t)desc->width * desc->height : 0;
    for (size_t i = 0; i < count && check.result == WOLD_OK; i++)
        check_floats(&check, "a pixel's channel", (const float *)desc->pixels + 4 * i, 3, 0,
                     HUGE_VALUE);
    return check.result;
}

wold_result wold_texture_create(wold_renderer *renderer, const wold_texture_desc *desc,
                                wold_texture *texture)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!texture)
        return report_null(&renderer->log, "the place for the new texture");
    *texture = (wold_texture){0};
    wold_texture_desc full = wold_texture_defaults();
    TRY(desc_overlay(&renderer->log, &full, sizeof full, desc));
    TRY(check_texture(renderer, &full));

    if (!pool_reserve(&renderer->textures))
        return report_no_memory(&renderer->log);
    texture_levels levels;
    const mip_chain *chain = &levels.chain;
    texture_asset made = {0};
    wold_result result = WOLD_OK;
    if (texture_levels_build(&renderer->gpu, &full, &levels)) {
        const gpu_image_desc image = {levels.format, full.width, full.height, chain->levels, 0, 0};
        result = sampled_image_create(&renderer->gpu, image, chain->texels, chain->texel_bytes,
                                      &made.stored);
    } else {
        result = report_no_memory(&renderer->log);
    }
    memcpy(made.mean_color, chain->mean_color, sizeof made.mean_color);
    made.stored.scale = chain->scale;
    made.two_channels = levels.two_channels;
    free(chain->texels);
    TRY(result);
    *(texture_asset *)pool_add(&renderer->textures, &texture->index, &texture->generation) = made;
    return WOLD_OK;
}

void texture_drop(wold_renderer *renderer, uint32_t index)
{
    texture_asset *asset = pool_at(&renderer->textures, index);
    if (pool_drop(&renderer->textures, index))
        sampled_image_release(&renderer->gpu, &asset->stored);
}

wold_result wold_texture_destroy(wold_renderer *renderer, wold_texture texture)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!pool_find(&renderer->textures, texture.index, texture.generation))
        return report_stale(&renderer->log, NULL, "texture");
    pool_expire(&renderer->textures, texture.index);
    texture_drop(renderer, texture.index);
    return WOLD_OK;
}

wold_result texture_of_bytes(wold_renderer *renderer, const uint8_t *texels, uvec2 size_px,
                             wold_texture_format format, wold_texture *texture)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.label = "generated texture";
    desc.pixels = texels;
    desc.width = size_px.x;
    desc.height = size_px.y;
    desc.format = format;
    return wold_texture_create(renderer, &desc, texture);
}

void check_byte_texture(const wold_renderer *renderer, checker *check, wold_texture texture)
{
    if (check->result != WOLD_OK || (!texture.index && !texture.generation))
        return;
    const texture_asset *asset = pool_find(&renderer->textures, texture.index, texture.generation);
    if (!asset)
        check->result = report_stale(check->log, check->label, "texture");
    else
        check_that(check, asset->stored.image.desc.format != VK_FORMAT_R16G16B16A16_SFLOAT,
                   "it takes 8-bit textures alone");
}
