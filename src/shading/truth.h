/* The images of the ground truth, which each kind of surface writes through truth.glsl. */
#ifndef WOLD_SHADING_TRUTH_H
#define WOLD_SHADING_TRUTH_H

#include "scene/shot.h"

/* What the nearest unblended surface at each pixel is. All are zero where there is none. */
typedef struct surface_images {
    graph_resource *normal_and_depth; /* four floats; the last is metres along the view axis */
    graph_resource *id;
    graph_resource *motion;           /* in pixels; the sky has it too */
    graph_resource *albedo_and_class; /* four floats; null unless one of the two is wanted */
} surface_images;

surface_images surface_images_of(const shot *s, bool with_albedo_and_class);

/* A raster pass that has them as its targets. */
graph_pass *surfaces_pass(const shot *s, const surface_images *images, graph_load load);

#endif
