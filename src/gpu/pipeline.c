#include "gpu/pipeline.h"

#include "base/maths.h"
#include "gpu/device.h"

#include <stdlib.h>

typedef struct compiled_pipeline {
    gpu_pipeline_desc desc;
    VkPipeline handle;
} compiled_pipeline;

typedef struct replacement {
    const gpu_shader *shader;
    uint32_t *words;
    size_t size_bytes;
} replacement;

/* Goes before the driver's bytes in a saved cache. Drivers check that a cache is theirs, but some
 * crash on one that is damaged. */
typedef struct cache_header {
    char magic[4];
    uint32_t version;
    uint64_t checksum;
} cache_header;

static cache_header header_for(const unsigned char *bytes, size_t size)
{
    return (cache_header){{'W', 'P', 'L', 'C'}, 1, hash_bytes(HASH_START, bytes, size)};
}

wold_result gpu_pipelines_start(gpu_device *gpu, const void *saved_cache, size_t saved_bytes)
{
    gpu_pipelines *pipelines = &gpu->pipelines;
    pipelines->compiled = ARRAY_OF(compiled_pipeline);
    pipelines->replacements = ARRAY_OF(replacement);
    const VkDescriptorSetLayout sets[] = {gpu->bindless.layout, gpu->queue.uniform_layout};
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = COUNT_OF(sets),
        .pSetLayouts = sets,
    };
    TRY(vulkan_check(&gpu->vk,
                     gpu->vk.CreatePipelineLayout(gpu->handle, &layout, NULL, &pipelines->layout),
                     "make the pipeline layout"));

    VkPipelineCacheCreateInfo cache = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    if (saved_cache && saved_bytes > sizeof(cache_header)) {
        const unsigned char *data = (const unsigned char *)saved_cache + sizeof(cache_header);
        const cache_header expected = header_for(data, saved_bytes - sizeof expected);
        if (memcmp(saved_cache, &expected, sizeof expected) == 0) {
            cache.pInitialData = data;
            cache.initialDataSize = saved_bytes - sizeof expected;
        }
    }
    return vulkan_check(&gpu->vk,
                        gpu->vk.CreatePipelineCache(gpu->handle, &cache, NULL, &pipelines->cache),
                        "make the pipeline cache");
}

wold_result gpu_pipelines_save(gpu_device *gpu,
                               void (*save)(void *user, const void *bytes, size_t size), void *user)
{
    const char *const action = "read the pipeline cache";
    VkPipelineCache cache = gpu->pipelines.cache;
    size_t size = 0;
    TRY(vulkan_check(&gpu->vk, gpu->vk.GetPipelineCacheData(gpu->handle, cache, &size, NULL),
                     action));
    unsigned char *bytes = calloc(sizeof(cache_header) + size, 1);
    if (!bytes)
        return report_no_memory(&gpu->vk.log);
    unsigned char *data = bytes + sizeof(cache_header);
    const wold_result result = vulkan_check(
        &gpu->vk, gpu->vk.GetPipelineCacheData(gpu->handle, cache, &size, data), action);
    if (result == WOLD_OK) {
        const cache_header header = header_for(data, size);
        memcpy(bytes, &header, sizeof header);
        save(user, bytes, sizeof header + size);
    }
    free(bytes);
    return result;
}

void gpu_pipelines_stop(gpu_device *gpu)
{
    gpu_pipelines *pipelines = &gpu->pipelines;
    const compiled_pipeline *compiled = pipelines->compiled.items;
    for (uint32_t i = 0; i < pipelines->compiled.count; i++)
        gpu->vk.DestroyPipeline(gpu->handle, compiled[i].handle, NULL);
    array_free(&pipelines->compiled);
    for (uint32_t i = 0; i < pipelines->replacements.count; i++)
        free(((replacement *)array_at(&pipelines->replacements, i))->words);
    array_free(&pipelines->replacements);
    gpu->vk.DestroyPipelineCache(gpu->handle, pipelines->cache, NULL);
    gpu->vk.DestroyPipelineLayout(gpu->handle, pipelines->layout, NULL);
}

static replacement *replacement_of(const gpu_pipelines *pipelines, const gpu_shader *shader)
{
    for (uint32_t i = 0; i < pipelines->replacements.count; i++)
        if (((const replacement *)array_at(&pipelines->replacements, i))->shader == shader)
            return array_at(&pipelines->replacements, i);
    return NULL;
}

wold_result gpu_replace_shader(gpu_device *gpu, const gpu_shader *shader, const uint32_t *words,
                               size_t size_bytes)
{
    gpu_pipelines *pipelines = &gpu->pipelines;
    uint32_t *copy = malloc(size_bytes);
    replacement *entry = replacement_of(pipelines, shader);
    if (copy && !entry)
        entry = array_push(&pipelines->replacements);
    if (!copy || !entry) {
        free(copy);
        return report_no_memory(&gpu->vk.log);
    }
    free(entry->words);
    *entry = (replacement){shader, memcpy(copy, words, size_bytes), size_bytes};
    for (uint32_t i = pipelines->compiled.count; i-- > 0;) {
        const compiled_pipeline *known = array_at(&pipelines->compiled, i);
        const gpu_pipeline_desc *desc = &known->desc;
        if (desc->compute != shader && desc->vertex != shader && desc->fragment != shader)
            continue;
        gpu->vk.DestroyPipeline(gpu->handle, known->handle, NULL);
        array_remove(&pipelines->compiled, i);
    }
    return WOLD_OK;
}

