#include "gpu/queue.h"

#include "gpu/device.h"
#include "gpu/upload.h"

enum {
    UNIFORM_BINDINGS = 2
};

static wold_result create_uniform_layout(gpu_device *gpu)
{
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const VkDescriptorSetLayoutBinding bindings[UNIFORM_BINDINGS] = {
        {0, type, 1, GPU_SHADER_STAGES, NULL}, {1, type, 1, GPU_SHADER_STAGES, NULL}};
    const VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = UNIFORM_BINDINGS,
        .pBindings = bindings,
    };
    TRY(vulkan_check(
        &gpu->vk,
        gpu->vk.CreateDescriptorSetLayout(gpu->handle, &layout, NULL, &gpu->queue.uniform_layout),
        "make the uniform layout"));
    const VkDescriptorPoolSize size = {type, UNIFORM_BINDINGS * GPU_MAX_BATCHES};
    const VkDescriptorPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = GPU_MAX_BATCHES,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    return vulkan_check(
        &gpu->vk,
        gpu->vk.CreateDescriptorPool(gpu->handle, &pool_info, NULL, &gpu->queue.uniform_pool),
        "make the uniform pool");
}

static wold_result create_uniforms(gpu_device *gpu, gpu_batch *batch)
{
    TRY(gpu_buffer_create(gpu, GPU_MEMORY_UNIFORM,
                          (VkDeviceSize)GPU_UNIFORM_BLOCKS * GPU_UNIFORM_BLOCK_BYTES,
                          &batch->uniforms));
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = gpu->queue.uniform_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &gpu->queue.uniform_layout,
    };
    TRY(vulkan_check(&gpu->vk,
                     gpu->vk.AllocateDescriptorSets(gpu->handle, &info, &batch->uniform_set),
                     "make a uniform set"));
    const VkDescriptorBufferInfo block = {batch->uniforms.handle, 0, GPU_UNIFORM_BLOCK_BYTES};
    for (uint32_t binding = 0; binding < UNIFORM_BINDINGS; binding++) {
        const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = batch->uniform_set,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
            .pBufferInfo = &block,
        };
        gpu->vk.UpdateDescriptorSets(gpu->handle, 1, &write, 0, NULL);
    }
    return WOLD_OK;
}

static wold_result create_commands(gpu_device *gpu, gpu_batch *batch)
{
    const VkCommandPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = gpu->adapter.queue_family,
    };
    TRY(vulkan_check(&gpu->vk,
                     gpu->vk.CreateCommandPool(gpu->handle, &pool_info, NULL, &batch->pool),
                     "make a command pool"));
    const VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = batch->pool,
        .commandBufferCount = 1,
    };
    return vulkan_check(&gpu->vk,
                        gpu->vk.AllocateCommandBuffers(gpu->handle, &info, &batch->commands),
                        "make a command buffer");
}

wold_result gpu_queue_start(gpu_device *gpu, uint32_t frames_in_flight)
{
    gpu_queue *queue = &gpu->queue;
    queue->frames_in_flight = frames_in_flight;
    const VkSemaphoreTypeCreateInfo type = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                            .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                        .pNext = &type};
    TRY(vulkan_check(&gpu->vk, gpu->vk.CreateSemaphore(gpu->handle, &info, NULL, &queue->timeline),
                     "make a semaphore"));
    TRY(create_uniform_layout(gpu));
    for (uint32_t i = 0; i <= frames_in_flight; i++) {
        TRY(create_commands(gpu, &queue->batches[i]));
        TRY(create_uniforms(gpu, &queue->batches[i]));
    }
    return WOLD_OK;
}

void gpu_queue_stop(gpu_device *gpu)
{
    gpu_queue *queue = &gpu->queue;
    for (uint32_t i = 0; i < GPU_MAX_BATCHES; i++) {
        gpu->vk.DestroyCommandPool(gpu->handle, queue->batches[i].pool, NULL);
        gpu_buffer_release(gpu, &queue->batches[i].staging);
        gpu_buffer_release(gpu, &queue->batches[i].uniforms);
    }
    gpu->vk.DestroyDescriptorPool(gpu->handle, queue->uniform_pool, NULL);
    gpu->vk.DestroyDescriptorSetLayout(gpu->handle, queue->uniform_layout, NULL);
    gpu->vk.DestroySemaphore(gpu->handle, queue->timeline, NULL);
}

uint64_t gpu_open_serial(const gpu_device *gpu)
{
    return gpu->queue.submitted_serial + 1;
}

