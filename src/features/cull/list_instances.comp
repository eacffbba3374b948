#version 460
// Lists the visible items, and finds how many of them the merged index buffer can hold.
#include "features/cull/common.glsl"

void main()
{
    if (!join_working_subgroup() || args.totals.at[gl_WorkGroupID.x].x == 0U)
        return;
    uvec2 chunk = chunk_of(0U, args.item_starts[BUCKET_COUNT]);
    uvec3 before =
        limited(total_of_earlier_chunks() + uvec3(0U, COUNTS.first_record, COUNTS.first_index));
    uvec2 fitting = uvec2(0U);
    for (uint first = chunk.x; first < chunk.y; first += lanes) {
        uint item = first + lane;
        uint draw_word = item < chunk.y ? args.items.at[item] : ITEM_CULLED;
        uvec3 weight = draw_word != ITEM_CULLED ? weight_of(draw_word) : uvec3(0U);
        uvec3 end = before + subgroupInclusiveAdd(weight);
        if (draw_word != ITEM_CULLED) {
            args.visible.at[end.x - 1U] = VisibleItem(item, draw_word, end.y - weight.y);
            bool fits = end.y <= args.record_capacity && end.z <= args.index_capacity;
            fitting = fits ? end.xy : fitting;
            if ((draw_word & DRAW_BACK_FACES) != 0U || is_partly_done(item)) {
                atomicAdd(COUNTS.repeats, 1U);
                atomicAdd(COUNTS.merged_repeats, uint(fits));
            }
        }
        before = limited(before + subgroupAdd(weight));
    }
    fitting = subgroupMax(fitting);
    if (lane == 0U) {
        atomicMax(COUNTS.instances, before.x);
        atomicMax(COUNTS.merged_instances, fitting.x);
        atomicMax(COUNTS.records, fitting.y);
    }
}
