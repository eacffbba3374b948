/* Plants that boxes have pushed over. Each turns about its foot, in its own row and in those of its
 * instances, so every pass sees the same pose and no shader has anything to work out. */
#ifndef WOLD_SCENE_BENDING_H
#define WOLD_SCENE_BENDING_H

#include "scene/scene.h"

typedef struct pusher {
    dvec3 center_m;
    dvec3 half_axes_m[3];
    dvec3 normals[3]; /* of its faces, which lie so far from its centre: */
    double half_m[3];
    double radius_m; /* seen from above */
} pusher;

typedef struct bent_plant {
    uint32_t plant, stand;
    uvec2 upright; /* its own rotation */
    dvec3 way;     /* that it leans in: of unit length, and square to its upright stem */
    double angle_rad;
    double flat_rad;     /* at which it lies on the ground */
    double time_s;       /* of the angle */
    uint64_t stirred_in; /* a value of motion.frame */
} bent_plant;

/* One whose angle has changed in the present frame of motion. */
typedef struct stirred_plant {
    uint32_t plant, stand;
    wold_transform before;
} stirred_plant;

/* Null unless the plant is bent. */
const bent_plant *bending_find(const scene_scatters *scatters, uint32_t plant);
wold_transform bent_transform(const wold_scene *scene, const bent_plant *bent);

/* After the scene's time has changed. */
void bending_follow_clock(wold_scene *scene);

/* For a stand whose instances have just been made: they move as if they had been there. */
void bending_add_motion(wold_scene *scene, uint32_t stand);

/* Stands all upright, before plants are numbered anew. */
void bending_forget(wold_scene *scene);

#endif
