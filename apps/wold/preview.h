/* A frame's data as pictures for people. */
#ifndef WOLD_APP_PREVIEW_H
#define WOLD_APP_PREVIEW_H

#include <wold/frame.h>
#include <wold/image.h>

/* A range that is 0 is fitted to the picture. */
typedef struct preview_scale {
    float ev100;       /* exposes radiance */
    double depth_m[2]; /* what is white, and what dark grey */
    double motion_px;  /* what has the full colour */
} preview_scale;

/* Opaque RGBA bytes from malloc; null if memory ran out. */
uint8_t *preview_paint(wold_output kind, const wold_image *image, const preview_scale *scale);

#endif
