/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_GROUND_GROUND_GPU_H
#define WOLD_FEATURES_GROUND_GROUND_GPU_H

#include "scene/land_gpu.h"
#include "scene/projector_gpu.h"
#include "scene/visible_gpu.h"

struct PatchArgs {
    GPU_POINTER(uvec3) patches; /* column, row and level */
    GPU_POINTER(DrawCommand) commands;
    GPU_POINTER(LandCounts) counts;
    Horizon horizon;
    uint window; /* the patches a side, around the focus, that a level may draw */
};
GPU_TYPE(PatchArgs)

/* The ground under a lamp is drawn as up to so many patches a side, for each face. */
#define LAMP_PATCHES 4U
#define LAMP_INSTANCES (LAMP_PATCHES * LAMP_PATCHES * CUBE_FACES)

struct LampGroundArgs {
    GPU_POINTER(Projector) projectors;
    GPU_POINTER(DrawCommand) commands;
    uint count;
    float inverse_target_px;
};
GPU_TYPE(LampGroundArgs)

#endif
