/* A host that owns its instance, device and swapchain, and has Wold draw two views of one scene
 * side by side into it. `own_swapchain FRAMES` stops by itself. The window keeps its size, to keep
 * this short. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_vulkan.h>
#include <stdio.h>
#include <stdlib.h>
#include <wold/display.h>
#include <wold/wold.h>

#define WIDTH 640
#define HEIGHT 320
#define MOST 64 /* of anything that Vulkan lists */

/* WOLD_OK and VK_SUCCESS are both 0. */
#define MUST(call) must((call) == 0, #call)

static void must(bool succeeded, const char *call)
{
    if (succeeded)
        return;
    (void)fprintf(stderr, "failed: %s %s\n", call, SDL_GetError());
    exit(1);
}

typedef struct host {
    wold_vulkan_desc vulkan;
    VkSurfaceKHR surface;
    VkSurfaceFormatKHR format;
    VkExtent2D size;
    VkSwapchainKHR swapchain;
    uint32_t image_count;
    VkImage images[MOST];
    VkImageView views[MOST];
    VkSemaphore drawn[MOST];
    VkFence acquired;
} host;

/* For a host whose other threads use the queue too. */
static void lock(void *mutex)
{
    SDL_LockMutex(mutex);
}

static void unlock(void *mutex)
{
    SDL_UnlockMutex(mutex);
}

static void create_instance(host *h, SDL_Window *window, uint32_t api_version)
{
    const char *extensions[MOST];
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = api_version},
        .enabledExtensionCount = MOST,
        .ppEnabledExtensionNames = extensions};
    MUST(!SDL_Vulkan_GetInstanceExtensions(window, &info.enabledExtensionCount, extensions));
    MUST(vkCreateInstance(&info, NULL, &h->vulkan.instance));
    MUST(!SDL_Vulkan_CreateSurface(window, h->vulkan.instance, &h->surface));
    h->vulkan.get_instance_proc_addr = vkGetInstanceProcAddr;
}

/* The first that suits Wold and can present. */
static void choose_device(host *h)
{
    VkPhysicalDevice devices[MOST];
    uint32_t count = MOST;
    VkBool32 presents = VK_FALSE;
    MUST(vkEnumeratePhysicalDevices(h->vulkan.instance, &count, devices));
    for (uint32_t i = 0; i < count && !presents; i++) {
        h->vulkan.physical_device = devices[i];
        if (wold_vulkan_check_device(&h->vulkan, (wold_log){0}) == WOLD_OK)
            MUST(vkGetPhysicalDeviceSurfaceSupportKHR(devices[i], h->vulkan.queue_family,
                                                      h->surface, &presents));
    }
    must(presents, "finding a device");
}

static void create_device(host *h, wold_vulkan_needs *needs)
{
    const char *extensions[MOST] = {VK_KHR_SWAPCHAIN_EXTENSION_NAME};
    for (uint32_t i = 0; i < needs->extension_count; i++)
        extensions[1 + i] = needs->extensions[i];
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &needs->features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos =
            &(VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                       .queueFamilyIndex = h->vulkan.queue_family,
                                       .queueCount = 1,
                                       .pQueuePriorities = (float[]){1}},
        .enabledExtensionCount = 1 + needs->extension_count,
        .ppEnabledExtensionNames = extensions};
    MUST(vkCreateDevice(h->vulkan.physical_device, &info, NULL, &h->vulkan.device));
    vkGetDeviceQueue(h->vulkan.device, h->vulkan.queue_family, 0, &h->vulkan.queue);
    h->vulkan.lock_queue = lock;
    h->vulkan.unlock_queue = unlock;
    h->vulkan.user = SDL_CreateMutex();
}

static void create_swapchain(host *h)
{
    VkDevice device = h->vulkan.device;
    VkSurfaceFormatKHR formats[MOST];
    VkSurfaceCapabilitiesKHR limits;
    uint32_t count = MOST;
    MUST(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(h->vulkan.physical_device, h->surface, &limits));
    MUST(vkGetPhysicalDeviceSurfaceFormatsKHR(h->vulkan.physical_device, h->surface, &count,
                                              formats) < 0);
    MUST(!wold_display_choose_format(formats, count, false, &h->format));
    h->size = limits.currentExtent.width == UINT32_MAX ? (VkExtent2D){WIDTH, HEIGHT}
                                                       : limits.currentExtent;
    const VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                           .surface = h->surface,
                                           .minImageCount = limits.minImageCount,
                                           .imageFormat = h->format.format,
                                           .imageColorSpace = h->format.colorSpace,
                                           .imageExtent = h->size,
                                           .imageArrayLayers = 1,
                                           .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                           .preTransform = limits.currentTransform,
                                           .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                           .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    MUST(vkCreateSwapchainKHR(device, &info, NULL, &h->swapchain));
    MUST(vkGetSwapchainImagesKHR(device, h->swapchain, &h->image_count, NULL));
    MUST(h->image_count > MOST ||
         vkGetSwapchainImagesKHR(device, h->swapchain, &h->image_count, h->images));
    for (uint32_t i = 0; i < h->image_count; i++) {
        const VkImageViewCreateInfo view = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
            .image = h->images[i],
            .viewType = VK_IMAGE_VIEW_TYPE_2D,
            .format = h->format.format,
            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        MUST(vkCreateImageView(device, &view, NULL, &h->views[i]));
        MUST(vkCreateSemaphore(device, &semaphore, NULL, &h->drawn[i]));
    }
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    MUST(vkCreateFence(device, &fence, NULL, &h->acquired));
}

