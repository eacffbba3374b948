#include "features/present/present.h"

#include "features/present/present_gpu.h"
#include "gpu/surface_formats.h"
#include "shaders.h"

static void check_image(checker *check, const gpu_device *gpu, const wold_vulkan_image *image,
                        VkFormatFeatureFlags feature)
{
    const VkImageLayout after = image->layout_after;
    check_that(check, image->image && image->view, "an image and its view go together");
    check_that(check, after != VK_IMAGE_LAYOUT_UNDEFINED && after != VK_IMAGE_LAYOUT_PREINITIALIZED,
               "an image needs a `layout_after`");
    if (check->result != WOLD_OK)
        return;
    VkFormatProperties format;
    gpu->vk.GetPhysicalDeviceFormatProperties(gpu->adapter.handle, image->format, &format);
    check_that(check, format.optimalTilingFeatures & feature,
               "this device cannot draw into an image of that format");
}

wold_result present_read_target(const gpu_device *gpu, const wold_vulkan_target *given,
                                wold_vulkan_target *target)
{
    *target = wold_vulkan_target_defaults();
    TRY(desc_overlay(&gpu->vk.log, target, sizeof *target, given));
    checker check = {&gpu->vk.log, "target", WOLD_OK};
    check_that(&check,
               gpu_format_merit((VkSurfaceFormatKHR){target->color.format, target->color_space}) >
                   0,
               "its colour must be sRGB in RGBA or BGRA of 8 bits or more, or HDR10 in 10 or more");
    check_image(&check, gpu, &target->color, VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT);
    if (target->depth.image || target->depth.view) {
        check_that(&check, gpu_aspects(target->depth.format) & VK_IMAGE_ASPECT_DEPTH_BIT,
                   "its depth must have a format of depth");
        check_image(&check, gpu, &target->depth, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT);
    }
    const VkPhysicalDeviceLimits *limits = &gpu->adapter.properties.limits;
    check_range(&check, "size.width", target->size.width, 1, limits->maxFramebufferWidth);
    check_range(&check, "size.height", target->size.height, 1, limits->maxFramebufferHeight);
    if (!target->area.extent.width)
        target->area = (VkRect2D){{0, 0}, target->size};
    const VkRect2D area = target->area;
    check_that(&check,
               area.offset.x >= 0 && area.offset.y >= 0 && area.extent.height > 0 &&
                   (int64_t)area.offset.x + area.extent.width <= target->size.width &&
                   (int64_t)area.offset.y + area.extent.height <= target->size.height,
               "its `area` must lie within its `size`");
    return check.result;
}

void present_picture(graph *g, const wold_vulkan_target *target, graph_resource *picture,
                     graph_resource *depth)
{
    graph_resource *color_target = graph_borrow(g, &target->color, target->size);
    graph_resource *depth_target =
        target->depth.image ? graph_borrow(g, &target->depth, target->size) : NULL;
    const VkRect2D area = target->area;
    graph_pass *pass = graph_raster(g, "present");
    graph_viewport(pass, area);
    graph_color_target(pass, color_target, GRAPH_OVERWRITE);
    if (depth_target)
        graph_depth_target(pass, depth_target, GRAPH_CLEAR);
    GRAPH_ARGS(pass, PresentArgs) = (PresentArgs){
        .corner_px = {(float)area.offset.x, (float)area.offset.y},
        .size_px = {(float)area.extent.width, (float)area.extent.height},
        .picture = graph_sample(pass, picture, 0),
        .depth = graph_sample(pass, depth_target ? depth : NULL, 0),
        .decodes = gpu_format_is_srgb(target->color.format),
    };
    const graph_draw_desc draw = screen_triangle(
        &shader_present_present_frag, depth_target ? GPU_DEPTH_WRITE : GPU_DEPTH_IGNORE, false);
    graph_draw(pass, &draw);
    graph_give_back(g, color_target, target->color.layout_after);
    if (depth_target)
        graph_give_back(g, depth_target, target->depth.layout_after);
    graph_synchronise(
        g, (gpu_sync){target->wait, target->signal, target->wait_value, target->signal_value});
}
