/* The textures of the grounds that Wold generates. No GPU is involved. */
#ifndef WOLD_SCENE_GROUND_PATTERNS_H
#define WOLD_SCENE_GROUND_PATTERNS_H

#include <wold/terrain.h>

enum {
    GROUND_PATTERN_PX = 512
};

/* Fills two squares of RGBA bytes, laid out as wold_ground_layer_desc's `color` and `surface`. They
 * tile, at the kind's default size; a track runs down the image. False when out of memory. */
bool ground_pattern_paint(wold_ground_kind kind, uint8_t *color, uint8_t *surface);

#endif
