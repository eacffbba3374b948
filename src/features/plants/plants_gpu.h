/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_PLANTS_PLANTS_GPU_H
#define WOLD_FEATURES_PLANTS_PLANTS_GPU_H

#include "scene/land_gpu.h"
#include "scene/projector_gpu.h"
#include "scene/visible_gpu.h"

#define PLANT_GROUP_SIZE 32U

struct ImpostorArgs {
    GPU_POINTER(Stand) stands;
    GPU_POINTER(uint) listed; /* the plants to draw; each stand's from its first plant's place on */
    GPU_POINTER(DrawCommand) commands;
    GPU_POINTER(LandCounts) counts;
    Horizon horizon;     /* with a word for each plant, and then for each stand */
    Projector projector; /* of the cascade, if they cast */
    uint plant_count;
    uint stand_count;
    float inverse_target_px;
    uint shows_one_frame; /* the nearest, instead of a dither of those around */
};
GPU_TYPE(ImpostorArgs)

#endif
