#include "gpu/vulkan.h"

#include "base/os.h"

#include <stdlib.h>

#define VALIDATION_LAYER "VK_LAYER_KHRONOS_validation"

enum {
    MAX_SURFACE_EXTENSIONS = 32
};

wold_result vulkan_check(const vulkan *vk, VkResult result, const char *action)
{
    switch (result) {
    case VK_SUCCESS:
        return WOLD_OK;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return report_error(&vk->log, WOLD_DIAGNOSTIC_OUT_OF_MEMORY, NULL,
                            "could not %s: out of %s memory", action,
                            result == VK_ERROR_OUT_OF_HOST_MEMORY ? "host" : "device");
    case VK_ERROR_DEVICE_LOST:
        return report_error(&vk->log, WOLD_DIAGNOSTIC_DEVICE_FAILED, NULL,
                            "could not %s: the device was lost", action);
    default:
        return report_error(&vk->log, WOLD_DIAGNOSTIC_DEVICE_FAILED, NULL,
                            "could not %s: Vulkan error %d", action, (int)result);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL forward_validation(
    VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
    const VkDebugUtilsMessengerCallbackDataEXT *data, void *log)
{
    (void)types;
    const bool error = severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
    report_text(log, error ? WOLD_SEVERITY_ERROR : WOLD_SEVERITY_WARNING,
                WOLD_DIAGNOSTIC_VALIDATION, data->pMessageIdName, data->pMessage);
    return VK_FALSE;
}

static wold_result listen_to_validation(vulkan *vk)
{
    const VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = forward_validation,
        .pUserData = &vk->log,
    };
    return vulkan_check(vk,
                        vk->CreateDebugUtilsMessengerEXT(vk->instance, &info, NULL, &vk->messenger),
                        "listen to the validation layer");
}

static VkResult list_extensions(const vulkan *vk, VkPhysicalDevice device, uint32_t *count,
                                VkExtensionProperties *list)
{
    if (device)
        return vk->EnumerateDeviceExtensionProperties(device, NULL, count, list);
    return ((PFN_vkEnumerateInstanceExtensionProperties)vk->GetInstanceProcAddr(
        NULL, "vkEnumerateInstanceExtensionProperties"))(NULL, count, list);
}

wold_result vulkan_offers(const vulkan *vk, VkPhysicalDevice device, const char *extension,
                          bool *offered)
{
    const char *const action = "list the extensions";
    uint32_t count = 0;
    *offered = false;
    TRY(vulkan_check(vk, list_extensions(vk, device, &count, NULL), action));
    VkExtensionProperties *list = calloc((size_t)count + 1, sizeof *list);
    if (!list)
        return report_no_memory(&vk->log);
    const wold_result result = vulkan_check(vk, list_extensions(vk, device, &count, list), action);
    for (uint32_t i = 0; result == WOLD_OK && i < count; i++)
        *offered |= strcmp(list[i].extensionName, extension) == 0;
    free(list);
    return result;
}

typedef struct extension_list {
    const char *names[MAX_SURFACE_EXTENSIONS + 2];
    uint32_t count;
} extension_list;

/* The loader itself provides the debug extension, whose labels name the passes in profilers. */
static wold_result choose_extensions(vulkan *vk, const wold_renderer_desc *desc,
                                     extension_list *list)
{
    *list = (extension_list){{VK_EXT_DEBUG_UTILS_EXTENSION_NAME}, 1};
    checker check = {&vk->log, "renderer", WOLD_OK};
    check_range(&check, "surface_extension_count", desc->surface_extension_count, 0,
                MAX_SURFACE_EXTENSIONS);
    TRY(check.result);
    bool offered = false;
    for (uint32_t i = 0; i < desc->surface_extension_count; i++) {
        const char *name = desc->surface_extensions ? desc->surface_extensions[i] : NULL;
        if (!name)
            return report_null(&vk->log, "one of `surface_extensions`");
        TRY(vulkan_offers(vk, NULL, name, &offered));
        if (!offered)
            return report_error(&vk->log, WOLD_DIAGNOSTIC_MISSING_FEATURE, NULL,
                                "no Vulkan driver offers %s", name);
        list->names[list->count++] = name;
    }
    if (desc->surface_extension_count)
        TRY(vulkan_offers(vk, NULL, VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME,
                          &vk->has_color_spaces));
    if (vk->has_color_spaces)
        list->names[list->count++] = VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME;
    return WOLD_OK;
}

static VkResult create_instance(vulkan *vk, const extension_list *extensions, bool validation)
{
    const char *const layer = VALIDATION_LAYER;
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pEngineName = "Wold",
        .engineVersion =
            VK_MAKE_API_VERSION(0, WOLD_VERSION_MAJOR, WOLD_VERSION_MINOR, WOLD_VERSION_PATCH),
        .apiVersion = VK_API_VERSION_1_3,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .enabledLayerCount = validation,
        .ppEnabledLayerNames = &layer,
        .enabledExtensionCount = extensions->count,
        .ppEnabledExtensionNames = extensions->names,
    };
    const PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)vk->GetInstanceProcAddr(NULL, "vkCreateInstance");
    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = create(&info, NULL, &instance);
    if (result == VK_SUCCESS)
        vk->instance = instance;
    return result;
}