typedef struct stage_list {
    VkPipelineShaderStageCreateInfo stages[2];
    uint32_t count;
    VkSpecializationInfo variant;
    VkResult result;
} stage_list;

static void add_stage(gpu_device *gpu, stage_list *list, const gpu_shader *shader,
                      VkShaderStageFlagBits kind)
{
    if (!shader || list->result != VK_SUCCESS)
        return;
    const replacement *newer = replacement_of(&gpu->pipelines, shader);
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize =
                                               newer ? newer->size_bytes : shader->size_bytes,
                                           .pCode = newer ? newer->words : shader->words};
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = "main",
        .pSpecializationInfo = &list->variant,
    };
    list->result = gpu->vk.CreateShaderModule(gpu->handle, &info, NULL, &stage.module);
    if (list->result == VK_SUCCESS)
        list->stages[list->count++] = stage;
}

static VkResult compile_compute(gpu_device *gpu, const stage_list *list, VkPipeline *pipeline)
{
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = list->stages[0],
        .layout = gpu->pipelines.layout,
    };
    return gpu->vk.CreateComputePipelines(gpu->handle, gpu->pipelines.cache, 1, &info, NULL,
                                          pipeline);
}

static VkPipelineColorBlendAttachmentState blend_state(VkBool32 blend)
{
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
}

static VkResult compile_raster(gpu_device *gpu, const gpu_pipeline_desc *desc,
                               const stage_list *list, VkPipeline *pipeline)
{
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                             VK_DYNAMIC_STATE_CULL_MODE};
    VkPipelineColorBlendAttachmentState blends[GPU_MAX_COLOR_TARGETS];
    for (uint32_t i = 0; i < GPU_MAX_COLOR_TARGETS; i++)
        blends[i] = blend_state(desc->blend);
    // clang-format off
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = &(VkPipelineRenderingCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
            .colorAttachmentCount = desc->color_count,
            .pColorAttachmentFormats = desc->color_formats,
            .depthAttachmentFormat = desc->depth_format},
        .stageCount = list->count,
        .pStages = list->stages,
        .pVertexInputState = &(VkPipelineVertexInputStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = desc->topology},
        .pViewportState = &(VkPipelineViewportStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1,
            .scissorCount = 1},
        .pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .polygonMode = desc->wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
            .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .lineWidth = 1},
        .pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = desc->depth != GPU_DEPTH_IGNORE,
            .depthWriteEnable = desc->depth == GPU_DEPTH_WRITE,
            .depthCompareOp = desc->depth == GPU_DEPTH_EQUAL ? VK_COMPARE_OP_EQUAL
                                                             : VK_COMPARE_OP_GREATER_OR_EQUAL},
        .pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = desc->color_count,
            .pAttachments = blends},
        .pDynamicState = &(VkPipelineDynamicStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
            .dynamicStateCount = COUNT_OF(dynamic),
            .pDynamicStates = dynamic},
        .layout = gpu->pipelines.layout,
    };
    // clang-format on
    return gpu->vk.CreateGraphicsPipelines(gpu->handle, gpu->pipelines.cache, 1, &info, NULL,
                                           pipeline);
}

static wold_result compile(gpu_device *gpu, const gpu_pipeline_desc *desc, VkPipeline *pipeline)
{
    const VkSpecializationMapEntry constant = {0, 0, sizeof desc->variant};
    stage_list list = {.variant = {1, &constant, sizeof desc->variant, &desc->variant}};
    add_stage(gpu, &list, desc->compute, VK_SHADER_STAGE_COMPUTE_BIT);
    add_stage(gpu, &list, desc->vertex, VK_SHADER_STAGE_VERTEX_BIT);
    add_stage(gpu, &list, desc->fragment, VK_SHADER_STAGE_FRAGMENT_BIT);
    if (list.result == VK_SUCCESS)
        list.result = desc->compute ? compile_compute(gpu, &list, pipeline)
                                    : compile_raster(gpu, desc, &list, pipeline);
    for (uint32_t i = 0; i < list.count; i++)
        gpu->vk.DestroyShaderModule(gpu->handle, list.stages[i].module, NULL);
    return vulkan_check(&gpu->vk, list.result, "compile a pipeline");
}

wold_result gpu_pipeline(gpu_device *gpu, const gpu_pipeline_desc *desc, VkPipeline *pipeline)
{
    array *compiled = &gpu->pipelines.compiled;
    for (uint32_t i = 0; i < compiled->count; i++) {
        const compiled_pipeline *known = array_at(compiled, i);
        if (memcmp(&known->desc, desc, sizeof *desc) == 0) {
            *pipeline = known->handle;
            return WOLD_OK;
        }
    }
    if (!array_reserve(compiled, compiled->count + 1))
        return report_no_memory(&gpu->vk.log);
    TRY(compile(gpu, desc, pipeline));
    gpu->pipelines.ever_compiled++;
    *(compiled_pipeline *)array_push(compiled) = (compiled_pipeline){*desc, *pipeline};
    return WOLD_OK;
}
