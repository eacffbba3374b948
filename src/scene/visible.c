#include "scene/visible.h"

VkPrimitiveTopology bucket_topology(uint32_t bucket)
{
    if (bucket == BUCKET_LINES || bucket == BUCKET_BLENDED_LINES)
        return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
    if (bucket == BUCKET_POINTS || bucket == BUCKET_BLENDED_POINTS)
        return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
    return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

void visible_draw(graph_pass *pass, const shot *s, const visible_geometry *visible, uint32_t part,
                  uint32_t bucket, gpu_pipeline_desc pipeline)
{
    /* Blended instances share one sorted draw, so their fragment shader picks the faces. */
    static const VkCullModeFlags culls[BUCKET_COUNT] = {
        [BUCKET_OPAQUE] = VK_CULL_MODE_BACK_BIT,
        [BUCKET_OPAQUE_MIRRORED] = VK_CULL_MODE_FRONT_BIT,
        [BUCKET_MASKED] = VK_CULL_MODE_BACK_BIT,
        [BUCKET_MASKED_MIRRORED] = VK_CULL_MODE_FRONT_BIT,
    };
    const uint32_t items = visible->item_starts[bucket + 1] - visible->item_starts[bucket];
    const bool deferred =
        visible->in_two_parts && part == VISIBLE_EARLY && bucket >= FIRST_BLENDED_BUCKET;
    if (!items || deferred || !visible->parts[part].counts)
        return;
    pipeline.topology = bucket_topology(bucket);
    graph_draw_desc draw = {.pipeline = pipeline,
                            .cull = culls[bucket],
                            .indices = visible->indices,
                            .commands = visible->parts[part].commands,
                            .first_command = bucket,
                            .counts = visible->parts[part].counts,
                            .count_offset_bytes =
                                offsetof(VisibleCounts, merged_draws) + bucket * sizeof(uint32_t),
                            .max_commands = 1};
    if (visible->indices)
        graph_draw(pass, &draw);
    if (visible->may_overflow)
        draw_unmerged(pass, s, draw, BUCKET_COUNT + visible->item_starts[bucket],
                      offsetof(VisibleCounts, unmerged_draws) + bucket * sizeof(uint32_t), items);
}

void draw_unmerged(graph_pass *pass, const shot *s, graph_draw_desc merged, uint32_t first_command,
                   size_t count_offset_bytes, uint32_t most_commands)
{
    merged.indices = NULL;
    merged.uploaded_indices = &s->scene->renderer->geometry.buffer;
    merged.first_command = first_command;
    merged.count_offset_bytes = count_offset_bytes;
    merged.max_commands = most_commands;
    graph_draw(pass, &merged);
}
