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
#define FEATURE(member) {#member, offsetof(gpu_features, member)}
// clang-format on

static const struct {
    const char *member;
    size_t offset;
} required_features[] = {
    FEATURE(core.features.drawIndirectFirstInstance),
    FEATURE(core.features.fullDrawIndexUint32),
    FEATURE(core.features.multiDrawIndirect),
    FEATURE(core.features.samplerAnisotropy),
    FEATURE(core.features.shaderClipDistance),
    FEATURE(core.features.shaderSampledImageArrayDynamicIndexing),
    FEATURE(core.features.shaderStorageImageArrayDynamicIndexing),
    FEATURE(core.features.shaderStorageImageWriteWithoutFormat),
    FEATURE(v12.bufferDeviceAddress),
    FEATURE(v12.descriptorIndexing),
    FEATURE(v12.descriptorBindingPartiallyBound),
    FEATURE(v12.descriptorBindingSampledImageUpdateAfterBind),
    FEATURE(v12.descriptorBindingStorageImageUpdateAfterBind),
    FEATURE(v12.descriptorBindingUpdateUnusedWhilePending),
    FEATURE(v12.drawIndirectCount),
    FEATURE(v12.runtimeDescriptorArray),
    FEATURE(v12.scalarBlockLayout),
    FEATURE(v12.shaderSampledImageArrayNonUniformIndexing),
    FEATURE(v12.timelineSemaphore),
    FEATURE(v13.dynamicRendering),
    FEATURE(v13.maintenance4),
    FEATURE(v13.shaderDemoteToHelperInvocation),
    FEATURE(v13.shaderTerminateInvocation),
    FEATURE(v13.synchronization2),
};

static void chain_features(gpu_features *features)
{
    *features = (gpu_features){
        .core = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features->v12},
        .v12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                .pNext = &features->v13},
        .v13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES},
    };
}

static VkBool32 *feature_flag(gpu_features *features, uint32_t row)
{
    return (VkBool32 *)((char *)features + required_features[row].offset);
}

void gpu_required_features(gpu_features *features)
{
    chain_features(features);
    for (uint32_t row = 0; row < COUNT_OF(required_features); row++)
        *feature_flag(features, row) = VK_TRUE;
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
    gpu_features features;
    chain_features(&features);
    vk->GetPhysicalDeviceFeatures2(adapter->handle, &features.core);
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

static void examine_queues(const vulkan *vk, gpu_adapter *adapter)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vk->GetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    uint32_t family = 0;
    while (family < count && (families[family].queueFlags & needed) != needed)
        family++;
    adapter->queue_family = family;
    adapter->timestamp_bits = family < count ? families[family].timestampValidBits : 0;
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
    if (adapter->missing[0])
        return report_error(&vk->log, WOLD_DIAGNOSTIC_MISSING_FEATURE, adapter->info.name,
                            "the driver lacks %s: " VULKAN_INSTALL_ADVICE, adapter->missing);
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
    wold_result result = vulkan_open(&vk, log, false);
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
