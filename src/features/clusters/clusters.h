/* Bins a shot's lights, decals and probes, and answers whether the host's boxes can be seen. */
#ifndef WOLD_FEATURES_CLUSTERS_CLUSTERS_H
#define WOLD_FEATURES_CLUSTERS_CLUSTERS_H

#include "shading/lighting.h"

/* All zero if there are none. */
typedef struct box_queries {
    uint64_t boxes; /* the address of a Box for each */
    uint32_t count;
} box_queries;

/* Whether clusters_build would use a pyramid of the shot's whole depth. */
bool clusters_need_depth(const shot *s, box_queries queries);

light_clusters clusters_build(const shot *s, const shadow_inputs *shadows,
                              const depth_pyramid *pyramid, box_queries queries);

#endif
