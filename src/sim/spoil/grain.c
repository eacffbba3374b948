/* Crumbs of many sizes, pressed together, in a square that repeats. */
#include "base/report.h"
#include "sim/spoil/chance.h"
#include "sim/spoil/rubble.h"
#include "sim/spoil/stance.h"

#include <stdlib.h>

enum {
    SIDE_PX = 128,
    CRUMBS = 900
};

typedef struct grain {
    double heights_px[SIDE_PX * SIDE_PX];
    uint8_t colors[SIDE_PX * SIDE_PX][4], normals[SIDE_PX * SIDE_PX][4];
} grain;

static size_t texel_at(int column, int row)
{
    return (size_t)((row + SIDE_PX) % SIDE_PX * SIDE_PX + (column + SIDE_PX) % SIDE_PX);
}

static void add_crumb(grain *g, chance *dice)
{
    const int column = (int)chance_between(dice, 0, SIDE_PX);
    const int row = (int)chance_between(dice, 0, SIDE_PX);
    const double radius_px = 2 + 11 * pow(chance_between(dice, 0, 1), 5);
    const double rise = chance_between(dice, -0.25, 0.5); /* some are pits */
    const int reach = (int)radius_px;
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            g->heights_px[texel_at(column + x, row + y)] +=
                rise * radius_px * ease_in_out(ramp(hypot(x, y), radius_px, 0.3 * radius_px));
}

static void store_texel(uint8_t texel[4], dvec3 shares)
{
    const uint8_t bytes[] = {(uint8_t)lround(255 * shares.x), (uint8_t)lround(255 * shares.y),
                             (uint8_t)lround(255 * shares.z), 255};
    memcpy(texel, bytes, sizeof bytes);
}

static void paint(grain *g, int column, int row)
{
    const double *heights = g->heights_px;
    const dvec3 normal = dvec3_unit(
        (dvec3){heights[texel_at(column - 1, row)] - heights[texel_at(column + 1, row)],
                heights[texel_at(column, row + 1)] - heights[texel_at(column, row - 1)], 2});
    const size_t texel = texel_at(column, row);
    const double shade = mix_double(0.6, 1, ramp(heights[texel], -2, 2));
    store_texel(g->colors[texel], (dvec3){shade, shade, shade});
    store_texel(g->normals[texel], dvec3_along((dvec3){0.5, 0.5, 0.5}, normal, 0.5));
}

wold_result rubble_grain_create(const wold_log *log, wold_renderer *renderer,
                                wold_texture textures[2])
{
    grain *g = calloc(1, sizeof *g);
    if (!g)
        return report_no_memory(log);
    chance dice = {0};
    for (int i = 0; i < CRUMBS; i++)
        add_crumb(g, &dice);
    for (int i = 0; i < SIDE_PX * SIDE_PX; i++)
        paint(g, i % SIDE_PX, i / SIDE_PX);
    wold_texture_desc desc = wold_texture_defaults();
    desc.label = "spoil";
    desc.width = desc.height = SIDE_PX;
    desc.format = WOLD_TEXTURE_LINEAR8;
    wold_result result = WOLD_OK;
    for (size_t i = 0; i < 2 && result == WOLD_OK; i++) {
        desc.pixels = i ? g->normals : g->colors;
        if (!textures[i].generation)
            result = wold_texture_create(renderer, &desc, &textures[i]);
    }
    free(g);
    return result;
}
