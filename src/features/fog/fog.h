/* Lights the fog in a volume over the frustum, and adds it up along each line of sight. */
#ifndef WOLD_FEATURES_FOG_FOG_H
#define WOLD_FEATURES_FOG_FOG_H

#include "features/fog/fog_gpu.h"
#include "shading/lighting.h"

/* What a live view remembers of its last volume. Starts zeroed. */
typedef struct fog_history {
    uint64_t epoch, frame;
    uint32_t age; /* frames in this epoch */
    dvec3 eye_m;
    Frustum frustum;
    float log_step;
} fog_history;

/* `light` must have all else.  */
fog_inputs fog_build(const shot *s, const light_inputs *light, graph_resource *depth,
                     fog_history *history, uint64_t epoch);

#endif
