/* Finds where a scatter's plants stand. No GPU is involved. */
#ifndef WOLD_SCENE_SOW_H
#define WOLD_SCENE_SOW_H

#include "scene/scene.h"

/* A square of sites that has plants. They are placed again a leaf at a time. */
typedef struct sown_leaf {
    uint32_t column, row;
    Stand stand; /* its plants count from the scatter's first */
} sown_leaf;

typedef struct sowing {
    array plants; /* new ones lack their species */
    array stands;
    array leaves; /* in the plants' order */
    /* The plants before and after these are copies of the earlier ones. */
    uint32_t first_placed, end_placed;
} sowing;

/* The plants of `entry` stay wherever none of the sets is near. Any of them may be null. */
typedef struct earlier_sowing {
    const scatter_entry *entry;
    bool keeps_nothing;
    const vertex_set *touched, *cleared, *covered;
} earlier_sowing;

/* Refuses what has too many sites. */
wold_result sow_check(const wold_log *log, const wold_heightfield_info *info,
                      const wold_scatter_desc *desc);

/* Free `sown` whether or not this succeeds. */
wold_result sow(const wold_scene *scene, const wold_scatter_desc *desc, const Species *species,
                const earlier_sowing *earlier, sowing *sown);
void sowing_free(sowing *sown);

/* For scatter_rows.c. `replaced` may be null. False when out of memory. */
bool scatter_make_room(scene_scatters *scatters, const scatter_entry *replaced, const sowing *sown);

/* There must be room. Unless it `is_new`, views and shadows notice only if some plant differs. */
void scatter_take_sowing(wold_scene *scene, uint32_t index, sowing *sown, bool is_new);
void scatter_remove_rows(wold_scene *scene, scatter_entry *entry);

wold_transform plant_placement(const Plant *plant, const Species *species, dvec3 center_m);

/* Its parts. The quaternion is of unit length. */
dvec3 plant_quaternion(uvec2 bits, double *w);
double plant_scale(const Plant *plant, const Species *species);
dvec3 plant_foot(const Plant *plant, dvec3 center_m);

/* So that it holds this box too. */
void stand_widen(Stand *stand, vec3 low_m, vec3 high_m);

#endif
