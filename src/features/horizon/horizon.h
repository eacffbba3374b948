/* Finds which lines of sight the ground stops. */
#ifndef WOLD_FEATURES_HORIZON_HORIZON_H
#define WOLD_FEATURES_HORIZON_HORIZON_H

#include "scene/land.h"

/* `frame` rises by 1 with each of the view's frames, and by more than HORIZON_GRACE_FRAMES at a
 * cut. */
horizon horizon_build(const shot *s, uint32_t frame);

#endif
