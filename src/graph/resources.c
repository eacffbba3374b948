/* The images and buffers that a graph owns, found again by name in each frame. */
#include "graph/internal.h"

#include <stdlib.h>

enum {
    IDLE_FRAMES_KEPT = 3,
    SMALLEST_BUFFER_BYTES = 256
};

graph *graph_create(gpu_device *gpu)
{
    graph *g = calloc(1, sizeof *g);
    if (g) {
        g->gpu = gpu;
        g->resources = ARRAY_OF(void *);
    }
    return g;
}

void graph_destroy(graph *g)
{
    if (!g)
        return;
    graph_free_resources(g, true);
    array_free(&g->resources);
    free(g);
}

static graph_resource *resource_at(const graph *g, uint32_t index)
{
    return *(graph_resource **)array_at(&g->resources, index);
}

void graph_free_resources(graph *g, bool all)
{
    for (uint32_t i = g->resources.count; i-- > 0;) {
        graph_resource *resource = resource_at(g, i);
        if (!all && g->frame - resource->last_frame <= IDLE_FRAMES_KEPT)
            continue;
        for (uint32_t level = 0; level < GRAPH_MAX_LEVELS; level++)
            gpu_view_release(g->gpu, &resource->views[level]);
        gpu_image_release(g->gpu, &resource->image);
        gpu_buffer_release(g->gpu, &resource->buffer);
        free(resource);
        array_remove(&g->resources, i);
    }
}

static void note_request(graph *g, graph_resource *resource)
{
    resource->last_frame = g->frame;
    resource->last_request = ++g->request_count;
}

static graph_resource *find(graph *g, const char *name, uint32_t turn, const gpu_image_desc *desc,
                            VkDeviceSize size_bytes)
{
    /* Two buffers may both suit a size. The one used last has the contents. */
    graph_resource *found = NULL;
    for (uint32_t i = 0; i < g->resources.count; i++) {
        graph_resource *resource = resource_at(g, i);
        const VkDeviceSize room = resource->buffer.size_bytes;
        const bool suits = desc ? memcmp(desc, &resource->image.desc, sizeof *desc) == 0
                                : room >= size_bytes && room / 4 <= size_bytes;
        if (suits && resource->turn == turn && strcmp(resource->name, name) == 0 &&
            (!found || resource->last_request > found->last_request))
            found = resource;
    }
    if (found)
        note_request(g, found);
    return found;
}

static graph_resource *add(graph *g, const char *name, uint32_t turn)
{
    if (g->result != WOLD_OK)
        return &g->no_resource;
    graph_resource *resource = calloc(1, sizeof *resource);
    graph_resource **slot = resource ? array_push(&g->resources) : NULL;
    if (!slot) {
        free(resource);
        graph_note(g, report_no_memory(&g->gpu->vk.log));
        return &g->no_resource;
    }
    resource->name = name;
    resource->turn = turn;
    note_request(g, resource);
    *slot = resource;
    return resource;
}

static graph_resource *image_in_turn(graph *g, const char *name, uint32_t turn, gpu_image_desc desc)
{
    desc.usage |= VK_IMAGE_USAGE_SAMPLED_BIT; /* for the debug view */
    graph_resource *resource = find(g, name, turn, &desc, 0);
    if (resource)
        return resource;
    resource = add(g, name, turn);
    if (g->result == WOLD_OK)
        graph_note(g, gpu_image_create(g->gpu, &desc, &resource->image));
    for (uint32_t level = 0; level < desc.levels && g->result == WOLD_OK; level++)
        graph_note(g, gpu_view_create(g->gpu, &resource->image, level, 1, &resource->views[level]));
    return resource;
}

/* Up by at most an eighth, so that a slowly growing scene does not reallocate in every frame. */
static VkDeviceSize with_slack(VkDeviceSize size_bytes)
{
    VkDeviceSize step = SMALLEST_BUFFER_BYTES;
    while (step * 16 <= size_bytes)
        step *= 2;
    return (size_bytes + step - 1) / step * step;
}

static graph_resource *buffer_in_turn(graph *g, const char *name, uint32_t turn,
                                      VkDeviceSize size_bytes)
{
    size_bytes = with_slack(size_bytes ? size_bytes : 1);
    graph_resource *resource = find(g, name, turn, NULL, size_bytes);
    if (resource)
        return resource;
    resource = add(g, name, turn);
    if (g->result == WOLD_OK)
        graph_note(g, gpu_buffer_create(g->gpu, GPU_MEMORY_DEVICE, size_bytes, &resource->buffer));
    return resource;
}

graph_resource *graph_image(graph *g, const char *name, gpu_image_desc desc)
{
    return image_in_turn(g, name, 0, desc);
}

graph_resource *graph_buffer(graph *g, const char *name, VkDeviceSize size_bytes)
{
    return buffer_in_turn(g, name, 0, size_bytes);
}

graph_resource *graph_history_image(graph *g, const char *name, gpu_image_desc desc, uint64_t frame)
{
    return image_in_turn(g, name, 1 + frame % 2, desc);
}

graph_resource *graph_history_buffer(graph *g, const char *name, VkDeviceSize size_bytes,
                                     uint64_t frame)
{
    return buffer_in_turn(g, name, 1 + frame % 2, size_bytes);
}

bool graph_holds(graph_resource *resource, uint64_t version)
{
    const bool held = resource->version == version;
    resource->version = version;
    return held;
}

void graph_list_images(graph *g)
{
    for (uint32_t i = 0; i < g->resources.count; i++) {
        graph_resource *resource = resource_at(g, i);
        const bool is_current = resource->image.handle && resource->last_frame == g->frame;
        resource->listed_request = is_current ? resource->last_request : 0;
    }
}

graph_resource *graph_find_image(const graph *g, const char *name)
{
    graph_resource *found = NULL;
    for (uint32_t i = 0; i < g->resources.count; i++) {
        graph_resource *resource = resource_at(g, i);
        if (resource->listed_request && strcmp(resource->name, name) == 0 &&
            (!found || resource->listed_request > found->listed_request))
            found = resource;
    }
    return found;
}

const char *graph_next_image(const graph *g, const char *name)
{
    const char *next = NULL;
    for (uint32_t i = 0; i < g->resources.count; i++) {
        const graph_resource *resource = resource_at(g, i);
        if (resource->listed_request && strcmp(resource->name, name) > 0 &&
            (!next || strcmp(resource->name, next) < 0))
            next = resource->name;
    }
    return next;
}

const gpu_image_desc *graph_image_desc(const graph_resource *image)
{
    return &image->image.desc;
}

uint64_t graph_bytes(const graph_resource *buffer)
{
    return buffer->buffer.size_bytes;
}

uvec2 graph_size(const graph_resource *image, uint32_t level)
{
    const VkExtent2D size = gpu_level_size(&image->image, level);
    return (uvec2){size.width, size.height};
}
