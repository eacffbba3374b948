/* Wold inside a host's own Vulkan program: on its device, and into its images. docs/embedding.md is
 * the guide. No other header includes Vulkan but <wold/display.h>, and <wold/wold.h> has neither.
 */
#ifndef WOLD_VULKAN_H
#define WOLD_VULKAN_H

#include <wold/frame.h>

#include <vulkan/vulkan_core.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What an instance and a device must be made with. A later release may need more, so ask. */
typedef struct wold_vulkan_needs {
    size_t struct_size;
    uint32_t api_version;     /* the least, of the instance and of the device */
    VkQueueFlags queue_flags; /* of one queue, whose family also has timestamps */
    /* One chain starts at `features`, for a VkDeviceCreateInfo's pNext, so the struct must not
     * move. Turn on the host's own features in these, and put its other structs before them. */
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceVulkan11Features features_11;
    VkPhysicalDeviceVulkan12Features features_12;
    VkPhysicalDeviceVulkan13Features features_13;
    const char *const *extensions; /* of the device; valid as long as the library is loaded */
    uint32_t extension_count;
    uint32_t reserved;
} wold_vulkan_needs;

static inline wold_vulkan_needs wold_vulkan_needs_defaults(void)
{
    wold_vulkan_needs needs;
    memset(&needs, 0, sizeof needs);
    needs.struct_size = sizeof needs;
    return needs;
}

/* Fills `needs`, from wold_vulkan_needs_defaults(). */
WOLD_API wold_result wold_vulkan_get_needs(wold_vulkan_needs *needs);

typedef struct wold_vulkan_desc {
    size_t struct_size;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr; /* Wold finds every function through it */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    VkQueue queue;
    uint32_t queue_family;
    /* Which optional extensions the host has turned on. */
    bool swapchain_colorspace; /* VK_EXT_swapchain_colorspace, without which a display has no HDR */
    bool debug_utils;          /* VK_EXT_debug_utils: passes are then named in profilers */
    bool swapchain;            /* VK_KHR_swapchain, for <wold/display.h> */
    bool hdr_metadata;         /* VK_EXT_hdr_metadata, likewise */
    uint8_t reserved[8];
    /* Called around each use of the queue, on the thread that calls Wold. Give both, or neither if
     * no other thread uses the queue. */
    void (*lock_queue)(void *user);
    void (*unlock_queue)(void *user);
    void *user;
} wold_vulkan_desc;

static inline wold_vulkan_desc wold_vulkan_defaults(void)
{
    wold_vulkan_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* Whether Wold can run on `physical_device`; if not, `log` is told what it lacks. It reads the
 * first three handles alone, and sets `queue_family` to the first family that would do. */
WOLD_API wold_result wold_vulkan_check_device(wold_vulkan_desc *host, wold_log log);

/* As wold_renderer_create, but `desc`'s `device`, `validation` and `surface_extensions` are not
 * used. The host's objects must outlive the renderer. */
WOLD_API wold_result wold_renderer_create_on(const wold_vulkan_desc *host,
                                             const wold_renderer_desc *desc,
                                             wold_renderer **renderer);

/* The objects that a renderer runs on, its own or a host's. Valid as long as the renderer. */
WOLD_API const wold_vulkan_desc *wold_renderer_vulkan(const wold_renderer *renderer);

/* The first level and layer of a 2D image of one sample, which Wold's queue family owns. */
typedef struct wold_vulkan_image {
    VkImage image;
    VkImageView view; /* of that level and layer */
    VkFormat format;  /* of the view */
    /* With UNDEFINED before, stencil and all outside the target's `area` are lost. */
    VkImageLayout layout_before, layout_after;
    uint32_t reserved[5];
} wold_vulkan_image;

typedef struct wold_vulkan_target {
    size_t struct_size;
    /* With COLOR_ATTACHMENT usage. An sRGB format gets the same bytes as its UNORM twin. */
    wold_vulkan_image color;
    /* Optional, with DEPTH_STENCIL_ATTACHMENT usage. It gets the depth that goes with
     * wold_view_clip_matrix: 1 at the near plane and 0 for sky. */
    wold_vulkan_image depth;
    VkExtent2D size;             /* of both */
    VkRect2D area;               /* that the view is stretched over; without a width, all */
    VkColorSpaceKHR color_space; /* SRGB_NONLINEAR_KHR or HDR10_ST2084_EXT */
    uint32_t reserved;
    /* Optional. The images are touched only after `wait`, and are ready at `signal`. The values are
     * for timeline semaphores. Other work on the same queue needs neither, and no barrier. */
    VkSemaphore wait, signal;
    uint64_t wait_value, signal_value;
} wold_vulkan_target;

static inline wold_vulkan_target wold_vulkan_target_defaults(void)
{
    wold_vulkan_target target;
    memset(&target, 0, sizeof target);
    target.struct_size = sizeof target;
    target.color.layout_after = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    target.depth.layout_after = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    return target;
}

/* As wold_view_draw, and the picture also goes into the target. A null `desc` is a live frame of a
 * 60th of a second, without outputs. If it fails with any error but WOLD_ERROR_DEVICE, the target
 * and its semaphores are untouched. */
WOLD_API wold_result wold_view_draw_to(wold_view *view, const wold_vulkan_target *target,
                                       const wold_frame_desc *desc, wold_ticket *ticket);

#ifdef __cplusplus
}
#endif

#endif
