/* The distortion buffer, and the heat haze that is drawn into it. */
#ifndef WOLD_FEATURES_DISTORTION_DISTORTION_H
#define WOLD_FEATURES_DISTORTION_DISTORTION_H

#include "scene/shot.h"

/* A raster pass that adds to `*buffer`, which it makes if that is null. The buffer spans the
 * picture at a quarter of its width and height. It holds how far right and down each pixel is to
 * look, in heights of the picture. Draw with blending and an alpha of 0, so that sources add up. */
graph_pass *distortion_pass(const shot *s, graph_resource **buffer);

/* Adds the sources in view, if there are any. */
void distortion_add_heat_haze(const shot *s, graph_resource *depth, graph_resource **buffer);

#endif
