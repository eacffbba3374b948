/* File names with places for a frame's number, as %04d, and for a camera's name, as {camera}. All
 * else in them is text. A bare %d is a place too, unless a letter follows, as in 100%done. */
#ifndef WOLD_APP_FILM_NAMES_H
#define WOLD_APP_FILM_NAMES_H

#include <stdbool.h>
#include <stdint.h>

bool name_has_number(const char *pattern);
bool name_has_camera(const char *pattern);

/* With a null `camera`, {camera} stays. Null without memory. free() the result. */
char *name_of_frame(const char *pattern, uint32_t frame, const char *camera);

/* The same for a file that is no single frame's: numbers' places stay. */
char *name_of_camera(const char *pattern, const char *camera);

/* Whether `name` is what `pattern` gives for some frame, and for which. It must have a number. */
bool name_find_frame(const char *pattern, const char *camera, const char *name, uint32_t *frame);

#endif
