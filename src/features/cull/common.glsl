// Compaction that keeps its order, which an atomic append would not: order decides between equal
// depths and among blended surfaces. The work is cut into one chunk for each group. A first pass
// totals each chunk; a second adds up the chunks before its own, and then writes.
#include "features/cull/cull_gpu.h"
#include "gpu/subgroup.glsl"
#include "scene/lod.glsl"

layout(local_size_x = CULL_GROUP_SIZE) in;
GPU_ARGS(CullArgs)

#include "features/cull/occlusion.glsl"

#define COUNTS args.counts.at[0]

// The first of this group's share of a range, and the end.
uvec2 chunk_of(uint first, uint end)
{
    uint size = (end - first + gl_NumWorkGroups.x - 1U) / gl_NumWorkGroups.x;
    return min(first + uvec2(gl_WorkGroupID.x, gl_WorkGroupID.x + 1U) * size, end);
}

uvec2 chunk_of_records()
{
    return chunk_of(COUNTS.first_record, COUNTS.records);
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

Mesh mesh_of(uint draw_word)
{
    return view.meshes.at[view.instances.at[draw_instance(draw_word)].mesh];
}

uvec3 weight_of(uint draw_word)
{
    Mesh mesh = mesh_of(draw_word);
    uvec3 weight = uvec3(1U, 0U, 0U);
    for (uint i = 0U; i <= uint(draw_fade(draw_word) != 0U); i++) {
        Lod lod = lod_of(mesh, draw_level(draw_word) + i);
        weight.yz += uvec2(lod.meshlet_count, lod.index_count);
    }
    return limited(weight);
}

// From the instance's own coordinates to relative ones.
vec4 sphere_of(Instance instance, vec3 center_m, float radius_m)
{
    return curved_sphere(relative_to_eye(instance.place) + basis_of(instance) * center_m,
                         radius_m * abs(instance.signed_scale) +
                             sway_of(instance, view.wind.phases).reach_m);
}

bool is_partly_done(uint item)
{
    return args.part == CULL_LATE && args.states.at[item] == ITEM_PARTLY_DONE;
}
