/* Casters to be drawn into a shadow map, and those of them that survived culling. */
#ifndef WOLD_SCENE_VISIBLE_CASTERS_H
#define WOLD_SCENE_VISIBLE_CASTERS_H

#include "scene/projector_gpu.h"
#include "scene/shot.h"

/* Up to BATCH_PROJECTORS, in one depth image. Their faces are ready to be drawn over. */
typedef struct caster_batch {
    const char *name; /* of the pass that draws */
    graph_resource *target;
    uint64_t projectors; /* their address */
    const Projector *host_projectors;
    uint32_t count;
    uint32_t faces_each; /* CUBE_FACES if any is a cube, and otherwise 1 */
    /* In any batch that the view may have. Buffers are sized by it, so that they stay the same. */
    uint32_t most_faces;
    graph_resource *triangle_count; /* culling adds to it */
} caster_batch;

/* All null if the scene has nothing to draw. */
typedef struct visible_casters {
    graph_resource *records, *indices, *counts;
    graph_resource *spilled; /* for each instance, a bit for each projector; null if all must fit */
    /* One for each kind's merged draw; then, if any may spill, room for one for each instance. */
    graph_resource *commands;
    uint32_t kind_starts[CASTER_KINDS + 1]; /* in the scene's draw list */
} visible_casters;

#endif
