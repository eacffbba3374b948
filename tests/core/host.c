#include "host.h"

host_program host;

static const wold_vulkan_desc *real(void)
{
    return wold_renderer_vulkan(host.owner);
}

#define REAL(name) ((PFN_vk##name)real()->get_instance_proc_addr(real()->instance, "vk" #name))
#define LOAD(name)                                                                                 \
    host.name = (PFN_vk##name)REAL(GetDeviceProcAddr)(host.objects.device, "vk" #name);
#define assert_vk(call) assert_int_equal((call), VK_SUCCESS)

static PFN_vkVoidFunction intercepted(const char *name)
{
    for (const interception *i = host.interceptions; i && i->name; i++)
        if (strcmp(i->name, name) == 0)
            return i->function;
    return NULL;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_in_device(VkDevice device, const char *name)
{
    return intercepted(name) ? intercepted(name) : REAL(GetDeviceProcAddr)(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_in_instance(VkInstance instance,
                                                                 const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)find_in_device;
    return intercepted(name) ? intercepted(name) : real()->get_instance_proc_addr(instance, name);
}

static void lock(void *user)
{
    assert_ptr_equal(user, &host);
    assert_int_equal(host.lock_depth++, 0);
    host.locks++;
}

static void unlock(void *user)
{
    assert_ptr_equal(user, &host);
    assert_int_equal(--host.lock_depth, 0);
}

static void create_device(wold_log log)
{
    wold_vulkan_desc *objects = &host.objects;
    *objects = wold_vulkan_defaults();
    objects->get_instance_proc_addr = find_in_instance;
    objects->instance = real()->instance;
    objects->physical_device = real()->physical_device;
    objects->swapchain = objects->swapchain_colorspace = real()->swapchain;
    objects->hdr_metadata = intercepted("vkSetHdrMetadataEXT") != NULL;
    objects->lock_queue = lock;
    objects->unlock_queue = unlock;
    objects->user = &host;
    assert_ok(wold_vulkan_check_device(objects, log));

    wold_vulkan_needs needs = wold_vulkan_needs_defaults();
    assert_ok(wold_vulkan_get_needs(&needs));
    assert_int_equal(needs.extension_count, 0);
    const char *const swapchain = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = objects->queue_family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &needs.features,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = objects->swapchain,
                                     .ppEnabledExtensionNames = &swapchain};
    assert_vk(REAL(CreateDevice)(objects->physical_device, &info, NULL, &objects->device));
    HOST_FUNCTIONS(LOAD)
    host.GetDeviceQueue(objects->device, objects->queue_family, 0, &objects->queue);
}

int host_open(void **state)
{
    stage *s = calloc(1, sizeof *s);
    *state = s;
    if (!s)
        return 1;
    wold_renderer_desc desc = stage_renderer_desc(s);
    desc.surface_extensions = (const char *const[]){VK_KHR_SURFACE_EXTENSION_NAME};
    desc.surface_extension_count = 1;
    assert_ok(wold_renderer_create(&desc, &host.owner));
    create_device(desc.log);
    return wold_renderer_create_on(&host.objects, &desc, &s->renderer) != WOLD_OK;
}

/* Validation names whatever Wold has left on the host's device. */
int host_close(void **state)
{
    stage *s = *state;
    wold_renderer_destroy(s->renderer);
    host.DestroyDevice(host.objects.device, NULL);
    s->renderer = host.owner;
    return stage_close(state);
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags flags)
{
    VkPhysicalDeviceMemoryProperties memory;
    REAL(GetPhysicalDeviceMemoryProperties)(host.objects.physical_device, &memory);
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size};
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (memory.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
        assert_true(++info.memoryTypeIndex < memory.memoryTypeCount);
    VkDeviceMemory made = VK_NULL_HANDLE;
    assert_vk(host.AllocateMemory(host.objects.device, &info, NULL, &made));
    return made;
}

static VkImageAspectFlags aspect_of(VkFormat format)
{
    return format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT
               ? VK_IMAGE_ASPECT_DEPTH_BIT
               : VK_IMAGE_ASPECT_COLOR_BIT;
}

host_image host_image_create(VkFormat format, uint32_t width, uint32_t height)
{
    VkDevice device = host.objects.device;
    host_image made = {
        .image = {.format = format, .layout_after = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
        .size = {width, height}};
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {width, height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                             (aspect_of(format) == VK_IMAGE_ASPECT_DEPTH_BIT
                                                  ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                  : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)};
    assert_vk(host.CreateImage(device, &info, NULL, &made.image.image));
    VkMemoryRequirements needs;
    host.GetImageMemoryRequirements(device, made.image.image, &needs);
    made.memory = allocate(needs, 0);
    assert_vk(host.BindImageMemory(device, made.image.image, made.memory, 0));
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = made.image.image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = {aspect_of(format), 0, 1, 0, 1}};
    assert_vk(host.CreateImageView(device, &view, NULL, &made.image.view));
    return made;
}

void host_image_destroy(const host_image *image)
{
    assert_vk(host.QueueWaitIdle(host.objects.queue));
    host.DestroyImageView(host.objects.device, image->image.view, NULL);
    host.DestroyImage(host.objects.device, image->image.image, NULL);
    host.FreeMemory(host.objects.device, image->memory, NULL);
}

/* Without a barrier of its own, unless the image is in another layout. */
static void record_copy(VkCommandBuffer commands, const host_image *image, VkBuffer buffer)
{
    const VkImageAspectFlags aspect = aspect_of(image->image.format);
    const VkImageMemoryBarrier2 change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                          .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                          .dstStageMask = VK_PIPELINE_STAGE_2_COPY_BIT,
                                          .dstAccessMask = VK_ACCESS_2_TRANSFER_READ_BIT,
                                          .oldLayout = image->image.layout_after,
                                          .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                          .image = image->image.image,
                                          .subresourceRange = {aspect, 0, 1, 0, 1}};
    const VkMemoryBarrier2 to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                      .srcStageMask = VK_PIPELINE_STAGE_2_COPY_BIT,
                                      .srcAccessMask = VK_ACCESS_2_TRANSFER_WRITE_BIT,
                                      .dstStageMask = VK_PIPELINE_STAGE_2_HOST_BIT,
                                      .dstAccessMask = VK_ACCESS_2_HOST_READ_BIT};
    const VkBufferImageCopy all = {.imageSubresource = {aspect, 0, 0, 1},
                                   .imageExtent = {image->size.width, image->size.height, 1}};
    assert_vk(host.BeginCommandBuffer(
        commands,
        &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    if (change.oldLayout != change.newLayout)
        host.CmdPipelineBarrier2(commands,
                                 &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                     .imageMemoryBarrierCount = 1,
                                                     .pImageMemoryBarriers = &change});
    host.CmdCopyImageToBuffer(commands, image->image.image, change.newLayout, buffer, 1, &all);
    host.CmdPipelineBarrier2(commands,
                             &(VkDependencyInfo){.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                                 .memoryBarrierCount = 1,
                                                 .pMemoryBarriers = &to_host});
    assert_vk(host.EndCommandBuffer(commands));
}

static void copy_to_buffer(const host_image *image, VkBuffer buffer)
{
    VkDevice device = host.objects.device;
    const VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                               .queueFamilyIndex = host.objects.queue_family};
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    assert_vk(host.CreateCommandPool(device, &pool_info, NULL, &info.commandPool));
    assert_vk(host.AllocateCommandBuffers(device, &info, &commands));
    record_copy(commands, image, buffer);
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &commands};
    assert_vk(host.QueueSubmit(host.objects.queue, 1, &submit, VK_NULL_HANDLE));
    assert_vk(host.QueueWaitIdle(host.objects.queue));
    host.DestroyCommandPool(device, info.commandPool, NULL);
}

void *host_image_read(const host_image *image)
{
    VkDevice device = host.objects.device;
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size =
                                         4 * (VkDeviceSize)image->size.width * image->size.height,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    assert_vk(host.CreateBuffer(device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    host.GetBufferMemoryRequirements(device, buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    assert_vk(host.BindBufferMemory(device, buffer, memory, 0));
    copy_to_buffer(image, buffer);
    void *mapped = NULL, *texels = malloc(info.size);
    assert_vk(host.MapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    memcpy(texels, mapped, info.size);
    host.DestroyBuffer(device, buffer, NULL);
    host.FreeMemory(device, memory, NULL);
    return texels;
}

VkSemaphore host_timeline(void)
{
    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                        .pNext = &type};
    VkSemaphore made = VK_NULL_HANDLE;
    assert_vk(host.CreateSemaphore(host.objects.device, &info, NULL, &made));
    return made;
}
