/* Every corner names its batch, so that all textures and clips share one draw. */
#include "features/overlay/overlay.h"

#include "features/overlay/overlay_gpu.h"
#include "gpu/upload.h"
#include "shaders.h"

#include <stdlib.h>

_Static_assert(sizeof(OverlayVertex) == sizeof(wold_overlay_vertex), "same layout");

static wold_result batch_at(const wold_renderer *renderer, const wold_overlay_desc *desc,
                            uint32_t index, wold_overlay_batch *batch)
{
    *batch = wold_overlay_batch_defaults();
    return desc_overlay(&renderer->log, batch, sizeof *batch,
                        (const char *)desc->batches + index * desc->batches->struct_size);
}

static wold_result check_batch(const wold_renderer *renderer, const wold_overlay_desc *desc,
                               const wold_overlay_batch *batch)
{
    const wold_log *log = &renderer->log;
    checker check = {log, "overlay", WOLD_OK};
    check_that(&check, batch->index_count % 3 == 0,
               "a batch needs three indices for each triangle");
    check_floats(&check, "clip_px", batch->clip_px, 4, -INFINITY, INFINITY);
    check_byte_texture(renderer, &check, batch->texture);
    TRY(check.result);
    if ((uint64_t)batch->first_index + batch->index_count > desc->index_count)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_INDEX, "overlay",
                            "a batch reaches past the %u indices", desc->index_count);
    for (uint32_t i = batch->first_index; i < batch->first_index + batch->index_count; i++)
        if ((uint64_t)batch->first_vertex + desc->indices[i] >= desc->vertex_count)
            return report_error(log, WOLD_DIAGNOSTIC_BAD_INDEX, "overlay",
                                "index %u is past the %u vertices", i, desc->vertex_count);
    return WOLD_OK;
}

static wold_result check_limit(const wold_log *log, uint64_t count, const char *what)
{
    if (count > WOLD_MAX_OVERLAY_INDICES)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, "overlay", "it has more than %d %s",
                            WOLD_MAX_OVERLAY_INDICES, what);
    return WOLD_OK;
}

static wold_result check_overlay(const wold_renderer *renderer, const wold_overlay_desc *desc,
                                 uint32_t *corner_count)
{
    const wold_log *log = &renderer->log;
    if ((desc->vertex_count && !desc->vertices) || (desc->index_count && !desc->indices) ||
        (desc->batch_count && !desc->batches))
        return report_null(log, "one of the overlay's arrays");
    TRY(check_limit(log, desc->vertex_count, "vertices"));
    TRY(check_limit(log, desc->batch_count, "batches"));
    checker check = {log, "overlay", WOLD_OK};
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        check_floats(&check, "position_px", desc->vertices[i].position_px, 2, -HUGE_VALUE,
                     HUGE_VALUE);
        check_floats(&check, "uv", desc->vertices[i].uv, 2, -HUGE_VALUE, HUGE_VALUE);
    }
    TRY(check.result);
    for (uint32_t i = 0; i < desc->batch_count; i++) {
        wold_overlay_batch batch;
        TRY(batch_at(renderer, desc, i, &batch));
        TRY(check_limit(log, (uint64_t)*corner_count + batch.index_count, "indices"));
        TRY(check_batch(renderer, desc, &batch));
        *corner_count += batch.index_count;
    }
    return WOLD_OK;
}

