/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_HELD_HELD_GPU_H
#define WOLD_FEATURES_HELD_HELD_GPU_H

#include "scene/visible_gpu.h"

#define HELD_GROUP_SIZE 64U

struct HeldArgs {
    GPU_POINTER(uint) draw_list;
    GPU_POINTER(VisibleCounts) counts;
    GPU_POINTER(DrawCommand) commands;
    uint item_starts[BUCKET_COUNT + 1];
};
GPU_TYPE(HeldArgs)

#endif
