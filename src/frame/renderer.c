/* The lifetimes that span all layers: a renderer owns its scenes, and a scene its views. */
#include "scene/scene.h"
#include "shading/brdf_table.h"

#include <stdlib.h>

static wold_result start(wold_renderer *renderer, const wold_renderer_desc *desc,
                         const wold_vulkan_desc *host)
{
    renderer->log = desc->log;
    renderer->jobs = (job_pool){.host_start = desc->start_job, .host_user = desc->job_user};
    TRY(gpu_device_create(&renderer->gpu, desc, host));
    TRY(assets_create(renderer));
    return brdf_table_create(&renderer->gpu, &renderer->brdf_table);
}

static wold_result create(const wold_renderer_desc *desc, bool on_host,
                          const wold_vulkan_desc *host, wold_renderer **renderer)
{
    wold_renderer_desc full = wold_renderer_defaults();
    if (renderer)
        *renderer = NULL;
    if (desc)
        TRY(desc_overlay(&full.log, &full, sizeof full, desc));
    if (!renderer)
        return report_null(&full.log, "the place for the new renderer");
    checker check = {&full.log, "renderer", WOLD_OK};
    check_range(&check, "frames_in_flight", full.frames_in_flight, 1, GPU_MAX_FRAMES_IN_FLIGHT);
    TRY(check.result);
    wold_vulkan_desc objects = wold_vulkan_defaults();
    if (on_host)
        TRY(desc_overlay(&full.log, &objects, sizeof objects, host));

    wold_renderer *made = calloc(1, sizeof *made);
    if (!made)
        return report_no_memory(&full.log);
    const wold_result result = start(made, &full, on_host ? &objects : NULL);
    if (result == WOLD_OK)
        *renderer = made;
    else
        wold_renderer_destroy(made);
    return result;
}

wold_result wold_renderer_create(const wold_renderer_desc *desc, wold_renderer **renderer)
{
    return create(desc, false, NULL, renderer);
}

wold_result wold_renderer_create_on(const wold_vulkan_desc *host, const wold_renderer_desc *desc,
                                    wold_renderer **renderer)
{
    return create(desc, true, host, renderer);
}

const wold_vulkan_desc *wold_renderer_vulkan(const wold_renderer *renderer)
{
    return renderer ? &renderer->gpu.objects : NULL;
}

void wold_scene_destroy(wold_scene *scene)
{
    if (!scene)
        return;
    while (scene->views)
        wold_view_destroy(scene->views);
    scene_destroy(scene);
}

void wold_renderer_destroy(wold_renderer *renderer)
{
    if (!renderer)
        return;
    while (renderer->scenes)
        wold_scene_destroy(renderer->scenes);
    sampled_image_release(&renderer->gpu, &renderer->brdf_table);
    job_pool_close(&renderer->jobs);
    ground_assets_free(renderer);
    assets_destroy(renderer);
    gpu_device_destroy(&renderer->gpu);
    free(renderer);
}

const wold_device_info *wold_renderer_device(const wold_renderer *renderer)
{
    return renderer ? &renderer->gpu.adapter.info : NULL;
}

wold_result wold_renderer_wait(wold_renderer *renderer)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    /* Even an empty batch, since what was released goes when the open one has finished. */
    gpu_device *gpu = &renderer->gpu;
    TRY(gpu_open_batch(gpu));
    TRY(gpu_submit(gpu));
    return gpu_wait(gpu, gpu->queue.submitted_serial);
}

wold_result wold_renderer_save_pipeline_cache(
    wold_renderer *renderer, void (*save)(void *user, const void *bytes, size_t size), void *user)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!save)
        return report_null(&renderer->log, "save");
    return gpu_pipelines_save(&renderer->gpu, save, user);
}
