/* Bloom: the picture as the lens scatters it. */
#ifndef WOLD_FEATURES_BLOOM_BLOOM_H
#define WOLD_FEATURES_BLOOM_BLOOM_H

#include "scene/shot.h"

typedef struct bloom_level {
    graph_resource *image; /* of the picture's size over `texel_px`, rounded up */
    uint32_t texel_px;
} bloom_level;

/* Each has as much light as the picture, or as that has above the threshold. */
typedef struct bloom_images {
    graph_resource *blurred; /* of half the size, rounded up: the mean of blurs of every width */
    bloom_level wide;        /* the same, without the narrow ones */
    bloom_level coarse;      /* not blurred, but at most about 100 texels along its shorter side */
} bloom_images;

/* `threshold` is 0 for none, and 1 for the exposure's white. */
bloom_images bloom_build(const shot *s, graph_resource *color, graph_resource *exposure,
                         float threshold);

#endif
