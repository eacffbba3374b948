/* The environment: as the light that it gives, and as the background. */
#ifndef WOLD_FEATURES_ENVIRONMENT_ENVIRONMENT_H
#define WOLD_FEATURES_ENVIRONMENT_ENVIRONMENT_H

#include "shading/lighting.h"

/* Null for a uniform environment. It is computed again only when the panorama changes. */
graph_resource *environment_prefilter(const shot *s);

/* How far a view has got with filtering a sky that keeps changing. Starts zeroed. */
typedef struct sky_refresh {
    uint64_t version, epoch;
    uint32_t next_step; /* 0 when it has finished */
} sky_refresh;

typedef struct sky_steps {
    uint32_t first, end;
    bool needs_new_sky; /* they begin with reading the sky's panorama afresh */
} sky_steps;

/* What to do in this shot: one step of several in a running view, but all in a new `epoch`. */
sky_steps environment_plan_sky(const shot *s, sky_refresh *refresh, uint64_t version,
                               uint64_t epoch);
graph_resource *environment_prefilter_sky(const shot *s, graph_resource *panorama, sky_steps steps);

/* The same for what a probe has seen. */
gpu_image_desc environment_maps_desc(VkFormat format, uint32_t halvings);
void environment_prefilter_probe(const shot *s, graph_resource *panorama, graph_resource *maps,
                                 uint32_t halvings);

/* Fills `color` wherever `depth` is empty. */
void environment_draw_background(const shot *s, const light_inputs *light, graph_resource *depth,
                                 graph_resource *color);

#endif
