/* Where the mud is in a picture, as bounds_on_screen() gives it. Left is beyond right if none is.
 */
#ifndef WOLD_SCENE_MUD_ON_SCREEN_H
#define WOLD_SCENE_MUD_ON_SCREEN_H

#include "scene/shot.h"

vec4 mud_on_screen(const shot *s);

/* Of all that may lie under its water table. */
vec4 puddles_on_screen(const shot *s);

#endif
