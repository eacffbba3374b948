/* Culls instances, meshlets and triangles, and merges what is left into one index buffer. */
#ifndef WOLD_FEATURES_CULL_CULL_H
#define WOLD_FEATURES_CULL_CULL_H

#include "scene/visible.h"

/* Leaves for cull_late what `before` hides; and, if it `defers_moving`, all that moves. */
visible_geometry cull_early(const shot *s, const depth_pyramid *before, bool defers_moving);

/* If it is `in_two_parts`. `now` is of the early part's depth. */
void cull_late(const shot *s, visible_geometry *visible, const depth_pyramid *before,
               const depth_pyramid *now);

#endif