wold_result gpu_open_batch(gpu_device *gpu)
{
    gpu_queue *queue = &gpu->queue;
    if (queue->failure != WOLD_OK)
        return report_error(&gpu->vk.log, WOLD_DIAGNOSTIC_DEVICE_FAILED, NULL,
                            "the device failed earlier: destroy this renderer and make another");
    if (queue->open)
        return WOLD_OK;

    /* gpu_submit has waited for this batch's last use. */
    gpu_batch *batch = &queue->batches[gpu_open_serial(gpu) % (queue->frames_in_flight + 1)];
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRY(vulkan_check(&gpu->vk, gpu->vk.ResetCommandPool(gpu->handle, batch->pool, 0),
                     "reuse a command pool"));
    TRY(vulkan_check(&gpu->vk, gpu->vk.BeginCommandBuffer(batch->commands, &info),
                     "begin a command buffer"));
    batch->staging_used_bytes = 0;
    queue->staged_bytes = 0;
    queue->open = batch;
    return WOLD_OK;
}

void gpu_lock_queue(const gpu_device *gpu)
{
    if (gpu->objects.lock_queue)
        gpu->objects.lock_queue(gpu->objects.user);
}

void gpu_unlock_queue(const gpu_device *gpu)
{
    if (gpu->objects.unlock_queue)
        gpu->objects.unlock_queue(gpu->objects.user);
}

static VkSemaphoreSubmitInfo semaphore_at(VkSemaphore semaphore, uint64_t value,
                                          VkPipelineStageFlags2 stages)
{
    return (VkSemaphoreSubmitInfo){.sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
                                   .semaphore = semaphore,
                                   .value = value,
                                   .stageMask = stages};
}

static wold_result submit_open_batch(gpu_device *gpu, gpu_sync sync)
{
    gpu_queue *queue = &gpu->queue;
    gpu_finish_uploads(gpu);
    const VkCommandBufferSubmitInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
        .commandBuffer = queue->open->commands,
    };
    const VkPipelineStageFlags2 all = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    const VkSemaphoreSubmitInfo wait =
        semaphore_at(sync.wait, sync.wait_value, VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT);
    const VkSemaphoreSubmitInfo signals[] = {
        semaphore_at(queue->timeline, gpu_open_serial(gpu), all),
        semaphore_at(sync.signal, sync.signal_value, all)};
    const VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .commandBufferInfoCount = 1,
        .pCommandBufferInfos = &commands,
        .waitSemaphoreInfoCount = sync.wait ? 1 : 0,
        .pWaitSemaphoreInfos = &wait,
        .signalSemaphoreInfoCount = sync.signal ? 2 : 1,
        .pSignalSemaphoreInfos = signals,
    };
    queue->open = NULL;
    TRY(vulkan_check(&gpu->vk, gpu->vk.EndCommandBuffer(commands.commandBuffer),
                     "record commands"));
    gpu_lock_queue(gpu);
    const VkResult result = gpu->vk.QueueSubmit2(gpu->objects.queue, 1, &info, VK_NULL_HANDLE);
    gpu_unlock_queue(gpu);
    TRY(vulkan_check(&gpu->vk, result, "submit work"));
    queue->submitted_serial++;
    if (queue->submitted_serial <= queue->frames_in_flight)
        return WOLD_OK;
    return gpu_wait(gpu, queue->submitted_serial - queue->frames_in_flight);
}

wold_result gpu_submit_with(gpu_device *gpu, gpu_sync sync)
{
    if (!gpu->queue.open)
        return WOLD_OK;
    gpu->queue.failure = submit_open_batch(gpu, sync);
    return gpu->queue.failure;
}

wold_result gpu_submit(gpu_device *gpu)
{
    return gpu_submit_with(gpu, (gpu_sync){0});
}

static void note_finished(gpu_device *gpu, uint64_t serial)
{
    if (serial <= gpu->queue.finished_serial)
        return;
    gpu->queue.finished_serial = serial;
    gpu_memory_collect(gpu, serial);
}

bool gpu_has_finished(gpu_device *gpu, uint64_t serial)
{
    uint64_t reached = 0;
    if (serial > gpu->queue.finished_serial && gpu->queue.failure == WOLD_OK)
        gpu->queue.failure = vulkan_check(
            &gpu->vk, gpu->vk.GetSemaphoreCounterValue(gpu->handle, gpu->queue.timeline, &reached),
            "ask how far the device is");
    if (gpu->queue.failure == WOLD_OK)
        note_finished(gpu, reached);
    return serial <= gpu->queue.finished_serial;
}

wold_result gpu_wait(gpu_device *gpu, uint64_t serial)
{
    if (serial <= gpu->queue.finished_serial)
        return WOLD_OK;
    const VkSemaphoreWaitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
        .semaphoreCount = 1,
        .pSemaphores = &gpu->queue.timeline,
        .pValues = &serial,
    };
    const wold_result result = vulkan_check(
        &gpu->vk, gpu->vk.WaitSemaphores(gpu->handle, &info, UINT64_MAX), "wait for the device");
    if (result == WOLD_OK)
        note_finished(gpu, serial);
    else
        gpu->queue.failure = result;
    return result;
}
