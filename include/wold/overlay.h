/* 2D triangles over the finished picture, for panels and text. They are blended in sRGB, as UI
 * libraries expect, and their white is paper white on an HDR display. */
#ifndef WOLD_OVERLAY_H
#define WOLD_OVERLAY_H

#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_MAX_OVERLAY_INDICES 12000000 /* of all batches together; and as many vertices */

/* Laid out as Dear ImGui's. */
typedef struct wold_overlay_vertex {
    float position_px[2]; /* right and down from the view's top left corner */
    float uv[2];          /* clamped to the texture's edge */
    uint8_t color[4];     /* sRGB and alpha, not premultiplied. It multiplies the texture */
} wold_overlay_vertex;

typedef struct wold_overlay_batch {
    size_t struct_size;
    wold_texture texture; /* of 8 bits, whose bytes are shown as they are. None is white */
    uint32_t first_index, index_count; /* three for each triangle, of either winding */
    uint32_t first_vertex;             /* is added to each index */
    float clip_px[4]; /* left, top, right and bottom: pixels whose centres are outside are left */
    uint32_t reserved;
} wold_overlay_batch;

static inline wold_overlay_batch wold_overlay_batch_defaults(void)
{
    wold_overlay_batch batch;
    memset(&batch, 0, sizeof batch);
    batch.struct_size = sizeof batch;
    batch.clip_px[2] = batch.clip_px[3] = WOLD_MAX_VIEW_SIZE;
    return batch;
}

typedef struct wold_overlay_desc {
    size_t struct_size;
    const wold_overlay_vertex *vertices;
    const uint32_t *indices;
    /* Later ones lie over earlier ones. The first one's `struct_size` is the stride. */
    const wold_overlay_batch *batches;
    uint32_t vertex_count, index_count, batch_count;
    uint32_t reserved;
} wold_overlay_desc;

static inline wold_overlay_desc wold_overlay_defaults(void)
{
    wold_overlay_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* It stays, and keeps its textures, until it is replaced. The defaults remove it. It shows in the
 * picture, in sRGB and in HDR10, and in no other output. */
WOLD_API wold_result wold_view_set_overlay(wold_view *view, const wold_overlay_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
