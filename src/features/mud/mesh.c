#include "features/mud/mud.h"
#include "features/mud/mud_gpu.h"
#include "shaders.h"

/* Ruts are far steeper than hills, so their cells are kept this much smaller on the screen. */
static const float finer_than_ground = 3;

/* For one batch of lamps. */
static const size_t most_caster_tiles = 1 << 18;

/* Selects tiles by `args`, and returns the commands that draw them. */
static graph_resource *select_tiles(const shot *s, const char *name, const gpu_shader *shader,
                                    MudMeshArgs *args, graph_resource **listed)
{
    const gpu_table *tiles = &s->scene->mud->tiles;
    graph_resource *commands =
        graph_buffer(s->graph, "mud.commands", (1 + MUD_LEVELS) * sizeof(DrawCommand));
    *listed = graph_buffer(s->graph, "mud.listed", sizeof(uint32_t) * MUD_LEVELS * args->room);
    graph_zero(s->graph, name, commands);
    graph_pass *pass =
        graph_compute(s->graph, name, shader, divide_up(tiles->rows.count, MUD_GROUP_SIZE), 1);
    args->tiles = tiles->buffer.address;
    args->tile_count = tiles->rows.count;
    args->listed = graph_write(pass, *listed);
    args->commands = graph_write(pass, commands);
    GRAPH_ARGS(pass, MudMeshArgs) = *args;
    return commands;
}

static void draw_tiles(graph_pass *pass, const shot *s, MudMeshArgs args, graph_resource *listed,
                       graph_draw_desc draw)
{
    args.listed = graph_read(pass, listed);
    GRAPH_ARGS(pass, MudMeshArgs) = args;
    draw.uploaded_indices = &s->scene->renderer->ground.mud_indices;
    graph_draw(pass, &draw);
}

void mud_draw(const shot *s, prepass *images)
{
    if (!mud_has_tiles(s->scene))
        return;
    MudMeshArgs args = {.room = s->scene->mud->tiles.rows.capacity,
                        .cell_px =
                            s->landscape->cell_px / finer_than_ground / (s->still ? 2.0F : 1)};
    graph_resource *listed = NULL;
    graph_resource *commands = select_tiles(s, "mud.cull", &shader_mud_select_comp, &args, &listed);
    graph_draw_desc draw =
        land_draw(s, &shader_mud_tile_vert, &shader_scene_ground_mark_frag, commands, MUD_LEVELS);
    draw.cull = VK_CULL_MODE_BACK_BIT;
    draw_tiles(land_pass(s, "mud.draw", images, false), s, args, listed, draw);
}

void mud_draw_casters(const shot *s, const caster_batch *batch)
{
    size_t faces = 0;
    for (uint32_t i = 0; i < batch->count; i++)
        faces += projector_takes_ground(batch->host_projectors[i]) ? batch->faces_each : 0;
    if (!faces || !mud_has_tiles(s->scene))
        return;
    const size_t room = faces * s->scene->mud->tiles.rows.capacity;
    MudMeshArgs args = {.projectors = batch->projectors,
                        .room = (uint32_t)(room < most_caster_tiles ? room : most_caster_tiles),
                        .projector_count = batch->count,
                        .inverse_target_px = 1 / (float)graph_size(batch->target, 0).x};
    graph_resource *listed = NULL;
    graph_resource *commands =
        select_tiles(s, "shadows.cull", &shader_mud_select_casters_comp, &args, &listed);
    graph_pass *pass = graph_raster(s->graph, batch->name);
    graph_depth_target(pass, batch->target, GRAPH_AMEND);
    draw_tiles(pass, s, args, listed,
               land_draw(s, &shader_mud_caster_vert, NULL, commands, MUD_LEVELS));
}
