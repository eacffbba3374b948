/* The passes that draw the ground's triangles. */
#ifndef WOLD_FEATURES_GROUND_GROUND_H
#define WOLD_FEATURES_GROUND_GROUND_H

#include "scene/land.h"
#include "scene/visible_casters.h"

void ground_draw(const shot *s, const horizon *hills, prepass *images);

/* For point and spot lights. It shades the sun by other means. */
void ground_draw_casters(const shot *s, const caster_batch *batch);

#endif
