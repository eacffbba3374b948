/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_GROUND_GROUND_GPU_H
#define WOLD_FEATURES_GROUND_GROUND_GPU_H

#include "scene/land_gpu.h"
#include "scene/projector_gpu.h"
#include "scene/visible_gpu.h"

struct PatchArgs {
    /* Column and row, in 16 bits. Above the first is the level; above the second, for a caster,
     * which face of which projector. */
    GPU_POINTER(uvec2) patches;
    GPU_POINTER(DrawCommand) commands;
    GPU_POINTER(LandCounts) counts;
    GPU_POINTER(Projector) projectors;
    Horizon horizon;
    uint window; /* the patches a side, around the focus, that a level may draw */
    uint room;   /* in `patches` */
    uint projector_count;
    float inverse_target_px;
};
GPU_TYPE(PatchArgs)

#endif
