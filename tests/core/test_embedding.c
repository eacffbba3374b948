/* Wold on a host's device and in its images, also when that device fails. */
#include "host.h"

/* Calls that are left before each fails; below 0 it never does. */
static struct {
    int submits, waits, allocations;
} left = {-1, -1, -1};

static bool runs_out(int *calls)
{
    *calls -= *calls > 0;
    return *calls == 0;
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo2 *infos, VkFence fence)
{
    assert_int_equal(host.lock_depth, 1);
    return runs_out(&left.submits) ? VK_ERROR_DEVICE_LOST
                                   : host.QueueSubmit2(queue, count, infos, fence);
}

/* A lost device is idle, so the real wait comes first. */
static VKAPI_ATTR VkResult VKAPI_CALL wait_for(VkDevice device, const VkSemaphoreWaitInfo *info,
                                               uint64_t timeout)
{
    assert_int_equal(host.lock_depth, 0);
    const VkResult result = host.WaitSemaphores(device, info, timeout);
    return runs_out(&left.waits) ? VK_ERROR_DEVICE_LOST : result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_buffer(VkDevice device, const VkBufferCreateInfo *info,
                                                    const VkAllocationCallbacks *callbacks,
                                                    VkBuffer *buffer)
{
    return runs_out(&left.allocations) ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                       : host.CreateBuffer(device, info, callbacks, buffer);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_image(VkDevice device, const VkImageCreateInfo *info,
                                                   const VkAllocationCallbacks *callbacks,
                                                   VkImage *image)
{
    return runs_out(&left.allocations) ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                                       : host.CreateImage(device, info, callbacks, image);
}

static void furnish(diorama *d)
{
    stage_uniform_sky(d->s, 3);
    diorama_ground(d, 30);
    diorama_box(d, (dvec3){0, 1, 0}, (dvec3){2, 2, 2});
    diorama_ball(d, (dvec3){3, 1, 1}, 1);
    diorama_light(d, 0, sun_from(120, 35));
    diorama_light(d, 1, lamp_at((dvec3){-2, 2, 2}, 10));
    d->shadows.cascade_px = 256;
    d->shadows.atlas_px = 512;
    diorama_look(d, (dvec3){4, 3, 8}, (dvec3){0, 1, 0});
}

static wold_vulkan_target target_of(const host_image *color)
{
    wold_vulkan_target target = wold_vulkan_target_defaults();
    target.color = color->image;
    target.size = color->size;
    return target;
}

/* Draws a still into the target, and gives the same frame's sRGB bytes. */
static uint8_t *draw_to(const stage *s, const wold_vulkan_target *target)
{
    const size_t size_bytes = 4 * (size_t)s->width * s->height;
    uint8_t *pixels = malloc(size_bytes);
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 1;
    wold_ticket ticket;
    assert_ok(wold_view_draw_to(s->view, target, &frame, &ticket));
    assert_ok(wold_view_read(s->view, ticket, WOLD_OUTPUT_COLOR, pixels, size_bytes));
    assert_ok(wold_view_release(s->view, ticket));
    return pixels;
}

static void every_format_gets_the_pictures_bytes(void **state)
{
    diorama *d = *state;
    const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_UNORM,
                                VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB};
    furnish(d);
    diorama_apply(d);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const host_image color = host_image_create(formats[i], d->s->width, d->s->height);
        const wold_vulkan_target target = target_of(&color);
        uint8_t *expected = draw_to(d->s, &target), *found = host_image_read(&color);
        for (size_t byte = 0; byte < 4 * (size_t)d->s->width * d->s->height; byte++) {
            const size_t twin = i % 2 && byte % 2 == 0 ? byte ^ 2 : byte;
            /* Vulkan lets the encoding to sRGB be off by a code. */
            assert_near(found[twin], expected[byte], i < 2 ? 0 : 1);
        }
        free(expected);
        free(found);
        host_image_destroy(&color);
    }
    assert_true(host.locks > 0);
}

static void two_views_share_an_image(void **state)
{
    diorama *d = *state;
    const size_t width = d->s->width, height = d->s->height;
    const host_image color =
        host_image_create(VK_FORMAT_R8G8B8A8_UNORM, 2 * (uint32_t)width, (uint32_t)height + 5);
    uint8_t *halves[2];
    furnish(d);
    for (size_t side = 0; side < 2; side++) {
        diorama_look(d, (dvec3){side ? -5 : 4, 3, 8}, (dvec3){0, 1, 0});
        diorama_apply(d);
        wold_vulkan_target target = target_of(&color);
        target.color.layout_before = side ? target.color.layout_after : VK_IMAGE_LAYOUT_UNDEFINED;
        target.area = (VkRect2D){{(int32_t)(side * width), 5}, {(uint32_t)width, (uint32_t)height}};
        halves[side] = draw_to(d->s, &target);
    }
    uint8_t *both = host_image_read(&color);
    for (size_t row = 0; row < 2 * height; row++)
        assert_memory_equal(both + 4 * width * (row + 10), halves[row % 2] + 4 * width * (row / 2),
                            4 * width);
    free(both);
    free(halves[0]);
    free(halves[1]);
    host_image_destroy(&color);
}

