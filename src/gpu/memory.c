#include "gpu/memory.h"

#include "base/maths.h"
#include "gpu/device.h"

/* Something released, of which the submission `serial` may be the last user. */
typedef struct garbage {
    uint64_t serial;
    VkBuffer buffer;
    VkImage image;
    VmaAllocation allocation;
    gpu_view view;
    VkQueryPool timestamps;
} garbage;

wold_result gpu_memory_start(gpu_device *gpu)
{
    const VmaVulkanFunctions functions = {.vkGetInstanceProcAddr = gpu->vk.GetInstanceProcAddr,
                                          .vkGetDeviceProcAddr = gpu->vk.GetDeviceProcAddr};
    const VmaAllocatorCreateInfo info = {
        .flags = VMA_ALLOCATOR_CREATE_BUFFER_DEVICE_ADDRESS_BIT |
                 VMA_ALLOCATOR_CREATE_EXTERNALLY_SYNCHRONIZED_BIT,
        .physicalDevice = gpu->adapter.handle,
        .device = gpu->handle,
        .preferredLargeHeapBlockSize = (VkDeviceSize)64 << 20,
        .pVulkanFunctions = &functions,
        .instance = gpu->vk.instance,
        .vulkanApiVersion = VK_API_VERSION_1_3,
    };
    gpu->garbage = ARRAY_OF(garbage);
    return vulkan_check(&gpu->vk, vmaCreateAllocator(&info, &gpu->allocator),
                        "start the memory allocator");
}

void gpu_memory_collect(gpu_device *gpu, uint64_t finished_serial)
{
    for (uint32_t i = gpu->garbage.count; i-- > 0;) {
        const garbage *old = array_at(&gpu->garbage, i);
        if (old->serial > finished_serial)
            continue;
        if (old->buffer)
            vmaDestroyBuffer(gpu->allocator, old->buffer, old->allocation);
        if (old->image)
            vmaDestroyImage(gpu->allocator, old->image, old->allocation);
        if (old->view.handle) {
            gpu_bindless_remove(gpu, &old->view);
            gpu->vk.DestroyImageView(gpu->handle, old->view.handle, NULL);
        }
        if (old->timestamps)
            gpu->vk.DestroyQueryPool(gpu->handle, old->timestamps, NULL);
        array_remove(&gpu->garbage, i);
    }
}

void gpu_memory_stop(gpu_device *gpu)
{
    gpu_memory_collect(gpu, UINT64_MAX);
    array_free(&gpu->garbage);
    vmaDestroyAllocator(gpu->allocator);
}

/* Each object books its place in the garbage when it is made, so that releasing cannot fail. */
static wold_result book_garbage(gpu_device *gpu)
{
    return array_reserve(&gpu->garbage, gpu->garbage.count + gpu->live_objects + 1)
               ? WOLD_OK
               : report_no_memory(&gpu->vk.log);
}

static wold_result count_created(gpu_device *gpu, VkResult result, const char *action)
{
    gpu->live_objects += result == VK_SUCCESS;
    return vulkan_check(&gpu->vk, result, action);
}

static void discard(gpu_device *gpu, garbage old)
{
    old.serial = gpu_open_serial(gpu);
    *(garbage *)array_push(&gpu->garbage) = old;
    gpu->live_objects--;
}

wold_result gpu_buffer_create(gpu_device *gpu, gpu_memory memory, VkDeviceSize size_bytes,
                              gpu_buffer *buffer)
{
    static const VkBufferUsageFlags usages[] = {
        [GPU_MEMORY_DEVICE] =
            VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
            VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
            VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        [GPU_MEMORY_STAGING] = VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
        [GPU_MEMORY_UNIFORM] = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
        [GPU_MEMORY_READBACK] = VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    if (size_bytes > gpu->adapter.max_allocation_bytes)
        return report_error(&gpu->vk.log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a buffer of %.0f MiB is needed, and this device allows %.0f MiB",
                            ceil((double)size_bytes / 0x1p20),
                            floor((double)gpu->adapter.max_allocation_bytes / 0x1p20));
    TRY(book_garbage(gpu));

    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size_bytes, .usage = usages[memory]};
    VmaAllocationCreateInfo placement = {.usage = VMA_MEMORY_USAGE_AUTO};
    if (memory == GPU_MEMORY_READBACK) {
        placement.flags =
            VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
    } else if (memory != GPU_MEMORY_DEVICE) {
        placement.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT |
                          VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT;
        placement.requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    }
    gpu_buffer made = {.size_bytes = size_bytes};
    VmaAllocationInfo placed;
    TRY(count_created(gpu,
                      vmaCreateBufferWithAlignment(gpu->allocator, &info, &placement, 16,
                                                   &made.handle, &made.allocation, &placed),
                      "allocate a buffer"));
    made.mapped = placed.pMappedData;
    if (memory == GPU_MEMORY_DEVICE) {
        const VkBufferDeviceAddressInfo query = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = made.handle};
        made.address = gpu->vk.GetBufferDeviceAddress(gpu->handle, &query);
    }
    *buffer = made;
    return WOLD_OK;
}

