/* The passes that draw plants as impostors. */
#ifndef WOLD_FEATURES_PLANTS_PLANTS_H
#define WOLD_FEATURES_PLANTS_PLANTS_H

#include "scene/land.h"
#include "scene/visible_casters.h"

/* With `motion` it draws that too, if they have any. */
void plants_draw(const shot *s, const horizon *hills, prepass *images, bool motion);

/* Into cascades alone. */
void plants_draw_casters(const shot *s, const caster_batch *batch);

#endif
