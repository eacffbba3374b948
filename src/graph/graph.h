/* The frame graph: passes are declared afresh for each frame, and run in that order.
 *
 * Declaring a use is the only way to get a resource's bindless index or address, so the graph sees
 * every hazard and writes every barrier. Nothing here fails on the spot: the first error is kept,
 * later calls do no harm, and graph_submit returns it. Names must be string literals. */
#ifndef WOLD_GRAPH_GRAPH_H
#define WOLD_GRAPH_GRAPH_H

#include "gpu/device.h"
#include "gpu/interop.h"

#include <wold/frame.h>

typedef struct graph graph;
typedef struct graph_pass graph_pass;
typedef struct graph_resource graph_resource;

enum {
    GRAPH_MAX_PASSES = 560
};

graph *graph_create(gpu_device *gpu); /* null when out of memory */
void graph_destroy(graph *g);

/* Resources. One that is asked for in every frame, by the same name and description, keeps its
 * contents: that is all a history is. One that is no longer asked for is freed. */

graph_resource *graph_image(graph *g, const char *name, gpu_image_desc desc);

/* A buffer that has to grow loses its contents. */
graph_resource *graph_buffer(graph *g, const char *name, VkDeviceSize size_bytes);

/* For what is read from the last frame while it is written for this one: two take turns. */
graph_resource *graph_history_image(graph *g, const char *name, gpu_image_desc desc,
                                    uint64_t frame);
graph_resource *graph_history_buffer(graph *g, const char *name, VkDeviceSize size_bytes,
                                     uint64_t frame);

/* An image that compute passes write, and any pass reads. `depth` is 0 unless it is a volume. */
static inline gpu_image_desc graph_storage_desc(VkFormat format, uvec2 size_px, uint32_t depth)
{
    return (gpu_image_desc){
        format, size_px.x, size_px.y, 1, VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
        depth};
}

/* For what is worth computing once. True if the resource already holds `version`, which is not 0.
 * Otherwise the caller must fill it in this frame. */
bool graph_holds(graph_resource *resource, uint64_t version);

/* Notes the images that this frame has asked for so far, for the next two functions. */
void graph_list_images(graph *g);

/* Of several with one name, the last that was asked for. Null if there is none. */
graph_resource *graph_find_image(const graph *g, const char *name);

/* The first name after `name` that graph_find_image would find, or null. */
const char *graph_next_image(const graph *g, const char *name);

const gpu_image_desc *graph_image_desc(const graph_resource *image);

/* A host's image, for this frame alone. Whatever the host has submitted is waited for. */
graph_resource *graph_borrow(graph *g, const wold_vulkan_image *image, VkExtent2D size);

/* The same for an image of the scene's own, of one level, whose contents do not matter. */
graph_resource *graph_borrow_to_fill(graph *g, const gpu_image *image, gpu_view view);

/* After its last use: whatever the host submits next may use it, in this layout. */
void graph_give_back(graph *g, graph_resource *borrowed, VkImageLayout layout);

/* For the next submission. */
void graph_synchronise(graph *g, gpu_sync sync);

uint64_t graph_bytes(const graph_resource *buffer);
uvec2 graph_size(const graph_resource *image, uint32_t level);

/* Passes. */

/* Sets the second uniform block, which shaders read as `view`, for the passes that follow. */
void graph_constants(graph *g, const void *constants, size_t size_bytes);

graph_pass *graph_compute(graph *g, const char *name, const gpu_shader *shader, uint32_t groups_x,
                          uint32_t groups_y);
/* `variant` is specialisation constant 0. */
graph_pass *graph_compute_variant(graph *g, const char *name, const gpu_shader *shader,
                                  uint32_t variant, uvec3 groups);
/* The device has written its groups, as three words. */
graph_pass *graph_compute_indirect(graph *g, const char *name, const gpu_shader *shader,
                                   uint32_t variant, graph_resource *groups,
                                   VkDeviceSize offset_bytes);
