/* Vulkan's functions, in a table for each instance, so that libwold needs no global. */
#ifndef WOLD_GPU_VULKAN_H
#define WOLD_GPU_VULKAN_H

#include "base/report.h"

#include <wold/vulkan.h>

// clang-format off
#define VULKAN_INSTANCE_FUNCTIONS(F)                                                               \
    F(CreateDevice) F(DestroyInstance) F(EnumerateDeviceExtensionProperties)                       \
    F(EnumeratePhysicalDevices) F(GetDeviceProcAddr)                                               \
    F(GetPhysicalDeviceFeatures2) F(GetPhysicalDeviceMemoryProperties)                             \
    F(GetPhysicalDeviceProperties) F(GetPhysicalDeviceProperties2)                                 \
    F(GetPhysicalDeviceFormatProperties) F(GetPhysicalDeviceQueueFamilyProperties)

#define VULKAN_DEBUG_FUNCTIONS(F)                                                                  \
    F(CmdBeginDebugUtilsLabelEXT) F(CmdEndDebugUtilsLabelEXT) F(CreateDebugUtilsMessengerEXT)      \
    F(DestroyDebugUtilsMessengerEXT)

#define VULKAN_DEVICE_FUNCTIONS(F)                                                                 \
    F(AllocateCommandBuffers) F(AllocateDescriptorSets) F(BeginCommandBuffer)                      \
    F(CmdBeginRendering) F(CmdBindDescriptorSets) F(CmdBindIndexBuffer) F(CmdBindPipeline)         \
    F(CmdClearAttachments) F(CmdCopyBuffer) F(CmdCopyBufferToImage) F(CmdCopyImage)                \
    F(CmdCopyImageToBuffer) F(CmdDispatch) F(CmdDraw) F(CmdDrawIndexedIndirectCount)               \
    F(CmdDispatchIndirect) F(CmdEndRendering) F(CmdFillBuffer)                                     \
    F(CmdPipelineBarrier2) F(CmdResetQueryPool) F(CmdSetCullMode) F(CmdSetScissor)                 \
    F(CmdSetViewport) F(CmdWriteTimestamp2) F(CreateCommandPool) F(CreateComputePipelines)         \
    F(CreateDescriptorPool) F(CreateDescriptorSetLayout) F(CreateGraphicsPipelines)                \
    F(CreateImageView) F(CreatePipelineCache) F(CreatePipelineLayout) F(CreateQueryPool)           \
    F(CreateSampler) F(CreateSemaphore) F(CreateShaderModule) F(DestroyCommandPool)                \
    F(DestroyDescriptorPool) F(DestroyDescriptorSetLayout) F(DestroyDevice) F(DestroyImageView)    \
    F(DestroyPipeline) F(DestroyPipelineCache) F(DestroyPipelineLayout) F(DestroyQueryPool)        \
    F(DestroySampler) F(DestroySemaphore) F(DestroyShaderModule) F(QueueWaitIdle)                  \
    F(EndCommandBuffer) F(GetBufferDeviceAddress) F(GetDeviceQueue) F(GetPipelineCacheData)        \
    F(GetQueryPoolResults) F(GetSemaphoreCounterValue) F(QueueSubmit2) F(ResetCommandPool)         \
    F(UpdateDescriptorSets) F(WaitSemaphores)

/* These are null without their extensions. */
#define VULKAN_SURFACE_FUNCTIONS(F)                                                                \
    F(GetPhysicalDeviceSurfaceCapabilitiesKHR) F(GetPhysicalDeviceSurfaceFormatsKHR)               \
    F(GetPhysicalDeviceSurfacePresentModesKHR) F(GetPhysicalDeviceSurfaceSupportKHR)

#define VULKAN_SWAPCHAIN_FUNCTIONS(F)                                                              \
    F(AcquireNextImageKHR) F(CreateSwapchainKHR) F(DestroySwapchainKHR) F(GetSwapchainImagesKHR)   \
    F(QueuePresentKHR) F(SetHdrMetadataEXT)
// clang-format on

#define VULKAN_MEMBER(name) PFN_vk##name name;

typedef struct vulkan {
    wold_log log;
    void *loader; /* null for a host's instance */
    VkInstance instance;
    bool has_color_spaces; /* of its own instance */
    VkDebugUtilsMessengerEXT messenger;
    PFN_vkGetInstanceProcAddr GetInstanceProcAddr;
    VULKAN_INSTANCE_FUNCTIONS(VULKAN_MEMBER)
    VULKAN_DEBUG_FUNCTIONS(VULKAN_MEMBER)
    VULKAN_DEVICE_FUNCTIONS(VULKAN_MEMBER)
    VULKAN_SURFACE_FUNCTIONS(VULKAN_MEMBER)
    VULKAN_SWAPCHAIN_FUNCTIONS(VULKAN_MEMBER)
} vulkan;

#define VULKAN_INSTALL_ADVICE                                                                      \
    "install your GPU's current driver, or Mesa's lavapipe 24 or later to render without a GPU "   \
    "(packages libvulkan1 and mesa-vulkan-drivers; on Debian 12, from bookworm-backports)"

/* `vk` starts zeroed and must not move. Close it whether or not this succeeds. */
wold_result vulkan_open(vulkan *vk, const wold_renderer_desc *desc);

/* Instead of opening, for a host's instance. */
wold_result vulkan_adopt(vulkan *vk, wold_log log, const wold_vulkan_desc *host);

/* Of a device; or, without one, of instances. */
wold_result vulkan_offers(const vulkan *vk, VkPhysicalDevice device, const char *extension,
                          bool *offered);

void vulkan_load_device(vulkan *vk, const wold_vulkan_desc *objects);
void vulkan_close(vulkan *vk);

/* Reports a failed call. `action` completes "could not ...". */
wold_result vulkan_check(const vulkan *vk, VkResult result, const char *action);

#endif
