/* Measures the range of depth that a view sees, and brings it to the host. */
#ifndef WOLD_FEATURES_SHADOWS_SURVEY_H
#define WOLD_FEATURES_SHADOWS_SURVEY_H

#include "features/shadows/splits.h"

typedef struct survey {
    gpu_buffer result;
    uint64_t serial;
    double start_m; /* that its distances count from */
} survey;

/* Starts zeroed. Setting `count` to 0 forgets them. */
typedef struct survey_ring {
    survey latest[GPU_MAX_BATCHES];
    uint64_t count;
} survey_ring;

wold_result survey_depth(gpu_device *gpu, const shot *s, survey_ring *ring, graph_resource *depth);

/* Gives the newest that is sure to have finished, so that timing cannot change a frame; or else
 * waits for the first. One must have been submitted. */
wold_result survey_read(gpu_device *gpu, const survey_ring *ring, depth_range *range);

void survey_ring_free(gpu_device *gpu, survey_ring *ring);

#endif
