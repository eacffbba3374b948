#version 460
// Finds the nearest and the farthest surface in the picture.
#extension GL_KHR_shader_subgroup_arithmetic : require

#include "features/shadows/shadows_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(SurveyArgs)

void main()
{
    uvec3 found = uvec3(0U);
    for (uint i = 0U; i < SURVEY_BLOCK * SURVEY_BLOCK; i++) {
        uvec2 point =
            gl_GlobalInvocationID.xy * SURVEY_BLOCK + uvec2(i % SURVEY_BLOCK, i / SURVEY_BLOCK);
        uvec2 pixel = min(point * args.spacing_px, uvec2(view.size_px) - 1U);
        float depth = fetch(args.depth, pixel).r;
        float depth_m = depth_m_of(max(depth, 1e-20));
        uint bits = floatBitsToUint(view.orthographic != 0U
                                        ? max(depth_m - view.near_m, 0.0)
                                        : length(position_at(vec2(pixel) + 0.5, depth_m)));
        if (!is_first_person(depth))
            found = max(found, depth > 0.0 ? uvec3(bits, ~bits, 0U) : uvec3(0U, 0U, 1U));
    }
    found = subgroupMax(found);
    if (subgroupElect()) {
        atomicMax(args.result.at[0].farthest, found.x);
        atomicMax(args.result.at[0].nearest_inverted, found.y);
        atomicMax(args.result.at[0].has_sky, found.z);
    }
}
