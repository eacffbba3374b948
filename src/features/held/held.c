#include "features/held/held.h"

#include "features/held/held_gpu.h"
#include "shaders.h"

visible_geometry held_list(const shot *s, bool with_motion)
{
    if (s->view.first_person_zoom == 0)
        return (visible_geometry){0};
    const draw_list *list = &s->scene->held;
    /* As a late part it needs no pipelines of its own. */
    visible_geometry out = {.first_person = true,
                            .in_two_parts = true,
                            .may_overflow = true,
                            .fades = s->prepared && s->quality->lod,
                            .moves = with_motion && s->scene->motion.moved.count > 0};
    memcpy(out.item_starts, list->starts, sizeof out.item_starts);
    out.item_starts[BUCKET_COUNT] += draw_list_size(list, BUCKET_BLENDED);
    const uint32_t items = out.item_starts[BUCKET_COUNT];
    visible_part *part = &out.parts[VISIBLE_LATE];
    part->counts = graph_buffer(s->graph, "held.counts", sizeof(VisibleCounts));
    part->commands =
        graph_buffer(s->graph, "held.commands", (BUCKET_COUNT + items) * sizeof(DrawCommand));

    graph_pass *pass = graph_compute(s->graph, "cull.draws", &shader_held_draws_comp,
                                     divide_up(items, HELD_GROUP_SIZE), 1);
    HeldArgs *args = &GRAPH_ARGS(pass, HeldArgs);
    args->draw_list = list->entries.buffer.address;
    args->counts = graph_write(pass, part->counts);
    args->commands = graph_write(pass, part->commands);
    memcpy(args->item_starts, out.item_starts, sizeof args->item_starts);
    return out;
}
