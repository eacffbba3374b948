#ifndef WOLD_VIEWER_SCREENSHOT_H
#define WOLD_VIEWER_SCREENSHOT_H

#include "notices.h"

/* Draws one more live frame, without the view's overlay, which is removed. For an `input` of
 * a/b.json it saves that in the current folder as b-001.png, or the first such name that is free.
 * A file that cannot be written is reported, and is no failure. */
wold_result screenshot_take(wold_view *view, uint32_t width, uint32_t height, const char *input,
                            notices *kept);

#endif
