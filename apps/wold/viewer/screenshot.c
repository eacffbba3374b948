#include "screenshot.h"

#include <stdlib.h>

#include <wold/image.h>
#include <wold/overlay.h>

#include "os.h"
#include "text.h"

char *screenshot_free_path(const char *input, const char *extension)
{
    const char *name = os_file_name(input), *dot = strrchr(name, '.');
    const int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    for (int number = 1;; number++) {
        char *path = text_format("%.*s-%03d.%s", length, name, number, extension);
        if (!path || !os_stamp_of(path).changed)
            return path;
        free(path);
    }
}

static wold_result draw(wold_view *view, void *pixels, size_t size)
{
    const wold_overlay_desc none = wold_overlay_defaults();
    wold_frame_desc frame = wold_frame_defaults();
    frame.elapsed_s = 0;
    wold_ticket ticket;
    wold_result result = wold_view_set_overlay(view, &none);
    if (result == WOLD_OK)
        result = wold_view_draw(view, &frame, &ticket);
    if (result != WOLD_OK)
        return result;
    result = wold_view_read(view, ticket, WOLD_OUTPUT_COLOR, pixels, size);
    wold_view_release(view, ticket);
    return result;
}

wold_result screenshot_take(wold_view *view, uint32_t width, uint32_t height, const char *input,
                            notices *kept)
{
    const size_t size = (size_t)width * height * wold_output_pixel_bytes(WOLD_OUTPUT_COLOR);
    void *pixels = malloc(size);
    const wold_result result = pixels ? draw(view, pixels, size) : WOLD_ERROR_MEMORY;
    char *path = result == WOLD_OK ? screenshot_free_path(input, "png") : NULL;
    const wold_image image = wold_image_of(pixels, width, height, WOLD_PIXELS_RGBA8);
    if (path && wold_image_save(path, &image, notices_log(kept)) == WOLD_OK)
        notices_say(kept, "wrote %s", path);
    const bool lacks_memory = result == WOLD_OK && !path;
    free(path);
    free(pixels);
    return lacks_memory ? WOLD_ERROR_MEMORY : result;
}
