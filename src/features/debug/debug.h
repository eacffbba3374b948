/* The debug views, which are drawn into the overlay's layer. */
#ifndef WOLD_FEATURES_DEBUG_DEBUG_H
#define WOLD_FEATURES_DEBUG_DEBUG_H

#include "scene/land.h"
#include "shading/lighting.h"

#include <wold/debug.h>

typedef struct debug_inputs {
    const prepass *images;
    const light_inputs *light;
    /* The image to show, the meshes' levels, or the depth of the wires. It may be null. */
    graph_resource *subject;
} debug_inputs;

/* `s` is the shot that drew the inputs, and its constants must be the present ones. */
void debug_draw(const shot *s, const wold_debug_desc *desc, const debug_inputs *inputs,
                graph_resource *layer);

#endif