wold_result gpu_image_create(gpu_device *gpu, const gpu_image_desc *desc, gpu_image *image)
{
    const uint32_t limit = gpu->adapter.properties.limits.maxImageDimension2D;
    if (desc->width > limit || desc->height > limit)
        return report_error(&gpu->vk.log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "an image of %ux%u is needed, and this device allows %u a side",
                            desc->width, desc->height, limit);
    TRY(book_garbage(gpu));
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = desc->depth ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = desc->format,
        .extent = {desc->width, desc->height, max_u32(desc->depth, 1)},
        .mipLevels = desc->levels,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = desc->usage,
    };
    const VmaAllocationCreateInfo placement = {.usage = VMA_MEMORY_USAGE_AUTO};
    gpu_image made = {.desc = *desc};
    TRY(count_created(
        gpu,
        vmaCreateImage(gpu->allocator, &info, &placement, &made.handle, &made.allocation, NULL),
        "allocate an image"));
    *image = made;
    return WOLD_OK;
}

/* A format that passes may be used whether or not the device was made with its feature. */
bool gpu_can_sample(const gpu_device *gpu, VkFormat format)
{
    const VkFormatFeatureFlags needed = VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT |
                                        VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT |
                                        VK_FORMAT_FEATURE_TRANSFER_DST_BIT;
    VkFormatProperties properties;
    gpu->vk.GetPhysicalDeviceFormatProperties(gpu->adapter.handle, format, &properties);
    return (properties.optimalTilingFeatures & needed) == needed;
}

uint32_t gpu_block_px(VkFormat format)
{
    return format >= VK_FORMAT_BC1_RGB_UNORM_BLOCK && format <= VK_FORMAT_BC7_SRGB_BLOCK ? 4 : 1;
}

/* As wold_block_format describes them. */
static VkComponentMapping channels_of(VkFormat format)
{
    if (format == VK_FORMAT_BC4_UNORM_BLOCK)
        return (VkComponentMapping){.g = VK_COMPONENT_SWIZZLE_R, .b = VK_COMPONENT_SWIZZLE_R};
    return (VkComponentMapping){.b = format == VK_FORMAT_BC5_UNORM_BLOCK
                                         ? VK_COMPONENT_SWIZZLE_ONE
                                         : VK_COMPONENT_SWIZZLE_IDENTITY};
}

wold_result gpu_view_create(gpu_device *gpu, const gpu_image *image, uint32_t first_level,
                            uint32_t level_count, gpu_view *view)
{
    TRY(book_garbage(gpu));
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = image->desc.depth ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D,
        .format = image->desc.format,
        .components = channels_of(image->desc.format),
        .subresourceRange = gpu_image_range(image, first_level, level_count),
    };
    gpu_view made = {0};
    TRY(count_created(gpu, gpu->vk.CreateImageView(gpu->handle, &info, NULL, &made.handle),
                      "make an image view"));
    const wold_result result = gpu_bindless_add(gpu, &made, image->desc.usage);
    if (result != WOLD_OK)
        gpu_view_release(gpu, &made);
    *view = made;
    return result;
}

wold_result gpu_timestamps_create(gpu_device *gpu, uint32_t count, VkQueryPool *timestamps)
{
    TRY(book_garbage(gpu));
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = count};
    return count_created(gpu, gpu->vk.CreateQueryPool(gpu->handle, &info, NULL, timestamps),
                         "make a timestamp pool");
}

void gpu_buffer_release(gpu_device *gpu, gpu_buffer *buffer)
{
    if (buffer->handle)
        discard(gpu, (garbage){.buffer = buffer->handle, .allocation = buffer->allocation});
    *buffer = (gpu_buffer){0};
}

void gpu_image_release(gpu_device *gpu, gpu_image *image)
{
    if (image->handle)
        discard(gpu, (garbage){.image = image->handle, .allocation = image->allocation});
    *image = (gpu_image){0};
}

void gpu_view_release(gpu_device *gpu, gpu_view *view)
{
    if (view->handle)
        discard(gpu, (garbage){.view = *view});
    *view = (gpu_view){0};
}

void gpu_timestamps_release(gpu_device *gpu, VkQueryPool *timestamps)
{
    if (*timestamps)
        discard(gpu, (garbage){.timestamps = *timestamps});
    *timestamps = VK_NULL_HANDLE;
}

wold_result gpu_buffer_refresh(gpu_device *gpu, const gpu_buffer *buffer)
{
    return vulkan_check(
        &gpu->vk, vmaInvalidateAllocation(gpu->allocator, buffer->allocation, 0, VK_WHOLE_SIZE),
        "read a buffer back");
}

VkImageAspectFlags gpu_aspects(VkFormat format)
{
    switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_X8_D24_UNORM_PACK32:
    case VK_FORMAT_D32_SFLOAT:
        return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_D16_UNORM_S8_UINT:
    case VK_FORMAT_D24_UNORM_S8_UINT:
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default:
        return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

VkImageSubresourceRange gpu_image_range(const gpu_image *image, uint32_t first_level,
                                        uint32_t level_count)
{
    return (VkImageSubresourceRange){gpu_aspects(image->desc.format), first_level, level_count, 0,
                                     1};
}

VkExtent2D gpu_level_size(const gpu_image *image, uint32_t level)
{
    return (VkExtent2D){max_u32(image->desc.width >> level, 1),
                        max_u32(image->desc.height >> level, 1)};
}

uint64_t gpu_memory_bytes(const gpu_device *gpu)
{
    VmaBudget budgets[VK_MAX_MEMORY_HEAPS] = {0};
    vmaGetHeapBudgets(gpu->allocator, budgets);
    uint64_t bytes = 0;
    for (uint32_t heap = 0; heap < VK_MAX_MEMORY_HEAPS; heap++)
        bytes += budgets[heap].statistics.allocationBytes;
    return bytes;
}
