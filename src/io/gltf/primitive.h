/* One primitive on its way from accessors to a gltf_geometry. */
#ifndef WOLD_IO_GLTF_PRIMITIVE_H
#define WOLD_IO_GLTF_PRIMITIVE_H

#include "io/gltf/accessor.h"
#include "io/gltf/plan.h"

#define GLTF_ATTRIBUTE_NAME_BYTES 32

typedef struct gltf_primitive {
    gltf_loader *loader;
    const gltf_plan *plan;
    gltf_geometry *geometry;
    gltf_value mesh, item, attributes;
    struct gltf_draco *draco; /* null unless the primitive is compressed */
    uint32_t file_vertex_count;
    /* For each of the geometry's vertices, which of the file's it is. Only those that are drawn are
     * read, since a thousand primitives may share one large accessor. */
    uint32_t *file_vertices;
} gltf_primitive;

/* The glTF name of the attribute that fills a stream. */
void gltf_stream_attribute(const gltf_primitive *primitive, int stream,
                           char name[GLTF_ATTRIBUTE_NAME_BYTES]);

/* `width` floats for each of the geometry's vertices, from calloc. `set` is the primitive's
 * attributes or one of its morph targets. An attribute of `least_width` components is filled up
 * with `padding`. Null if it is absent, or after an error. */
float *gltf_read_attribute(const gltf_primitive *primitive, const gltf_value *set, const char *name,
                           uint32_t least_width, uint32_t width, float padding);

/* Fails if one of an attribute's values is NaN or beyond the limit. */
void gltf_check_range(const gltf_value *owner, const char *name, const float *values, size_t count,
                      float limit);

/* deformation.c: adds the morph targets of UVs and colours, which stay at their rest weights. */
void gltf_bake_paint_targets(const gltf_primitive *primitive);

/* deformation.c: reads the joints and weights, and all other morph targets. */
void gltf_read_deformation(const gltf_primitive *primitive);

/* tangents.c: makes normals and tangents unit vectors, replacing those of no length. */
void gltf_normalize_directions(gltf_geometry *geometry);

/* tangents.c: does nothing unless the plan asks for tangents. It may add vertices. */
void gltf_generate_tangents(gltf_primitive *primitive);

#endif