/* Fills the batches and the corners, and takes a use of each texture. */
static void pack(wold_renderer *renderer, const wold_overlay_desc *desc, overlay *made,
                 OverlayBatch *batches)
{
    uvec2 *corner = (void *)(batches + desc->batch_count);
    for (uint32_t i = 0; i < desc->batch_count; i++) {
        wold_overlay_batch batch;
        (void)batch_at(renderer, desc, i, &batch);
        memcpy(&batches[i].clip_px, batch.clip_px, sizeof batch.clip_px);
        for (uint32_t j = 0; j < batch.index_count; j++)
            *corner++ = (uvec2){batch.first_vertex + desc->indices[batch.first_index + j], i};
        if (!batch.texture.generation)
            continue;
        const sampled_image *stored = &texture_at(renderer, batch.texture.index)->stored;
        batches[i].image = stored->view.sampled_index;
        batches[i].is_srgb = stored->image.desc.format == VK_FORMAT_R8G8B8A8_SRGB;
        pool_hold(&renderer->textures, batch.texture.index);
        made->textures[made->texture_count++] = batch.texture.index;
    }
}

/* Into a new buffer: uploads into the old one would race with each other. */
static wold_result upload(gpu_device *gpu, const wold_overlay_desc *desc, const void *packed,
                          overlay *made)
{
    const size_t vertex_bytes = desc->vertex_count * sizeof(OverlayVertex);
    TRY(gpu_buffer_create(gpu, GPU_MEMORY_DEVICE, made->vertices_offset_bytes + vertex_bytes,
                          &made->buffer));
    TRY(gpu_upload_buffer(gpu, &made->buffer, 0, packed, made->vertices_offset_bytes));
    return gpu_upload_buffer(gpu, &made->buffer, made->vertices_offset_bytes, desc->vertices,
                             vertex_bytes);
}

wold_result overlay_set(overlay *o, wold_renderer *renderer, const wold_overlay_desc *desc)
{
    wold_overlay_desc full = wold_overlay_defaults();
    TRY(desc_overlay(&renderer->log, &full, sizeof full, desc));
    overlay made = {0};
    TRY(check_overlay(renderer, &full, &made.corner_count));
    if (!made.corner_count || !full.batch_count) {
        overlay_free(o, renderer);
        return WOLD_OK;
    }
    made.corners_offset_bytes = full.batch_count * sizeof(OverlayBatch);
    made.vertices_offset_bytes = made.corners_offset_bytes + made.corner_count * sizeof(uvec2);
    made.textures = calloc(full.batch_count, sizeof *made.textures);
    OverlayBatch *packed = calloc(1, made.vertices_offset_bytes);
    wold_result result = packed && made.textures ? WOLD_OK : report_no_memory(&renderer->log);
    if (result == WOLD_OK) {
        samplers_use_plain(&renderer->samplers);
        pack(renderer, &full, &made, packed);
        result = upload(&renderer->gpu, &full, packed, &made);
    }
    free(packed);
    overlay_free(result == WOLD_OK ? o : &made, renderer);
    if (result == WOLD_OK)
        *o = made;
    return result;
}

void overlay_free(overlay *o, wold_renderer *renderer)
{
    for (uint32_t i = 0; i < o->texture_count; i++)
        texture_drop(renderer, o->textures[i]);
    free(o->textures);
    gpu_buffer_release(&renderer->gpu, &o->buffer);
    *o = (overlay){0};
}

graph_resource *overlay_layer(const shot *s)
{
    return shot_image(s, "overlay", VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
}

graph_resource *overlay_draw(const overlay *o, const shot *s, graph_resource *layer)
{
    if (!o->corner_count)
        return layer;
    graph_resource *target = layer ? layer : overlay_layer(s);
    graph_pass *pass = graph_raster(s->graph, "overlay");
    graph_color_target(pass, target, layer ? GRAPH_KEEP : GRAPH_CLEAR);
    const uint64_t address = o->buffer.address;
    GRAPH_ARGS(pass, OverlayArgs) =
        (OverlayArgs){address, address + o->corners_offset_bytes,
                      address + o->vertices_offset_bytes, s->view.size_px};
    graph_draw(pass,
               &(graph_draw_desc){.pipeline = {.vertex = &shader_overlay_overlay_vert,
                                               .fragment = &shader_overlay_overlay_frag,
                                               .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                               .blend = true},
                                  .vertex_count = o->corner_count});
    return target;
}
