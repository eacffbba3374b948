/* What the keys of `post` are read into. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_OF_POST_H
#define WOLD_IO_SCENE_FILE_SETTINGS_OF_POST_H

#include "io/scene_file/setting.h"

typedef struct motion_blur_settings {
    double shutter;
    bool given;
} motion_blur_settings;

typedef struct depth_of_field_settings {
    double aperture, focus_distance, sensor_height;
    bool given;
} depth_of_field_settings;

typedef struct heat_haze_settings {
    double position[3], size[3];
    double strength, ripple, rise;
    const char *name;
} heat_haze_settings;

typedef struct distortion_settings {
    double strength;
    setting_items sources;
} distortion_settings;

/* Of lens dirt, or of a LUT. */
typedef struct file_effect_settings {
    double strength;
    const char *file;
    bool given;
} file_effect_settings;

typedef struct white_balance_settings {
    double temperature, tint;
} white_balance_settings;

typedef struct grading_settings {
    double contrast, saturation;
    double shadows[3], midtones[3], highlights[3], lift[3];
} grading_settings;

typedef struct post_settings {
    int tone_map;
    double bloom, bloom_threshold, paper_white, peak;
    double flare, vignette, chromatic_aberration, sharpen;
    motion_blur_settings motion_blur;
    depth_of_field_settings depth_of_field;
    distortion_settings distortion;
    file_effect_settings lens_dirt, lut;
    white_balance_settings white_balance;
    grading_settings grading;
    bool dither;
} post_settings;

extern const setting_group post_group, motion_blur_group, depth_of_field_group, distortion_group,
    heat_haze_group, lens_dirt_group, white_balance_group, grading_group, lut_group;
#define POST_GROUPS                                                                                \
    &post_group, &motion_blur_group, &depth_of_field_group, &distortion_group, &heat_haze_group,   \
        &lens_dirt_group, &white_balance_group, &grading_group, &lut_group

#endif
