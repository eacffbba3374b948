/* What the files of the frame graph share. */
#ifndef WOLD_GRAPH_INTERNAL_H
#define WOLD_GRAPH_INTERNAL_H

#include "graph/graph.h"
#include "graph/hazards.h"

enum {
    GRAPH_MAX_LEVELS = 15,
    GRAPH_MAX_USES = 48,
    GRAPH_MAX_DRAWS = 512,
    GRAPH_MAX_AREAS = 1088,
    GRAPH_MAX_BORROWED = 2
};

struct graph_resource {
    const char *name;
    uint32_t turn; /* which of a history's two it is; 0 for any other */
    gpu_buffer buffer;
    gpu_image image;
    gpu_view views[GRAPH_MAX_LEVELS];
    hazard_state states[GRAPH_MAX_LEVELS];
    uint64_t version;
    uint64_t last_frame, last_request;
    uint64_t listed_request; /* 0 unless it is listed */
};

typedef struct graph_use {
    graph_resource *resource;
    uint32_t level;
    hazard_use how;
} graph_use;

typedef struct graph_target {
    graph_resource *image;
    graph_load load;
} graph_target;

typedef struct graph_draw_call {
    graph_draw_desc desc;
    VkPipeline pipeline;
    const graph_pass *pass;
} graph_draw_call;

typedef enum graph_pass_kind {
    GRAPH_COMPUTE,
    GRAPH_RASTER,
    GRAPH_READ_BACK,
    GRAPH_ZERO,
    GRAPH_COPY,
    GRAPH_BARRIER
} graph_pass_kind;

/* Aligned for any struct of arguments. */
typedef struct graph_block {
    uint64_t words[GPU_UNIFORM_BLOCK_BYTES / sizeof(uint64_t)];
} graph_block;

struct graph_pass {
    graph *owner;
    const char *name;
    graph_pass_kind kind;
    uint32_t args_block, constants_block;
    graph_use uses[GRAPH_MAX_USES];
    uint32_t use_count;
    uint32_t first_area, end_area;
    bool writes_scene;

    VkPipeline compute;
    uvec3 groups;
    const graph_resource *written_groups; /* instead, unless it is null */
    VkDeviceSize groups_offset_bytes;

    graph_target colors[GPU_MAX_COLOR_TARGETS], depth;
    uint32_t color_count;
    VkRect2D viewport; /* without a width, all */

    VkBuffer destination;
    VkBufferCopy copy;
};

struct graph {
    gpu_device *gpu;
    wold_result result;
    uint64_t frame, request_count;
    array resources;            /* of graph_resource *, so that they do not move */
    graph_resource no_resource; /* stands in for one that could not be made */
    graph_resource borrowed[GRAPH_MAX_BORROWED];
    gpu_sync sync;
    graph_pass passes[GRAPH_MAX_PASSES];
    graph_draw_call draws[GRAPH_MAX_DRAWS];
    graph_block blocks[GPU_UNIFORM_BLOCKS];
    VkRect2D areas[GRAPH_MAX_AREAS];
    uint32_t pass_count, draw_count, block_count, area_count, borrowed_count;
    uint32_t constants_block;
};

/* Keeps the first failure. True if all is still well. */
bool graph_note(graph *g, wold_result result);

/* Frees the resources that were not asked for lately; or all of them. */
void graph_free_resources(graph *g, bool all);

#endif
