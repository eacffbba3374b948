/* What shading takes from the screen: occlusion, and the depth and colours that rays are marched
 * through. */
#ifndef WOLD_FEATURES_SCREEN_SCREEN_H
#define WOLD_FEATURES_SCREEN_SCREEN_H

#include "scene/land.h"
#include "shading/lighting.h"

#include <wold/indirect.h>

/* The colours that a view drew last. Starts zeroed. */
typedef struct screen_history {
    uint64_t epoch, count;
    gpu_image_desc color;
    dvec3 eye_m;
    Frustum frustum;
    vec2 jitter_px;
} screen_history;

typedef struct screen_job {
    const shot *shot;
    const wold_indirect_desc *desc;
    screen_history *history;
    uint64_t epoch;
    uint32_t sample; /* counts those that will be blended, to vary their noise */
    bool blended;
} screen_job;

/* The LIGHTING_ bits. */
uint32_t screen_variant(const wold_indirect_desc *desc);

/* `pyramid` is of all depth, and is needed only for reflections. */
screen_inputs screen_build(const screen_job *job, const prepass *images,
                           const depth_pyramid *pyramid, dvec3 to_light);

/* The image to draw in, which is not the one that is reflected. */
graph_resource *screen_color_target(const screen_job *job, VkFormat format);

/* Keeps that, once it is drawn, for the next shot to reflect. */
void screen_keep_color(const screen_job *job, graph_resource *color, graph_resource *exposure);

#endif
