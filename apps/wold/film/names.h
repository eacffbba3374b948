/* File names with places for a frame's number, as %04d, and for a camera's name, as {camera}. All
 * else in them is text. */
#ifndef WOLD_APP_FILM_NAMES_H
#define WOLD_APP_FILM_NAMES_H

#include <stdbool.h>
#include <stdint.h>

bool name_has_number(const char *pattern);
bool name_has_camera(const char *pattern);

/* With a null `camera`, {camera} stays. Null without memory. free() the result. */
char *name_of_frame(const char *pattern, uint32_t frame, const char *camera);

#endif
