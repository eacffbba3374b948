/* What a view keeps of its lens and film. */
#ifndef WOLD_FRAME_POST_H
#define WOLD_FRAME_POST_H

#include "features/tonemap/lut.h"

typedef struct view_post {
    wold_post_desc desc; /* holds its texture */
    lut lut;
} view_post;

void post_start(view_post *post);
void post_free(wold_renderer *renderer, view_post *post);

/* Whether the prepass must draw the motion of things themselves. */
bool post_needs_motion(const view_post *post);
bool post_blurs(const view_post *post);

#endif