static void destroy(const host *h)
{
    VkDevice device = h->vulkan.device;
    MUST(vkDeviceWaitIdle(device));
    for (uint32_t i = 0; i < h->image_count; i++) {
        vkDestroyImageView(device, h->views[i], NULL);
        vkDestroySemaphore(device, h->drawn[i], NULL);
    }
    vkDestroyFence(device, h->acquired, NULL);
    vkDestroySwapchainKHR(device, h->swapchain, NULL);
    vkDestroyDevice(device, NULL);
    vkDestroySurfaceKHR(h->vulkan.instance, h->surface, NULL);
    vkDestroyInstance(h->vulkan.instance, NULL);
    SDL_DestroyMutex(h->vulkan.user);
}

static wold_scene *make_scene(wold_renderer *renderer)
{
    wold_scene *scene;
    wold_environment_desc air = wold_environment_defaults();
    air.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    wold_material_desc red = wold_material_defaults();
    red.base_color[1] = red.base_color[2] = 0.03F;
    wold_instance_desc box = wold_instance_defaults();
    box.transform.position_m[1] = 1;
    MUST(wold_scene_create(renderer, &scene) || wold_scene_set_environment(scene, &air) ||
         wold_mesh_create_box(renderer, (float[]){1, 2, 1}, &box.mesh) ||
         wold_material_create(renderer, &red, &box.material) ||
         wold_instance_create(scene, &box, NULL));
    return scene;
}

/* The left view circles the box, and the right one looks down on it. */
static void draw(const host *h, wold_view *const views[2], uint32_t image, double turn)
{
    wold_vulkan_target target = wold_vulkan_target_defaults();
    target.color.image = h->images[image];
    target.color.view = h->views[image];
    target.color.format = h->format.format;
    target.color_space = h->format.colorSpace;
    target.size = h->size;
    const VkExtent2D half = {h->size.width / 2, h->size.height};
    for (int side = 0; side < 2; side++) {
        wold_camera_desc camera = wold_camera_defaults();
        memcpy(camera.position_m, (double[]){4 * SDL_sin(turn), side ? 9 : 1.5, 4 * SDL_cos(turn)},
               sizeof camera.position_m);
        memcpy(camera.look_at_m, (double[]){0, 1, 0}, sizeof camera.look_at_m);
        target.area = (VkRect2D){{side * (int32_t)half.width, 0}, half};
        if (side == 1) { /* it keeps what the first has drawn, and hands the image over */
            target.color.layout_before = target.color.layout_after;
            target.color.layout_after = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
            target.signal = h->drawn[image];
        }
        MUST(wold_view_set_camera(views[side], &camera) ||
             wold_view_draw_to(views[side], &target, NULL, NULL));
    }
}

static void show(const host *h, wold_view *const views[2], uint32_t frame)
{
    VkDevice device = h->vulkan.device;
    uint32_t image;
    /* A host that cannot spare this wait acquires with a semaphore, and gives it as `wait`. */
    MUST(vkAcquireNextImageKHR(device, h->swapchain, UINT64_MAX, VK_NULL_HANDLE, h->acquired,
                               &image) < 0);
    MUST(vkWaitForFences(device, 1, &h->acquired, VK_TRUE, UINT64_MAX) ||
         vkResetFences(device, 1, &h->acquired));
    draw(h, views, image, 0.01 * frame);
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &h->drawn[image],
                                   .swapchainCount = 1,
                                   .pSwapchains = &h->swapchain,
                                   .pImageIndices = &image};
    lock(h->vulkan.user);
    MUST(vkQueuePresentKHR(h->vulkan.queue, &info) < 0);
    unlock(h->vulkan.user);
}

int main(int argc, char **argv)
{
    SDL_Window *window = SDL_CreateWindow("Two views", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_VULKAN);
    must(window, "opening a window");
    wold_vulkan_needs needs = wold_vulkan_needs_defaults();
    MUST(wold_vulkan_get_needs(&needs));
    host h = {.vulkan = wold_vulkan_defaults()};
    create_instance(&h, window, needs.api_version);
    choose_device(&h);
    create_device(&h, &needs);
    create_swapchain(&h);

    wold_renderer *renderer;
    wold_view *views[2];
    MUST(wold_renderer_create_on(&h.vulkan, NULL, &renderer));
    wold_scene *scene = make_scene(renderer);
    for (int side = 0; side < 2; side++)
        MUST(wold_view_create(scene, h.size.width / 2, h.size.height, &views[side]));
    const uint32_t frames = argc > 1 ? (uint32_t)SDL_atoi(argv[1]) : UINT32_MAX;
    for (uint32_t frame = 0; frame < frames && !SDL_QuitRequested(); frame++)
        show(&h, views, frame);

    wold_renderer_destroy(renderer);
    destroy(&h);
    SDL_Quit();
    return 0;
}
