#include "gpu/adapter.h"

#include "base/maths.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_ADAPTERS = 64,
    MAX_QUEUE_FAMILIES = 32
};

// clang-format off
#define FEATURE(member) {#member, offsetof(wold_vulkan_needs, member)}
// clang-format on

static const struct {
    const char *member;
    size_t offset;
} required_features[] = {
    FEATURE(features.features.drawIndirectFirstInstance),
    FEATURE(features.features.fillModeNonSolid),
    FEATURE(features.features.fullDrawIndexUint32),
    FEATURE(features.features.multiDrawIndirect),
    FEATURE(features.features.samplerAnisotropy),
    FEATURE(features.features.shaderClipDistance),
    FEATURE(features.features.shaderSampledImageArrayDynamicIndexing),
    FEATURE(features.features.shaderStorageImageArrayDynamicIndexing),
    FEATURE(features.features.shaderStorageImageExtendedFormats),
    FEATURE(features.features.shaderStorageImageWriteWithoutFormat),
    FEATURE(features_12.bufferDeviceAddress),
    FEATURE(features_12.descriptorIndexing),
    FEATURE(features_12.descriptorBindingPartiallyBound),
    FEATURE(features_12.descriptorBindingSampledImageUpdateAfterBind),
    FEATURE(features_12.descriptorBindingStorageImageUpdateAfterBind),
    FEATURE(features_12.descriptorBindingUpdateUnusedWhilePending),
    FEATURE(features_12.drawIndirectCount),
    FEATURE(features_12.runtimeDescriptorArray),
    FEATURE(features_12.scalarBlockLayout),
    FEATURE(features_12.shaderSampledImageArrayNonUniformIndexing),
    FEATURE(features_12.timelineSemaphore),
    FEATURE(features_13.dynamicRendering),
    FEATURE(features_13.maintenance4),
    FEATURE(features_13.shaderDemoteToHelperInvocation),
    FEATURE(features_13.shaderTerminateInvocation),
    FEATURE(features_13.synchronization2),
};

static const VkQueueFlags needed_queue_flags = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;

static void chain_features(wold_vulkan_needs *needs)
{
    needs->features = (VkPhysicalDeviceFeatures2){
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &needs->features_11};
    needs->features_11 = (VkPhysicalDeviceVulkan11Features){
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
        .pNext = &needs->features_12};
    needs->features_12 = (VkPhysicalDeviceVulkan12Features){
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &needs->features_13};
    needs->features_13 = (VkPhysicalDeviceVulkan13Features){
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
}

static VkBool32 *feature_flag(wold_vulkan_needs *needs, uint32_t row)
{
    return (VkBool32 *)((char *)needs + required_features[row].offset);
}

void gpu_get_needs(wold_vulkan_needs *needs)
{
    needs->api_version = VK_API_VERSION_1_3;
    needs->queue_flags = needed_queue_flags;
    needs->extensions = NULL;
    needs->extension_count = 0;
    chain_features(needs);
    for (uint32_t row = 0; row < COUNT_OF(required_features); row++)
        *feature_flag(needs, row) = VK_TRUE;
}

wold_result wold_vulkan_get_needs(wold_vulkan_needs *needs)
{
    const size_t first_release_bytes =
        offsetof(wold_vulkan_needs, reserved) + sizeof needs->reserved;
    if (!needs || needs->struct_size < first_release_bytes)
        return WOLD_ERROR_INVALID;
    gpu_get_needs(needs);
    return WOLD_OK;
}

static void require(gpu_adapter *adapter, bool present, const char *name)
{
    const size_t used = strlen(adapter->missing);
    if (!present)
        (void)snprintf(adapter->missing + used, sizeof adapter->missing - used, "%s%s",
                       used ? ", " : "", name);
}

static void examine_features(const vulkan *vk, gpu_adapter *adapter)
{
    wold_vulkan_needs features;
    chain_features(&features);
    vk->GetPhysicalDeviceFeatures2(adapter->handle, &features.features);
    for (uint32_t row = 0; row < COUNT_OF(required_features); row++)
        require(adapter, *feature_flag(&features, row),
                strrchr(required_features[row].member, '.') + 1);
}

static void examine_limits(const vulkan *vk, gpu_adapter *adapter)
{
    VkPhysicalDeviceVulkan12Properties v12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
    VkPhysicalDeviceVulkan11Properties v11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, .pNext = &v12};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &v11};
    vk->GetPhysicalDeviceProperties2(adapter->handle, &all);
    (void)snprintf(adapter->driver, sizeof adapter->driver, "%s %s", v12.driverName,
                   v12.driverInfo);
    adapter->subgroup_size = v11.subgroupSize;
    adapter->max_allocation_bytes = v11.maxMemoryAllocationSize;
    require(adapter, v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT,
            "subgroup arithmetic");
    require(adapter, v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT,
            "subgroup ballots");
    require(adapter,
            v12.maxPerStageDescriptorUpdateAfterBindSampledImages >= GPU_MAX_SAMPLED_IMAGES &&
                v12.maxPerStageDescriptorUpdateAfterBindStorageImages >= GPU_MAX_STORAGE_IMAGES &&
                v12.maxPerStageDescriptorUpdateAfterBindSamplers >= GPU_MAX_SAMPLERS,
            "large descriptor arrays");
    const VkFormatFeatureFlags needed = VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT |
                                        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    VkFormatProperties floats;
    vk->GetPhysicalDeviceFormatProperties(adapter->handle, VK_FORMAT_R32G32B32A32_SFLOAT, &floats);
    require(adapter, (floats.optimalTilingFeatures & needed) == needed,
            "filtering and blending of 32-bit floats");
}

