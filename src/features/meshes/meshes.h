/* The passes that draw meshes. */
#ifndef WOLD_FEATURES_MESHES_MESHES_H
#define WOLD_FEATURES_MESHES_MESHES_H

#include "scene/land.h"
#include "scene/visible.h"
#include "scene/visible_casters.h"
#include "shading/lighting.h"

/* Makes the images, or adds to them. */
void meshes_draw_depth(const shot *s, const visible_geometry *visible, uint32_t part,
                       prepass *images);

/* Marks each pixel under a mesh's decal with its instance and its id. It makes `ids` if that is
 * null, unless the scene has no such mesh. */
void meshes_draw_decal_ids(const shot *s, const visible_geometry *visible, graph_resource *depth,
                           graph_resource **ids);

void meshes_draw_opaque(const shot *s, const visible_geometry *visible, const light_inputs *light,
                        graph_resource *depth, graph_resource *color, graph_load load);

void meshes_draw_blended(const shot *s, const visible_geometry *visible, const light_inputs *light,
                         graph_resource *depth, graph_resource *color);

typedef enum blended_kind {
    BLENDED_GLASS,
    BLENDED_FROST,
    BLENDED_ANY
} blended_kind;

/* The depth of the nearest triangles of that kind, whatever hides them. */
graph_resource *meshes_draw_blended_depth(const shot *s, const visible_geometry *visible,
                                          blended_kind kind);

void meshes_draw_casters(const shot *s, const caster_batch *batch, const visible_casters *casters);

/* For a pass with the targets of surface_images. Of the inputs, only the decals matter. */
void meshes_describe(graph_pass *pass, const shot *s, const visible_geometry *visible,
                     const light_inputs *decals, graph_resource *depth);

/* Gives motion to the pixels that have no depth. */
void meshes_describe_sky(const shot *s, graph_resource *depth, graph_resource *motion);

/* A byte for each pixel: 1 more than its mesh's level of detail, or 0. */
graph_resource *meshes_draw_levels(const shot *s, const visible_geometry *visible,
                                   graph_resource *depth);

/* Four words for each pixel, which are 0 where there is nothing: the colour in sRGB and the
 * occlusion; the octahedral normal about +Z, the roughness and the translucency; the depth; and the
 * root of the facing reflectance, the grazing one, the metal and 1. */
graph_resource *meshes_draw_swatches(const shot *s, const visible_geometry *visible,
                                     graph_resource *depth);

#endif
