/* What the keys of `post` are read into. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_OF_POST_H
#define WOLD_IO_SCENE_FILE_SETTINGS_OF_POST_H

#include "io/scene_file/setting.h"

typedef struct post_settings {
    int tone_map;
    double bloom, paper_white, peak;
    bool dither;
} post_settings;

extern const setting_group post_group;
#define POST_GROUPS &post_group

#endif
