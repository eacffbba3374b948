/* Gathers what a view's frames cost, as their submissions finish. A still is several submissions.
 */
#ifndef WOLD_FRAME_STATS_H
#define WOLD_FRAME_STATS_H

#include "scene/visible.h"

typedef struct submission {
    graph_record record;
    gpu_buffer counters; /* numbers that only the device knows */
    bool pending;
    uint32_t visible_parts;
    bool has_shadows, has_land, has_particles;
    bool ends_frame;
    wold_stats known; /* what the CPU knew when it drew the frame */
} submission;

typedef struct frame_totals {
    wold_stats stats;
    wold_pass_time passes[GRAPH_MAX_PASSES];
} frame_totals;

/* Starts zeroed. */
typedef struct stats_log {
    submission ring[GPU_MAX_BATCHES];
    uint32_t next;
    frame_totals running, finished;
} stats_log;

/* Gives the record for the next submission, to fill in and pass to stats_submit. */
wold_result stats_begin(gpu_device *gpu, stats_log *log, uint64_t frame, submission **next);

typedef struct device_figures {
    const visible_geometry *visible;
    graph_resource *exposure;
    graph_resource *shadow_triangles, *land, *particles; /* may be null */
} device_figures;

/* Has them read back. */
void stats_copy_counters(graph *g, submission *entry, const device_figures *figures);

wold_result stats_submit(graph *g, stats_log *log, submission *entry);

/* Takes in what has finished, without waiting. The newest whole frame is then in `finished`. */
wold_result stats_collect(gpu_device *gpu, stats_log *log);

/* Of all frames so far. */
void stats_forget(stats_log *log);
void stats_free(gpu_device *gpu, stats_log *log);

#endif
