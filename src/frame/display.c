#include "frame/view.h"
#include "gpu/swapchain.h"

#include <stdlib.h>

struct wold_display {
    wold_renderer *renderer;
    wold_display_desc desc;
    uvec2 view_px; /* of the view that it last showed */
    gpu_swapchain chain;
};

static wold_result check_surface(const gpu_device *gpu, VkSurfaceKHR surface)
{
    const vulkan *vk = &gpu->vk;
    if (!surface)
        return report_null(&vk->log, "`surface`");
    if (!vk->CreateSwapchainKHR || !vk->GetPhysicalDeviceSurfaceSupportKHR)
        return report_error(&vk->log, WOLD_DIAGNOSTIC_MISSING_FEATURE, gpu->adapter.info.name,
                            "the device has no swapchain: it needs `surface_extensions`, and a "
                            "driver that can present");
    VkBool32 presents = VK_FALSE;
    TRY(vulkan_check(vk,
                     vk->GetPhysicalDeviceSurfaceSupportKHR(
                         gpu->adapter.handle, gpu->adapter.queue_family, surface, &presents),
                     "ask about the surface"));
    if (!presents)
        return report_error(&vk->log, WOLD_DIAGNOSTIC_MISSING_FEATURE, gpu->adapter.info.name,
                            "this device cannot present to that window; choose another");
    return WOLD_OK;
}

wold_result wold_display_create(wold_renderer *renderer, VkSurfaceKHR surface,
                                const wold_display_desc *desc, wold_display **display)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!display)
        return report_null(&renderer->log, "the place for the new display");
    *display = NULL;
    TRY(check_surface(&renderer->gpu, surface));
    wold_display *made = calloc(1, sizeof *made);
    if (!made)
        return report_no_memory(&renderer->log);
    made->renderer = renderer;
    made->chain.surface = surface;
    const wold_result result = wold_display_update(made, desc);
    if (result == WOLD_OK)
        *display = made;
    else
        wold_display_destroy(made);
    return result;
}

void wold_display_destroy(wold_display *display)
{
    if (!display)
        return;
    gpu_swapchain_free(&display->renderer->gpu, &display->chain);
    free(display);
}

static wold_result fit(wold_display *display)
{
    wold_display_desc desc = display->desc;
    if (!desc.width || !desc.height) {
        desc.width = display->view_px.x;
        desc.height = display->view_px.y;
    }
    return gpu_swapchain_fit(&display->renderer->gpu, &display->chain, &desc);
}

wold_result wold_display_update(wold_display *display, const wold_display_desc *desc)
{
    if (!display)
        return WOLD_ERROR_INVALID;
    wold_display_desc full = wold_display_defaults();
    TRY(desc_overlay(&display->renderer->log, &full, sizeof full, desc));
    display->desc = full;
    return fit(display);
}

const wold_display_info *wold_display_get_info(const wold_display *display)
{
    return display ? &display->chain.info : NULL;
}

/* A window may change between the fitting and the acquiring, and while it is dragged, again. */
static wold_result acquire(wold_display *display, uvec2 view_px, wold_vulkan_target *target)
{
    gpu_device *gpu = &display->renderer->gpu;
    gpu_swapchain *chain = &display->chain;
    const bool follows_view = !display->desc.width || !display->desc.height;
    const bool is_resized =
        follows_view && (view_px.x != display->view_px.x || view_px.y != display->view_px.y);
    display->view_px = view_px;
    for (int attempt = 0; attempt < 3 && !target->color.image; attempt++) {
        if (is_resized || chain->stale || chain->suboptimal || !chain->handle)
            TRY(fit(display));
        if (chain->handle)
            TRY(gpu_swapchain_acquire(gpu, chain, target));
    }
    return WOLD_OK;
}

wold_result wold_display_show(wold_display *display, wold_view *view, const wold_frame_desc *desc,
                              wold_ticket *ticket)
{
    if (ticket)
        *ticket = (wold_ticket){0};
    if (!display)
        return WOLD_ERROR_INVALID;
    wold_renderer *renderer = display->renderer;
    if (!view || view->scene->renderer != renderer)
        return report_error(&renderer->log, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "display",
                            "the view is null, or of another renderer");
    wold_frame_desc checked;
    if (desc) /* since a failure after acquiring costs the swapchain */
        TRY(read_frame_desc(&renderer->log, desc, ticket != NULL, &checked));
    TRY(gpu_open_batch(&renderer->gpu)); /* which a lost device refuses */
    wold_vulkan_target target = wold_vulkan_target_defaults();
    TRY(acquire(display, view->size_px, &target));
    if (!target.color.image)
        return gpu_submit(&renderer->gpu); /* or what the host releases meanwhile would pile up */
    wold_result result = wold_view_draw_to(view, &target, desc, ticket);
    if (result != WOLD_OK) {
        gpu_swapchain_abandon(&renderer->gpu, &display->chain);
        return result;
    }
    const VkHdrMetadataEXT metadata = wold_display_hdr_metadata(&view->post.desc);
    result = gpu_swapchain_present(&renderer->gpu, &display->chain, &metadata);
    if (result != WOLD_OK && ticket) {
        (void)wold_view_release(view, *ticket);
        *ticket = (wold_ticket){0};
    }
    return result;
}
