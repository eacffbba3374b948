/* Depth of field and motion blur. Each gives a new image of the shot's size. */
#ifndef WOLD_FEATURES_BLUR_BLUR_H
#define WOLD_FEATURES_BLUR_BLUR_H

#include "scene/shot.h"

#include <wold/post.h>

typedef struct blur_inputs {
    graph_resource *color;
    graph_resource *depth, *motion; /* of the prepass, which may be smaller. `motion` may be null */
    float elapsed_s;                /* that the motion took */
    uint64_t epoch;                 /* of the view's histories */
} blur_inputs;

/* For a perspective camera. */
graph_resource *blur_out_of_focus(const shot *s, const wold_post_desc *post,
                                  const blur_inputs *inputs);

graph_resource *blur_in_motion(const shot *s, const wold_post_desc *post,
                               const blur_inputs *inputs);

#endif
