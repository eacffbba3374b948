#include "features/ground/ground.h"

#include "features/ground/ground_gpu.h"
#include "shaders.h"

/* For one batch of lamps: 500 million triangles. */
static const double most_caster_patches = 1 << 20;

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

static size_t window_places(const GroundGrid *grid)
{
    return (size_t)patch_window(grid) * patch_window(grid) * (size_t)grid->level_count;
}

/* One selecting pass, and what it leaves to draw. */
typedef struct selection {
    graph_resource *patches, *commands;
    graph_pass *pass;
    PatchArgs *args;
} selection;

static selection select_patches(const shot *s, const char *name, const gpu_shader *shader,
                                uint32_t variant, size_t room)
{
    const GroundGrid *grid = &s->view.ground;
    const uint32_t window = patch_window(grid);
    selection made = {.patches = graph_buffer(s->graph, "ground.patches", room * sizeof(uvec2)),
                      .commands =
                          graph_buffer(s->graph, "ground.commands", 2 * sizeof(DrawCommand))};
    graph_zero(s->graph, name, made.commands);
    made.pass = graph_compute_variant(s->graph, name, shader, variant,
                                      (uvec3){window / 8, window / 8, (uint32_t)grid->level_count});
    made.args = &GRAPH_ARGS(made.pass, PatchArgs);
    *made.args = (PatchArgs){.patches = graph_write(made.pass, made.patches),
                             .commands = graph_write(made.pass, made.commands),
                             .window = window,
                             .room = (uint32_t)room};
    return made;
}

static void draw_selected(graph_pass *pass, const selection *chosen, graph_draw_desc draw)
{
    PatchArgs *args = &GRAPH_ARGS(pass, PatchArgs);
    *args = *chosen->args;
    args->patches = graph_read(pass, chosen->patches);
    graph_draw(pass, &draw);
}

void ground_draw(const shot *s, const horizon *hills, prepass *images)
{
    const GroundGrid *grid = &s->view.ground;
    graph_resource *seen_in = horizon_history(s, hills, "ground.seen_in", window_places(grid));
    const selection chosen = select_patches(s, "ground.cull", &shader_ground_select_comp,
                                            hills->variant, window_places(grid));
    chosen.args->counts = graph_write(chosen.pass, land_counts(s));
    chosen.args->horizon = horizon_for(chosen.pass, hills, seen_in);

    graph_draw_desc draw =
        land_draw(s, &shader_ground_patch_vert, &shader_scene_ground_mark_frag, chosen.commands, 1);
    draw.pipeline.variant = mud_has_tiles(s->scene);
    /* From outside, its edge would be see-through without its underside. */
    draw.cull = is_over_grid(grid) ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE;
    draw_selected(land_pass(s, "ground.draw", images, false), &chosen, draw);
}

/* At most. */
static double patches_within(const GroundGrid *grid, double range_m)
{
    double count = 0;
    for (int level = 0; level < grid->level_count; level++) {
        const double cells = ldexp(PATCH_CELLS, level);
        const double columns = fmin(2 * range_m / grid->cell_m.x, grid->last.x) / cells + 2;
        const double rows = fmin(2 * range_m / grid->cell_m.y, grid->last.y) / cells + 2;
        count += fmin(columns, patch_window(grid)) * fmin(rows, patch_window(grid));
    }
    return count;
}

void ground_draw_casters(const shot *s, const caster_batch *batch)
{
    double patches = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const Projector *lamp = &batch->host_projectors[i];
        if (projector_takes_ground(*lamp))
            patches += batch->faces_each * patches_within(&s->view.ground, lamp->range_m);
    }
    if (patches == 0)
        return;
    const selection chosen = select_patches(s, "shadows.cull", &shader_ground_select_casters_comp,
                                            0, (size_t)fmin(patches, most_caster_patches));
    chosen.args->projectors = batch->projectors;
    chosen.args->projector_count = batch->count;
    chosen.args->inverse_target_px = 1 / (float)graph_size(batch->target, 0).x;

    graph_pass *pass = graph_raster(s->graph, batch->name);
    graph_depth_target(pass, batch->target, GRAPH_AMEND);
    draw_selected(pass, &chosen,
                  land_draw(s, &shader_ground_caster_vert,
                            mud_has_tiles(s->scene) ? &shader_ground_caster_frag : NULL,
                            chosen.commands, 1));
}
