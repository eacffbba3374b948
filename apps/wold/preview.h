/* Radiance, depth, ids, normals and motion as pictures for people. */
#ifndef WOLD_APP_PREVIEW_H
#define WOLD_APP_PREVIEW_H

#include <wold/frame.h>
#include <wold/image.h>

/* Opaque RGBA bytes from malloc; null if memory ran out. `ev100` exposes radiance. */
uint8_t *preview_paint(wold_output kind, const wold_image *image, float ev100);

#endif
