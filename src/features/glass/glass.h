/* What is behind glass: a copy of the picture, and ever blurrier halvings of that. */
#ifndef WOLD_FEATURES_GLASS_GLASS_H
#define WOLD_FEATURES_GLASS_GLASS_H

#include "features/glass/glass_gpu.h"
#include "shading/lighting.h"

/* The part of the picture that glass may look at, and how blurred. */
typedef struct glass_area {
    float nearest_m[GLASS_TILES * GLASS_TILES]; /* as in GlassArgs */
    uint32_t levels;                            /* besides the copy */
    bool frosted;                               /* some of it shows lamps */
} glass_area;

/* False if no glass is in view. */
bool glass_find(const shot *s, glass_area *area);

/* Sets the pictures of `inputs` from what `color` now holds. */
void glass_build(const shot *s, const glass_area *area, graph_resource *color,
                 graph_resource *depth, glass_inputs *inputs);

#endif
