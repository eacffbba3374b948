#include "base/maths.h"
#include "gpu/upload.h"
#include "scene/assets.h"
#include "scene/ground_patterns.h"

#include <stdlib.h>

enum {
    NOISE_OCTAVES = 4
};

wold_result texture_of_bytes(wold_renderer *renderer, const uint8_t *texels, uvec2 size_px,
                             wold_texture_format format, wold_texture *texture)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.label = "terrain";
    desc.pixels = texels;
    desc.width = size_px.x;
    desc.height = size_px.y;
    desc.format = format;
    return wold_texture_create(renderer, &desc, texture);
}

/* Perlin's gradient noise, which tiles after `cells`. */
static double tiled_noise(uint32_t seed, uint32_t cells, double x, double y)
{
    double sum = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t column = (uint32_t)x + corner % 2;
        const uint32_t row = (uint32_t)y + corner / 2;
        const uint32_t bits = hash_words(seed, column % cells, row % cells);
        const double dx = x - column;
        const double dy = y - row;
        sum += (((bits & 0xFFFF) / 32767.5 - 1) * dx + ((bits >> 16) / 32767.5 - 1) * dy) *
               ease_in_out(1 - fabs(dx)) * ease_in_out(1 - fabs(dy));
    }
    return sum;
}

static uint8_t byte_of(double signed_share)
{
    return (uint8_t)lround(127.5 + 127.5 * clamp_double(signed_share, -1, 1));
}

static void paint_noise_texel(uint32_t column, uint32_t row, uint8_t texel[4])
{
    const double nudge = 0.01;
    double sums[4] = {0};
    for (uint32_t octave = 0; octave < NOISE_OCTAVES; octave++) {
        const uint32_t cells = GROUND_NOISE_CELLS << octave;
        const double x = (column + 0.5) * cells / GROUND_NOISE_PX + 0.37 * octave;
        const double y = (row + 0.5) * cells / GROUND_NOISE_PX + 0.61 * octave;
        const double height = tiled_noise(octave, cells, x, y);
        const double weight = 1.5 * pow(0.6, octave);
        sums[0] += 0.3 * (tiled_noise(octave, cells, x + nudge, y) - height) / nudge;
        sums[1] += 0.3 * (tiled_noise(octave, cells, x, y + nudge) - height) / nudge;
        sums[2] += weight * tiled_noise(NOISE_OCTAVES + octave, cells, x, y);
        sums[3] += weight * height;
    }
    for (size_t i = 0; i < 4; i++)
        texel[i] = byte_of(sums[i]);
}

static wold_result make_noise(wold_renderer *renderer)
{
    const uint32_t side = GROUND_NOISE_PX;
    ground_assets *assets = &renderer->ground;
    if (!assets->noise_texels)
        assets->noise_texels = calloc((size_t)side * side, 4);
    if (!assets->noise_texels)
        return report_no_memory(&renderer->log);
    for (uint32_t i = 0; i < side * side; i++)
        paint_noise_texel(i % side, i / side, assets->noise_texels + 4 * (size_t)i);
    return texture_of_bytes(renderer, assets->noise_texels, (uvec2){side, side},
                            WOLD_TEXTURE_LINEAR8, &assets->noise);
}

float ground_noise_at(const ground_assets *assets, uint32_t channel, double u, double v)
{
    const double x = (u - floor(u) + 1) * GROUND_NOISE_PX - 0.5;
    const double y = (v - floor(v) + 1) * GROUND_NOISE_PX - 0.5;
    double sum = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        const size_t column = (size_t)x + corner % 2;
        const size_t row = (size_t)y + corner / 2;
        const size_t texel = row % GROUND_NOISE_PX * GROUND_NOISE_PX + column % GROUND_NOISE_PX;
        sum += assets->noise_texels[4 * texel + channel] * (1 - fabs(x - (double)column)) *
               (1 - fabs(y - (double)row));
    }
    return (float)(sum / 127.5 - 1);
}

/* Split from the first corner to the last, and counter-clockwise from above. */
static uint32_t *write_quad(uint32_t *out, uint32_t first, uint32_t row_length)
{
    const uint32_t last = first + row_length + 1;
    const uint32_t corners[] = {first, last - 1, last, first, last, first + 1};
    memcpy(out, corners, sizeof corners);
    return out + COUNT_OF(corners);
}

static wold_result make_indices(wold_renderer *renderer)
{
    const size_t size_bytes = (PATCH_INDICES + 6 * SHARED_QUADS) * sizeof(uint32_t);
    gpu_buffer *buffer = &renderer->ground.indices;
    uint32_t *indices = malloc(size_bytes);
    if (!indices)
        return report_no_memory(&renderer->log);
    uint32_t *out = indices;
    for (uint32_t cell = 0; cell < PATCH_CELLS * PATCH_CELLS; cell++)
        out = write_quad(out, cell + cell / PATCH_CELLS, PATCH_CELLS + 1);
    for (uint32_t quad = 0; quad < SHARED_QUADS; quad++)
        out = write_quad(out, 4 * quad, 2);
    const wold_result result = gpu_buffer_of(&renderer->gpu, indices, size_bytes, buffer);
    free(indices);
    return result;
}

wold_result ground_assets_prepare(wold_renderer *renderer)
{
    wold_map map = wold_map_of((wold_texture){0});
    sampler_kind_of(&renderer->samplers, &map);
    map.wrap_u = map.wrap_v = WOLD_WRAP_CLAMP;
    sampler_kind_of(&renderer->samplers, &map);
    if (!renderer->ground.indices.handle)
        TRY(make_indices(renderer));
    return renderer->ground.noise.generation ? WOLD_OK : make_noise(renderer);
}

wold_result ground_assets_paint(wold_renderer *renderer, wold_ground_kind kind)
{
    wold_texture *textures = renderer->ground.patterns[kind];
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

void ground_assets_free(wold_renderer *renderer)
{
    gpu_buffer_release(&renderer->gpu, &renderer->ground.indices);
    free(renderer->ground.noise_texels);
}
