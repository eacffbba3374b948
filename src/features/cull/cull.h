/* Culls instances, meshlets and triangles, and merges what is left into one index buffer. */
#ifndef WOLD_FEATURES_CULL_CULL_H
#define WOLD_FEATURES_CULL_CULL_H

#include "scene/land.h"
#include "scene/visible.h"

typedef struct occluders {
    horizon hills;
    depth_pyramid before;
    depth_pyramid now; /* of the early part's depth; all zero until then */
} occluders;

/* Leaves for cull_late what `before` hides; and, if it `defers_moving`, all that moves. */
visible_geometry cull_early(const shot *s, const occluders *hiders, bool defers_moving);

/* If it is `in_two_parts`. */
void cull_late(const shot *s, visible_geometry *visible, const occluders *hiders);

#endif
