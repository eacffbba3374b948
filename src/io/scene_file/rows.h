/* What the files that hold the table's rows share. */
#ifndef WOLD_IO_SCENE_FILE_ROWS_H
#define WOLD_IO_SCENE_FILE_ROWS_H

#include "io/scene_file/rules.h"

#define ROWS(array) .rows = (array), .row_count = sizeof(array) / sizeof *(array)
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define KIND_NAMES(...) .kind_names = ((const char *const[]){__VA_ARGS__, NULL})
#define RANGE(min, max) (&(const setting_range){min, max, false})
#define KIND(kind) (1U << (kind))
#define ON SETTING_SWITCH, .initial = {true}

static const setting_range fraction = {0, 1, false};
static const setting_range coordinate = {-WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M, false};
static const setting_range length = {0, 1e9, true};
static const setting_range distance = {0, 1e9, false};
static const setting_range strength = {0, 1e12, false};
static const setting_range weight = {0, 1e6, false};
static const setting_range factor = {-1e6, 1e6, false};
static const setting_range right_angle = {0, 90, false};
static const setting_range either_side = {-90, 90, false};
static const setting_range any_seed = {0, UINT32_MAX, false};
static const setting_range any_id = {1, WOLD_MAX_ID, false};

#define CLASS_ROW(field, usual)                                                                    \
    {                                                                                              \
        "class", AT(field), SETTING_TEXT,                                                          \
            .absent = (usual),                                                                     \
            .help = "What the `class` output shows: a built-in name, or one of your own."          \
    }

/* The two rows of a habitat's mask, in a struct whose AT is defined. */
#define MASK_ROWS                                                                                  \
    {"mask", AT(habitat.mask), SETTING_FILE, .file_kind = "mask",                                  \
     .help = "An image over the whole terrain, north at the top: black is none, and white all."},  \
    {                                                                                              \
        "mask_channel", AT(habitat.mask_channel), SETTING_CHOICE, CHOICES("r", "g", "b", "a"),     \
            .help = "Which part of `mask` counts."                                                 \
    }

/* Likewise, where a box is. */
#define BOX_ROWS                                                                                   \
    {"position", AT(box.position), SETTING_VECTOR, 0,                                              \
     "m",        &coordinate,      .length = 3,    .help = "Where its middle goes."},              \
        {"rotation",     AT(box.rotation),                                                         \
         SETTING_VECTOR, 0,                                                                        \
         "degrees",      &factor,                                                                  \
         .length = 3,    .help = "About X, then Y, then Z, of the fixed axes."},                   \
        {"on_ground", AT(box.on_ground), SETTING_SWITCH,                                           \
         .help = "Makes y a height above the terrain."},                                           \
    {                                                                                              \
        "name", AT(box.name), SETTING_TEXT, .help = "A label for people."                          \
    }

/* In table_of_particles.c. */
extern const setting_group effect_group, command_group, emitter_group, collider_group;

/* In table_of_boxes.c. */
extern const setting_group decal_group, probe_group, indirect_group;

/* In table_of_motion.c. */
extern const setting_group path_group, path_key_group, animation_group, cue_group, cache_group,
    attach_group, dissolve_group;

/* In table_of_terrain.c. */
extern const setting_group terrain_group, fractal_group, sculpt_group, layer_group, paint_group,
    road_group, clearing_group;

/* In table_of_vegetation.c. */
extern const setting_group grass_group, scatter_group, wind_group;

/* In table_of_soil.c. */
extern const setting_group soil_group, patch_group, water_group, ripple_group, stain_group,
    dirt_group, spoil_group;

/* In table_of_vehicles.c. */
extern const setting_group wheel_group, vehicle_group, route_group, control_group;

#endif
