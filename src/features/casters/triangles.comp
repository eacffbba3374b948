#version 460
// Merges the indices of the triangles that may cover a texel's centre. In a small tile or a wide
// cascade, few do.
#include "gpu/subgroup.glsl"

#include "features/casters/common.glsl"

// In texels, with their centres at whole numbers.
shared vec2 corners[MESHLET_VERTICES];
shared uint kept[MESHLET_TRIANGLES];

// Stands for a corner that is nearer than the near plane.
const float BEHIND = -1e30;

void place_corners(CasterRecord record, uint count, float face_px)
{
    CasterSway swaying = caster_sway(record);
    for (uint i = lane; i < count; i += lanes) {
        vec4 clip = caster_clip_position(record, view.geometry.at[record.vertex_map + i], swaying);
        corners[i] =
            clip.w > clip.z ? (clip.xy / clip.w + 1.0) * 0.5 * face_px - 0.5 : vec2(BEHIND);
    }
}

bool may_be_seen(vec2 a, vec2 b, vec2 c, float face_px)
{
    vec2 low = min(a, min(b, c));
    vec2 high = max(a, max(b, c));
    if (low.x == BEHIND)
        return high.x != BEHIND;
    float slack_px = 2.0 * args.snap_px + 1e-6 * dot(high - low, vec2(1.0));
    return !misses_samples(low - slack_px, high + slack_px, vec2(face_px));
}

// Returns how many it has put in `kept`, each as three vertices of ten bits.
uint keep_triangles(uint source_indices, uint triangle_count, float face_px)
{
    uint count = 0U;
    for (uint first = 0U; first < triangle_count; first += lanes) {
        uint word = source_indices + 3U * min(first + lane, triangle_count - 1U);
        uvec3 v = uvec3(view.geometry.at[word], view.geometry.at[word + 1U],
                        view.geometry.at[word + 2U]) %
                  MESHLET_VERTICES;
        bool seen =
            may_be_seen(corners[v.x], corners[v.y], corners[v.z], face_px) || args.enabled == 0U;
        uint keep = uint(seen && first + lane < triangle_count);
        uint place = count + subgroupExclusiveAdd(keep);
        if (keep != 0U)
            kept[place] = v.x | v.y << 10U | v.z << 20U;
        count += subgroupAdd(keep);
    }
    return count;
}

// Where the indices go; past the capacity if they have been spilled.
uint find_room(uint count, uint kind, uint instance, uint projector)
{
    if (RESERVE(COUNTS.indices, count, args.index_capacity) + count > args.index_capacity) {
        spill(instance, projector);
        return args.index_capacity;
    }
    uint before = atomicAdd(COUNTS.merged_indices[kind], count);
    return kind == CASTER_SOLID ? before : args.index_capacity - before - count;
}

void merge_record(uint index)
{
    CasterRecord record = args.records.at[index];
    uvec3 sizes = ten_bit_fields(record.sizes);
    float face_px = float(1U << ten_bit_fields(record.face).z);
    place_corners(record, sizes.y, face_px);
    subgroupBarrier();
    uint count = keep_triangles(record.source_indices, sizes.x / 3U, face_px);
    subgroupBarrier();
    uint first = 0U;
    if (lane == 0U && count > 0U)
        first =
            find_room(3U * count, sizes.z % CASTER_KINDS, record.instance, sizes.z / CASTER_KINDS);
    first = subgroupMax(first);
    for (uint i = lane; i < count && first < args.index_capacity; i += lanes) {
        uvec3 indices = ten_bit_fields(kept[i]) | index << MESHLET_VERTEX_BITS;
        for (uint corner = 0U; corner < 3U; corner++)
            args.indices.at[first + 3U * i + corner] = indices[corner];
    }
}

void main()
{
    if (!join_working_subgroup())
        return;
    uint count = min(COUNTS.records, args.record_capacity);
    for (uint index = gl_WorkGroupID.x; index < count; index += gl_NumWorkGroups.x)
        merge_record(index);
}
