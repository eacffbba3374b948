/* Showing views in a window: a swapchain on the host's surface, in sRGB or HDR10. The renderer
 * needs `surface_extensions`, or a host's device with `swapchain`. */
#ifndef WOLD_DISPLAY_H
#define WOLD_DISPLAY_H

#include <wold/post.h>
#include <wold/vulkan.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_display wold_display;

typedef struct wold_display_desc {
    size_t struct_size;
    uint32_t width,
        height; /* the window's pixels, which Wayland does not know. 0 takes the view's */
    bool vsync;
    bool allows_hdr; /* HDR10 is used if the surface offers it */
    uint8_t reserved[6];
} wold_display_desc;

static inline wold_display_desc wold_display_defaults(void)
{
    wold_display_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.vsync = desc.allows_hdr = true;
    return desc;
}

/* The surface is of wold_renderer_vulkan()'s instance. Destroy it after the display, and before a
 * renderer that has made that instance. */
WOLD_API wold_result wold_display_create(wold_renderer *renderer, VkSurfaceKHR surface,
                                         const wold_display_desc *desc, wold_display **display);

/* Call it before the renderer is destroyed. Waits for the queue. Accepts null. */
WOLD_API void wold_display_destroy(wold_display *display);

/* Call it when the window has changed its size or moved to another screen: the format is chosen
 * again from what the surface offers now. If nothing has changed, it costs little. */
WOLD_API wold_result wold_display_update(wold_display *display, const wold_display_desc *desc);

typedef struct wold_display_info {
    size_t struct_size;
    uint32_t width, height; /* 0 while the window is minimised */
    VkSurfaceFormatKHR format;
    VkPresentModeKHR present_mode;
    bool hdr;
    uint8_t reserved[3];
} wold_display_info;

/* Valid as long as the display. Updating and showing may change it. */
WOLD_API const wold_display_info *wold_display_get_info(const wold_display *display);

/* As wold_view_draw_to, over the whole window, and presents it. While the window has no size it
 * draws nothing, does not wait, and the ticket is none. */
WOLD_API wold_result wold_display_show(wold_display *display, wold_view *view,
                                       const wold_frame_desc *desc, wold_ticket *ticket);

/* The best of a surface's formats, for a host with its own swapchain: 10-bit HDR10 if that is
 * allowed, and otherwise sRGB. False if Wold can draw to none. */
WOLD_API bool wold_display_choose_format(const VkSurfaceFormatKHR *offered, uint32_t count,
                                         bool allows_hdr, VkSurfaceFormatKHR *chosen);

/* Likewise, what to tell an HDR10 display about frames with these settings. */
WOLD_API VkHdrMetadataEXT wold_display_hdr_metadata(const wold_post_desc *post);

#ifdef __cplusplus
}
#endif

#endif
