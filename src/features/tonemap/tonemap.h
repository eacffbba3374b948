/* The last pass: all of the lens and the film but for their blurs, then the overlay, sRGB or HDR10,
 * and dither. */
#ifndef WOLD_FEATURES_TONEMAP_TONEMAP_H
#define WOLD_FEATURES_TONEMAP_TONEMAP_H

#include "features/tonemap/lut.h"
#include "shading/lighting.h"

/* All but the first three may be null. */
typedef struct tonemap_inputs {
    graph_resource *color, *exposure;
    const lut *lut;
    graph_resource *distortion, *bloom, *flare, *overlay;
    graph_resource *glare; /* that lights the dirt */
    uint32_t glare_texel_px;
    graph_resource *default_dirt;
    const sampled_image *dirt; /* instead of that */
} tonemap_inputs;

/* An image of sRGB bytes, or of HDR10 in 16 bits. */
graph_resource *tonemap_picture(const shot *s, const wold_post_desc *post,
                                const tonemap_inputs *inputs, bool hdr10);

#endif
