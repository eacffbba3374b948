/* The choice of a format, and a display on a pretended window, which can be on an HDR screen. */
#include "host.h"

#define SRGB VK_COLOR_SPACE_SRGB_NONLINEAR_KHR
#define HDR10 VK_COLOR_SPACE_HDR10_ST2084_EXT
#define TEN_BITS VK_FORMAT_A2B10G10R10_UNORM_PACK32

static void formats_are_chosen_from_any_list(void **state)
{
    (void)state;
    const VkSurfaceFormatKHR bytes = {VK_FORMAT_B8G8R8A8_UNORM, SRGB},
                             encoding = {VK_FORMAT_B8G8R8A8_SRGB, SRGB}, deep = {TEN_BITS, SRGB},
                             hdr = {TEN_BITS, HDR10},
                             other_hdr = {VK_FORMAT_A2R10G10B10_UNORM_PACK32, HDR10},
                             shallow_hdr = {VK_FORMAT_B8G8R8A8_UNORM, HDR10},
                             hlg = {TEN_BITS, VK_COLOR_SPACE_HDR10_HLG_EXT},
                             linear = {VK_FORMAT_R16G16B16A16_SFLOAT,
                                       VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT},
                             wide = {VK_FORMAT_B8G8R8A8_UNORM,
                                     VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT},
                             coarse = {VK_FORMAT_R5G6B5_UNORM_PACK16, SRGB},
                             none = {VK_FORMAT_UNDEFINED, SRGB};
    const struct {
        VkSurfaceFormatKHR offered[4], with_hdr, without;
    } cases[] = {
        {{encoding, bytes, none, none}, bytes, bytes},
        {{coarse, encoding, wide, none}, encoding, encoding},
        {{bytes, linear, hdr, deep}, hdr, bytes},
        {{other_hdr, deep, hlg, none}, other_hdr, deep},
        {{shallow_hdr, hlg, linear, encoding}, encoding, encoding},
        {{hdr, none, none, none}, hdr, none},
        {{wide, linear, coarse, hlg}, none, none},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (size_t turn = 0; turn < 8; turn++) {
            VkSurfaceFormatKHR offered[4], chosen = none;
            for (size_t j = 0; j < 4; j++)
                offered[j] = cases[i].offered[(j + turn) % 4];
            const VkSurfaceFormatKHR expected = turn < 4 ? cases[i].with_hdr : cases[i].without;
            assert_int_equal(wold_display_choose_format(offered, 4, turn < 4, &chosen),
                             expected.format != none.format);
            assert_memory_equal(&chosen, &expected, sizeof chosen);
        }
    VkSurfaceFormatKHR chosen;
    assert_false(wold_display_choose_format(NULL, 0, true, &chosen));
}

static struct {
    VkExtent2D size;
    bool on_hdr_screen, has_no_size, is_dragged, lacks_memory;
    VkResult on_present;
    host_image images[2]
                     [3]; /* of two swapchains, since the old one outlives the making of the next */
    uint32_t made, destroyed, presented, image;
    VkSwapchainCreateInfoKHR info;
    VkHdrMetadataEXT metadata;
} window;

static VKAPI_ATTR VkResult VKAPI_CALL get_support(VkPhysicalDevice device, uint32_t family,
                                                  VkSurfaceKHR surface, VkBool32 *supported)
{
    *supported =
        device == host.objects.physical_device && family == host.objects.queue_family && surface;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL get_limits(VkPhysicalDevice device, VkSurfaceKHR surface,
                                                 VkSurfaceCapabilitiesKHR *limits)
{
    assert_true(device && surface);
    *limits = (VkSurfaceCapabilitiesKHR){
        .minImageCount = 2,
        .maxImageCount = 3,
        .currentExtent = window.has_no_size ? (VkExtent2D){UINT32_MAX, UINT32_MAX} : window.size,
        .maxImageExtent = {999, 999},
        .supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .supportedCompositeAlpha =
            VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR | VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR};
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL get_formats(VkPhysicalDevice device, VkSurfaceKHR surface,
                                                  uint32_t *count, VkSurfaceFormatKHR *formats)
{
    assert_true(device && surface && *count >= 2);
    formats[0] = (VkSurfaceFormatKHR){VK_FORMAT_R8G8B8A8_UNORM, SRGB};
    formats[1] = (VkSurfaceFormatKHR){TEN_BITS, HDR10};
    *count = window.on_hdr_screen ? 2 : 1;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL get_modes(VkPhysicalDevice device, VkSurfaceKHR surface,
                                                uint32_t *count, VkPresentModeKHR *modes)
{
    assert_true(device && surface && *count >= 2);
    modes[0] = VK_PRESENT_MODE_MAILBOX_KHR;
    modes[1] = VK_PRESENT_MODE_FIFO_KHR;
    *count = 2;
    return VK_SUCCESS;
}

static host_image *images_of(VkSwapchainKHR swapchain)
{
    return (host_image *)swapchain;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice device,
                                                       const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *callbacks,
                                                       VkSwapchainKHR *swapchain)
{
    assert_true(device && !callbacks && info->minImageCount <= 3);
    assert_int_equal(info->compositeAlpha, VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR);
    if (window.is_dragged) {
        window.is_dragged = false;
        window.size.width++;
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    window.info = *info;
    *swapchain = (VkSwapchainKHR)window.images[window.made++ % 2];
    for (size_t i = 0; i < 3; i++) {
        images_of(*swapchain)[i] =
            host_image_create(info->imageFormat, info->imageExtent.width, info->imageExtent.height);
        images_of(*swapchain)[i].image.layout_after = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    }
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL destroy_swapchain(VkDevice device, VkSwapchainKHR swapchain,
                                                    const VkAllocationCallbacks *callbacks)
{
    assert_true(device && !callbacks);
    for (size_t i = 0; swapchain && i < 3; i++)
        host_image_destroy(&images_of(swapchain)[i]);
    window.destroyed += swapchain != VK_NULL_HANDLE;
}

static VKAPI_ATTR VkResult VKAPI_CALL get_images(VkDevice device, VkSwapchainKHR swapchain,
                                                 uint32_t *count, VkImage *images)
{
    assert_non_null(device);
    *count = 3;
    for (size_t i = 0; images && i < 3; i++)
        images[i] = images_of(swapchain)[i].image.image;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR swapchain,
                                              uint64_t timeout, VkSemaphore semaphore,
                                              VkFence fence, uint32_t *image)
{
    assert_true(device && timeout);
    if (!window.has_no_size &&
        memcmp(&images_of(swapchain)->size, &window.size, sizeof window.size) != 0)
        return VK_ERROR_OUT_OF_DATE_KHR;
    *image = window.image = (window.image + 1) % 3;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .signalSemaphoreCount = 1,
                               .pSignalSemaphores = &semaphore};
    return host.QueueSubmit(host.objects.queue, 1, &info, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR *given)
{
    assert_int_equal(host.lock_depth, 1);
    assert_int_equal(given->pImageIndices[0], window.image);
    window.presented++;
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .waitSemaphoreCount = given->waitSemaphoreCount,
                               .pWaitSemaphores = given->pWaitSemaphores,
                               .pWaitDstStageMask = &stages};
    assert_int_equal(host.QueueSubmit(queue, 1, &info, VK_NULL_HANDLE), VK_SUCCESS);
    return window.on_present;
}

static VKAPI_ATTR void VKAPI_CALL set_metadata(VkDevice device, uint32_t count,
                                               const VkSwapchainKHR *swapchains,
                                               const VkHdrMetadataEXT *metadata)
{
    assert_true(device && count == 1 && swapchains[0]);
    window.metadata = *metadata;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_image(VkDevice device, const VkImageCreateInfo *info,
                                                   const VkAllocationCallbacks *callbacks,
                                                   VkImage *image)
{
    return window.lacks_memory ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                               : host.CreateImage(device, info, callbacks, image);
}

/* Of a sky of 100 cd/m², shown as it is. */
static wold_display *open_window(diorama *d)
{
    memset(&window, 0, sizeof window);
    window.size = (VkExtent2D){40, 30};
    stage_uniform_sky(d->s, 100);
    diorama_expose(d, wold_post_defaults().paper_white_nits);
    const wold_display_desc desc = wold_display_defaults();
    wold_display *display = NULL;
    assert_ok(wold_display_create(d->s->renderer, (VkSurfaceKHR)&window, &desc, &display));
    return display;
}

static void close_window(wold_display *display)
{
    wold_display_destroy(display);
    assert_int_equal(window.destroyed, window.made);
}

static uint32_t show(const diorama *d, wold_display *display)
{
    assert_ok(wold_display_show(display, d->s->view, NULL, NULL));
    uint32_t *texels = host_image_read(&window.images[(window.made + 1) % 2][window.image]);
    const uint32_t last = texels[window.size.width * window.size.height - 1];
    free(texels);
    return last;
}

static void the_signal_follows_the_window_to_another_screen(void **state)
{
    const diorama *d = *state;
    wold_display *display = open_window(*state);
    wold_display_desc desc = wold_display_defaults();
    assert_near(show(d, display) & 255, 186, 1); /* 100 of 203 in sRGB */
    assert_ok(wold_display_update(display, &desc));
    assert_int_equal(window.made, 1);
    assert_near(window.metadata.maxLuminance, 0, 0);

    window.on_hdr_screen = true;
    assert_ok(wold_display_update(display, &desc));
    assert_true(wold_display_get_info(display)->hdr);
    assert_int_equal(window.info.imageColorSpace, HDR10);
    assert_near(show(d, display) & 1023, 520, 1);
    assert_near(window.metadata.maxContentLightLevel, 1000, 0);
    assert_near(window.metadata.displayPrimaryGreen.y, 0.797, 1e-6);
    wold_post_desc post = wold_post_defaults();
    post.peak_nits = 600;
    assert_ok(wold_view_set_post(d->s->view, &post));
    show(d, display);
    assert_near(window.metadata.maxLuminance, 600, 0);

    desc.allows_hdr = desc.vsync = false;
    assert_int_equal(window.info.presentMode, VK_PRESENT_MODE_FIFO_KHR);
    assert_ok(wold_display_update(display, &desc));
    assert_int_equal(window.info.imageColorSpace, SRGB);
    assert_int_equal(window.info.presentMode, VK_PRESENT_MODE_MAILBOX_KHR);
    close_window(display);
}

static void it_follows_a_window_that_is_resized_or_minimised_unannounced(void **state)
{
    const diorama *d = *state;
    wold_display *display = open_window(*state);
    for (int i = 0; i < 12; i++)
        assert_ok(wold_display_show(display, d->s->view, NULL, NULL));
    window.size = (VkExtent2D){17, 50};
    assert_near(show(d, display) & 255, 186, 1);
    assert_int_equal(wold_display_get_info(display)->height, 50);
    window.size = (VkExtent2D){0, 0};
    for (int i = 0; i < 3; i++)
        assert_ok(wold_display_show(display, d->s->view, NULL, NULL));
    assert_int_equal(window.presented, 13);
    assert_int_equal(wold_display_get_info(display)->width, 0);
    window.size = (VkExtent2D){17, 50};
    assert_near(show(d, display) & 255, 186, 1);
    close_window(display);
}

static void awkward_surfaces_cost_few_swapchains(void **state)
{
    diorama *d = *state;
    wold_display *display = open_window(d);
    window.on_present = VK_SUBOPTIMAL_KHR;
    for (int i = 0; i < 6; i++)
        assert_ok(wold_display_show(display, d->s->view, NULL, NULL));
    assert_int_equal(window.made, 2);
    window.on_present = VK_ERROR_OUT_OF_DATE_KHR;
    assert_ok(wold_display_show(display, d->s->view, NULL, NULL));
    window.on_present = VK_SUCCESS;
    window.is_dragged = true;
    assert_near(show(d, display) & 255, 186, 1);
    assert_int_equal(wold_display_get_info(display)->width, 41);

    window.has_no_size = true;
    stage_resize(d->s, 50, 20);
    assert_ok(wold_display_show(display, d->s->view, NULL, NULL));
    assert_int_equal(window.info.imageExtent.width, 50);
    close_window(display);
}

static void a_frame_that_fails_leaves_the_display_usable(void **state)
{
    diorama *d = *state;
    wold_display *display = open_window(d);
    const wold_frame_desc with_output = wold_frame_defaults();
    stage_expect_error(d->s, wold_display_show(display, d->s->view, &with_output, NULL),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    show(d, display);
    assert_int_equal(window.made, 1);
    for (int i = 0; i < 7; i++) {
        window.lacks_memory = true;
        stage_resize(d->s, 20 + (uint32_t)i, 20);
        stage_expect_error(d->s, wold_display_show(display, d->s->view, NULL, NULL),
                           WOLD_DIAGNOSTIC_OUT_OF_MEMORY);
    }
    window.lacks_memory = false;
    assert_near(show(d, display) & 255, 186, 1);
    close_window(display);
}

int main(void)
{
    static const interception pretended[] = {
        {"vkGetPhysicalDeviceSurfaceSupportKHR", (PFN_vkVoidFunction)get_support},
        {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", (PFN_vkVoidFunction)get_limits},
        {"vkGetPhysicalDeviceSurfaceFormatsKHR", (PFN_vkVoidFunction)get_formats},
        {"vkGetPhysicalDeviceSurfacePresentModesKHR", (PFN_vkVoidFunction)get_modes},
        {"vkCreateSwapchainKHR", (PFN_vkVoidFunction)create_swapchain},
        {"vkDestroySwapchainKHR", (PFN_vkVoidFunction)destroy_swapchain},
        {"vkGetSwapchainImagesKHR", (PFN_vkVoidFunction)get_images},
        {"vkAcquireNextImageKHR", (PFN_vkVoidFunction)acquire},
        {"vkQueuePresentKHR", (PFN_vkVoidFunction)present},
        {"vkCreateImage", (PFN_vkVoidFunction)create_image},
        {"vkSetHdrMetadataEXT", (PFN_vkVoidFunction)set_metadata},
        {0}};
    host.interceptions = pretended;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_are_chosen_from_any_list),
        diorama_test(the_signal_follows_the_window_to_another_screen),
        diorama_test(it_follows_a_window_that_is_resized_or_minimised_unannounced),
        diorama_test(awkward_surfaces_cost_few_swapchains),
        diorama_test(a_frame_that_fails_leaves_the_display_usable),
    };
    return cmocka_run_group_tests(tests, host_open, host_close);
}
