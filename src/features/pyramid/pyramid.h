/* The hierarchical depth buffer that occlusion culling, tiles and reflections test against. */
#ifndef WOLD_FEATURES_PYRAMID_PYRAMID_H
#define WOLD_FEATURES_PYRAMID_PYRAMID_H

#include "scene/visible.h"

/* The last one that a view built. Starts zeroed. */
typedef struct pyramid_history {
    uint64_t epoch, count;
    dvec3 eye_m;
    Pyramid constants;
} pyramid_history;

/* That one, as this shot sees it; or none, if it is of another epoch. */
depth_pyramid pyramid_before(const shot *s, const pyramid_history *history, uint64_t epoch);

depth_pyramid pyramid_build(const shot *s, graph_resource *depth, pyramid_history *history,
                            uint64_t epoch);

/* Of the finished prepass, for tiles and reflections. It is kept for no later frame. */
depth_pyramid pyramid_of_all(const shot *s, graph_resource *depth);

#endif
