#include "base/maths.h"
#include "gpu/upload.h"
#include "scene/assets.h"
#include "scene/ground_noise.h"
#include "scene/ground_patterns.h"

#include <stdlib.h>

static wold_result make_noise(wold_renderer *renderer)
{
    const uint32_t side = GROUND_NOISE_PX;
    ground_assets *assets = &renderer->ground;
    if (!assets->noise_texels)
        assets->noise_texels = calloc((size_t)side * side, 4);
    if (!assets->noise_texels)
        return report_no_memory(&renderer->log);
    ground_noise_paint(assets->noise_texels);
    return texture_of_bytes(renderer, assets->noise_texels, (uvec2){side, side},
                            WOLD_TEXTURE_LINEAR8, &assets->noise);
}

/* Split from the first corner to the last, and counter-clockwise from above. */
static uint32_t *write_quad(uint32_t *out, uint32_t first, uint32_t row_length)
{
    const uint32_t last = first + row_length + 1;
    const uint32_t corners[] = {first, last - 1, last, first, last, first + 1};
    memcpy(out, corners, sizeof corners);
    return out + COUNT_OF(corners);
}

static uint32_t *write_grid(uint32_t *out, uint32_t cells)
{
    for (uint32_t cell = 0; cell < cells * cells; cell++)
        out = write_quad(out, cell + cell / cells, cells + 1);
    return out;
}

static wold_result make_indices(wold_renderer *renderer)
{
    const size_t size_bytes = (PATCH_INDICES + 6 * SHARED_QUADS) * sizeof(uint32_t);
    gpu_buffer *buffer = &renderer->ground.indices;
    uint32_t *indices = malloc(size_bytes);
    if (!indices)
        return report_no_memory(&renderer->log);
    uint32_t *out = write_grid(indices, PATCH_CELLS);
    for (uint32_t quad = 0; quad < SHARED_QUADS; quad++)
        out = write_quad(out, 4 * quad, 2);
    const wold_result result = gpu_buffer_of(&renderer->gpu, indices, size_bytes, buffer);
    free(indices);
    return result;
}

wold_result ground_assets_prepare(wold_renderer *renderer)
{
    samplers_use_plain(&renderer->samplers);
    if (!renderer->ground.indices.handle)
        TRY(make_indices(renderer));
    return renderer->ground.noise.generation ? WOLD_OK : make_noise(renderer);
}

static wold_result paint(wold_renderer *renderer, uint32_t kind, wold_texture textures[2])
{
    if (textures[1].generation)
        return WOLD_OK;
    const uvec2 size_px = {GROUND_PATTERN_PX, GROUND_PATTERN_PX};
    const size_t image_bytes = 4 * (size_t)size_px.x * size_px.y;
    uint8_t *texels = malloc(2 * image_bytes);
    wold_result result = texels && ground_pattern_paint(kind, texels, texels + image_bytes)
                             ? WOLD_OK
                             : report_no_memory(&renderer->log);
    if (result == WOLD_OK && !textures[0].generation)
        result = texture_of_bytes(renderer, texels, size_px, WOLD_TEXTURE_SRGB8, &textures[0]);
    if (result == WOLD_OK)
        result = texture_of_bytes(renderer, texels + image_bytes, size_px, WOLD_TEXTURE_LINEAR8,
                                  &textures[1]);
    free(texels);
    return result;
}

wold_result ground_assets_paint(wold_renderer *renderer, wold_ground_kind kind)
{
    return paint(renderer, kind, renderer->ground.patterns[kind]);
}

static wold_result make_mud_indices(wold_renderer *renderer)
{
    const size_t size_bytes = mud_first_index(MUD_LEVELS) * sizeof(uint32_t);
    uint32_t *indices = malloc(size_bytes);
    if (!indices)
        return report_no_memory(&renderer->log);
    uint32_t *out = indices;
    for (uint32_t level = 0; level < MUD_LEVELS; level++)
        out = write_grid(out, MUD_MESH_SIDE(level) - 1);
    const wold_result result =
        gpu_buffer_of(&renderer->gpu, indices, size_bytes, &renderer->ground.mud_indices);
    free(indices);
    return result;
}

wold_result ground_assets_prepare_mud(wold_renderer *renderer)
{
    if (!renderer->ground.mud_indices.handle)
        TRY(make_mud_indices(renderer));
    return paint(renderer, GROUND_PATTERN_MUD, renderer->ground.mud_pattern);
}

void ground_assets_free(wold_renderer *renderer)
{
    gpu_buffer_release(&renderer->gpu, &renderer->ground.mud_indices);
    gpu_buffer_release(&renderer->gpu, &renderer->ground.indices);
    free(renderer->ground.noise_texels);
}
