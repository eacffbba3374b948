#include "gpu/swapchain.h"

#include "base/maths.h"

enum {
    MAX_FORMATS = 512,
    MAX_MODES = 16
};

/* A list that was cut short still has a choice in it. */
static wold_result check_query(const gpu_device *gpu, VkResult result)
{
    return vulkan_check(&gpu->vk, result == VK_INCOMPLETE ? VK_SUCCESS : result,
                        "ask what the surface offers");
}

static wold_result choose_format(const gpu_device *gpu, VkSurfaceKHR surface, bool allows_hdr,
                                 wold_display_info *info)
{
    VkSurfaceFormatKHR offered[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    TRY(check_query(gpu, gpu->vk.GetPhysicalDeviceSurfaceFormatsKHR(gpu->adapter.handle, surface,
                                                                    &count, offered)));
    if (!wold_display_choose_format(offered, count, allows_hdr && gpu->objects.swapchain_colorspace,
                                    &info->format))
        return report_error(&gpu->vk.log, WOLD_DIAGNOSTIC_MISSING_FEATURE, "display",
                            "the surface offers neither sRGB nor HDR10");
    info->hdr = info->format.colorSpace == VK_COLOR_SPACE_HDR10_ST2084_EXT;
    return WOLD_OK;
}

/* Every surface has FIFO, which is vsync. */
static wold_result choose_mode(const gpu_device *gpu, VkSurfaceKHR surface, bool vsync,
                               VkPresentModeKHR *mode)
{
    VkPresentModeKHR offered[MAX_MODES];
    uint32_t count = MAX_MODES;
    TRY(check_query(gpu, gpu->vk.GetPhysicalDeviceSurfacePresentModesKHR(
                             gpu->adapter.handle, surface, &count, offered)));
    *mode = VK_PRESENT_MODE_FIFO_KHR;
    for (uint32_t i = 0; !vsync && i < count && *mode != VK_PRESENT_MODE_IMMEDIATE_KHR; i++)
        if (offered[i] == VK_PRESENT_MODE_IMMEDIATE_KHR ||
            offered[i] == VK_PRESENT_MODE_MAILBOX_KHR)
            *mode = offered[i];
    return WOLD_OK;
}

static void choose_size(const VkSurfaceCapabilitiesKHR *limits, const wold_display_desc *desc,
                        wold_display_info *info)
{
    VkExtent2D size = limits->currentExtent;
    if (size.width == UINT32_MAX && (!desc->width || !desc->height))
        size = (VkExtent2D){0, 0};
    else if (size.width == UINT32_MAX)
        size = (VkExtent2D){min_u32(max_u32(desc->width, limits->minImageExtent.width),
                                    limits->maxImageExtent.width),
                            min_u32(max_u32(desc->height, limits->minImageExtent.height),
                                    limits->maxImageExtent.height)};
    info->width = size.height ? size.width : 0;
    info->height = size.width ? size.height : 0;
}

static void free_images(gpu_device *gpu, gpu_swapchain *chain)
{
    /* Only this tells that presenting has done with the semaphores. It fails on a lost device. */
    gpu_lock_queue(gpu);
    (void)gpu->vk.QueueWaitIdle(gpu->objects.queue);
    gpu_unlock_queue(gpu);
    for (uint32_t i = 0; i < GPU_MAX_SWAPCHAIN_IMAGES; i++) {
        gpu->vk.DestroyImageView(gpu->handle, chain->views[i], NULL);
        gpu->vk.DestroySemaphore(gpu->handle, chain->drawn[i], NULL);
    }
    for (uint32_t i = 0; i < GPU_MAX_BATCHES; i++)
        gpu->vk.DestroySemaphore(gpu->handle, chain->acquired[i], NULL);
    *chain = (gpu_swapchain){.surface = chain->surface, .info = chain->info, .stale = true};
}

void gpu_swapchain_free(gpu_device *gpu, gpu_swapchain *chain)
{
    VkSwapchainKHR handle = chain->handle;
    free_images(gpu, chain);
    gpu->vk.DestroySwapchainKHR(gpu->handle, handle, NULL);
}

static wold_result create_semaphores(const gpu_device *gpu, VkSemaphore *semaphores, uint32_t count)
{
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < count; i++)
        TRY(vulkan_check(&gpu->vk,
                         gpu->vk.CreateSemaphore(gpu->handle, &info, NULL, &semaphores[i]),
                         "make a semaphore"));
    return WOLD_OK;
}

