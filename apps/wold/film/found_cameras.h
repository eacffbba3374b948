/* The cameras that a name with {camera} stands for, told from the files that are there. */
#ifndef WOLD_APP_FILM_FOUND_CAMERAS_H
#define WOLD_APP_FILM_FOUND_CAMERAS_H

#include <wold/film.h>

#include "command.h"

#define MAX_CAMERA_NAME 256

typedef struct found_cameras {
    char names[WOLD_MAX_FILM_CAMERAS][MAX_CAMERA_NAME]; /* sorted */
    uint32_t count;
} found_cameras;

/* Adds those that have a file for any frame from `first` to `last`. */
status find_cameras(const char *pattern, uint32_t first, uint32_t last, found_cameras *found);

#endif
