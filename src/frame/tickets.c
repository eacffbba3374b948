#include "frame/tickets.h"

#include "base/maths.h"
#include "shading/lighting_gpu.h"

static const struct {
    uint32_t outputs;
    size_t pixel_bytes;
} sources[READBACK_SOURCES] = {
    [READBACK_PICTURE] = {WOLD_OUTPUT_COLOR, 4},
    [READBACK_RADIANCE] = {WOLD_OUTPUT_RADIANCE, sizeof(vec3)},
    [READBACK_NORMAL_AND_DEPTH] = {WOLD_OUTPUT_NORMAL | WOLD_OUTPUT_DEPTH, sizeof(vec4)},
    [READBACK_ID] = {WOLD_OUTPUT_ID, sizeof(uint32_t)},
    [READBACK_MOTION] = {WOLD_OUTPUT_MOTION, sizeof(vec2)},
    [READBACK_ALBEDO_AND_CLASS] = {WOLD_OUTPUT_ALBEDO | WOLD_OUTPUT_CLASS, sizeof(vec4)},
    [READBACK_HDR10] = {WOLD_OUTPUT_HDR10, 4 * sizeof(uint16_t)},
};

size_t wold_output_pixel_bytes(wold_output output)
{
    switch (output) {
    case WOLD_OUTPUT_COLOR:
    case WOLD_OUTPUT_DEPTH:
    case WOLD_OUTPUT_ID:
    case WOLD_OUTPUT_CLASS:
        return 4;
    case WOLD_OUTPUT_MOTION:
    case WOLD_OUTPUT_HDR10:
        return 8;
    case WOLD_OUTPUT_RADIANCE:
    case WOLD_OUTPUT_NORMAL:
    case WOLD_OUTPUT_ALBEDO:
        return 12;
    default:
        return 0;
    }
}

ticket_book ticket_book_empty(void)
{
    ticket_book book = {.claims = POOL_OF(readback)};
    for (int source = 0; source < READBACK_SOURCES; source++)
        book.spares[source] = ARRAY_OF(gpu_buffer);
    return book;
}

void ticket_book_free(gpu_device *gpu, ticket_book *book)
{
    for (int source = 0; source < READBACK_SOURCES; source++) {
        for (uint32_t i = 0; i < book->claims.slots.count; i++)
            gpu_buffer_release(gpu, &((readback *)pool_at(&book->claims, i))->buffers[source]);
        for (uint32_t i = 0; i < book->spares[source].count; i++)
            gpu_buffer_release(gpu, array_at(&book->spares[source], i));
        array_free(&book->spares[source]);
    }
    pool_free(&book->claims);
}

/* Spares of another size are from before a resize, and are freed. */
static wold_result take_buffer(gpu_device *gpu, array *spares, size_t size_bytes,
                               gpu_buffer *buffer)
{
    while (spares->count) {
        *buffer = *(gpu_buffer *)array_at(spares, --spares->count);
        if (buffer->size_bytes == size_bytes)
            return WOLD_OK;
        gpu_buffer_release(gpu, buffer);
    }
    return gpu_buffer_create(gpu, GPU_MEMORY_READBACK, size_bytes, buffer);
}

wold_result ticket_issue(gpu_device *gpu, ticket_book *book, const wold_frame_desc *desc,
                         size_t pixel_count, wold_ticket *ticket)
{
    if (!pool_reserve(&book->claims))
        return report_no_memory(&gpu->vk.log);
    readback *claim = pool_add(&book->claims, &ticket->index, &ticket->generation);
    claim->outputs = desc->outputs;
    claim->box_count = desc->box_count;
    claim->pixel_count = pixel_count;
    wold_result result = WOLD_OK;
    for (int source = 0; source < READBACK_SOURCES && result == WOLD_OK; source++) {
        size_t size_bytes =
            desc->outputs & sources[source].outputs ? pixel_count * sources[source].pixel_bytes : 0;
        if (source == READBACK_ANSWERS)
            size_bytes = divide_up(desc->box_count, 32) * sizeof(uint32_t);
        if (source == READBACK_EXPOSURE)
            size_bytes = desc->outputs ? sizeof(Exposure) : 0;
        if (size_bytes)
            result = take_buffer(gpu, &book->spares[source], size_bytes, &claim->buffers[source]);
    }
    if (result != WOLD_OK)
        ticket_release(gpu, book, *ticket);
    return result;
}

