#include "features/plants/atlas.h"

#include <stdlib.h>

#define TEXELS ((size_t)IMPOSTOR_PX * IMPOSTOR_PX)

wold_transform impostor_frame_transform(const Species *species, uint32_t frame)
{
    const uint32_t ring = frame / IMPOSTOR_AZIMUTHS;
    const uint32_t row = frame / IMPOSTOR_COLUMNS;
    const double side = 2.0 / IMPOSTOR_COLUMNS;
    const float scale = 1 / (species->radius_m * IMPOSTOR_COLUMNS);
    const float azimuth_deg = 360.0F * (float)(frame % IMPOSTOR_AZIMUTHS) / IMPOSTOR_AZIMUTHS;
    const float elevation_deg = (float)(ring * (double)IMPOSTOR_ELEVATION_STEP_RAD / radians(1));
    const wold_transform turned = wold_transform_make((double[]){0, -species->middle_m, 0},
                                                      (float[]){0, -azimuth_deg, 0}, NULL);
    const wold_transform placed = wold_transform_make(
        (double[]){(frame % IMPOSTOR_COLUMNS + 0.5) * side - 1, 1 - (row + 0.5) * side, 0},
        (float[]){elevation_deg, 0, 0}, (float[]){scale, scale, scale});
    return wold_transform_combine(&placed, &turned);
}

static uint8_t byte_in(uint32_t word, uint32_t index)
{
    return (uint8_t)(word >> 8 * index);
}

static void store_texel(uvec4 swatch, uint8_t color[4], uint8_t shape[4])
{
    float depth_m = 0;
    memcpy(&depth_m, &swatch.z, sizeof depth_m);
    for (uint32_t i = 0; i < 3; i++)
        color[i] = byte_in(swatch.x, i);
    color[3] = 255;
    shape[0] = byte_in(swatch.y, 0);
    shape[1] = byte_in(swatch.y, 1);
    shape[2] =
        (uint8_t)lround(clamp_double(127.5 * (1 + (1 - depth_m) * IMPOSTOR_COLUMNS), 1, 255));
    shape[3] = (uint8_t)((byte_in(swatch.y, 3) + 8) / 17 | (byte_in(swatch.x, 3) + 8) / 17 << 4);
}

static vec4 mean_finish(const uvec4 *swatches)
{
    double sums[4] = {0};
    double whole = 1e-9;
    for (const uvec4 *swatch = swatches; swatch < swatches + TEXELS; swatch++) {
        sums[0] += byte_in(swatch->y, 2);
        sums[1] += byte_in(swatch->w, 0) * byte_in(swatch->w, 0) / 255.0;
        sums[2] += byte_in(swatch->w, 1);
        sums[3] += byte_in(swatch->w, 2);
        whole += byte_in(swatch->w, 3);
    }
    return vec4_of(dvec3_scale(dvec3_of(sums), 1 / whole), sums[3] / whole);
}

wold_result impostor_from_swatches(wold_renderer *renderer, const uvec4 *swatches, Species *species,
                                   wold_texture textures[2])
{
    uint8_t *color = calloc(TEXELS, 8);
    if (!color)
        return report_no_memory(&renderer->log);
    uint8_t *shape = color + 4 * TEXELS;
    for (size_t i = 0; i < TEXELS; i++)
        if (swatches[i].w)
            store_texel(swatches[i], color + 4 * i, shape + 4 * i);
    species->finish = mean_finish(swatches);

    wold_texture_desc desc = wold_texture_defaults();
    desc.label = "impostor";
    desc.pixels = color;
    desc.width = desc.height = IMPOSTOR_PX;
    desc.alpha_mode = WOLD_ALPHA_BLEND;
    wold_result result = wold_texture_create(renderer, &desc, &textures[0]);
    if (result == WOLD_OK)
        result = texture_of_bytes(renderer, shape, (uvec2){IMPOSTOR_PX, IMPOSTOR_PX},
                                  WOLD_TEXTURE_LINEAR8, &textures[1]);
    free(color);
    return result;
}
