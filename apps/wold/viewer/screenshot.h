#ifndef WOLD_VIEWER_SCREENSHOT_H
#define WOLD_VIEWER_SCREENSHOT_H

#include "notices.h"

/* For an `input` of a/b.json, b-001.EXTENSION, or the first such name that is free in the current
 * folder. Null without memory. free() the result. */
char *screenshot_free_path(const char *input, const char *extension);

/* Draws one more live frame, without the view's overlay, which is removed, and saves it as a PNG
 * under such a name. A file that cannot be written is reported, and is no failure. */
wold_result screenshot_take(wold_view *view, uint32_t width, uint32_t height, const char *input,
                            notices *kept);

#endif
