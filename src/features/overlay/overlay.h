/* A view's 2D triangles, and the layer that they are drawn into. */
#ifndef WOLD_FEATURES_OVERLAY_OVERLAY_H
#define WOLD_FEATURES_OVERLAY_OVERLAY_H

#include "scene/shot.h"

#include <wold/overlay.h>

/* Starts zeroed. */
typedef struct overlay {
    gpu_buffer buffer; /* batches, corners and vertices */
    size_t corners_offset_bytes, vertices_offset_bytes;
    uint32_t corner_count;
    uint32_t *textures; /* that it has a use of */
    uint32_t texture_count;
} overlay;

wold_result overlay_set(overlay *o, wold_renderer *renderer, const wold_overlay_desc *desc);
void overlay_free(overlay *o, wold_renderer *renderer);

/* Premultiplied sRGB bytes, of the shot's size. */
graph_resource *overlay_layer(const shot *s);

/* Over `layer`, or into a new one if that is null. Gives the layer, which stays null if there is
 * nothing to draw. */
graph_resource *overlay_draw(const overlay *o, const shot *s, graph_resource *layer);

#endif
