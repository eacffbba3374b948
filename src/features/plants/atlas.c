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
        (uint8_t)lround(255 * clamp_double(0.5 + 0.5 * (1 - depth_m) * IMPOSTOR_COLUMNS, 0, 1));
    shape[3] = (uint8_t)(1 | (byte_in(swatch.y, 3) * 7 + 127) / 255 << 1 |
                         (byte_in(swatch.x, 3) + 8) / 17 << 4);
}

/* A coarser mip covers texels that the first does not, so each empty one takes the nearest that is
 * not: first along its row of the frame, and then along its column. */
static void fill_line(uint8_t *color, uint8_t *shape, uint8_t *known, size_t first, size_t stride)
{
    int nearest[IMPOSTOR_FRAME_PX];
    const int none = -3 * (int)IMPOSTOR_FRAME_PX;
    for (int i = 0, last = none; i < (int)IMPOSTOR_FRAME_PX; i++)
        nearest[i] = last = known[first + (size_t)i * stride] ? i : last;
    for (int i = IMPOSTOR_FRAME_PX - 1, next = -none; i >= 0; i--) {
        next = nearest[i] == i ? i : next;
        const int source = next - i < i - nearest[i] ? next : nearest[i];
        if (source == i || abs(source) == -none)
            continue;
        const size_t from = first + (size_t)source * stride;
        const size_t to = first + (size_t)i * stride;
        memcpy(color + 4 * to, color + 4 * from, 3);
        memcpy(shape + 4 * to, shape + 4 * from, 4);
        shape[4 * to + 3] &= 0xFE;
        known[to] = 1;
    }
}

static void fill_gaps(uint8_t *color, uint8_t *shape, uint8_t *known)
{
    for (size_t line = 0; line < (size_t)IMPOSTOR_PX * IMPOSTOR_COLUMNS; line++)
        fill_line(color, shape, known, line * IMPOSTOR_FRAME_PX, 1);
    for (size_t line = 0; line < (size_t)IMPOSTOR_PX * IMPOSTOR_COLUMNS; line++)
        fill_line(color, shape, known,
                  line / IMPOSTOR_PX * IMPOSTOR_FRAME_PX * IMPOSTOR_PX + line % IMPOSTOR_PX,
                  IMPOSTOR_PX);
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
    uint8_t *color = calloc(TEXELS, 9);
    if (!color)
        return report_no_memory(&renderer->log);
    uint8_t *shape = color + 4 * TEXELS;
    uint8_t *known = shape + 4 * TEXELS;

    for (size_t i = 0; i < TEXELS; i++) {
        known[i] = swatches[i].w != 0;
        if (known[i])
            store_texel(swatches[i], color + 4 * i, shape + 4 * i);
    }
    species->finish = mean_finish(swatches);
    fill_gaps(color, shape, known);

    wold_texture_desc desc = wold_texture_defaults();
    desc.label = "impostor";
    desc.pixels = color;
    desc.width = desc.height = IMPOSTOR_PX;
    desc.alpha_mode = WOLD_ALPHA_MASK;
    wold_result result = wold_texture_create(renderer, &desc, &textures[0]);
    if (result == WOLD_OK)
        result = texture_of_bytes(renderer, shape, (uvec2){IMPOSTOR_PX, IMPOSTOR_PX},
                                  WOLD_TEXTURE_LINEAR8, &textures[1]);
    free(color);
    return result;
}
