#include "gpu/device.h"

static wold_result create_logical_device(const gpu_device *gpu, wold_vulkan_desc *own)
{
    wold_vulkan_needs needs;
    gpu_get_needs(&needs);
    const char *const extensions[] = {VK_KHR_SWAPCHAIN_EXTENSION_NAME,
                                      VK_EXT_HDR_METADATA_EXTENSION_NAME};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = own->queue_family,
        .queueCount = 1,
        .pQueuePriorities = &priority,
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &needs.features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = (uint32_t)own->swapchain + own->hdr_metadata,
        .ppEnabledExtensionNames = extensions,
    };
    return vulkan_check(&gpu->vk,
                        gpu->vk.CreateDevice(own->physical_device, &info, NULL, &own->device),
                        "open the device");
}

static wold_result open_own(gpu_device *gpu, const wold_renderer_desc *desc)
{
    vulkan *vk = &gpu->vk;
    TRY(vulkan_open(vk, desc));
    TRY(gpu_choose_adapter(vk, desc->device, &gpu->adapter));
    wold_vulkan_desc own = {.struct_size = sizeof own,
                            .get_instance_proc_addr = vk->GetInstanceProcAddr,
                            .instance = vk->instance,
                            .physical_device = gpu->adapter.handle,
                            .queue_family = gpu->adapter.queue_family,
                            .swapchain_colorspace = vk->has_color_spaces,
                            .debug_utils = true};
    if (desc->surface_extension_count)
        TRY(vulkan_offers(vk, own.physical_device, VK_KHR_SWAPCHAIN_EXTENSION_NAME,
                          &own.swapchain));
    if (own.swapchain)
        TRY(vulkan_offers(vk, own.physical_device, VK_EXT_HDR_METADATA_EXTENSION_NAME,
                          &own.hdr_metadata));
    TRY(create_logical_device(gpu, &own));
    vulkan_load_device(vk, &own);
    vk->GetDeviceQueue(own.device, own.queue_family, 0, &own.queue);
    gpu->objects = own;
    return WOLD_OK;
}

static wold_result adopt(gpu_device *gpu, wold_log log, const wold_vulkan_desc *host)
{
    TRY(vulkan_adopt(&gpu->vk, log, host));
    if (!host->device || !host->queue)
        return report_null(&log, "`device` or `queue`");
    if (!host->lock_queue != !host->unlock_queue)
        return report_null(&log, "one of `lock_queue` and `unlock_queue`");
    TRY(gpu_adopt_adapter(&gpu->vk, host, &gpu->adapter));
    vulkan_load_device(&gpu->vk, host);
    if (!gpu->vk.QueueSubmit2)
        return report_error(&log, WOLD_DIAGNOSTIC_MISSING_FEATURE, NULL,
                            "the instance was not made for Vulkan 1.3");
    gpu->objects = *host;
    return WOLD_OK;
}

wold_result gpu_device_create(gpu_device *gpu, const wold_renderer_desc *desc,
                              const wold_vulkan_desc *host)
{
    gpu->full_barriers = desc->full_barriers;
    TRY(host ? adopt(gpu, desc->log, host) : open_own(gpu, desc));
    gpu->handle = gpu->objects.device;
    TRY(gpu_memory_start(gpu));
    TRY(gpu_bindless_start(gpu));
    TRY(gpu_queue_start(gpu, desc->frames_in_flight));
    return gpu_pipelines_start(gpu, desc->pipeline_cache, desc->pipeline_cache_bytes);
}

void gpu_device_destroy(gpu_device *gpu)
{
    if (gpu->handle) {
        /* Not for the whole device, which may be a host's. It fails only on a lost one. */
        (void)gpu_wait(gpu, gpu->queue.submitted_serial);
        gpu_pipelines_stop(gpu);
        gpu_queue_stop(gpu);
        gpu_memory_stop(gpu);
        gpu_bindless_stop(gpu);
        if (gpu->vk.loader)
            gpu->vk.DestroyDevice(gpu->handle, NULL);
    }
    vulkan_close(&gpu->vk);
}
