/* The lorry's materials. Their colours are in the vertices, and textures add the wear. */
#include <stdlib.h>

#include "base/report.h"
#include "sim/vehicle/lorry/lorry.h"

enum {
    TEXELS = 256, /* a side */
    OCTAVES = 4
};

#define TILE_M 1.6F

/* Value noise, 0..1, that repeats over the texture. */
static double noise(uint32_t x, uint32_t y, uint32_t cells_x, uint32_t cells_y)
{
    const uint32_t u = x * cells_x, v = y * cells_y;
    double corners[4];
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = hash_words((u / TEXELS + i % 2) % cells_x, (v / TEXELS + i / 2) % cells_y,
                                cells_x * TEXELS + cells_y) /
                     4294967296.0;
    const double across = ease_in_out((double)(u % TEXELS) / TEXELS);
    return mix_double(mix_double(corners[0], corners[1], across),
                      mix_double(corners[2], corners[3], across),
                      ease_in_out((double)(v % TEXELS) / TEXELS));
}

static double fractal(uint32_t x, uint32_t y, uint32_t cells_x, uint32_t cells_y)
{
    static const double weights[OCTAVES] = {0.38, 0.28, 0.2, 0.14};
    double sum = 0;
    for (uint32_t i = 0; i < OCTAVES; i++)
        sum += weights[i] * noise(x, y, cells_x << i, cells_y << i);
    return sum;
}

static void paint_texel(uint32_t x, uint32_t y, uint8_t *texels[WEAR_COUNT])
{
    const double stain = fractal(x, y, 4, 4), grain = fractal(x, y, 2, 32);
    const double chip =
        clamp_double((0.65 * fractal(x, y, 32, 32) + 0.35 * stain - 0.65) * 22, 0, 1);
    const double shade = 0.82 + 0.22 * stain;
    const dvec3 colors[WEAR_COUNT] = {{mix_double(shade, 0.66, chip), mix_double(shade, 0.46, chip),
                                       mix_double(shade, 0.36, chip)},
                                      dvec3_scale(WHITE, 0.68 + 0.4 * stain),
                                      dvec3_scale(WHITE, 0.45 + 0.7 * grain + 0.2 * stain),
                                      {1, mix_double(0.3 + 0.55 * stain, 1, chip), 1}};
    for (int i = 0; i < WEAR_COUNT; i++) {
        const double channels[4] = {colors[i].x, colors[i].y, colors[i].z, 1};
        for (uint32_t c = 0; c < 4; c++)
            texels[i][4 * (y * TEXELS + x) + c] =
                (uint8_t)lrint(255 * clamp_double(channels[c], 0, 1));
    }
}

static wold_result create_textures(lorry *made, const wold_log *log)
{
    const size_t bytes = (size_t)4 * TEXELS * TEXELS;
    uint8_t *all = malloc(WEAR_COUNT * bytes);
    if (!all)
        return report_no_memory(log);
    uint8_t *texels[WEAR_COUNT] = {all, all + bytes, all + 2 * bytes, all + 3 * bytes};
    for (uint32_t i = 0; i < TEXELS * TEXELS; i++)
        paint_texel(i % TEXELS, i / TEXELS, texels);
    wold_result result = WOLD_OK;
    for (int i = 0; i < WEAR_COUNT && result == WOLD_OK; i++) {
        wold_texture_desc desc = wold_texture_defaults();
        desc.label = "lorry";
        desc.format = i == WEAR_ROUGHNESS ? WOLD_TEXTURE_LINEAR8 : WOLD_TEXTURE_SRGB8;
        desc.pixels = texels[i];
        desc.width = desc.height = TEXELS;
        result = wold_texture_create(made->renderer, &desc, &made->textures[i]);
    }
    free(all);
    return result;
}

static wold_map tiled(wold_texture texture)
{
    wold_map map = wold_map_of(texture);
    map.scale[0] = map.scale[1] = 1 / TILE_M;
    return map;
}

static wold_material_desc describe(const lorry *made, finish which)
{
    static const struct {
        float color[3], metallic, roughness, specular;
        int wear; /* WEAR_COUNT for none */
    } finishes[FINISH_COUNT] = {
        [FINISH_PAINT] = {{1, 1, 1}, 0, 0.8F, 1, WEAR_PAINT},
        [FINISH_STEEL] = {{1, 1, 1}, 0, 1, 0.7F, WEAR_PAINT},
        [FINISH_WOOD] = {{1, 1, 1}, 0, 0.85F, 0.5F, WEAR_GRAIN},
        [FINISH_CANVAS] = {{1, 1, 1}, 0, 0.95F, 0.3F, WEAR_STAIN},
        [FINISH_GLASS] = {{0.012F, 0.017F, 0.018F}, 0, 0.06F, 1, WEAR_COUNT},
        [FINISH_BRIGHT] = {{0.7F, 0.7F, 0.68F}, 1, 0.55F, 1, WEAR_PAINT},
        [FINISH_HEADLAMP] = {{0.8F, 0.8F, 0.74F}, 0.6F, 0.22F, 1, WEAR_COUNT},
        [FINISH_TAIL_LAMP] = {{0.35F, 0.01F, 0.008F}, 0, 0.2F, 1, WEAR_COUNT},
        [FINISH_MARKER_LAMP] = {{0.7F, 0.22F, 0.015F}, 0, 0.2F, 1, WEAR_COUNT},
        [FINISH_TYRE] = {{1, 1, 1}, 0, 0.7F, 0.6F, WEAR_STAIN},
        [FINISH_AXLE] = {{1, 1, 1}, 0, 1, 0.7F, WEAR_PAINT}};
    wold_material_desc desc = wold_material_defaults();
    desc.label = "lorry";
    memcpy(desc.base_color, finishes[which].color, sizeof finishes[which].color);
    desc.metallic = finishes[which].metallic;
    desc.roughness = finishes[which].roughness;
    desc.specular = finishes[which].specular;
    if (finishes[which].wear != WEAR_COUNT)
        desc.base_color_map = tiled(made->textures[finishes[which].wear]);
    if (which == FINISH_PAINT || which == FINISH_STEEL || which == FINISH_BRIGHT)
        desc.metallic_roughness_map = tiled(made->textures[WEAR_ROUGHNESS]);
    if (which == FINISH_GLASS)
        desc.ior = 1.8F; /* a pane has two faces that reflect */
    return desc;
}

wold_result lorry_create_materials(lorry *made, const wold_log *log)
{
    TRY(create_textures(made, log));
    for (uint32_t i = 0; i < FINISH_COUNT; i++) {
        const wold_material_desc desc = describe(made, (finish)i);
        TRY(wold_material_create(made->renderer, &desc, &made->materials[i]));
    }
    return WOLD_OK;
}

static wold_result light_lens(const lorry *made, finish which, dvec3 color, double nits)
{
    wold_material_desc desc = describe(made, which);
    dvec3_store(dvec3_scale(color, nits), desc.emissive_nits);
    return wold_material_set(made->renderer, made->materials[which], &desc);
}

wold_result lorry_light_lenses(const lorry *made, bool on, bool braking)
{
    /* As they look from beside their beams. */
    TRY(light_lens(made, FINISH_HEADLAMP, HEADLAMP_COLOR, on ? 12000 : 0));
    TRY(light_lens(made, FINISH_MARKER_LAMP, xyz(1, 0.3, 0.02), on ? 400 : 0));
    return light_lens(made, FINISH_TAIL_LAMP, xyz(1, 0.02, 0.01),
                      (on ? 500 : 0) + (braking ? 2500 : 0));
}
