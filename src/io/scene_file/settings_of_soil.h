/* What `terrain.soil`, `spoil` and `dirt` are read into. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_OF_SOIL_H
#define WOLD_IO_SCENE_FILE_SETTINGS_OF_SOIL_H

#include "io/scene_file/setting.h"

/* Where a layer or the soil lies, or a plant grows. */
typedef struct habitat_settings {
    double slope[2], altitude[2];
    const char *mask;
    int mask_channel;
} habitat_settings;

typedef struct earth_settings {
    int preset;
    double n, kc, kphi, cohesion, friction_angle;
    double shear_modulus, repose_angle, compaction, depth, color[3];
    double wetness;
} earth_settings;

/* A rounded rectangle on the map. */
typedef struct plot_settings {
    const char *name;
    double size[2], rotation, rounding;
} plot_settings;

typedef struct patch_settings {
    plot_settings plot;
    earth_settings earth;
    double position[2], edge, bare;
} patch_settings;

typedef struct soil_settings {
    earth_settings earth;
    setting_items patches;
    habitat_settings habitat; /* only its mask */
    const char *file;
    double distance;
    bool tint;
    bool given;
} soil_settings;

typedef struct spoil_settings {
    double lumps, clods, adhesion, seed, drying;
    bool thrown;
} spoil_settings;

typedef struct dirt_settings {
    double amount, height, color[3], wetness;
    bool given;
} dirt_settings;

#endif
