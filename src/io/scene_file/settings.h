/* What the keys of a scene file are read into. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_H
#define WOLD_IO_SCENE_FILE_SETTINGS_H

#include "io/scene_file/settings_of_materials.h"
#include "io/scene_file/settings_of_post.h"
#include "io/scene_file/settings_of_soil.h"

typedef enum environment_kind {
    ENVIRONMENT_UNIFORM,
    ENVIRONMENT_IMAGE,
    ENVIRONMENT_STUDIO,
    ENVIRONMENT_ATMOSPHERE,
    ENVIRONMENT_UNSTATED /* black, unless lighting.c chooses another */
} environment_kind;

/* The `kinds` of the rows that only the atmosphere has. Stating one asks for it. */
#define ATMOSPHERE_KINDS (1U << ENVIRONMENT_ATMOSPHERE | 1U << ENVIRONMENT_UNSTATED)

typedef struct site_settings {
    double latitude, longitude, altitude, time, time_rate, north;
} site_settings;

typedef struct sun_settings {
    double azimuth, elevation;
} sun_settings;

typedef struct clouds_settings {
    double cover, altitude, size, optical_depth, wind[2], seed;
} clouds_settings;

typedef struct environment_settings {
    int type;
    double luminance[3];
    const char *file;
    double scale, rotation;
    sun_settings sun;
    clouds_settings clouds;
    double haze, ground_albedo[3], sun_lux, night_lux, stars;
    double ground_radius_km, height_km;
    double rayleigh_scattering_per_km[3], rayleigh_scale_height_km;
    double mie_scattering_per_km[3], mie_extinction_per_km[3], mie_scale_height_km, mie_anisotropy;
    double ozone_absorption_per_km[3], ozone_bottom_km, ozone_peak_km, ozone_top_km;
} environment_settings;

typedef struct path_key_settings {
    double time, position[3], rotation[3], look_at[3], fov_y;
} path_key_settings;

typedef struct path_settings {
    setting_items keys;
    double clearance;
    bool loop, smooth, ease, face, pitch;
} path_settings;

typedef struct cue_settings {
    setting_reference clip;
    double start, fade, speed, offset;
    bool loop;
} cue_settings;

typedef struct animation_settings {
    cue_settings first;
    setting_items timeline;
    double period;
    bool given;
} animation_settings;

typedef struct attach_settings {
    setting_reference to, joint;
    bool scaled, upright;
} attach_settings;

typedef struct dissolve_settings {
    setting_place target;
    double offset[3], radius, softness;
} dissolve_settings;

typedef struct camera_settings {
    setting_reference use, watch;
    int projection;
    double position[3], look_at[3], up[3];
    double azimuth, elevation;
    setting_items camera_to_world;
    double fov_y, height, near_m, far_m;
    double fx, fy, cx, cy, image_size[2];
    int on_ground;
    path_settings path;
    attach_settings attach;
} camera_settings;

static inline bool has_focal_length(const camera_settings *camera)
{
    return is_given(camera->fx) || is_given(camera->fy);
}

typedef struct exposure_settings {
    double ev100, compensation, adaptation, dark_adaptation, night;
} exposure_settings;

/* The shapes come first, in the order of their choices. */
typedef enum object_kind {
    OBJECT_BOX,
    OBJECT_PLANE,
    OBJECT_SPHERE,
    OBJECT_MODEL,
    OBJECT_CACHE
} object_kind;

typedef struct cache_settings {
    const char *file;
    double start, speed, offset;
    bool loop;
} cache_settings;

typedef struct object_settings {
    const char *name, *class_name, *model, *material;
    int shape, light_shadows, dissolves, clears, stops_vehicles, catches_spray;
    bool lights, hidden, shadows, lod, on_ground, motion_blur, first_person;
    double size[3], radius;
    double position[3], rotation[3], scale[3];
    double id, emission_scale, align, bends_grass, decal_mask;
    setting_reference scene, variant;
    path_settings path;
    animation_settings animation;
    cache_settings cache;
    dirt_settings dirt;
    attach_settings attach;
} object_settings;

typedef struct light_settings {
    const char *name;
    int type, shadows;
    bool on_ground;
    double position[3], direction[3], color[3];
    double lux, candela, range, radius;
    double inner_angle, outer_angle, angular_diameter;
    setting_reference watch;
    path_settings path;
    attach_settings attach;
} light_settings;

typedef struct fog_volume_settings {
    const char *name;
    int shape;
    double size[3], radius;
    double position[3], rotation[3], scale[3];
    double extinction, albedo[3], noise, softness;
} fog_volume_settings;

typedef struct fog_settings {
    double extinction, height_falloff, base_height, albedo[3], noise;
    double anisotropy, noise_size, wind[3], seed;
    setting_items volumes;
} fog_settings;

