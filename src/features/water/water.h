/* Water has no geometry: each line of sight meets the levels, and is compared with the depth. */
#ifndef WOLD_FEATURES_WATER_WATER_H
#define WOLD_FEATURES_WATER_WATER_H

#include "shading/lighting.h"
#include "shading/truth.h"

/* Covers what `color` holds with the water in view, and raises `depth` to its surface. */
void water_draw(const shot *s, const light_inputs *light, graph_resource *depth,
                graph_resource *color);

/* Lays its ground truth over that of all else. */
void water_describe(const shot *s, const light_inputs *decals, graph_resource *depth,
                    const surface_images *images);

#endif
