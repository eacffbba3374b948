/* The window, the renderer that draws into it, and the swapchain between them. */
#ifndef WOLD_VIEWER_WINDOW_H
#define WOLD_VIEWER_WINDOW_H

#include <wold/display.h>

#include "notices.h"
#include "pipeline_cache.h"

typedef struct window {
    struct SDL_Window *handle;
    wold_renderer *renderer;
    VkSurfaceKHR surface;
    wold_display *display;
    wold_display_desc wish;
    pipeline_cache cache;
    bool is_stale;               /* set it after a change of size, of screen or of `wish` */
    bool is_software;            /* the device is a CPU */
    float px_per_point;          /* of the pointer's coordinates */
    float panel_scale;           /* 1 at 96 dots an inch */
    float desktop_dots_per_inch; /* 0 if it states none */
} window;

/* Starts SDL, which is loaded. Call window_close() after a failure too. */
status window_open(window *empty, const options *given, notices *kept);
void window_close(window *open);

/* Brings the display and the scales up to date, if they are stale. */
wold_result window_refit(window *open);

bool window_is_minimised(const window *open);
void window_toggle_full_screen(window *open);
void window_set_title(window *open, const char *title);

#endif
