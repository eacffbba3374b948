/* The shadow images, and the passes that bring them up to date. */
#ifndef WOLD_FEATURES_SHADOWS_REDRAW_H
#define WOLD_FEATURES_SHADOWS_REDRAW_H

#include "features/shadows/shadows.h"

/* Whether the images still hold what earlier frames left in them. */
bool cascade_images_hold(const shot *s, const shadow_image *image, double tan_radius);
bool atlas_image_holds(const shot *s, const shadow_image *image);

/* Does each map's `work`. */
wold_result redraw_maps(view_shadows *shadows, const shot *s, draw_casters *draw);

graph_resource *triangle_counter(const shot *s);

static inline shadow_map *shadow_image_map(const shadow_image *image, uint32_t index)
{
    return *(shadow_map **)array_at(&image->maps, index);
}

#endif
