/* Paints the shapes of stains. No GPU is involved. */
#ifndef WOLD_SCENE_STAIN_SHAPES_H
#define WOLD_SCENE_STAIN_SHAPES_H

#include <stdint.h>

enum {
    STAIN_SPLATS = 7, /* of what was thrown. They come first */
    STAIN_POOLS = 5,  /* of what has run */
    STAIN_SHAPES = STAIN_SPLATS + STAIN_POOLS,
    STAIN_PX = 128
};

typedef struct stain_picture {
    uint8_t color[4 * STAIN_PX * STAIN_PX]; /* linear greys, and alpha */
    uint8_t normals[4 * STAIN_PX * STAIN_PX];
    float depths[STAIN_PX * STAIN_PX];
    float lumps[STAIN_PX * STAIN_PX];
} stain_picture;

void stain_shape_paint(uint32_t shape, stain_picture *picture);

#endif
