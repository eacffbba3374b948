#version 460
// Morphs and skins the vertices of every job, from the geometry pool back into it.
#include "base/maths.glsl"
#include "features/skinning/skinning_gpu.h"
#include "scene/view.glsl"

layout(local_size_x = SKIN_GROUP_SIZE) in;
GPU_ARGS(SkinArgs)

uint job_of(uint group)
{
    uint low = 0U;
    uint high = args.job_count;
    while (high - low > 1U) {
        uint middle = (low + high) / 2U;
        bool at_or_after = args.jobs.at[middle].first_group <= group;
        low = at_or_after ? middle : low;
        high = at_or_after ? high : middle;
    }
    return low;
}

vec3 pose_vec3(uint first)
{
    return uintBitsToFloat(
        uvec3(args.poses.at[first], args.poses.at[first + 1U], args.poses.at[first + 2U]));
}

// `stream` is 0 for positions, 1 for normals and 2 for tangents.
vec3 morphed(SkinJob job, uint stream, uint vertex, vec3 value)
{
    if (job.deformable != 0U && args.poses.at[job.joints + stream] != 0U)
        return pose_vec3(job.joints + GIVEN_FLAGS + 3U * (stream * job.rig.vertex_count + vertex));
    uint morphs = job.rig.morphs[stream];
    for (uint target = 0U; morphs != 0U && target < job.rig.morph_targets; target++) {
        float weight = uintBitsToFloat(args.poses.at[job.morph_weights + target]);
        if (weight != 0.0)
            value += weight * pool_vec3(morphs + 3U * (target * job.rig.vertex_count + vertex));
    }
    return value;
}

mat4x3 skin_of(SkinJob job, uint vertex)
{
    mat4x3 sum = mat4x3(0.0);
    float total = 0.0;
    for (uint i = 0U; i < job.rig.influences; i++) {
        uint word = view.geometry.at[job.rig.skin + vertex * job.rig.influences + i];
        if (word == 0U)
            break;
        uint first = job.joints + 12U * (word & 0xFFFFU);
        float weight = float(word >> 16U);
        sum += weight * mat4x3(pose_vec3(first), pose_vec3(first + 3U), pose_vec3(first + 6U),
                               pose_vec3(first + 9U));
        total += weight;
    }
    return total > 0.0 ? sum / total : mat4x3(1.0);
}

vec3 direction_of(uint word)
{
    return direction_from_octahedral(unpackSnorm2x16(word));
}

void main()
{
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (group >= args.group_count)
        return;
    SkinJob job = args.jobs.at[job_of(group)];
    uint vertex = (group - job.first_group) * SKIN_GROUP_SIZE + gl_LocalInvocationID.x;
    if (vertex >= job.rig.vertex_count)
        return;
    mat4x3 skin = skin_of(job, vertex);
    vec3 position_m =
        skin *
        vec4(morphed(job, 0U, vertex, pool_vec3(job.sources[0] + 3U * vertex)), 1.0);
    for (uint axis = 0U; axis < 3U; axis++)
        view.geometry.at[job.results[0] + 3U * vertex + axis] = floatBitsToUint(position_m[axis]);

    bool mirrored = determinant(mat3(skin)) < 0.0;
    if (job.results[1] != 0U) {
        vec3 normal = morphed(job, 1U, vertex,
                              direction_of(view.geometry.at[job.sources[1] + vertex]));
        view.geometry.at[job.results[1] + vertex] = packSnorm2x16(
            octahedral_from_direction(cofactors(mat3(skin)) * (mirrored ? -normal : normal)));
    }
    if (job.results[2] != 0U) {
        uint word = view.geometry.at[job.sources[2] + vertex];
        vec3 tangent = mat3(skin) * morphed(job, 2U, vertex, direction_of(word));
        view.geometry.at[job.results[2] + vertex] =
            packSnorm2x16(octahedral_from_direction(tangent)) & ~1U | (word ^ uint(mirrored)) & 1U;
    }
}
