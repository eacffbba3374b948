/* Culls shadow casters for many lights and faces at once, and merges them into one index buffer. */
#ifndef WOLD_FEATURES_CASTERS_CASTERS_H
#define WOLD_FEATURES_CASTERS_CASTERS_H

#include "scene/visible_casters.h"

visible_casters cull_casters(const shot *s, const caster_batch *batch);

/* Keeps the buffers through a frame that culls nothing, so that the next need not allocate. */
void cull_casters_idle(const shot *s, uint32_t most_faces);

#endif
