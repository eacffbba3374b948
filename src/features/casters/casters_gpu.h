/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_CASTERS_CASTERS_GPU_H
#define WOLD_FEATURES_CASTERS_CASTERS_GPU_H

#include "scene/projector_gpu.h"
#include "scene/visible_gpu.h"

/* A job is so many meshlets of one instance, for one projector. */
#define JOB_MESHLETS 16U

struct CasterArgs {
    GPU_POINTER(Projector) projectors;
    GPU_POINTER(uint) draw_list;
    GPU_POINTER(uint) movers;
    GPU_POINTER(CasterCounts) counts;
    GPU_POINTER(uvec2) jobs; /* a draw word; and the job's number in it, above the projector */
    GPU_POINTER(CasterRecord) records;
    GPU_POINTER(uint) indices; /* solid ones from the start, and cut-out ones from the end */
    GPU_POINTER(uint) spilled;
    GPU_POINTER(DrawCommand) commands;
    GPU_POINTER(uint) triangle_count;
    uint kind_starts[CASTER_KINDS + 1U];
    uint mover_count;
    uint faces_each;
    uint job_capacity;
    uint record_capacity;
    uint index_capacity;
    uint enabled;
    float lod_error_px;
    float snap_px; /* how far the rasteriser may move a vertex */
};
GPU_TYPE(CasterArgs)

#endif
