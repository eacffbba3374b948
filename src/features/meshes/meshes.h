/* The passes that draw meshes. */
#ifndef WOLD_FEATURES_MESHES_MESHES_H
#define WOLD_FEATURES_MESHES_MESHES_H

#include "scene/visible.h"
#include "scene/visible_casters.h"
#include "shading/lighting.h"

typedef struct prepass {
    graph_resource *depth;
    graph_resource
        *motion; /* in pixels, of objects themselves; null unless the late part `moves` */
} prepass;

/* The early part makes the images, and the late one adds to them. */
void meshes_draw_depth(const shot *s, const visible_geometry *visible, uint32_t part,
                       prepass *images);

/* Returns the image that it makes. */
graph_resource *meshes_draw_opaque(const shot *s, const visible_geometry *visible,
                                   const light_inputs *light, graph_resource *depth);

void meshes_draw_blended(const shot *s, const visible_geometry *visible, const light_inputs *light,
                         graph_resource *depth, graph_resource *color);

void meshes_draw_casters(const shot *s, const caster_batch *batch, const visible_casters *casters);

/* What the nearest unblended surface at each pixel is. All are zero where there is none. */
typedef struct surface_images {
    graph_resource *normal_and_depth; /* four floats; the last is metres along the view axis */
    graph_resource *id;
    graph_resource *motion; /* in pixels; the sky has it too */
} surface_images;

surface_images meshes_draw_surfaces(const shot *s, const visible_geometry *visible,
                                    graph_resource *depth);

#endif
