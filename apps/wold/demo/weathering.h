/* The scene file's decals: soot, moss and the track's puddles. */
#ifndef DEMO_WEATHERING_H
#define DEMO_WEATHERING_H

#include "kit/world.h"
#include "stage.h"

json_t *weathering_materials(void);

/* Soot lies under the open fires of `moving`. */
json_t *weathering_decals(stage *s, const world *moving);

#endif
