/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_SKINNING_SKINNING_GPU_H
#define WOLD_FEATURES_SKINNING_SKINNING_GPU_H

#include "scene/scene_gpu.h"

#define SKIN_GROUP_SIZE 64U

struct SkinJob {
    uint first_group;
    Rig rig;
    uint joints; /* the first of its floats among the poses */
    uint morph_weights;
    uint deformable; /* then `joints` is where its given vertices start */
    /* Positions, normals and tangents, as words of the pool. A result of 0 is not wanted. */
    uint sources[3];
    uint results[3];
};
GPU_ARRAY_TYPE(SkinJob)

struct SkinArgs {
    GPU_POINTER(SkinJob) jobs;
    GPU_POINTER(uint) poses; /* the bits of floats */
    uint job_count;
    uint group_count;
};
GPU_TYPE(SkinArgs)

#endif
