// Compaction that keeps its order, which an atomic append would not: order decides between equal
// depths and among blended surfaces. The work is cut into one chunk for each group. A first pass
// totals each chunk; a second adds up the chunks before its own, and then writes.
#include "features/cull/cull_gpu.h"
#include "gpu/subgroup.glsl"
#include "scene/view.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;
GPU_ARGS(CullArgs)

// The first of this group's share of `count` things, and the end.
uvec2 chunk_of(uint count)
{
    uint size = (count + gl_NumWorkGroups.x - 1U) / gl_NumWorkGroups.x;
    return min(uvec2(gl_WorkGroupID.x, gl_WorkGroupID.x + 1U) * size, count);
}

// Totals are of visible instances, which cannot overflow, of meshlets and of indices.
uvec3 limited(uvec3 sum)
{
    return uvec3(sum.x, min(sum.yz, CULL_SUM_LIMIT));
}

uvec3 total_of_earlier_chunks()
{
    uvec3 sum = uvec3(0U);
    for (uint chunk = lane; chunk < gl_WorkGroupID.x; chunk += lanes)
        sum = limited(sum + args.totals.at[chunk]);
    return limited(subgroupAdd(sum));
}

void store_chunk_total(uvec3 of_this_lane)
{
    uvec3 total = limited(subgroupAdd(of_this_lane));
    if (lane == 0U)
        args.totals.at[gl_WorkGroupID.x] = total;
}

uint instance_index(uint draw_word)
{
    return draw_word & ~DRAW_BACK_FACES;
}

Mesh mesh_of(uint draw_word)
{
    return view.meshes.at[view.instances.at[instance_index(draw_word)].mesh];
}

uvec3 weight_of(Mesh mesh)
{
    return limited(uvec3(1U, mesh.meshlet_count, mesh.index_count));
}

// For a sphere in the instance's own coordinates.
bool in_frustum(Instance instance, vec3 center_m, float radius_m)
{
    vec4 center = vec4(relative_to_eye(instance.place) + basis_of(instance) * center_m, 1.0);
    float inside_m = dot(args.planes[0], center);
    for (uint i = 1U; i < CULL_PLANES; i++)
        inside_m = min(inside_m, dot(args.planes[i], center));
    return args.enabled == 0U || inside_m >= -radius_m * abs(instance.signed_scale);
}
