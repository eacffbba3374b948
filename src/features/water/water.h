/* Water has no geometry: each line of sight meets the levels, and is compared with the depth. */
#ifndef WOLD_FEATURES_WATER_WATER_H
#define WOLD_FEATURES_WATER_WATER_H

#include "shading/lighting.h"

/* Covers what `color` holds with the water in view, and raises `depth` to its surface. */
void water_draw(const shot *s, const light_inputs *light, graph_resource *depth,
                graph_resource *color);

#endif
