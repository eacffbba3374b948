/* Decides which ground a view loads, and how far each level reaches. */
#ifndef WOLD_FEATURES_GROUND_STREAM_H
#define WOLD_FEATURES_GROUND_STREAM_H

#include "features/ground/cache.h"
#include "scene/vantage.h"

#include <wold/frame.h>

/* Starts zeroed. */
typedef struct ground_stream {
    chunk_cache cache;
    uint64_t epoch;
    GroundGrid grid; /* for this frame */
} ground_stream;

typedef struct ground_needs {
    const wold_landscape_desc *desc;
    vantage from;
    dvec3 eye_m;
    uint64_t epoch;
    bool still;
    bool described; /* the frame is asked for ground truth */
} ground_needs;

/* Once in each frame, before its shots. Without a terrain it frees what it has. */
wold_result ground_stream_update(ground_stream *stream, const wold_scene *scene,
                                 const ground_needs *needs);
void ground_stream_free(gpu_device *gpu, ground_stream *stream);
void ground_stream_count(const ground_stream *stream, wold_stats *stats);

#endif
