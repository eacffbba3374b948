#version 460
// Writes one draw for each bucket of the merged indices, and one for each instance that did not
// fit.
#include "features/cull/common.glsl"

// The position in the visible list of the bucket's first item, or of whatever follows it.
uint first_visible(uint bucket)
{
    uint item = args.item_starts[bucket];
    uint low = 0U;
    uint high = COUNTS.instances;
    while (low < high) {
        uint middle = (low + high) / 2U;
        bool earlier = args.visible.at[middle].item < item;
        low = earlier ? middle + 1U : low;
        high = earlier ? high : middle;
    }
    return low;
}

uint first_merged_index(uint position)
{
    if (position >= COUNTS.merged_instances)
        return COUNTS.indices;
    return args.work.at[args.visible.at[position].first_record].first_index;
}

void write_bucket(uint bucket)
{
    uvec2 visible = uvec2(first_visible(bucket), first_visible(bucket + 1U));
    uvec2 unmerged = max(visible, COUNTS.merged_instances);
    if (gl_GlobalInvocationID.x == 0U) {
        uint first = first_merged_index(visible.x);
        uint count = first_merged_index(visible.y) - first;
        args.commands.at[bucket] = DrawCommand(count, 1U, first, 0U, 0U);
        COUNTS.merged_draws[bucket] = uint(count > 0U);
        COUNTS.unmerged_draws[bucket] = unmerged.y - unmerged.x;
    }
    uint stride = gl_NumWorkGroups.x * CULL_GROUP_SIZE;
    for (uint i = gl_GlobalInvocationID.x; i < unmerged.y - unmerged.x; i += stride) {
        // It does not fade, and has the finer of its two levels.
        uint draw_word =
            args.visible.at[unmerged.x + i].draw_word & ~(FADE_STEPS - 1U << DRAW_FADE_SHIFT);
        Mesh mesh = mesh_of(draw_word);
        Lod lod = lod_of(mesh, draw_level(draw_word));
        args.commands.at[BUCKET_COUNT + args.item_starts[bucket] + i] =
            DrawCommand(lod.index_count, 1U, mesh.indices + lod.first_index, 0U, draw_word + 1U);
    }
}

void main()
{
    if (gl_WorkGroupID.y < BUCKET_COUNT) {
        write_bucket(gl_WorkGroupID.y);
    } else if (gl_GlobalInvocationID.x == 0U) {
        uint lines_and_points = first_merged_index(first_visible(BUCKET_BLENDED)) -
                                first_merged_index(first_visible(BUCKET_LINES));
        COUNTS.triangles = (COUNTS.indices - COUNTS.first_index - lines_and_points) / 3U;
    }
}
