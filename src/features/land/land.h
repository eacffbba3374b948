/* Shades the ground, grass and impostors from the marks that they drew: once for each pixel,
 * however small their triangles are. Meshes are drawn afterwards, over any marks that they hide. */
#ifndef WOLD_FEATURES_LAND_LAND_H
#define WOLD_FEATURES_LAND_LAND_H

#include "scene/land.h"
#include "shading/lighting.h"

/* Fills all of `color`. */
void land_shade(const shot *s, const prepass *images, const light_inputs *light,
                graph_resource *color);

/* For a pass with the targets of surface_images. */
void land_describe(graph_pass *pass, const shot *s, const prepass *images,
                   const light_inputs *decals);

#endif
