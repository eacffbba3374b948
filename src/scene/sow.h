/* Finds where a scatter's plants stand. No GPU is involved. */
#ifndef WOLD_SCENE_SOW_H
#define WOLD_SCENE_SOW_H

#include "scene/scene.h"

typedef struct sowing {
    array plants; /* without their species */
    array stands;
} sowing;

/* Refuses what has too many sites. */
wold_result sow_check(const wold_scene *scene, const wold_scatter_desc *desc);

/* Free `sown` whether or not this succeeds. */
wold_result sow(const wold_scene *scene, const wold_scatter_desc *desc, const Species *species,
                sowing *sown);
void sowing_free(sowing *sown);

wold_transform plant_placement(const Plant *plant, const Species *species, dvec3 center_m);

/* Its parts. The quaternion is of unit length. */
dvec3 plant_quaternion(uvec2 bits, double *w);
double plant_scale(const Plant *plant, const Species *species);
dvec3 plant_foot(const Plant *plant, dvec3 center_m);

/* So that it holds this box too. */
void stand_widen(Stand *stand, vec3 low_m, vec3 high_m);

#endif