static void two_renderers_share_the_device(void **state)
{
    stage *first = ((diorama *)*state)->s, second = *first;
    const wold_renderer_desc desc = stage_renderer_desc(first);
    assert_ok(wold_renderer_create_on(&host.objects, &desc, &second.renderer));
    assert_ok(wold_scene_create(second.renderer, &second.scene));
    second.view = stage_new_view(&second);
    stage_uniform_sky(first, 3);
    stage_uniform_sky(&second, 7);
    for (int i = 0; i < 3; i++)
        assert_share(stage_middle_radiance(i == 1 ? &second : first, 0), i == 1 ? 7 : 3, 1e-3);
    wold_renderer_destroy(second.renderer);
    assert_share(stage_middle_radiance(first, 0), 3, 1e-3);
}

static void check_depth(diorama *d, VkFormat format)
{
    const host_image color = host_image_create(VK_FORMAT_R8G8B8A8_UNORM, d->s->width, d->s->height);
    const host_image depth = host_image_create(format, d->s->width, d->s->height);
    stage_frame frame = diorama_draw(d, STILL);
    wold_vulkan_target target = target_of(&color);
    target.depth = depth.image;
    free(draw_to(d->s, &target));
    float *depths = host_image_read(&depth), m[16];
    assert_ok(
        wold_view_clip_matrix(d->s->view, (double[]){d->origin.x, d->origin.y, d->origin.z}, m));
    assert_in_range(stage_covered_pixels(&frame), 100, frame.pixel_count - 100);
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (!frame.id[pixel]) {
            assert_near(depths[pixel], 0, 0);
            continue;
        }
        const dvec3 p = diorama_point(d, &frame, pixel);
        double clip[4];
        for (size_t row = 0; row < 4; row++)
            clip[row] = m[row] * p.x + m[4 + row] * p.y + m[8 + row] * p.z + m[12 + row];
        const size_t row = pixel / frame.width;
        assert_near((clip[0] / clip[3] + 1) * d->s->width / 2, (double)(pixel % frame.width) + 0.5,
                    0.01);
        assert_near((clip[1] / clip[3] + 1) * d->s->height / 2, (double)row + 0.5, 0.01);
        assert_share(depths[pixel], clip[2] / clip[3], 1e-3);
    }
    free(depths);
    stage_frame_free(&frame);
    host_image_destroy(&color);
    host_image_destroy(&depth);
}

static void depth_agrees_with_the_clip_matrix(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){1000000.4, -30, 7000.7};
    furnish(d);
    check_depth(d, VK_FORMAT_D32_SFLOAT);
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    d->camera.far_m = 100;
    d->camera.height_m = 20;
    check_depth(d, VK_FORMAT_D32_SFLOAT_S8_UINT);
}

static void a_frame_waits_for_one_semaphore_and_signals_the_other(void **state)
{
    diorama *d = *state;
    VkDevice device = host.objects.device;
    const host_image color = host_image_create(VK_FORMAT_R8G8B8A8_UNORM, 64, 64);
    wold_vulkan_target target = target_of(&color);
    target.wait = host_timeline();
    target.signal = host_timeline();
    target.wait_value = 3;
    target.signal_value = 7;
    assert_ok(wold_view_draw_to(d->s->view, &target, NULL, NULL));
    const VkSemaphoreWaitInfo done = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                      .semaphoreCount = 1,
                                      .pSemaphores = &target.signal,
                                      .pValues = &target.signal_value};
    assert_int_equal(host.WaitSemaphores(device, &done, 300000000), VK_TIMEOUT);
    const VkSemaphoreSignalInfo go = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, target.wait,
                                      3};
    assert_int_equal(host.SignalSemaphore(device, &go), VK_SUCCESS);
    assert_int_equal(host.WaitSemaphores(device, &done, UINT64_MAX), VK_SUCCESS);
    host_image_destroy(&color);
    host.DestroySemaphore(device, target.wait, NULL);
    host.DestroySemaphore(device, target.signal, NULL);
}

