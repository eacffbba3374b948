#include "scene/ground_patterns.h"

#include "scene/mud_gpu.h"
#include "scene/patterns/painters.h"

#include <stdlib.h>

static void paint_plain(uint8_t *color, uint8_t *surface)
{
    for (size_t i = 0; i < CANVAS_TEXELS; i++) {
        memcpy(color + 4 * i, (uint8_t[]){255, 255, 255, 128}, 4);
        memcpy(surface + 4 * i, (uint8_t[]){128, 128, 255, 255}, 4);
    }
}

bool ground_pattern_paint(uint32_t kind, uint8_t *color, uint8_t *surface)
{
    static void (*const painters[])(canvas *) = {
        [WOLD_GROUND_GRASS] = paint_grass,   [WOLD_GROUND_DIRT] = paint_dirt,
        [WOLD_GROUND_ROCK] = paint_rock,     [WOLD_GROUND_SCREE] = paint_scree,
        [WOLD_GROUND_SAND] = paint_sand,     [WOLD_GROUND_SNOW] = paint_snow,
        [WOLD_GROUND_LITTER] = paint_litter, [WOLD_GROUND_FOREST] = paint_forest,
        [WOLD_GROUND_TRACK] = paint_track,   [GROUND_PATTERN_MUD] = paint_mud};
    void (*const paint)(canvas *) = kind < COUNT_OF(painters) ? painters[kind] : NULL;
    if (!paint) {
        paint_plain(color, surface);
        return true;
    }
    canvas *ground = calloc(1, sizeof *ground);
    if (!ground)
        return false;
    const float size_m = kind == GROUND_PATTERN_MUD
                             ? MUD_PATTERN_M
                             : wold_ground_layer_defaults((wold_ground_kind)kind).size_m;
    const float width_m = kind == WOLD_GROUND_TRACK ? wold_road_defaults().width_m : size_m;
    ground->texel_m[0] = width_m / CANVAS_PX;
    ground->texel_m[1] = size_m / CANVAS_PX;
    ground->random = kind << 20;
    ground->steepness = 1;
    ground->wraps_across = true;
    paint(ground);
    canvas_encode(ground, color, surface);
    free(ground);
    return true;
}
