/* Dirt on instances: thrown at them, or left by a dip in mud. It dries, and washes off.
 *
 * Each instance has its own, vertex by vertex, from the first call that soils it until it is
 * destroyed or given another mesh. It moves with the instance and its pose, and dries by the clock
 * of wold_scene_set_time. Only meshes of triangles take it; others are passed over. For a
 * first-person instance, places and levels are from the camera, as its transform is. */
#ifndef WOLD_DIRT_H
#define WOLD_DIRT_H

#include <wold/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It will never grow. */
typedef struct wold_dirt {
    float color[3]; /* when it is dry, 0..1. It is darker while it is wet */
    float amount;   /* 0..1: about the share of a clean surface that it covers */
    float wetness;  /* 0..1 */
} wold_dirt;

/* Wet brown mud that covers all. */
static inline wold_dirt wold_dirt_mud(void)
{
    wold_dirt mud = {{0.2F, 0.135F, 0.08F}, 1, 1};
    return mud;
}

/* It will never grow. */
typedef struct wold_dirt_hit {
    double position_m[3];
    /* That it flies in, of any length. Faces that are turned away stay clean. All 0 soils them
     * whichever way they face. */
    float direction[3];
    float radius_m; /* at which its amount has fallen to nothing; 0.000001 to 1,000 */
    /* With 0 it bursts where it is. Otherwise it flies on, and bursts on the first surface that it
     * meets within this distance, if there is one. */
    float reach_m;
    wold_dirt dirt;
} wold_dirt_hit;

/* The first dirt on any instance of a mesh waits for the device, to read the mesh back. This does
 * that now, such as while a level loads. */
WOLD_API wold_result wold_dirt_prepare(wold_scene *scene, wold_instance instance);

/* Throws each hit at all the instances, such as the parts of one vehicle. */
WOLD_API wold_result wold_dirt_splat(wold_scene *scene, const wold_instance *instances,
                                     uint32_t instance_count, const wold_dirt_hit *hits,
                                     uint32_t hit_count);

/* What is below the level gets at least this much, so a second dip adds nothing but wetness. */
WOLD_API wold_result wold_dirt_dip(wold_scene *scene, wold_instance instance, double level_y_m,
                                   const wold_dirt *dirt);

/* What is below the level loses `share` of its dirt, 0..1, and is wet. For water that takes half of
 * it in h seconds, a step of t seconds has a share of 1 - 2^(-t / h). */
WOLD_API wold_result wold_dirt_wash(wold_scene *scene, wold_instance instance, double level_y_m,
                                    float share);

/* Makes it clean and dry, and frees its record. */
WOLD_API wold_result wold_dirt_clear(wold_scene *scene, wold_instance instance);

/* How long a wetness of 1 takes to dry, from 0.001 s. It starts at 120 s. Water on a clean surface
 * takes a quarter as long. */
WOLD_API wold_result wold_dirt_set_drying(wold_scene *scene, float drying_s);

/* The mean, by area, over the instance's vertices inside a box: its least x, y and z, then its
 * greatest. A null box is everywhere. The colour is weighted by the amount too. All is 0 where
 * there is no vertex. */
WOLD_API wold_result wold_dirt_measure(wold_scene *scene, wold_instance instance,
                                       const double box_m[6], wold_dirt *mean);

#ifdef __cplusplus
}
#endif

#endif
