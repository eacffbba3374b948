#include "features/meshes/meshes.h"

#include "features/meshes/meshes_gpu.h"
#include "shaders.h"

static gpu_pipeline_desc pipeline_for(uint32_t bucket, const gpu_shader *fragment, uint32_t variant,
                                      gpu_depth depth)
{
    const bool blended = bucket >= FIRST_BLENDED_BUCKET;
    const bool thin = bucket_topology(bucket) != VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    /* Shading repeats the prepass's alpha test, since two cards can lie at the very same depth. */
    const bool masked = bucket >= BUCKET_MASKED && !blended;

    return (gpu_pipeline_desc){
        .vertex = &shader_meshes_surface_vert,
        .fragment = fragment,
        .variant = (masked ? MESH_MASKED : 0) | (blended ? MESH_BLENDED : 0) |
                   (thin ? MESH_THIN : 0) | variant,
        .depth = depth,
        .blend = blended,
    };
}

static uint32_t next_solid(uint32_t bucket)
{
    return bucket + 1 == BUCKET_DECALS ? bucket + 2 : bucket + 1;
}

static void set_args(graph_pass *pass, const shot *s, const visible_geometry *visible,
                     const light_inputs *light)
{
    MeshArgs *args = &GRAPH_ARGS(pass, MeshArgs);
    args->records = graph_read(pass, visible->records);
    args->first_person = visible->first_person;
    if (!light)
        return;
    light_inputs inputs = *light;
    /* Its depth says nothing of where it is. */
    if (visible->first_person) {
        inputs.screen = (screen_inputs){0};
        inputs.clusters.layout.tile_columns = 0;
    }
    args->lighting = lighting_for(pass, s, &inputs);
    args->decal_ids = graph_sample(pass, light->decal_ids, 0);
}

static graph_pass *add_pass(const shot *s, const char *name, const visible_geometry *visible,
                            const light_inputs *light)
{
    graph_pass *pass = graph_raster(s->graph, name);
    set_args(pass, s, visible, light);
    return pass;
}

static void draw_where_nearest(graph_pass *pass, const shot *s, const visible_geometry *visible,
                               graph_resource *depth, const gpu_shader *fragment, uint32_t variant)
{
    graph_depth_target(pass, depth, GRAPH_KEEP);
    for (uint32_t part = 0; part < VISIBLE_PARTS; part++)
        for (uint32_t bucket = 0; bucket < FIRST_BLENDED_BUCKET; bucket = next_solid(bucket))
            visible_draw(pass, s, visible, part, bucket,
                         pipeline_for(bucket, fragment, variant, GPU_DEPTH_EQUAL));
}

/* What dirt passes between the shaders slows clean meshes too, so most scenes do without it. */
static uint32_t lit_by(const shot *s, const light_inputs *light, uint32_t without)
{
    return (lighting_variant(light) & ~without) << MESH_LIGHTING_SHIFT |
           (s->scene->dirt || s->prepared ? MESH_DIRT : 0);
}

void meshes_draw_depth(const shot *s, const visible_geometry *visible, uint32_t part,
                       prepass *images)
{
    const gpu_pipeline_desc solid = {.vertex = &shader_meshes_depth_vert, .depth = GPU_DEPTH_WRITE};
    const bool late = part == VISIBLE_LATE;
    const uint32_t needs = (s->view.dissolve.radius_m > 0 ? MESH_DISSOLVES : 0) |
                           (late && visible->fades ? MESH_FADES : 0) |
                           (late && (visible->moves || images->motion) ? MESH_MOVES : 0);
    graph_pass *pass = add_pass(s, "prepass", visible, NULL);
    const graph_load load = images->depth ? GRAPH_AMEND : GRAPH_CLEAR;
    images->depth = prepass_depth(s);
    graph_depth_target(pass, images->depth, load);
    if (needs & MESH_MOVES)
        prepass_add_motion(pass, s, images);
    for (uint32_t bucket = 0; bucket < FIRST_BLENDED_BUCKET; bucket = next_solid(bucket))
        visible_draw(pass, s, visible, part, bucket,
                     bucket < BUCKET_MASKED && !needs
                         ? solid
                         : pipeline_for(bucket, &shader_meshes_coverage_frag, MESH_UNSHADED | needs,
                                        GPU_DEPTH_WRITE));
}