/* 0 unless the family has all that Wold needs. */
static uint32_t timestamp_bits_of(const vulkan *vk, VkPhysicalDevice handle, uint32_t family)
{
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(handle, &count, families);
    return family < count &&
                   (families[family].queueFlags & needed_queue_flags) == needed_queue_flags
               ? families[family].timestampValidBits
               : 0;
}

static void examine_queues(const vulkan *vk, gpu_adapter *adapter)
{
    for (uint32_t family = 0; family < MAX_QUEUE_FAMILIES && !adapter->timestamp_bits; family++) {
        adapter->queue_family = family;
        adapter->timestamp_bits = timestamp_bits_of(vk, adapter->handle, family);
    }
    require(adapter, adapter->timestamp_bits > 0, "a graphics and compute queue with timestamps");
}

static uint64_t local_memory_bytes(const vulkan *vk, VkPhysicalDevice handle)
{
    VkPhysicalDeviceMemoryProperties memory;
    vk->GetPhysicalDeviceMemoryProperties(handle, &memory);
    uint64_t bytes = 0;
    for (uint32_t heap = 0; heap < memory.memoryHeapCount; heap++)
        if (memory.memoryHeaps[heap].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            bytes += memory.memoryHeaps[heap].size;
    return bytes;
}

static wold_device_kind kind_of(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return WOLD_DEVICE_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return WOLD_DEVICE_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return WOLD_DEVICE_CPU;
    default:
        return WOLD_DEVICE_VIRTUAL;
    }
}

static void examine(const vulkan *vk, VkPhysicalDevice handle, uint32_t index, gpu_adapter *adapter)
{
    *adapter = (gpu_adapter){.handle = handle};
    vk->GetPhysicalDeviceProperties(handle, &adapter->properties);
    adapter->info = (wold_device_info){
        .struct_size = sizeof adapter->info,
        .index = index,
        .kind = kind_of(adapter->properties.deviceType),
        .name = adapter->properties.deviceName,
        .driver = adapter->driver,
        .missing = adapter->missing,
        .memory_bytes = local_memory_bytes(vk, handle),
    };
    require(adapter, adapter->properties.apiVersion >= VK_API_VERSION_1_3, "Vulkan 1.3");
    if (adapter->missing[0])
        return;
    examine_features(vk, adapter);
    examine_limits(vk, adapter);
    examine_queues(vk, adapter);
}

static wold_result enumerate(const vulkan *vk, VkPhysicalDevice *handles, uint32_t *count)
{
    *count = MAX_ADAPTERS;
    if (vk->EnumeratePhysicalDevices(vk->instance, count, handles) >= VK_SUCCESS && *count > 0)
        return WOLD_OK;
    *count = 0;
    return report_error(&vk->log, WOLD_DIAGNOSTIC_NO_DRIVER, NULL,
                        "no Vulkan device was found: " VULKAN_INSTALL_ADVICE);
}

static bool contains_in_any_case(const char *text, const char *part)
{
    for (; *text; text++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i])
            return true;
    }
    return false;
}

