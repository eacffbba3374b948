/* The table of settings: one row for each key of a scene file. Reading, overrides, the JSON Schema
 * and the reference page all walk these rows, so a new key is one row and one field. */
#ifndef WOLD_IO_SCENE_FILE_SETTINGS_H
#define WOLD_IO_SCENE_FILE_SETTINGS_H

#include <jansson.h>
#include <math.h>

#include "io/scene_file/key.h"

/* Each comment gives the C type that the value is stored as. */
typedef enum setting_type {
    SETTING_NUMBER,      /* double */
    SETTING_INTEGER,     /* double */
    SETTING_VECTOR,      /* double[length] */
    SETTING_VECTORS,     /* setting_items, each a double[length] that is filled up with NaN */
    SETTING_SWITCH,      /* bool */
    SETTING_OPEN_SWITCH, /* int: 0, 1, or SETTING_NO_CHOICE if it is left out */
    SETTING_CHOICE,      /* int: the position in `choices` */
    SETTING_TEXT,        /* const char * */
    SETTING_TIME,        /* double: seconds since 1970, from ISO 8601 */
    SETTING_FILE,        /* const char *: as a path from the current folder */
    SETTING_FACTOR,      /* setting_factor */
    SETTING_REFERENCE,   /* setting_reference */
    SETTING_REFERENCES,  /* setting_items, each a setting_reference */
    SETTING_PLACE,       /* setting_place */
    SETTING_GROUP,       /* the group's struct */
    SETTING_LIST,        /* setting_items, from an array of groups */
    SETTING_DICTIONARY,  /* setting_items, from an object of named groups */
    SETTING_INERT,       /* not stored: any value is accepted and has no effect yet */
    SETTING_UNBUILT      /* not stored: a feature that this version lacks, so it is refused */
} setting_type;

#define SETTING_MAX_LENGTH 4
#define SETTING_MAX_NAME_BYTES 200

typedef struct setting_range {
    double min, max;
    bool above_min; /* `min` itself is left out */
} setting_range;

typedef struct setting_group setting_group;

typedef struct setting {
    const char *name;
    size_t offset;
    setting_type type;
    uint32_t kinds; /* those of its group's kinds that it affects, as bits; 0 is all */
    const char *unit;
    const setting_range *range;
    double initial[SETTING_MAX_LENGTH];
    /* What leaving the key out means, where that is no fixed value. It is then stored as NaN, null
     * or SETTING_NO_CHOICE. */
    const char *absent;
    const char *help;
    const char *const *choices; /* ends with null */
    const char *absent_word;    /* a string that a number accepts as "left out" */
    const setting_group *group;
    uint8_t length, min_length;   /* of a vector; `min_length` 0 means exactly `length` */
    uint8_t min_count, max_count; /* of a list of vectors; `max_count` 0 means any */
    bool spreads;                 /* one number stands for a vector of equal ones */
    bool required;
} setting;

struct setting_group {
    const char *name;
    const char *where; /* the keys that hold it, for the reference page */
    const setting *rows;
    size_t row_count;
    size_t bytes;
    size_t given_offset;       /* of a bool that says the group was there; 0 if it has none */
    const char *shorthand;     /* a value that is not an object stands for {shorthand: value} */
    const char *how_to_switch; /* advice for one who writes true or false in place of the object */
    bool is_switch;            /* true stands for {}, and false for leaving it out */
    /* Where rows differ by kind: which one a value is, and a noun for each. */
    int (*kind)(const void *value);
    const char *const *kind_names;
    /* The rules that involve more than one row. */
    wold_result (*check)(const scene_key *key, const void *value);
};

#define SETTING_NO_CHOICE (-1)

static inline bool is_given(double number)
{
    return !isnan(number);
}

static inline double given_or(double number, double otherwise)
{
    return is_given(number) ? number : otherwise;
}

static inline bool switch_or(int open_switch, bool otherwise)
{
    return open_switch == SETTING_NO_CHOICE ? otherwise : open_switch != 0;
}

/* Something named by a string, or counted from 0. */
typedef struct setting_reference {
    const char *name;
    uint32_t index; /* if `name` is null */
    bool given;
} setting_reference;

/* A number, or else an image that holds one for each place. */
typedef struct setting_factor {
    double number;
    const char *file;
} setting_factor;

/* A position, or else an object. */
typedef struct setting_place {
    setting_reference object;
    double position[3];
    bool given;
} setting_place;

/* What a place that is a list must be. */
extern const setting setting_position;

