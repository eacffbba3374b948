/* --watch-shaders: recompiles, on another thread, the shaders whose sources have changed. */
#ifndef WOLD_VIEWER_SHADER_WATCH_H
#define WOLD_VIEWER_SHADER_WATCH_H

#include "notices.h"

typedef struct shader_watch shader_watch;

/* `folder` is Wold's src/, as it was when this program was built. Destroy it after a failure too.
 */
status shader_watch_create(const char *folder, notices *kept, shader_watch **made);

/* Call it in each frame. What fails to compile is reported, and leaves every shader as it is. Only
 * the device's failures are returned. */
wold_result shader_watch_update(shader_watch *shaders, wold_renderer *renderer);

/* Accepts null, as updating does. */
void shader_watch_destroy(shader_watch *shaders);

#endif
