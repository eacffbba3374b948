/* Draws deformed ground: a dense mesh in the place of the terrain's, and what its surface is. */
#ifndef WOLD_FEATURES_MUD_MUD_H
#define WOLD_FEATURES_MUD_MUD_H

#include "scene/land.h"
#include "scene/visible_casters.h"

void mud_draw(const shot *s, prepass *images);
void mud_draw_casters(const shot *s, const caster_batch *batch);

/* From the whole prepass. All null if no mud is in view. `to_light` may be 0. */
mud_images mud_describe(const shot *s, const prepass *images, dvec3 to_light);

#endif
