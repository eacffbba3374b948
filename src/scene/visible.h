/* The geometry that survived culling, ready to be drawn by any number of passes. */
#ifndef WOLD_SCENE_VISIBLE_H
#define WOLD_SCENE_VISIBLE_H

#include "scene/pyramid_gpu.h"
#include "scene/shot.h"
#include "scene/visible_gpu.h"

/* All zero if there is none. */
typedef struct depth_pyramid {
    graph_resource *cells;
    Pyramid constants; /* without their address */
} depth_pyramid;

/* Geometry is culled and drawn in one part, or in two. The late one then has what the last frame's
 * depth hid but this one's does not, and all that is blended, fades or moves. */
enum {
    VISIBLE_EARLY,
    VISIBLE_LATE,
    VISIBLE_PARTS
};

typedef struct visible_part {
    graph_resource *counts; /* null if it has not been culled */
    /* One for each bucket's merged draw; then, if `may_overflow`, room for one for each item. */
    graph_resource *commands;
} visible_part;

/* All null if the scene has nothing to draw. */
typedef struct visible_geometry {
    graph_resource *records;
    graph_resource *indices; /* null if it has no merged draws */
    visible_part parts[VISIBLE_PARTS];
    bool in_two_parts;
    bool fades, moves; /* the late part may have levels that fade; has all that moves */
    /* Items are the draw list's entries, with two for each blended one: back, then front. */
    uint32_t item_starts[BUCKET_COUNT + 1];
    bool may_overflow;
    bool first_person;
} visible_geometry;

/* Draws one bucket, with the topology and face culling that it calls for. */
void visible_draw(graph_pass *pass, const shot *s, const visible_geometry *visible, uint32_t part,
                  uint32_t bucket, gpu_pipeline_desc pipeline);

/* Follows a draw of merged indices with one of the instances that did not fit them. */
void draw_unmerged(graph_pass *pass, const shot *s, graph_draw_desc merged, uint32_t first_command,
                   size_t count_offset_bytes, uint32_t most_commands);

VkPrimitiveTopology bucket_topology(uint32_t bucket);

enum {
    FIRST_BLENDED_BUCKET = BUCKET_BLENDED_LINES
};

/* Whether the scene has any, in view or not. */
static inline bool visible_has_blended(const visible_geometry *visible)
{
    return visible->item_starts[FIRST_BLENDED_BUCKET] < visible->item_starts[BUCKET_COUNT];
}

#endif
