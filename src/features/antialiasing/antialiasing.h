/* Smooths the edges of a frame that has one sample. Both return the new colour, exposed as it was.
 */
#ifndef WOLD_FEATURES_ANTIALIASING_ANTIALIASING_H
#define WOLD_FEATURES_ANTIALIASING_ANTIALIASING_H

#include "shading/lighting.h"

/* Starts zeroed. */
typedef struct temporal_history {
    uint64_t epoch, frame;
} temporal_history;

typedef struct temporal_inputs {
    graph_resource *color, *depth;
    graph_resource *motion; /* of objects, in the shot's pixels; null if none moves */
    uvec2 size_px;          /* of the result */
} temporal_inputs;

graph_resource *antialias_over_time(const shot *s, const light_inputs *light,
                                    const temporal_inputs *inputs, temporal_history *history,
                                    uint64_t epoch);

graph_resource *antialias_in_place(const shot *s, const light_inputs *light, graph_resource *color);

#endif
