#include "window.h"

#include <math.h>

#include "os.h"
#include "sdl.h"

#define MAX_SURFACE_EXTENSIONS 16
/* Of the usual width and height. The editor's panels need more room. */
#define SOFTWARE_SHARE 0.5F
#define SOFTWARE_EDITOR_SHARE 0.75F

static status start_video(void)
{
    sdl.SetMainReady();
    sdl.SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl.SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    const char *driver = sdl.Init(SDL_INIT_VIDEO) == 0 ? sdl.GetCurrentVideoDriver() : NULL;
    /* SDL falls back on these two, which show nothing. */
    if (!driver || strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)
        return FAIL(STATUS_FAILED, "there is no display to open a window on; set DISPLAY or "
                                   "WAYLAND_DISPLAY, or use `wold render`, which needs none");
    sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER); /* without it there is still the keyboard */
    return STATUS_DONE;
}

static status start_device(window *open, const options *given, notices *kept)
{
    const char *extensions[MAX_SURFACE_EXTENSIONS];
    unsigned count = MAX_SURFACE_EXTENSIONS;
    if (!sdl.Vulkan_GetInstanceExtensions(open->handle, &count, extensions))
        return FAIL(STATUS_FAILED, "Vulkan cannot draw into the window: %s", sdl.GetError());
    open->cache = pipeline_cache_load();
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = notices_log(kept);
    desc.device = given->device;
    desc.validation = given->validate;
    desc.full_barriers = given->full_barriers;
    desc.pipeline_cache = open->cache.bytes;
    desc.pipeline_cache_bytes = open->cache.size;
    desc.surface_extensions = extensions;
    desc.surface_extension_count = count;
    if (wold_renderer_create(&desc, &open->renderer) != WOLD_OK)
        return notices_read(kept).seen.last_error == WOLD_DIAGNOSTIC_NO_SUCH_DEVICE
                   ? STATUS_BAD_INPUT
                   : STATUS_FAILED;
    open->is_software = wold_renderer_device(open->renderer)->kind == WOLD_DEVICE_CPU;
    return STATUS_DONE;
}

/* Where points are pixels, as on X11, the screen's density must tell. Some screens misstate theirs,
 * so it never leaves less than 540 points of height. */
static float scale_of_screen(const window *open)
{
    const int screen = sdl.GetWindowDisplayIndex(open->handle);
    float dots_per_inch = open->desktop_dots_per_inch;
    SDL_DisplayMode mode;
    if ((!(dots_per_inch > 0) && sdl.GetDisplayDPI(screen, NULL, NULL, &dots_per_inch) != 0) ||
        sdl.GetDesktopDisplayMode(screen, &mode) != 0)
        return 1;
    const float scale = fminf(dots_per_inch / 96, (float)mode.h / 540);
    return fmaxf(1, floorf(4 * scale + 0.2F) / 4);
}

static void measure(window *open)
{
    int width = 0, height = 0, width_px = 0, height_px = 0;
    sdl.GetWindowSize(open->handle, &width, &height);
    sdl.Vulkan_GetDrawableSize(open->handle, &width_px, &height_px);
    open->wish.width = (uint32_t)width_px;
    open->wish.height = (uint32_t)height_px;
    open->px_per_point = width > 0 && width_px > 0 ? (float)width_px / (float)width : 1;
    /* Rounded, or each resize on a fractional scale would rebuild the font. */
    open->panel_scale =
        open->px_per_point > 1 ? roundf(4 * open->px_per_point) / 4 : scale_of_screen(open);
}

status window_open(window *empty, const options *given, notices *kept)
{
    TRY(start_video());
    if (strcmp(sdl.GetCurrentVideoDriver(), "x11") == 0) /* SDL2 passes over the desktop's scale */
        empty->desktop_dots_per_inch = os_x11_dots_per_inch();
    const int centered = (int)SDL_WINDOWPOS_CENTERED;
    empty->handle = sdl.CreateWindow(
        "Wold", centered, centered, (int)given->width, (int)given->height,
        SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    if (!empty->handle)
        return FAIL(
            STATUS_FAILED,
            "no window could be opened: %s; `wold devices` tells whether there is a Vulkan driver",
            sdl.GetError());
    TRY(start_device(empty, given, kept));
    measure(empty);
    if (!given->has_size) {
        const float points = empty->px_per_point > 1 ? 1 : empty->panel_scale;
        const float software_share =
            given->command->bit & FOR_EDIT ? SOFTWARE_EDITOR_SHARE : SOFTWARE_SHARE;
        const float share = points * (empty->is_software ? software_share : 1);
        sdl.SetWindowSize(empty->handle, (int)(share * (float)given->width),
                          (int)(share * (float)given->height));
        sdl.SetWindowPosition(empty->handle, centered, centered);
    }
    sdl.ShowWindow(empty->handle);
    if (!sdl.Vulkan_CreateSurface(empty->handle, wold_renderer_vulkan(empty->renderer)->instance,
                                  &empty->surface))
        return FAIL(STATUS_FAILED, "Vulkan cannot draw into the window: %s", sdl.GetError());
    empty->wish = wold_display_defaults();
    empty->wish.vsync = !given->no_vsync;
    empty->wish.allows_hdr = !given->no_hdr;
    measure(empty);
    return status_of(
        wold_display_create(empty->renderer, empty->surface, &empty->wish, &empty->display));
}

void window_close(window *open)
{
    wold_display_destroy(open->display);
    if (open->surface) {
        const wold_vulkan_desc *vulkan = wold_renderer_vulkan(open->renderer);
        const PFN_vkDestroySurfaceKHR destroy =
            (PFN_vkDestroySurfaceKHR)vulkan->get_instance_proc_addr(vulkan->instance,
                                                                    "vkDestroySurfaceKHR");
        destroy(vulkan->instance, open->surface, NULL);
    }
    wold_renderer_destroy(open->renderer);
    pipeline_cache_free(&open->cache);
    if (open->handle)
        sdl.DestroyWindow(open->handle);
    sdl.Quit();
}

wold_result window_refit(window *open)
{
    if (!open->is_stale)
        return WOLD_OK;
    open->is_stale = false;
    measure(open);
    return wold_display_update(open->display, &open->wish);
}

bool window_is_minimised(const window *open)
{
    return sdl.GetWindowFlags(open->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
}

void window_toggle_full_screen(window *open)
{
    const bool is_full = sdl.GetWindowFlags(open->handle) & SDL_WINDOW_FULLSCREEN;
    sdl.SetWindowFullscreen(open->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    open->is_stale = true;
}

void window_set_title(window *open, const char *title)
{
    if (strcmp(title, sdl.GetWindowTitle(open->handle)) != 0)
        sdl.SetWindowTitle(open->handle, title);
}