static wold_result take_images(const gpu_device *gpu, gpu_swapchain *chain)
{
    const vulkan *vk = &gpu->vk;
    const char *const action = "get the swapchain's images";
    TRY(vulkan_check(
        vk, vk->GetSwapchainImagesKHR(gpu->handle, chain->handle, &chain->image_count, NULL),
        action));
    chain->image_count = min_u32(chain->image_count, GPU_MAX_SWAPCHAIN_IMAGES);
    TRY(vulkan_check(
        vk,
        vk->GetSwapchainImagesKHR(gpu->handle, chain->handle, &chain->image_count, chain->images),
        action));
    for (uint32_t i = 0; i < chain->image_count; i++) {
        const VkImageViewCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
            .image = chain->images[i],
            .viewType = VK_IMAGE_VIEW_TYPE_2D,
            .format = chain->info.format.format,
            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        TRY(vulkan_check(vk, vk->CreateImageView(gpu->handle, &info, NULL, &chain->views[i]),
                         action));
    }
    TRY(create_semaphores(gpu, chain->drawn, chain->image_count));
    return create_semaphores(gpu, chain->acquired, GPU_MAX_BATCHES);
}

static bool has_changed_size(const gpu_device *gpu, const gpu_swapchain *chain,
                             const VkSurfaceCapabilitiesKHR *before)
{
    VkSurfaceCapabilitiesKHR now;
    return gpu->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->adapter.handle, chain->surface,
                                                           &now) == VK_SUCCESS &&
           (now.currentExtent.width != before->currentExtent.width ||
            now.currentExtent.height != before->currentExtent.height);
}

/* If the window changes meanwhile, it is left without a handle. */
static wold_result create(const gpu_device *gpu, gpu_swapchain *chain,
                          const VkSurfaceCapabilitiesKHR *limits, VkSwapchainKHR old)
{
    const VkSurfaceTransformFlagBitsKHR upright = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    const VkCompositeAlphaFlagsKHR alphas = limits->supportedCompositeAlpha;
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = chain->surface,
        .minImageCount = min_u32(max_u32(limits->minImageCount, 3),
                                 limits->maxImageCount ? limits->maxImageCount : UINT32_MAX),
        .imageFormat = chain->info.format.format,
        .imageColorSpace = chain->info.format.colorSpace,
        .imageExtent = {chain->info.width, chain->info.height},
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
        .preTransform = limits->supportedTransforms & upright ? upright : limits->currentTransform,
        /* The lowest bit. Any will do, since alpha is 1. */
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & (~alphas + 1)),
        .presentMode = chain->info.present_mode,
        .clipped = VK_TRUE,
        .oldSwapchain = old,
    };
    VkSwapchainKHR handle = VK_NULL_HANDLE;
    const VkResult result = gpu->vk.CreateSwapchainKHR(gpu->handle, &info, NULL, &handle);
    if (result != VK_SUCCESS && has_changed_size(gpu, chain, limits))
        return WOLD_OK;
    TRY(vulkan_check(&gpu->vk, result, "make a swapchain"));
    chain->handle = handle;
    return take_images(gpu, chain);
}

static bool are_alike(const wold_display_info *a, const wold_display_info *b)
{
    return a->width == b->width && a->height == b->height && a->format.format == b->format.format &&
           a->hdr == b->hdr && a->present_mode == b->present_mode;
}