void meshes_draw_decal_ids(const shot *s, const visible_geometry *visible, graph_resource *depth,
                           graph_resource **ids)
{
    if (visible->item_starts[BUCKET_DECALS] == visible->item_starts[BUCKET_DECALS + 1])
        return;
    const gpu_pipeline_desc pipeline = {.vertex = &shader_meshes_decal_ids_vert,
                                        .fragment = &shader_meshes_decal_ids_frag,
                                        .depth = GPU_DEPTH_TEST};
    const graph_load load = *ids ? GRAPH_KEEP : GRAPH_CLEAR;
    *ids = shot_image(s, "decal_ids", VK_FORMAT_R32_UINT, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    graph_pass *pass = add_pass(s, "decals.ids", visible, NULL);
    graph_color_target(pass, *ids, load);
    graph_depth_target(pass, depth, GRAPH_KEEP);
    for (uint32_t part = 0; part < VISIBLE_PARTS; part++)
        visible_draw(pass, s, visible, part, BUCKET_DECALS, pipeline);
}

void meshes_draw_opaque(const shot *s, const visible_geometry *visible, const light_inputs *light,
                        graph_resource *depth, graph_resource *color, graph_load load)
{
    graph_pass *pass = add_pass(s, "forward", visible, light);
    graph_color_target(pass, color, load);
    draw_where_nearest(pass, s, visible, depth, &shader_meshes_forward_frag,
                       lit_by(s, light, LIGHTING_OF_BLENDED_ALONE));
}

void meshes_draw_blended(const shot *s, const visible_geometry *visible, const light_inputs *light,
                         graph_resource *depth, graph_resource *color)
{
    if (!visible_has_blended(visible))
        return;
    graph_pass *pass = add_pass(s, "blended", visible, light);
    GRAPH_ARGS(pass, MeshArgs).lighting.clusters.tile_columns = 0;
    graph_color_target(pass, color, GRAPH_KEEP);
    graph_depth_target(pass, depth, GRAPH_KEEP);
    for (uint32_t bucket = FIRST_BLENDED_BUCKET; bucket < BUCKET_COUNT; bucket++)
        visible_draw(pass, s, visible, visible->in_two_parts ? VISIBLE_LATE : VISIBLE_EARLY, bucket,
                     pipeline_for(bucket, &shader_meshes_forward_frag,
                                  lit_by(s, light, LIGHTING_OF_OPAQUE_ALONE), GPU_DEPTH_TEST));
}

graph_resource *meshes_draw_blended_depth(const shot *s, const visible_geometry *visible,
                                          blended_kind kind)
{
    static const struct {
        const gpu_shader *fragment;
        const char *image, *pass;
    } kinds[] = {
        [BLENDED_GLASS] = {&shader_meshes_glass_depth_frag, "glass.nearest", "glass.depth"},
        [BLENDED_FROST] = {&shader_meshes_frost_depth_frag, "glass.frosted", "glass.depth"},
        [BLENDED_ANY] = {&shader_meshes_veil_depth_frag, "blended.nearest", "blended.depth"}};
    const gpu_pipeline_desc pipeline = {.vertex = &shader_meshes_surface_vert,
                                        .fragment = kinds[kind].fragment,
                                        .variant = MESH_MASKED,
                                        .depth = GPU_DEPTH_WRITE};
    graph_resource *depth = shot_image(s, kinds[kind].image, VK_FORMAT_D32_SFLOAT,
                                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    graph_pass *pass = add_pass(s, kinds[kind].pass, visible, NULL);
    graph_depth_target(pass, depth, GRAPH_CLEAR);
    visible_draw(pass, s, visible, visible->in_two_parts ? VISIBLE_LATE : VISIBLE_EARLY,
                 BUCKET_BLENDED, pipeline);
    return depth;
}

void meshes_describe(graph_pass *pass, const shot *s, const visible_geometry *visible,
                     const light_inputs *decals, graph_resource *depth)
{
    set_args(pass, s, visible, decals);
    draw_where_nearest(pass, s, visible, depth, &shader_meshes_describe_frag,
                       MESH_MOVES | lit_by(s, decals, 0));
}

void meshes_describe_sky(const shot *s, graph_resource *depth, graph_resource *motion)
{
    background_pass(s, "surfaces", &shader_meshes_sky_motion_frag, depth, motion);
}

graph_resource *meshes_draw_swatches(const shot *s, const visible_geometry *visible,
                                     graph_resource *depth)
{
    graph_resource *swatches =
        shot_image(s, "swatches", VK_FORMAT_R32G32B32A32_UINT,
                   VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    graph_pass *pass = add_pass(s, "swatches", visible, NULL);
    graph_color_target(pass, swatches, GRAPH_CLEAR);
    draw_where_nearest(pass, s, visible, depth, &shader_meshes_swatch_frag, 0);
    return swatches;
}

graph_resource *meshes_draw_levels(const shot *s, const visible_geometry *visible,
                                   graph_resource *depth)
{
    const gpu_pipeline_desc pipeline = {.vertex = &shader_meshes_level_vert,
                                        .fragment = &shader_meshes_level_frag,
                                        .depth = GPU_DEPTH_EQUAL};
    graph_resource *levels =
        shot_image(s, "debug.levels", VK_FORMAT_R8_UNORM, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    graph_pass *pass = add_pass(s, "debug", visible, NULL);
    graph_color_target(pass, levels, GRAPH_CLEAR);
    graph_depth_target(pass, depth, GRAPH_KEEP);
    for (uint32_t part = 0; part < VISIBLE_PARTS; part++)
        for (uint32_t bucket = 0; bucket < FIRST_BLENDED_BUCKET; bucket = next_solid(bucket))
            visible_draw(pass, s, visible, part, bucket, pipeline);
    return levels;
}

static void draw_caster_kind(graph_pass *pass, const shot *s, const visible_casters *casters,
                             uint32_t kind)
{
    const uint32_t items = casters->kind_starts[kind + 1] - casters->kind_starts[kind];
    if (!items)
        return;
    const bool solid = kind == CASTER_SOLID;
    graph_draw_desc draw = {
        .pipeline = {.vertex = solid ? &shader_meshes_solid_caster_vert
                                     : &shader_meshes_cut_out_caster_vert,
                     .fragment = solid ? NULL : &shader_meshes_cut_out_caster_frag,
                     .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                     .depth = GPU_DEPTH_WRITE},
        .indices = casters->indices,
        .commands = casters->commands,
        .first_command = kind,
        .counts = casters->counts,
        .count_offset_bytes = offsetof(CasterCounts, merged_draws) + kind * sizeof(uint32_t),
        .max_commands = 1,
    };
    graph_draw(pass, &draw);
    if (casters->spilled)
        draw_unmerged(pass, s, draw, CASTER_KINDS + casters->kind_starts[kind],
                      offsetof(CasterCounts, spilled_draws) + kind * sizeof(uint32_t), items);
}

void meshes_draw_casters(const shot *s, const caster_batch *batch, const visible_casters *casters)
{
    if (!casters->records)
        return;
    graph_pass *pass = graph_raster(s->graph, batch->name);
    MeshCasterArgs *args = &GRAPH_ARGS(pass, MeshCasterArgs);
    args->records = graph_read(pass, casters->records);
    args->projectors = batch->projectors;
    args->spilled = graph_read(pass, casters->spilled);
    args->faces_each = batch->faces_each;
    args->inverse_target_px = 1 / (float)graph_size(batch->target, 0).x;
    graph_depth_target(pass, batch->target, GRAPH_AMEND);
    for (uint32_t kind = 0; kind < CASTER_KINDS; kind++)
        draw_caster_kind(pass, s, casters, kind);
}
