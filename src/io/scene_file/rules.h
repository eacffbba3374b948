/* The rules that involve more than one key of a group. Each takes that group's struct. */
#ifndef WOLD_IO_SCENE_FILE_RULES_H
#define WOLD_IO_SCENE_FILE_RULES_H

#include <wold/vegetation.h>

#include "io/scene_file/settings.h"
#include "io/scene_file/vector.h"

int environment_kind_of(const void *value); /* an environment_kind */
int object_kind_of(const void *value);      /* an object_kind */
int light_kind_of(const void *value);       /* a wold_light_type */
int fog_volume_kind_of(const void *value);  /* a wold_fog_shape */

/* The lengths of its three axes, after `scale`; negative if they are mirrored. */
vector fog_volume_sides_m(const fog_volume_settings *volume);

wold_result check_environment(const scene_key *key, const void *value);
wold_result check_camera(const scene_key *key, const void *value);
wold_result check_material(const scene_key *key, const void *value);
wold_result check_object(const scene_key *key, const void *value);
wold_result check_light(const scene_key *key, const void *value);
wold_result check_path(const scene_key *key, const void *value);
wold_result check_animation(const scene_key *key, const void *value);
wold_result check_shadows(const scene_key *key, const void *value);
wold_result check_fog(const scene_key *key, const void *value);
wold_result check_fog_volume(const scene_key *key, const void *value);
/* Refuses a `high` that is below `low`. */
wold_result check_order(const scene_key *owner, const char *low_name, double low,
                        const char *high_name, double high);

/* Refuses a time that is not after the one of the item before. */
wold_result check_later(const scene_key *item, const char *name, double time_s, double before_s);

wold_result check_debug(const scene_key *key, const void *value);

/* In rules_of_terrain.c. */

typedef enum terrain_kind {
    TERRAIN_FROM_FILE,
    TERRAIN_GENERATED
} terrain_kind;

int terrain_kind_of(const void *value);
int scatter_kind_of(const void *value); /* an object_kind */

wold_result check_terrain(const scene_key *key, const void *value);
wold_result check_fractal(const scene_key *key, const void *value);
wold_result check_sculpt(const scene_key *key, const void *value);
wold_result check_layer(const scene_key *key, const void *value);
wold_result check_grass(const scene_key *key, const void *value);
wold_result check_scatter_entry(const scene_key *key, const void *value);

#endif
