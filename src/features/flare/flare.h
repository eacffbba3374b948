/* What bright lights show of the lens itself: ghosts of its aperture, and the dirt on it. */
#ifndef WOLD_FEATURES_FLARE_FLARE_H
#define WOLD_FEATURES_FLARE_FLARE_H

#include "scene/shot.h"

/* A small image of exposed light that spans the picture. `coarse` is a copy of the picture with
 * texels of `texel_px`, and at most about a hundred rows. */
graph_resource *flare_ghosts(const shot *s, graph_resource *coarse, uint32_t texel_px,
                             graph_resource *exposure);

/* Specks and smudges, painted once for each size of a view. */
graph_resource *flare_default_dirt(const shot *s);

#endif
