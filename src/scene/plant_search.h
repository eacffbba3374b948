/* Finds the plants near a place. Stands are in the order of a quadtree, so a run of them, a grove,
 * is compact too, and a search skips most of a forest by the grove. */
#ifndef WOLD_SCENE_PLANT_SEARCH_H
#define WOLD_SCENE_PLANT_SEARCH_H

#include "scene/scene.h"

enum {
    GROVE_STANDS = 64
};

/* Around its stands, in x and z. */
typedef struct grove {
    vec2 low_m, high_m;
} grove;

/* After stands are added or removed. There must be room. */
void groves_gather(scene_scatters *scatters);

typedef struct plant_search {
    const scene_scatters *scatters;
    double x_m, z_m; /* from the heightfield's centre */
    double radius_m;
    uint32_t next_stand, next_plant, end_plant;
    uint32_t stand, plant; /* the last that was found */
} plant_search;

/* For the plants whose feet are within the radius, in the order of their numbers. */
plant_search plant_search_start(const wold_scene *scene, double x_m, double z_m, double radius_m);
bool plant_search_next(plant_search *search);

/* As it stands when nothing bends it. */
typedef struct plant_build {
    double height_m, crown_radius_m;
    bool sways, pliant;
} plant_build;

plant_build plant_build_of(const scene_scatters *scatters, uint32_t plant);

#endif
