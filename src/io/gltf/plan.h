/* How to make one geometry. Plans are made, shared and counted before any is carried out. */
#ifndef WOLD_IO_GLTF_PLAN_H
#define WOLD_IO_GLTF_PLAN_H

#include "io/gltf/loader.h"

typedef enum gltf_mode {
    GLTF_POINTS,
    GLTF_LINES,
    GLTF_LINE_LOOP,
    GLTF_LINE_STRIP,
    GLTF_TRIANGLES,
    GLTF_TRIANGLE_STRIP,
    GLTF_TRIANGLE_FAN
} gltf_mode;

typedef struct gltf_plan {
    uint32_t mesh, primitive;
    gltf_mode mode;
    uint32_t element_count; /* of indices, or of vertices if there are none */
    uint32_t target_count;
    uint32_t paint_node; /* whose morph weights are baked into UVs and colours, or GLTF_NONE */
    bool skinned, decals;
    uint32_t uv_sets[2];
    uint32_t tangent_slot;   /* which of the two a normal map reads, or GLTF_NONE */
    double tangent_uv[2][2]; /* the rows of that map's transform */
} gltf_plan;

static inline wold_topology gltf_topology(gltf_mode mode)
{
    if (mode >= GLTF_TRIANGLES)
        return WOLD_TRIANGLES;
    return mode == GLTF_POINTS ? WOLD_POINTS : WOLD_LINES;
}

static inline uint32_t gltf_corners(wold_topology topology)
{
    return topology == WOLD_TRIANGLES ? 3 : topology == WOLD_LINES ? 2 : 1;
}

/* How many points, lines or triangles `count` elements make. */
static inline uint32_t gltf_shape_count(gltf_mode mode, uint32_t count)
{
    const uint32_t corners = gltf_corners(gltf_topology(mode));
    if (count < corners)
        return 0;
    if (mode == GLTF_LINES || mode == GLTF_TRIANGLES)
        return count / corners;
    return mode == GLTF_LINE_LOOP ? count : count - (corners - 1);
}

#endif