static void bad_targets_and_hosts_are_refused(void **state)
{
    diorama *d = *state;
    const host_image color = host_image_create(VK_FORMAT_R8G8B8A8_UNORM, 64, 64);
    wold_vulkan_target bad[8];
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = target_of(&color);
    bad[0].color.view = VK_NULL_HANDLE;
    bad[1].color.format = VK_FORMAT_R32_UINT;
    bad[2].color_space = VK_COLOR_SPACE_HDR10_ST2084_EXT;
    bad[3].color.layout_after = VK_IMAGE_LAYOUT_UNDEFINED;
    bad[4].area = (VkRect2D){{1, 0}, {64, 64}};
    bad[5].area = (VkRect2D){{-1, 0}, {8, 8}};
    bad[6].size.height = 0;
    bad[7].depth = color.image;
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        stage_expect_error(d->s, wold_view_draw_to(d->s->view, &bad[i], NULL, NULL),
                           WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(d->s, wold_view_draw_to(d->s->view, NULL, NULL, NULL),
                       WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    host_image_destroy(&color);

    const wold_renderer_desc desc = stage_renderer_desc(d->s);
    wold_vulkan_desc hosts[] = {host.objects, host.objects, host.objects, host.objects};
    hosts[0].get_instance_proc_addr = NULL;
    hosts[1].queue = VK_NULL_HANDLE;
    hosts[2].unlock_queue = NULL;
    hosts[3].queue_family = 99;
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        wold_renderer *renderer = d->s->renderer;
        stage_expect_error(d->s, wold_renderer_create_on(&hosts[i], &desc, &renderer),
                           i < 3 ? WOLD_DIAGNOSTIC_BAD_ARGUMENT : WOLD_DIAGNOSTIC_MISSING_FEATURE);
        assert_null(renderer);
    }
}

static void a_lost_device_is_an_error_from_then_on(void **state)
{
    stage *s = ((diorama *)*state)->s;
    const wold_renderer_desc desc = stage_renderer_desc(s);
    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = 0;
    for (int i = 0; i < 2; i++) {
        wold_renderer *renderer = NULL;
        wold_scene *scene = NULL;
        wold_view *view = NULL;
        assert_ok(wold_renderer_create_on(&host.objects, &desc, &renderer));
        assert_ok(wold_scene_create(renderer, &scene));
        assert_ok(wold_view_create(scene, 16, 16, &view));
        assert_ok(wold_view_draw(view, &frame, NULL));
        *(i ? &left.waits : &left.submits) = 1;
        assert_int_equal(wold_renderer_wait(renderer), WOLD_ERROR_DEVICE);
        assert_non_null(strstr(s->last_message, "lost"));
        left.waits = left.submits = -1;
        wold_mesh mesh;
        assert_int_equal(wold_view_draw(view, &frame, NULL), WOLD_ERROR_DEVICE);
        assert_int_equal(wold_view_prepare(view), WOLD_ERROR_DEVICE);
        assert_int_equal(wold_mesh_create_sphere(renderer, 1, &mesh), WOLD_ERROR_DEVICE);
        assert_int_equal(wold_renderer_wait(renderer), WOLD_ERROR_DEVICE);
        wold_renderer_destroy(renderer);
        s->errors = 0;
    }
}

/* Memory runs out at each buffer and image of a first frame in turn. */
static void a_frame_without_memory_fails_and_the_next_is_whole(void **state)
{
    diorama *d = *state;
    stage *s = d->s;
    furnish(d);
    stage_resize(s, 33, 19);
    stage_frame expected = diorama_draw(d, LIVE);
    const wold_frame_desc frame = wold_frame_defaults();
    wold_result result = WOLD_ERROR_MEMORY;
    int allocation = 0;
    while (result != WOLD_OK) {
        wold_view_destroy(s->view);
        s->view = stage_new_view(s);
        diorama_apply(d);
        wold_ticket ticket;
        left.allocations = ++allocation;
        result = wold_view_draw(s->view, &frame, &ticket);
        left.allocations = -1;
        if (result != WOLD_OK) {
            assert_int_equal(result, WOLD_ERROR_MEMORY);
            assert_int_equal(s->last_error, WOLD_DIAGNOSTIC_OUT_OF_MEMORY);
            s->errors = 0;
        }
        stage_frame next = diorama_draw(d, LIVE);
        assert_int_equal(stage_differing_pixels(&expected, &next, 0), 0);
        stage_frame_free(&next);
    }
    assert_true(allocation > 20);
    stage_frame_free(&expected);
}

int main(void)
{
    static const interception failing[] = {{"vkQueueSubmit2", (PFN_vkVoidFunction)submit},
                                           {"vkWaitSemaphores", (PFN_vkVoidFunction)wait_for},
                                           {"vkCreateBuffer", (PFN_vkVoidFunction)create_buffer},
                                           {"vkCreateImage", (PFN_vkVoidFunction)create_image},
                                           {0}};
    host.interceptions = failing;
    const struct CMUnitTest tests[] = {
        diorama_test(every_format_gets_the_pictures_bytes),
        diorama_test(two_views_share_an_image),
        diorama_test(two_renderers_share_the_device),
        diorama_test(depth_agrees_with_the_clip_matrix),
        diorama_test(a_frame_waits_for_one_semaphore_and_signals_the_other),
        diorama_test(bad_targets_and_hosts_are_refused),
        diorama_test(a_lost_device_is_an_error_from_then_on),
        diorama_test(a_frame_without_memory_fails_and_the_next_is_whole),
    };
    return cmocka_run_group_tests(tests, host_open, host_close);
}
