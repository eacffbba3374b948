/* The scene file: the sky, cameras, exposure, and all that moves. */
#ifndef DEMO_SCENE_TEXT_H
#define DEMO_SCENE_TEXT_H

#include "kit/world.h"
#include "stage.h"

/* The text for the lamps and chimneys of `moving`, and for `things`, which it takes over; null
 * without memory. free() it. `following` adds the dissolve, which only the following camera wants.
 */
char *scene_text(const world *moving, json_t *things, hour now, bool following);

#endif
