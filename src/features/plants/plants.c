#include "features/plants/plants.h"

#include "features/plants/plants_gpu.h"
#include "shaders.h"

enum {
    MOST_GROUPS = 16384
};

/* One culling pass, and what it leaves to draw. */
typedef struct listing {
    graph_resource *listed, *commands;
    graph_pass *pass;
    ImpostorArgs *args;
} listing;

static listing list_impostors(const shot *s, const char *name, const gpu_shader *shader,
                              uint32_t variant)
{
    const scene_scatters *scatters = &s->scene->scatters;
    const uint32_t stands = scatters->stand_entries.count;
    listing made = {
        .listed = graph_buffer(s->graph, "plants.listed", scatters->plant_count * sizeof(uint32_t)),
        .commands = graph_buffer(s->graph, "plants.commands", (1 + stands) * sizeof(DrawCommand)),
        .pass = graph_compute_variant(s->graph, name, shader, variant,
                                      (uvec3){min_u32(stands, MOST_GROUPS), 1, 1})};
    made.args = &GRAPH_ARGS(made.pass, ImpostorArgs);
    *made.args = (ImpostorArgs){.stands = scatters->stands.buffer.address,
                                .listed = graph_write(made.pass, made.listed),
                                .commands = graph_write(made.pass, made.commands),
                                .plant_count = scatters->plant_count,
                                .stand_count = stands};
    return made;
}

static void draw_listed(graph_pass *pass, const shot *s, const listing *list,
                        const gpu_pipeline_desc *shaders)
{
    ImpostorArgs *args = &GRAPH_ARGS(pass, ImpostorArgs);
    *args = *list->args;
    args->listed = graph_read(pass, list->listed);
    graph_draw_desc draw =
        land_draw(s, shaders->vertex, shaders->fragment, list->commands, args->stand_count);
    draw.pipeline.variant = shaders->variant;
    graph_draw(pass, &draw);
}

static bool has_impostors(const shot *s)
{
    return s->scene->scatters.plant_count > 0 && s->view.plants.mesh_radii < PLANTS_ALWAYS_MESHES;
}

void plants_draw(const shot *s, const horizon *hills, prepass *images, bool motion)
{
    const scene_scatters *scatters = &s->scene->scatters;
    if (!has_impostors(s))
        return;
    graph_resource *seen_in = horizon_history(
        s, hills, "plants.seen_in", (size_t)scatters->plant_count + scatters->stand_entries.count);
    const listing list = list_impostors(s, "plants.cull", &shader_plants_cull_comp, hills->variant);
    list.args->counts = graph_write(list.pass, land_counts(s));
    list.args->horizon = horizon_for(list.pass, hills, seen_in);
    list.args->shows_one_frame = s->typical;

    const bool moves =
        images->motion || (motion && (s->prepared || meadow_wind_has_moved(s->scene)));
    draw_listed(land_pass(s, "plants.draw", images, moves), s, &list,
                &(gpu_pipeline_desc){.vertex = &shader_plants_impostor_vert,
                                     .fragment = &shader_plants_impostor_frag,
                                     .variant = moves});
}

void plants_draw_casters(const shot *s, const caster_batch *batch)
{
    for (uint32_t i = 0; has_impostors(s) && i < batch->count; i++) {
        const Projector *projector = &batch->host_projectors[i];
        if (projector->near_m > 0 || projector->layer == CASTERS_MOVING)
            continue;
        const listing list = list_impostors(s, "shadows.cull", &shader_plants_cull_casters_comp, 0);
        list.args->projector = *projector;
        list.args->inverse_target_px = 1 / (float)graph_size(batch->target, 0).x;
        graph_pass *pass = graph_raster(s->graph, "shadows.impostors");
        graph_depth_target(pass, batch->target, GRAPH_AMEND);
        draw_listed(pass, s, &list,
                    &(gpu_pipeline_desc){.vertex = &shader_plants_caster_vert,
                                         .fragment = &shader_plants_caster_frag});
    }
}
