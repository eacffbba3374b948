/* The textures of the grounds that Wold generates. No GPU is involved. */
#ifndef WOLD_SCENE_GROUND_PATTERNS_H
#define WOLD_SCENE_GROUND_PATTERNS_H

#include <wold/terrain.h>

enum {
    GROUND_PATTERN_PX = 512,
    GROUND_PATTERN_MUD = WOLD_GROUND_PLAIN + 1 /* a kind that no layer has */
};

/* Fills two squares of RGBA bytes, laid out as wold_ground_layer_desc's `color` and `surface`. They
 * tile, at the kind's default size; a track runs down the image. False when out of memory. */
bool ground_pattern_paint(uint32_t kind, uint8_t *color, uint8_t *surface);

#endif
