/* What a frame of a scene file shows, as JSON: its camera, its sun and its visible objects. Part of
 * libwold_io. docs/ground-truth.md has the keys. */
#ifndef WOLD_LABELS_H
#define WOLD_LABELS_H

#include <wold/scene_file.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_labels wold_labels;

#define WOLD_LABELS_VERSION 1

typedef struct wold_labels_desc {
    size_t struct_size;
    uint32_t frame;
    uint32_t camera; /* as wold_playback_use_camera() was given it */
    double fps;
} wold_labels_desc;

static inline wold_labels_desc wold_labels_defaults(void)
{
    wold_labels_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.camera = WOLD_CHOSEN_CAMERA;
    desc.fps = 30;
    return desc;
}

/* Notes the view's camera, and how all that moves stands. Call it right after wold_view_draw(). The
 * playback may then go on to other times. */
WOLD_API wold_result wold_labels_capture(wold_playback *playback, const wold_view *view,
                                         const wold_labels_desc *desc, wold_labels **labels);

/* Finds what is visible, from that frame's WOLD_OUTPUT_ID. Call it once, on the playback's thread,
 * and before the playback is switched or destroyed. `ev100` is the picture's. */
WOLD_API wold_result wold_labels_resolve(wold_labels *labels, const wold_image *ids, float ev100);

/* Resolved labels stand alone, so any thread may call this. `write` gets the text in one or more
 * pieces. */
WOLD_API wold_result wold_labels_write(const wold_labels *labels,
                                       void (*write)(void *user, const char *text, size_t size),
                                       void *user);

/* Accepts null. */
WOLD_API void wold_labels_destroy(wold_labels *labels);

#ifdef __cplusplus
}
#endif

#endif
