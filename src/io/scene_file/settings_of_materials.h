/* What the keys of `materials` are read into. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_OF_MATERIALS_H
#define WOLD_IO_SCENE_FILE_SETTINGS_OF_MATERIALS_H

#include "io/scene_file/setting.h"

typedef struct map_settings {
    const char *file;
    double uv_set;
    int wrap_u, wrap_v, mag_filter, min_filter, mip_filter;
    double offset[2], rotation, scale[2];
} map_settings;

typedef enum map_slot {
    MAP_BASE_COLOR,
    MAP_METALLIC_ROUGHNESS,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_EMISSIVE,
    MAP_SPECULAR,
    MAP_SPECULAR_COLOR,
    MAP_CLEARCOAT,
    MAP_CLEARCOAT_ROUGHNESS,
    MAP_CLEARCOAT_NORMAL,
    MAP_SHEEN_COLOR,
    MAP_SHEEN_ROUGHNESS,
    MAP_ANISOTROPY,
    MAP_IRIDESCENCE,
    MAP_IRIDESCENCE_THICKNESS,
    MAP_TRANSMISSION,
    MAP_THICKNESS,
    MAP_SLOT_COUNT
} map_slot;

typedef struct material_settings {
    double base_color[4], metallic, roughness, emissive[3];
    double specular, specular_color[3], ior;
    double normal_scale, occlusion_strength, translucency;
    int alpha_mode;
    double alpha_cutoff;
    double clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    double sheen_color[3], sheen_roughness;
    double anisotropy, anisotropy_rotation;
    double iridescence, iridescence_ior, iridescence_thickness[2];
    double transmission, thickness, attenuation_color[3], attenuation_distance;
    bool double_sided, unlit, specular_antialiasing;
    map_settings maps[MAP_SLOT_COUNT];
} material_settings;

extern const setting_group material_group, map_group;
#define MATERIAL_GROUPS &material_group, &map_group

/* The key of a material's map. */
const char *setting_map_name(map_slot slot);

#endif
