#include "gpu/bindless.h"

#include "gpu/device.h"
#include "gpu/interop.h"

#include <stdlib.h>

typedef enum binding {
    BINDING_SAMPLED,
    BINDING_STORAGE,
    BINDING_SAMPLERS,
    BINDING_COUNT
} binding;

static const VkDescriptorPoolSize arrays[BINDING_COUNT] = {
    [BINDING_SAMPLED] = {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, GPU_MAX_SAMPLED_IMAGES},
    [BINDING_STORAGE] = {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, GPU_MAX_STORAGE_IMAGES},
    [BINDING_SAMPLERS] = {VK_DESCRIPTOR_TYPE_SAMPLER, GPU_MAX_SAMPLERS},
};

static wold_result create_layout(gpu_device *gpu)
{
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    VkDescriptorBindingFlags flags[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        bindings[i] = (VkDescriptorSetLayoutBinding){i, arrays[i].type, arrays[i].descriptorCount,
                                                     GPU_SHADER_STAGES, NULL};
        flags[i] = VK_DESCRIPTOR_BINDING_PARTIALLY_BOUND_BIT |
                   VK_DESCRIPTOR_BINDING_UPDATE_AFTER_BIND_BIT |
                   VK_DESCRIPTOR_BINDING_UPDATE_UNUSED_WHILE_PENDING_BIT;
    }
    const VkDescriptorSetLayoutBindingFlagsCreateInfo flags_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_BINDING_FLAGS_CREATE_INFO,
        .bindingCount = BINDING_COUNT,
        .pBindingFlags = flags,
    };
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pNext = &flags_info,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT,
        .bindingCount = BINDING_COUNT,
        .pBindings = bindings,
    };
    return vulkan_check(
        &gpu->vk,
        gpu->vk.CreateDescriptorSetLayout(gpu->handle, &info, NULL, &gpu->bindless.layout),
        "make the bindless layout");
}

static wold_result create_set(gpu_device *gpu)
{
    gpu_bindless *bindless = &gpu->bindless;
    const VkDescriptorPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .flags = VK_DESCRIPTOR_POOL_CREATE_UPDATE_AFTER_BIND_BIT,
        .maxSets = 1,
        .poolSizeCount = BINDING_COUNT,
        .pPoolSizes = arrays,
    };
    TRY(vulkan_check(&gpu->vk,
                     gpu->vk.CreateDescriptorPool(gpu->handle, &pool_info, NULL, &bindless->pool),
                     "make the bindless pool"));
    const VkDescriptorSetAllocateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = bindless->pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &bindless->layout,
    };
    return vulkan_check(&gpu->vk,
                        gpu->vk.AllocateDescriptorSets(gpu->handle, &set_info, &bindless->set),
                        "make the bindless set");
}

wold_result gpu_bindless_start(gpu_device *gpu)
{
    gpu->bindless.sampled.freed = malloc(GPU_MAX_SAMPLED_IMAGES * sizeof(uint32_t));
    gpu->bindless.storage.freed = malloc(GPU_MAX_STORAGE_IMAGES * sizeof(uint32_t));
    if (!gpu->bindless.sampled.freed || !gpu->bindless.storage.freed)
        return report_no_memory(&gpu->vk.log);
    TRY(create_layout(gpu));
    TRY(create_set(gpu));
    const VkSamplerCreateInfo linear_clamp = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    };
    TRY(gpu_bindless_define_sampler(gpu, SAMPLER_LINEAR_CLAMP, &linear_clamp));
    VkSamplerCreateInfo nearest = linear_clamp;
    nearest.magFilter = nearest.minFilter = VK_FILTER_NEAREST;
    TRY(gpu_bindless_define_sampler(gpu, SAMPLER_NEAREST, &nearest));
    VkSamplerCreateInfo shadow = linear_clamp;
    shadow.compareEnable = VK_TRUE;
    shadow.compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL;
    TRY(gpu_bindless_define_sampler(gpu, SAMPLER_SHADOW, &shadow));
    VkSamplerCreateInfo panorama = linear_clamp;
    panorama.addressModeU = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    panorama.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    panorama.maxLod = VK_LOD_CLAMP_NONE;
    TRY(gpu_bindless_define_sampler(gpu, SAMPLER_PANORAMA, &panorama));
    VkSamplerCreateInfo tiled = panorama;
    tiled.addressModeV = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    return gpu_bindless_define_sampler(gpu, SAMPLER_TILED, &tiled);
}

