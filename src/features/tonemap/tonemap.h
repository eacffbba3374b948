/* The last pass: bloom, exposure, tone mapping, the overlay, sRGB or HDR10, and dither. */
#ifndef WOLD_FEATURES_TONEMAP_TONEMAP_H
#define WOLD_FEATURES_TONEMAP_TONEMAP_H

#include "shading/lighting.h"

#include <wold/post.h>

/* `bloom` and `overlay` may be null. */
typedef struct tonemap_inputs {
    graph_resource *color, *bloom, *exposure, *overlay;
} tonemap_inputs;

/* An image of sRGB bytes, or of HDR10 in 16 bits. */
graph_resource *tonemap_picture(const shot *s, const wold_post_desc *post,
                                const tonemap_inputs *inputs, bool hdr10);

#endif
