/* The cameras that --camera asks for. */
#ifndef WOLD_APP_CAMERAS_H
#define WOLD_APP_CAMERAS_H

#include "command.h"

typedef struct camera_list {
    uint32_t count;
    uint32_t indices[WOLD_MAX_FILM_CAMERAS]; /* for wold_playback_use_camera() */
    char names[WOLD_MAX_FILM_CAMERAS][128];  /* for {camera} */
} camera_list;

/* Without --camera it is the one that the file chooses. */
status cameras_find(const options *given, const wold_scene_file *file, camera_list *found);

#endif