void gpu_bindless_stop(gpu_device *gpu)
{
    gpu_bindless *bindless = &gpu->bindless;
    for (uint32_t i = 0; i < GPU_MAX_SAMPLERS; i++)
        if (bindless->samplers[i])
            gpu->vk.DestroySampler(gpu->handle, bindless->samplers[i], NULL);
    gpu->vk.DestroyDescriptorPool(gpu->handle, bindless->pool, NULL);
    gpu->vk.DestroyDescriptorSetLayout(gpu->handle, bindless->layout, NULL);
    free(bindless->sampled.freed);
    free(bindless->storage.freed);
}

static void write_descriptor(gpu_device *gpu, binding which, uint32_t index,
                             VkDescriptorImageInfo image)
{
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = gpu->bindless.set,
        .dstBinding = which,
        .dstArrayElement = index,
        .descriptorCount = 1,
        .descriptorType = arrays[which].type,
        .pImageInfo = &image,
    };
    gpu->vk.UpdateDescriptorSets(gpu->handle, 1, &write, 0, NULL);
}

static wold_result add_image(gpu_device *gpu, binding which, VkImageView view, uint32_t *index)
{
    const bool sampled = which == BINDING_SAMPLED;
    gpu_index_list *list = sampled ? &gpu->bindless.sampled : &gpu->bindless.storage;
    if (!list->freed_count && list->highest + 1 == arrays[which].descriptorCount)
        return report_error(&gpu->vk.log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "all %u image slots are in use: destroy some textures or views",
                            list->highest);
    *index = list->freed_count ? list->freed[--list->freed_count] : ++list->highest;
    const VkImageLayout layout =
        sampled ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_GENERAL;
    write_descriptor(gpu, which, *index, (VkDescriptorImageInfo){VK_NULL_HANDLE, view, layout});
    return WOLD_OK;
}

wold_result gpu_bindless_add(gpu_device *gpu, gpu_view *view, VkImageUsageFlags usage)
{
    if (usage & VK_IMAGE_USAGE_SAMPLED_BIT)
        TRY(add_image(gpu, BINDING_SAMPLED, view->handle, &view->sampled_index));
    if (usage & VK_IMAGE_USAGE_STORAGE_BIT)
        TRY(add_image(gpu, BINDING_STORAGE, view->handle, &view->storage_index));
    return WOLD_OK;
}

static void free_index(gpu_index_list *list, uint32_t index)
{
    if (index)
        list->freed[list->freed_count++] = index;
}

void gpu_bindless_remove(gpu_device *gpu, const gpu_view *view)
{
    free_index(&gpu->bindless.sampled, view->sampled_index);
    free_index(&gpu->bindless.storage, view->storage_index);
}

wold_result gpu_bindless_define_sampler(gpu_device *gpu, uint32_t index,
                                        const VkSamplerCreateInfo *info)
{
    VkSampler *sampler = &gpu->bindless.samplers[index];
    if (*sampler)
        return WOLD_OK;
    TRY(vulkan_check(&gpu->vk, gpu->vk.CreateSampler(gpu->handle, info, NULL, sampler),
                     "make a sampler"));
    write_descriptor(gpu, BINDING_SAMPLERS, index, (VkDescriptorImageInfo){.sampler = *sampler});
    return WOLD_OK;
}
