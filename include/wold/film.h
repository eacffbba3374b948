/* Numbered frames of a scene file, from one camera or several. Part of libwold_io.
 *
 * On one driver, a frame's bytes depend on the file, the desc and its number alone: not on which
 * frames were drawn before it. See docs/films.md. */
#ifndef WOLD_FILM_H
#define WOLD_FILM_H

#include <wold/frame.h>
#include <wold/labels.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_film wold_film;

#define WOLD_MAX_FILM_CAMERAS 64
#define WOLD_MAX_FILM_FRAME 9999999

typedef struct wold_film_desc {
    size_t struct_size;
    double start_s; /* frame k is at this plus k over `fps`, on the scene's clock */
    double fps;     /* 1e-6 to 1e6 */
    /* Indices for wold_playback_use_camera(). Without any, the film has WOLD_CHOSEN_CAMERA. */
    const uint32_t *cameras;
    uint32_t camera_count;
    uint32_t width, height;
    uint32_t samples;
    uint32_t outputs; /* the wold_output values, joined by | */
    bool labels;
    uint8_t reserved[3];
} wold_film_desc;

static inline wold_film_desc wold_film_defaults(void)
{
    wold_film_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.fps = 30;
    desc.width = 1280;
    desc.height = 720;
    desc.samples = 8;
    desc.outputs = WOLD_OUTPUT_COLOR;
    return desc;
}

/* Builds the file's scene, and a view for each camera. */
WOLD_API wold_result wold_film_create(const wold_scene_file *file, wold_renderer *renderer,
                                      const wold_film_desc *desc, wold_film **film);

/* Call it before the file is closed or the renderer destroyed. Takes that were collected live on.
 * Accepts null. */
WOLD_API void wold_film_destroy(wold_film *film);

/* Steps the simulations up to a frame without drawing, and submits it for each camera. Any order
 * will do, but going back, or drawing a frame again, builds a scene with wheels, vehicles, ripples,
 * stains or wet dirt anew. To keep the device busy, draw the next frame before collecting this one.
 * A call that fails adds no take, and may be made again. */
WOLD_API wold_result wold_film_draw(wold_film *film, uint32_t frame);

/* Optional, for a caller that shows progress or may be stopped: a frame far from the last can keep
 * wold_film_draw() stepping for long. Each call takes one of those steps, and sets `left` to how
 * many more calls would. The frame's bytes are the same however many are made. */
WOLD_API wold_result wold_film_approach(wold_film *film, uint32_t frame, uint32_t *left);

/* How many takes have been drawn and not collected. Each holds memory on the device. */
WOLD_API uint32_t wold_film_pending(const wold_film *film);

/* One camera's frame. It stands alone, so any thread may use and destroy it. */
typedef struct wold_take wold_take;

/* Waits for the oldest pending take. A frame's takes come in the order of `cameras`. One that
 * cannot be read is dropped, so the next call gives the take after it. */
WOLD_API wold_result wold_film_collect(wold_film *film, wold_take **take);

/* To be read, as with wold_view_stats() and wold_playback_soil(). `camera` counts `cameras`; null
 * past the last. Both are valid until the film next draws or approaches a frame. */
WOLD_API wold_view *wold_film_view(wold_film *film, uint32_t camera);
WOLD_API wold_playback *wold_film_playback(wold_film *film);

typedef struct wold_take_info {
    size_t struct_size;
    uint32_t frame;
    uint32_t camera; /* counts the desc's `cameras` */
    double time_s;
    float ev100; /* the exposure of the picture */
    uint32_t reserved;
} wold_take_info;

/* These three are valid as long as the take. The last two are null if the desc did not ask. */
WOLD_API const wold_take_info *wold_take_get_info(const wold_take *take);
WOLD_API const wold_image *wold_take_image(const wold_take *take, wold_output output);
WOLD_API const wold_labels *wold_take_labels(const wold_take *take);

/* Accepts null. */
WOLD_API void wold_take_destroy(wold_take *take);

#ifdef __cplusplus
}
#endif

#endif
