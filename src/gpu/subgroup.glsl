// Lets one subgroup do a group's work, whatever its size, so that it needs no barrier.
#ifndef WOLD_GPU_SUBGROUP_GLSL
#define WOLD_GPU_SUBGROUP_GLSL

#extension GL_KHR_shader_subgroup_arithmetic : require

uint lane;
uint lanes;

bool join_working_subgroup()
{
    if (gl_SubgroupID != 0U)
        return false;
    lane = subgroupExclusiveAdd(1U);
    lanes = subgroupAdd(1U);
    return true;
}

#endif