typedef struct setting_items {
    void *values;
    const char **names; /* of a dictionary */
    uint32_t count;
    bool given;
} setting_items;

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
    double latitude, longitude, altitude, time, north;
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
    double time, position[3], rotation[3], look_at[3];
} path_key_settings;

typedef struct path_settings {
    setting_items keys;
    bool loop, smooth, face, pitch;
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
    bool scaled;
} attach_settings;

typedef struct dissolve_settings {
    setting_place target;
    double offset[3], radius, softness;
} dissolve_settings;

typedef struct camera_settings {
    setting_reference use;
    int projection;
    double position[3], look_at[3], up[3];
    double azimuth, elevation;
    double fov_y, height, near_m, far_m;
    int on_ground;
    path_settings path;
    attach_settings attach;
} camera_settings;

typedef struct exposure_settings {
    double ev100, compensation, adaptation, dark_adaptation, night;
} exposure_settings;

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
    MAP_SLOT_COUNT
} map_slot;

typedef struct material_settings {
    double base_color[4], metallic, roughness, emissive[3];
    double specular, specular_color[3], ior;
    double normal_scale, occlusion_strength, translucency;
    int alpha_mode;
    double alpha_cutoff;
    bool double_sided, unlit;
    map_settings maps[MAP_SLOT_COUNT];
} material_settings;

/* The shapes come first, in the order of their choices. */
typedef enum object_kind {
    OBJECT_BOX,
    OBJECT_PLANE,
    OBJECT_SPHERE,
    OBJECT_MODEL
} object_kind;

typedef struct object_settings {
    const char *name, *model, *material;
    int shape, light_shadows, dissolves, clears;
    bool lights, hidden, shadows, lod, on_ground;
    double size[3], radius;
    double position[3], rotation[3], scale[3];
    double id, emission_scale, align, bends_grass;
    setting_reference scene, variant;
    path_settings path;
    animation_settings animation;
    attach_settings attach;
} object_settings;

typedef struct light_settings {
    const char *name;
    int type, shadows;
    bool on_ground;
    double position[3], direction[3], color[3];
    double lux, candela, range, radius;
    double inner_angle, outer_angle, angular_diameter;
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
    double anisotropy, noise_size, wind[3];
    setting_items volumes;
} fog_settings;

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
    bool terrain_waits;
    double anisotropy, merged_triangles, fog_columns, lod_error, render_scale;
    bool light_culling, geometry_culling;
    bool shadows, lamp_shadows, occlusion_culling, lod, ambient_occlusion, reflections;
} quality_settings;

typedef struct post_settings {
    int tone_map;
    double bloom, paper_white, peak;
    bool dither;
} post_settings;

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

/* Where a layer lies, or a plant grows. */
typedef struct habitat_settings {
    double slope[2], altitude[2];
    const char *mask;
    int mask_channel;
} habitat_settings;

typedef struct layer_settings {
    const char *name, *folder, *albedo, *normal, *height, *occlusion;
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

typedef struct grass_settings {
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
    double scale[2], align, sink, sway, variation, distance, translucency;
} scatter_settings;

typedef struct terrain_settings {
    const char *file, *tint, *photo;
    fractal_settings fractal;
    int encoding;
    double cell_size[2], height_range[2], size[2], vertical_scale, position[3], fill_voids;
    double id, detail;
    setting_items layers, roads, clearings, scatter;
    grass_settings grass;
    bool curvature, masks_are_weights;
    bool given;
} terrain_settings;

typedef struct wind_settings {
    double velocity[2], gusts, gust_size;
} wind_settings;

typedef struct scene_settings {
    const char *schema;
    double version;
    site_settings site;
    environment_settings environment;
    clouds_settings clouds;
    camera_settings camera;
    exposure_settings exposure;
    setting_items cameras, materials, objects, lights;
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

/* Null if the group has no such row. */
const setting *setting_find(const setting_group *group, const char *name);

/* Whether `json` stands for the group with just its shorthand. */
bool setting_is_shorthand(const setting_group *group, const json_t *json);

/* The row that each item of a list of vectors or references must match. */
setting setting_of_item(const setting *row);

/* The key of a material's map. */
const char *setting_map_name(map_slot slot);

/* Completes "must be ...", as in "a list of 3 numbers from 0 to 1". */
phrase setting_expectation(const setting *row);

/* A new JSON number, which is written without a point if it is whole. */
json_t *setting_number(double number);

/* The row's default as a new JSON value; null if it has no fixed one. */
json_t *setting_default(const setting *row);

/* Refuses `key`, which is not in `group`, and names the nearest that is. */
wold_result setting_refuse_unknown(const setting_group *group, const scene_key *key,
                                   const char *name);

#endif