graph_pass *graph_raster(graph *g, const char *name);

/* Zeroed memory that the pass's shaders read as `args`. */
void *graph_args(graph_pass *pass, size_t size_bytes);
#define GRAPH_ARGS(pass, type) (*(type *)graph_args(pass, sizeof(type)))

/* Copies a whole image's first level, or the start of a buffer, to where the host can read it. */
void graph_read_back(graph *g, graph_resource *source, const gpu_buffer *destination,
                     VkDeviceSize offset_bytes, VkDeviceSize size_bytes);

void graph_zero(graph *g, const char *name, graph_resource *buffer);

/* Copies the areas that graph_area then names, between two images of one format. */
graph_pass *graph_copy(graph *g, const char *name, graph_resource *source,
                       graph_resource *destination);

/* For the pass declared last. A raster pass clears its depth there, before it draws. */
void graph_area(graph_pass *pass, VkRect2D area);

/* Confines a raster pass, and its viewport, to part of its targets. */
void graph_viewport(graph_pass *pass, VkRect2D area);

/* Some passes, by their numbers. */
typedef struct graph_span {
    uint32_t first, end;
} graph_span;

uint32_t graph_next_pass(const graph *g);

/* Declares the raster passes among these again, with the present constants. With `wire_depth` they
 * draw their triangles' edges, and into that instead of their own depth. */
graph_span graph_redraw(graph *g, graph_span passes, graph_resource *wire_depth);

/* Uses. A null resource gives 0. */

uint64_t graph_read(graph_pass *pass, graph_resource *buffer);
uint64_t graph_write(graph_pass *pass, graph_resource *buffer); /* and read */
uint32_t graph_sample(graph_pass *pass, graph_resource *image, uint32_t level);
uint32_t graph_store(graph_pass *pass, graph_resource *image, uint32_t level);

/* For a compute pass that writes scene data, which the graph does not track: nothing overlaps it.
 */
void graph_write_scene(graph_pass *pass);

typedef enum graph_load {
    GRAPH_KEEP,
    GRAPH_AMEND, /* keeps depth, and lets the pass write it */
    GRAPH_CLEAR, /* to zero, which for depth is infinitely far */
    GRAPH_OVERWRITE,
} graph_load;

void graph_color_target(graph_pass *pass, graph_resource *image, graph_load load);

/* With GRAPH_KEEP the pass may test depth, but not write it. */
void graph_depth_target(graph_pass *pass, graph_resource *image, graph_load load);

/* One draw call. Without `commands` it is of `vertex_count` vertices, without indices. */
typedef struct graph_draw_desc {
    gpu_pipeline_desc pipeline; /* the graph fills in the targets */
    VkCullModeFlags cull;
    graph_resource *indices;
    const gpu_buffer *uploaded_indices; /* instead of `indices` */
    graph_resource *commands;           /* of VkDrawIndexedIndirectCommand */
    uint32_t first_command;
    /* Always needed: lavapipe 25.0 applies one draw's count to a later draw that has none. */
    graph_resource *counts;
    VkDeviceSize count_offset_bytes;
    uint32_t max_commands;
    uint32_t vertex_count;
} graph_draw_desc;

void graph_draw(graph_pass *pass, const graph_draw_desc *draw);

/* Running. */

/* What one submission did. Starts zeroed; may be used again once `serial` has finished. */
typedef struct graph_record {
    uint64_t serial;
    VkQueryPool timestamps;
    wold_pass_time passes[GRAPH_MAX_PASSES];
    uint32_t pass_count;
    uint32_t draw_calls, dispatches;
} graph_record;

/* Records and submits all that was declared since the last call. */
wold_result graph_submit(graph *g, graph_record *record);

/* Drops what was declared instead, and with it every history. */
void graph_abandon(graph *g);

/* Fills in the passes' times, once the record's `serial` has finished. */
wold_result graph_record_read_times(gpu_device *gpu, graph_record *record);
void graph_record_free(gpu_device *gpu, graph_record *record);

#endif
