/* What a cascade and a light's tile have in common: a part of a depth image that is kept from frame
 * to frame, with a second image behind it that caches the static casters. */
#ifndef WOLD_FEATURES_SHADOWS_MAP_H
#define WOLD_FEATURES_SHADOWS_MAP_H

#include "scene/projector_gpu.h"
#include "scene/scene.h"

typedef enum map_work {
    MAP_KEEP,
    MAP_DRAW,            /* every caster, straight into the image */
    MAP_PATCH,           /* copy `stale` from the cache, and draw the moving casters */
    MAP_CACHE_AND_PATCH, /* the same, after drawing the static casters into the cache */
} map_work;

/* Starts zeroed. */
typedef struct shadow_map {
    Projector projector;
    bool drawn;    /* the image holds it */
    bool cached;   /* the cache holds its static casters */
    map_work work; /* in this frame */
    VkRect2D stale;
} shadow_map;

/* How far a view has read its scene's change logs. */
typedef struct changes_read {
    uint64_t of_any, of_static;
    const graph *reader;
} changes_read;

/* All of its faces. */
VkRect2D map_area(const Projector *projector);

/* Decides this frame's `work`, which the caller must then do. */
void map_plan(shadow_map *map, const Projector *wanted, const scene_casters *casters,
              changes_read read);

#endif