wold_result gpu_swapchain_fit(gpu_device *gpu, gpu_swapchain *chain, const wold_display_desc *desc)
{
    VkSurfaceCapabilitiesKHR limits;
    wold_display_info info = {.struct_size = sizeof info};
    TRY(check_query(gpu, gpu->vk.GetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->adapter.handle,
                                                                         chain->surface, &limits)));
    choose_size(&limits, desc, &info);
    TRY(choose_format(gpu, chain->surface, desc->allows_hdr, &info));
    TRY(choose_mode(gpu, chain->surface, desc->vsync, &info.present_mode));
    const bool is_alike = !chain->stale && are_alike(&info, &chain->info);
    if (is_alike && (!chain->suboptimal || chain->remade_as_suboptimal))
        return WOLD_OK;
    VkSwapchainKHR old = chain->handle;
    free_images(gpu, chain);
    chain->info = info;
    const wold_result result = info.width ? create(gpu, chain, &limits, old) : WOLD_OK;
    gpu->vk.DestroySwapchainKHR(gpu->handle, old, NULL);
    chain->stale = result != WOLD_OK || (info.width && !chain->handle);
    chain->remade_as_suboptimal = is_alike;
    return result;
}

static wold_result check_staleness(const gpu_device *gpu, gpu_swapchain *chain, VkResult result,
                                   const char *action)
{
    chain->suboptimal |= result == VK_SUBOPTIMAL_KHR;
    chain->stale |= result < VK_SUCCESS;
    return result == VK_SUBOPTIMAL_KHR || result == VK_ERROR_OUT_OF_DATE_KHR
               ? WOLD_OK
               : vulkan_check(&gpu->vk, result, action);
}

wold_result gpu_swapchain_acquire(gpu_device *gpu, gpu_swapchain *chain, wold_vulkan_target *target)
{
    *target = wold_vulkan_target_defaults();
    chain->turn = (chain->turn + 1) % GPU_MAX_BATCHES;
    const VkResult result =
        gpu->vk.AcquireNextImageKHR(gpu->handle, chain->handle, UINT64_MAX,
                                    chain->acquired[chain->turn], VK_NULL_HANDLE, &chain->image);
    if (result >= VK_SUCCESS) {
        target->color = (wold_vulkan_image){.image = chain->images[chain->image],
                                            .view = chain->views[chain->image],
                                            .format = chain->info.format.format,
                                            .layout_after = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR};
        target->size = (VkExtent2D){chain->info.width, chain->info.height};
        target->color_space = chain->info.format.colorSpace;
        target->wait = chain->acquired[chain->turn];
        target->signal = chain->drawn[chain->image];
    }
    return check_staleness(gpu, chain, result, "get an image of the window");
}

wold_result gpu_swapchain_present(gpu_device *gpu, gpu_swapchain *chain,
                                  const VkHdrMetadataEXT *metadata)
{
    if (chain->info.hdr && gpu->objects.hdr_metadata &&
        (metadata->maxLuminance != chain->metadata.maxLuminance ||
         metadata->maxFrameAverageLightLevel != chain->metadata.maxFrameAverageLightLevel)) {
        gpu->vk.SetHdrMetadataEXT(gpu->handle, 1, &chain->handle, metadata);
        chain->metadata = *metadata;
    }
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &chain->drawn[chain->image],
                                   .swapchainCount = 1,
                                   .pSwapchains = &chain->handle,
                                   .pImageIndices = &chain->image};
    gpu_lock_queue(gpu);
    const VkResult result = gpu->vk.QueuePresentKHR(gpu->objects.queue, &info);
    gpu_unlock_queue(gpu);
    return check_staleness(gpu, chain, result, "present a frame");
}

/* The image cannot be given back, so the swapchain goes. Its semaphore must be waited for first. */
void gpu_swapchain_abandon(gpu_device *gpu, gpu_swapchain *chain)
{
    chain->stale = true;
    if (gpu->queue.failure == WOLD_OK && gpu_open_batch(gpu) == WOLD_OK)
        (void)gpu_submit_with(gpu, (gpu_sync){.wait = chain->acquired[chain->turn]});
}