readback *ticket_find(const ticket_book *book, wold_ticket ticket)
{
    return pool_find(&book->claims, ticket.index, ticket.generation);
}

void ticket_release(gpu_device *gpu, ticket_book *book, wold_ticket ticket)
{
    readback *claim = ticket_find(book, ticket);
    for (int source = 0; source < READBACK_SOURCES; source++) {
        gpu_buffer *buffer = &claim->buffers[source];
        array *spares = &book->spares[source];
        gpu_buffer *spare =
            buffer->handle && spares->count < GPU_MAX_BATCHES ? array_push(spares) : NULL;
        if (spare)
            *spare = *buffer;
        else
            gpu_buffer_release(gpu, buffer);
        *buffer = (gpu_buffer){0};
    }
    pool_expire(&book->claims, ticket.index);
    pool_drop(&book->claims, ticket.index);
}

void readback_copy(graph *g, const readback *claim, readback_source source, graph_resource *from)
{
    const gpu_buffer *buffer = &claim->buffers[source];
    if (buffer->handle)
        graph_read_back(g, from, buffer, 0, buffer->size_bytes);
}

static void split_triples(const vec4 *surfaces, size_t count, float *triples)
{
    for (size_t i = 0; i < count; i++)
        memcpy(triples + 3 * i, &surfaces[i], sizeof(vec3));
}

/* Only the sky has no normal. */
static void split_depths(const vec4 *surfaces, size_t count, float *depths_m)
{
    for (size_t i = 0; i < count; i++) {
        const vec4 s = surfaces[i];
        depths_m[i] = s.x == 0 && s.y == 0 && s.z == 0 ? INFINITY : s.w;
    }
}

static void split_classes(const vec4 *surfaces, size_t count, uint32_t *classes)
{
    for (size_t i = 0; i < count; i++)
        classes[i] = (uint32_t)surfaces[i].w;
}

wold_result readback_read(gpu_device *gpu, const readback *claim, wold_output output, void *pixels,
                          size_t size_bytes)
{
    const wold_log *log = &gpu->vk.log;
    const size_t expected_bytes = claim->pixel_count * wold_output_pixel_bytes(output);
    if (!expected_bytes || !(claim->outputs & output))
        return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, NULL,
                            "%u is not one of the outputs that this frame was drawn with",
                            (unsigned)output);
    if (size_bytes != expected_bytes)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, NULL,
                            "size_bytes is %zu, and this output takes %zu", size_bytes,
                            expected_bytes);
    if (!pixels)
        return report_null(log, "pixels");

    int source = 0;
    while (!(sources[source].outputs & output))
        source++;
    const gpu_buffer *buffer = &claim->buffers[source];
    TRY(gpu_wait(gpu, claim->serial));
    TRY(gpu_buffer_refresh(gpu, buffer));
    if (output == WOLD_OUTPUT_NORMAL || output == WOLD_OUTPUT_ALBEDO)
        split_triples(buffer->mapped, claim->pixel_count, pixels);
    else if (output == WOLD_OUTPUT_DEPTH)
        split_depths(buffer->mapped, claim->pixel_count, pixels);
    else if (output == WOLD_OUTPUT_CLASS)
        split_classes(buffer->mapped, claim->pixel_count, pixels);
    else
        memcpy(pixels, buffer->mapped, size_bytes);
    return WOLD_OK;
}
