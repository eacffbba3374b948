/* The character as it is seen: one of the demo's figures, on foot or on its horse. */
#ifndef WOLD_VIEWER_AVATAR_H
#define WOLD_VIEWER_AVATAR_H

#include <wold/scene.h>

#include "walker.h"

typedef struct avatar avatar;

/* Null without memory. The figures are generated on another thread, and appear when they are ready.
 */
avatar *avatar_create(void);

/* These three accept null. */
void avatar_destroy(avatar *a);
void avatar_hide(avatar *a, wold_scene *scene);
void avatar_forget_scene(avatar *a); /* once that is destroyed */

/* After each step of the walker. */
void avatar_step(avatar *a, const walker *w, const land *ground, double step_s);

/* Puts it in the scene, if it is not there yet, and poses it. */
wold_result avatar_show(avatar *a, wold_scene *scene);

#endif
