/* The first-person layer's draws. It is small and always in view, so nothing of it is culled. */
#ifndef WOLD_FEATURES_HELD_HELD_H
#define WOLD_FEATURES_HELD_HELD_H

#include "scene/visible.h"

/* All zero if the shot has none. */
visible_geometry held_list(const shot *s, bool with_motion);

#endif
