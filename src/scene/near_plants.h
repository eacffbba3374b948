/* Makes instances of the plants that a view may draw as meshes. Shaders then choose, plant by
 * plant, so it does not show which other views there are. */
#ifndef WOLD_SCENE_NEAR_PLANTS_H
#define WOLD_SCENE_NEAR_PLANTS_H

#include "scene/scene.h"

/* One view's. Starts zeroed, but for `owner`. */
typedef struct near_plants {
    const graph *owner;
    uint64_t wind_shown; /* a hash of the wind that its shadows last had */
    uint64_t version;    /* of the scatters */
    array stands;        /* their indices */
    dvec3 anchor_m;
    float asked_radii, mesh_radii;
} near_plants;

/* Before the scene is uploaded. `mesh_radii` is as in Plants. */
wold_result near_plants_follow(near_plants *near, wold_scene *scene, dvec3 eye_m,
                               double mesh_radii);
void near_plants_free(near_plants *near, wold_scene *scene);

Plants near_plants_constants(const near_plants *near, const wold_scene *scene, bool fades);

/* Before stands are added or removed. */
void stands_forget_views(wold_scene *scene);

#endif
