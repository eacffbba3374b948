#include "features/ground/ground.h"

#include "features/ground/ground_gpu.h"
#include "shaders.h"

/* A multiple of 8, with room for the level that reaches the most of its own cells. */
static uint32_t patch_window(const GroundGrid *grid)
{
    double cells = CHUNK_CELLS;
    for (int level = 0; level + 1 < grid->level_count; level++)
        cells = fmax(cells, ldexpf(grid->levels[level].reach, -level) + 2 * PATCH_CELLS);
    return 8 * (uint32_t)ceil((2 * cells / PATCH_CELLS + 3) / 8);
}

static bool is_over_grid(const GroundGrid *grid)
{
    const float column = grid->focus.x + (float)grid->origin.x;
    const float row = grid->focus.y + (float)grid->origin.y;
    return fminf(column, row) > 0 && column < (float)grid->last.x && row < (float)grid->last.y;
}

void ground_draw(const shot *s, const horizon *hills, prepass *images)
{
    const GroundGrid *grid = &s->view.ground;
    const uint32_t window = patch_window(grid);
    const uvec3 groups = {window / 8, window / 8, (uint32_t)grid->level_count};
    const size_t most = (size_t)window * window * groups.z;
    graph_resource *seen_in = horizon_history(s, hills, "ground.seen_in", most);
    graph_resource *patches = graph_buffer(s->graph, "ground.patches", most * sizeof(uvec3));
    graph_resource *commands = graph_buffer(s->graph, "ground.commands", 2 * sizeof(DrawCommand));
    graph_zero(s->graph, "ground.cull", commands);

    graph_pass *pass = graph_compute_variant(s->graph, "ground.cull", &shader_ground_select_comp,
                                             hills->variant, groups);
    GRAPH_ARGS(pass, PatchArgs) =
        (PatchArgs){graph_write(pass, patches), graph_write(pass, commands),
                    graph_write(pass, land_counts(s)), horizon_for(pass, hills, seen_in), window};

    pass = land_pass(s, "ground.draw", images, false);
    GRAPH_ARGS(pass, PatchArgs).patches = graph_read(pass, patches);
    graph_draw_desc draw =
        land_draw(s, &shader_ground_patch_vert, &shader_ground_mark_frag, commands, 1);
    /* From outside, its edge would be see-through without its underside. */
    draw.cull = is_over_grid(grid) ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE;
    graph_draw(pass, &draw);
}

void ground_draw_casters(const shot *s, const caster_batch *batch)
{
    if (batch->host_projectors->near_m == 0)
        return;
    graph_resource *commands = graph_buffer(s->graph, "ground.lamp_commands",
                                            (1 + BATCH_PROJECTORS) * sizeof(DrawCommand));
    LampGroundArgs args = {batch->projectors, 0, batch->count,
                           1 / (float)graph_size(batch->target, 0).x};
    graph_pass *pass =
        graph_compute(s->graph, "shadows.cull", &shader_ground_lamp_draws_comp, 1, 1);
    args.commands = graph_write(pass, commands);
    GRAPH_ARGS(pass, LampGroundArgs) = args;

    pass = graph_raster(s->graph, batch->name);
    GRAPH_ARGS(pass, LampGroundArgs) = args;
    graph_depth_target(pass, batch->target, GRAPH_AMEND);
    const graph_draw_desc draw =
        land_draw(s, &shader_ground_lamp_vert, NULL, commands, batch->count);
    graph_draw(pass, &draw);
}