static bool is_wanted(const wold_device_info *info, const char *wanted)
{
    if (!wanted || !wanted[0])
        return true;
    /* A larger number is part of a name, as in "4090". */
    char *end = NULL;
    const unsigned long index = strtoul(wanted, &end, 10);
    if (!*end && index < MAX_ADAPTERS)
        return index == info->index;
    /* Mesa's software driver is known as lavapipe, but calls its device llvmpipe. */
    if (contains_in_any_case(wanted, "lavapipe"))
        wanted = "llvmpipe";
    return contains_in_any_case(info->name, wanted);
}

/* Higher is better: usable first, then by kind, then by memory. */
static uint64_t merit(const wold_device_info *info)
{
    const uint64_t usable = !info->missing[0];
    const uint64_t kind = (uint64_t)WOLD_DEVICE_CPU + 1 - info->kind;
    return usable << 60 | kind << 56 | info->memory_bytes >> 20;
}

static wold_result check_usable(const vulkan *vk, const gpu_adapter *adapter)
{
    if (adapter->missing[0])
        return report_error(&vk->log, WOLD_DIAGNOSTIC_MISSING_FEATURE, adapter->info.name,
                            "the driver lacks %s: " VULKAN_INSTALL_ADVICE, adapter->missing);
    return WOLD_OK;
}

wold_result gpu_choose_adapter(const vulkan *vk, const char *wanted, gpu_adapter *adapter)
{
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count = 0;
    TRY(enumerate(vk, handles, &count));
    uint32_t best = 0;
    uint64_t best_merit = 0;
    for (uint32_t index = 0; index < count; index++) {
        examine(vk, handles[index], index, adapter);
        if (is_wanted(&adapter->info, wanted) && merit(&adapter->info) > best_merit) {
            best = index;
            best_merit = merit(&adapter->info);
        }
    }
    if (!best_merit)
        return report_error(&vk->log, WOLD_DIAGNOSTIC_NO_SUCH_DEVICE, NULL,
                            "no device has the index or name \"%s\"; `wold devices` lists them",
                            wanted);
    examine(vk, handles[best], best, adapter);
    return check_usable(vk, adapter);
}

static wold_result examine_hosts(const vulkan *vk, VkPhysicalDevice handle, gpu_adapter *adapter)
{
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count = 0;
    TRY(enumerate(vk, handles, &count));
    uint32_t index = 0;
    while (index < count && handles[index] != handle)
        index++;
    examine(vk, handle, index, adapter);
    return check_usable(vk, adapter);
}

wold_result gpu_adopt_adapter(const vulkan *vk, const wold_vulkan_desc *host, gpu_adapter *adapter)
{
    TRY(examine_hosts(vk, host->physical_device, adapter));
    adapter->queue_family = host->queue_family;
    adapter->timestamp_bits = timestamp_bits_of(vk, adapter->handle, host->queue_family);
    if (!adapter->timestamp_bits)
        return report_error(&vk->log, WOLD_DIAGNOSTIC_MISSING_FEATURE, adapter->info.name,
                            "queue family %u lacks graphics, compute or timestamps",
                            host->queue_family);
    return WOLD_OK;
}

wold_result wold_vulkan_check_device(wold_vulkan_desc *host, wold_log log)
{
    wold_vulkan_desc full = wold_vulkan_defaults();
    TRY(desc_overlay(&log, &full, sizeof full, host));
    vulkan vk = {0};
    gpu_adapter adapter;
    TRY(vulkan_adopt(&vk, log, &full));
    TRY(examine_hosts(&vk, full.physical_device, &adapter));
    host->queue_family = adapter.queue_family;
    return WOLD_OK;
}

wold_result wold_list_devices(wold_log log, void (*visit)(void *user, const wold_device_info *info),
                              void *user)
{
    if (!visit)
        return report_null(&log, "visit");
    vulkan vk = {0};
    VkPhysicalDevice handles[MAX_ADAPTERS];
    uint32_t count = 0;
    wold_result result = vulkan_open(&vk, &(wold_renderer_desc){.log = log});
    if (result == WOLD_OK)
        result = enumerate(&vk, handles, &count);
    for (uint32_t index = 0; index < count; index++) {
        gpu_adapter adapter;
        examine(&vk, handles[index], index, &adapter);
        visit(user, &adapter.info);
    }
    vulkan_close(&vk);
    return result;
}
