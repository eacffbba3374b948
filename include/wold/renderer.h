/* The renderer: one Vulkan device, and the meshes, textures and materials that live on it. */
#ifndef WOLD_RENDERER_H
#define WOLD_RENDERER_H

#include <wold/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_renderer wold_renderer;

typedef enum wold_device_kind {
    WOLD_DEVICE_DISCRETE = 0,
    WOLD_DEVICE_INTEGRATED = 1,
    WOLD_DEVICE_VIRTUAL = 2,
    WOLD_DEVICE_CPU = 3
} wold_device_kind;

typedef struct wold_device_info {
    size_t struct_size;
    uint32_t index;
    wold_device_kind kind;
    const char *name;
    const char *driver;
    const char *missing; /* what Wold needs and the device lacks; "" if it is usable */
    uint64_t memory_bytes;
} wold_device_info;

/* Calls `visit` for each Vulkan device, usable or not. `info` is valid only during the call. */
WOLD_API wold_result wold_list_devices(wold_log log,
                                       void (*visit)(void *user, const wold_device_info *info),
                                       void *user);

typedef struct wold_renderer_desc {
    size_t struct_size;
    wold_log log;
    /* A device's index, or part of its name in any case. Null takes the best usable one: a discrete
     * GPU, then an integrated one, then a software driver. */
    const char *device;
    /* Bytes from wold_renderer_save_pipeline_cache. Damaged or foreign ones are ignored. */
    const void *pipeline_cache;
    size_t pipeline_cache_bytes;
    /* To show frames in a window: the instance extensions that its surface needs, as SDL or GLFW
     * list them. The device then gets a swapchain. See <wold/display.h>. */
    const char *const *surface_extensions;
    uint32_t surface_extension_count;
    uint32_t frames_in_flight; /* 1 to 4: how far the CPU may run ahead of the device */
    bool validation;           /* report the Vulkan validation layer's messages to `log` */
    bool full_barriers;        /* stall between all passes, to rule out a missing barrier */
    uint8_t reserved[6];
    /* The host's own job system, for streaming. It must call `job(data)` once: at once, or soon on
     * another thread, since Wold's calls may wait for it. Without one, Wold starts a thread when a
     * view first draws terrain or a job is first started. */
    void (*start_job)(void *user, void (*job)(void *data), void *data);
    void *job_user;
} wold_renderer_desc;

static inline wold_renderer_desc wold_renderer_defaults(void)
{
    wold_renderer_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    desc.frames_in_flight = 2;
    return desc;
}

/* A null `desc` means the defaults. */
WOLD_API wold_result wold_renderer_create(const wold_renderer_desc *desc, wold_renderer **renderer);

/* Waits for the device, then destroys all that was made from the renderer. Accepts null. */
WOLD_API void wold_renderer_destroy(wold_renderer *renderer);

/* Valid as long as the renderer. */
WOLD_API const wold_device_info *wold_renderer_device(const wold_renderer *renderer);

/* Blocks until every frame and upload so far has finished. */
WOLD_API wold_result wold_renderer_wait(wold_renderer *renderer);

/* Runs `run(data)` on the renderer's worker or the host's `start_job`. It may not use the renderer.
 * Every job must be finished, before the renderer is destroyed. */
typedef struct wold_job wold_job;
WOLD_API wold_result wold_job_start(wold_renderer *renderer, void (*run)(void *data), void *data,
                                    wold_job **job);

/* Waits for it, and frees it. Meanwhile the caller may run it, or other queued jobs. Accepts null.
 */
WOLD_API void wold_job_finish(wold_job *job);

/* Hands the compiled pipelines to `save`, for the host to store and pass back on its next run. */
WOLD_API wold_result wold_renderer_save_pipeline_cache(
    wold_renderer *renderer, void (*save)(void *user, const void *bytes, size_t size), void *user);

#ifdef __cplusplus
}
#endif

#endif
