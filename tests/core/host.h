/* A host program's own Vulkan device and images, on the stage's validated instance. Wold reaches
 * Vulkan through `interceptions`, so a test can stand in for any function. */
#ifndef WOLD_TESTS_CORE_HOST_H
#define WOLD_TESTS_CORE_HOST_H

#include "diorama.h"

#include <wold/display.h>

// clang-format off
#define HOST_FUNCTIONS(F)                                                                          \
    F(AllocateCommandBuffers) F(AllocateMemory) F(BeginCommandBuffer) F(BindBufferMemory)          \
    F(BindImageMemory) F(CmdCopyImageToBuffer) F(CmdPipelineBarrier2) F(CreateBuffer)              \
    F(CreateCommandPool) F(CreateImage) F(CreateImageView) F(CreateSemaphore) F(DestroyBuffer)     \
    F(DestroyCommandPool) F(DestroyDevice) F(DestroyImage) F(DestroyImageView)                     \
    F(DestroySemaphore) F(EndCommandBuffer) F(FreeMemory) F(GetBufferMemoryRequirements)           \
    F(GetDeviceQueue) F(GetImageMemoryRequirements) F(GetSemaphoreCounterValue) F(MapMemory)       \
    F(QueueSubmit) F(QueueSubmit2) F(QueueWaitIdle) F(SignalSemaphore) F(WaitSemaphores)
// clang-format on
#define HOST_MEMBER(name) PFN_vk##name name;

typedef struct interception {
    const char *name;
    PFN_vkVoidFunction function;
} interception;

typedef struct host_program {
    wold_vulkan_desc objects;          /* as Wold is given them */
    wold_renderer *owner;              /* of the instance */
    const interception *interceptions; /* up to one without a name */
    int lock_depth, locks;
    HOST_FUNCTIONS(HOST_MEMBER) /* the real ones */
} host_program;

extern host_program host;

/* A group's set-up and tear-down, in place of the stage's. Its renderer is on the host's device. */
int host_open(void **state);
int host_close(void **state);

typedef struct host_image {
    wold_vulkan_image image; /* it is left ready to be read */
    VkDeviceMemory memory;
    VkExtent2D size;
} host_image;

host_image host_image_create(VkFormat format, uint32_t width, uint32_t height);
void host_image_destroy(const host_image *image);

/* Its texels, of four bytes each, for the caller to free. It is in `layout_after`. */
void *host_image_read(const host_image *image);

VkSemaphore host_timeline(void);

#endif