typedef struct box_settings {
    const char *name;
    double position[3], rotation[3], size[3];
    bool on_ground;
} box_settings;

typedef struct decal_settings {
    box_settings box;
    const char *material;
    double order, receivers, fade[2], softness;
    double color_opacity, normal_opacity, roughness_opacity, emission_opacity;
} decal_settings;

typedef struct probe_settings {
    box_settings box;
    double offset[3], blend, bounces, face_size, range;
    bool ambient, follows_light;
} probe_settings;

typedef struct indirect_settings {
    double occlusion_radius, contact_shadows, reflection_roughness;
} indirect_settings;

typedef struct first_person_settings {
    double fov_y;
    bool hidden;
} first_person_settings;

typedef struct shadows_settings {
    int splits;
    double distance, cascade_size, soft_cascades, atlas_size;
    bool caching;
} shadows_settings;

typedef enum quality_preset {
    PRESET_LOW,
    PRESET_MEDIUM,
    PRESET_HIGH,
    PRESET_ULTRA,
    PRESET_COUNT
} quality_preset;

typedef struct quality_settings {
    int preset, antialiasing, terrain_culling;
    double grass_reach, grass_density;
    double draw_distance, terrain_memory, terrain_cell, impostor_size;
    bool terrain_waits, compress_textures;
    double anisotropy, merged_triangles, fog_columns, lod_error, render_scale;
    bool light_culling, geometry_culling, tile_binning;
    bool shadows, lamp_shadows, occlusion_culling, lod, ambient_occlusion, reflections;
} quality_settings;

typedef struct debug_settings {
    int view;
    const char *image;
    double level, slice, gain;
    camera_settings culling_camera;
} debug_settings;

typedef struct fractal_settings {
    double seed, height_range[2], hill_size, roughness, ridges;
    bool given;
} fractal_settings;

typedef struct layer_settings {
    const char *name, *class_name, *folder, *albedo, *normal, *height, *occlusion;
    int kind;
    setting_factor roughness;
    double tint[3], size, relief, variation, grass, cover;
    habitat_settings habitat;
    double slope_blend, altitude_blend, ragged;
} layer_settings;

typedef struct road_settings {
    const char *name;
    setting_items points;
    setting_reference layer;
    double width, shoulder, smoothing;
    bool levels, closed;
} road_settings;

typedef struct clearing_settings {
    const char *name;
    double position[3], size[2], rotation, rounding, shoulder;
    bool levels;
} clearing_settings;

typedef struct sculpt_settings {
    const char *file;
    double origin[2];
} sculpt_settings;

typedef struct paint_settings {
    setting_reference layer;
    const char *file;
} paint_settings;

typedef struct grass_settings {
    const char *name, *class_name;
    habitat_settings habitat; /* only its mask */
    double density, height[2], width[2], near_m, far_m;
    setting_items root_colors, tip_colors;
    double translucency, sway, lean, blades, seed, id;
    bool given;
} grass_settings;

typedef struct scatter_settings {
    object_settings object; /* only what says how it looks */
    double density, seed;
    setting_items layers;
    habitat_settings habitat;
    double area[4], stand_size, stand_cover, stand_seed, margin;
    double scale[2], align, sink, sway, variation, distance, translucency, pliant_height;
    bool stops_vehicles;
} scatter_settings;

typedef struct terrain_settings {
    const char *name, *file, *tint, *photo;
    fractal_settings fractal;
    sculpt_settings sculpt;
    int encoding;
    double cell_size[2], height_range[2], size[2], vertical_scale, position[3], fill_voids;
    double id, detail;
    setting_items layers, paint, roads, clearings, scatter;
    grass_settings grass;
    soil_settings soil;
    bool curvature, masks_are_weights;
    bool given;
} terrain_settings;

typedef struct wind_settings {
    double velocity[2], gusts, gust_size;
} wind_settings;

typedef struct class_settings {
    double number;
} class_settings;

typedef struct scene_settings {
    const char *schema;
    double version, seed;
    site_settings site;
    environment_settings environment;
    clouds_settings clouds;
    camera_settings camera;
    exposure_settings exposure;
    setting_items cameras, classes, materials, objects, lights, decals, probes;
    setting_items effects, emitters, colliders;
    setting_items water, ripples, stains, wheels, vehicles;
    spoil_settings spoil;
    indirect_settings indirect;
    first_person_settings first_person;
    terrain_settings terrain;
    wind_settings wind;
    fog_settings fog;
    dissolve_settings dissolve;
    shadows_settings shadows;
    quality_settings quality;
    post_settings post;
    debug_settings debug;
} scene_settings;

/* Every group, the whole file first. Ends with null. */
extern const setting_group *const scene_groups[];

#endif