#define LOAD_FROM_INSTANCE(name)                                                                   \
    vk->name = (PFN_vk##name)vk->GetInstanceProcAddr(vk->instance, "vk" #name);
#define LOAD_FROM_DEVICE(name)                                                                     \
    vk->name = (PFN_vk##name)vk->GetDeviceProcAddr(objects->device, "vk" #name);

wold_result vulkan_open(vulkan *vk, const wold_renderer_desc *desc)
{
    const wold_log log = desc->log;
    bool validation = desc->validation;
    vk->log = log;
    vk->loader = os_open_vulkan_loader();
    if (vk->loader)
        vk->GetInstanceProcAddr =
            (PFN_vkGetInstanceProcAddr)os_find_function(vk->loader, "vkGetInstanceProcAddr");
    if (!vk->GetInstanceProcAddr)
        return report_error(&log, WOLD_DIAGNOSTIC_NO_DRIVER, NULL,
                            "the Vulkan loader was not found: " VULKAN_INSTALL_ADVICE);

    extension_list extensions;
    TRY(choose_extensions(vk, desc, &extensions));
    VkResult result = create_instance(vk, &extensions, validation);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        report_text(&log, WOLD_SEVERITY_WARNING, WOLD_DIAGNOSTIC_NO_VALIDATION_LAYER, NULL,
                    VALIDATION_LAYER " is not installed, so nothing is validated");
        validation = false;
        result = create_instance(vk, &extensions, false);
    }
    if (result != VK_SUCCESS)
        return report_error(&log, WOLD_DIAGNOSTIC_NO_DRIVER, NULL,
                            "no Vulkan driver could be started (error %d): " VULKAN_INSTALL_ADVICE,
                            (int)result);
    VULKAN_INSTANCE_FUNCTIONS(LOAD_FROM_INSTANCE)
    VULKAN_DEBUG_FUNCTIONS(LOAD_FROM_INSTANCE)
    return validation ? listen_to_validation(vk) : WOLD_OK;
}

wold_result vulkan_adopt(vulkan *vk, wold_log log, const wold_vulkan_desc *host)
{
    vk->log = log;
    if (!host->get_instance_proc_addr)
        return report_null(&log, "`get_instance_proc_addr`");
    if (!host->instance || !host->physical_device)
        return report_null(&log, "`instance` or `physical_device`");
    vk->instance = host->instance;
    vk->GetInstanceProcAddr = host->get_instance_proc_addr;
    VULKAN_INSTANCE_FUNCTIONS(LOAD_FROM_INSTANCE)
    if (host->debug_utils) {
        VULKAN_DEBUG_FUNCTIONS(LOAD_FROM_INSTANCE)
    }
    if (!vk->GetPhysicalDeviceFeatures2)
        return report_error(&log, WOLD_DIAGNOSTIC_MISSING_FEATURE, NULL,
                            "the instance was not made for Vulkan 1.3");
    return WOLD_OK;
}

void vulkan_load_device(vulkan *vk, const wold_vulkan_desc *objects)
{
    VULKAN_DEVICE_FUNCTIONS(LOAD_FROM_DEVICE)
    if (objects->swapchain) {
        VULKAN_SURFACE_FUNCTIONS(LOAD_FROM_INSTANCE)
        VULKAN_SWAPCHAIN_FUNCTIONS(LOAD_FROM_DEVICE)
    }
}

void vulkan_close(vulkan *vk)
{
    if (!vk->loader)
        return;
    if (vk->messenger)
        vk->DestroyDebugUtilsMessengerEXT(vk->instance, vk->messenger, NULL);
    if (vk->instance)
        vk->DestroyInstance(vk->instance, NULL);
    os_close_library(vk->loader);
}
