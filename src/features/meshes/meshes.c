#include "features/meshes/meshes.h"

#include "features/meshes/meshes_gpu.h"
#include "shaders.h"

static gpu_pipeline_desc pipeline_for(const light_inputs *light, uint32_t bucket,
                                      const gpu_shader *fragment, gpu_depth depth)
{
    const bool blended = bucket >= FIRST_BLENDED_BUCKET;
    const bool thin = bucket_topology(bucket) != VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    /* Shading repeats the prepass's alpha test, since two cards can lie at the very same depth. */
    const bool masked = bucket >= BUCKET_MASKED && !blended;

    return (gpu_pipeline_desc){
        .vertex = &shader_meshes_surface_vert,
        .fragment = fragment,
        .variant = (masked ? MESH_MASKED : 0) | (blended ? MESH_BLENDED : 0) |
                   (thin ? MESH_THIN : 0) |
                   (light ? lighting_variant(light) << MESH_LIGHTING_SHIFT : 0),
        .depth = depth,
        .blend = blended,
    };
}

static graph_pass *add_pass(const shot *s, const char *name, const visible_geometry *visible,
                            const light_inputs *light)
{
    graph_pass *pass = graph_raster(s->graph, name);
    MeshArgs *args = &GRAPH_ARGS(pass, MeshArgs);
    args->records = graph_read(pass, visible->records);
    if (light)
        args->lighting = lighting_for(pass, s, light);
    return pass;
}

static void draw_where_nearest(graph_pass *pass, const shot *s, const visible_geometry *visible,
                               const light_inputs *light, graph_resource *depth,
                               const gpu_shader *fragment)
{
    graph_depth_target(pass, depth, GRAPH_KEEP);
    for (uint32_t bucket = 0; bucket < FIRST_BLENDED_BUCKET; bucket++)
        visible_draw(pass, s, visible, bucket,
                     pipeline_for(light, bucket, fragment, GPU_DEPTH_EQUAL));
}

graph_resource *meshes_draw_depth(const shot *s, const visible_geometry *visible)
{
    const gpu_pipeline_desc solid = {.vertex = &shader_meshes_depth_vert, .depth = GPU_DEPTH_WRITE};
    graph_resource *depth =
        shot_image(s, "depth", VK_FORMAT_D32_SFLOAT,
                   VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    graph_pass *pass = add_pass(s, "prepass", visible, NULL);
    graph_depth_target(pass, depth, GRAPH_CLEAR);
    for (uint32_t bucket = 0; bucket < FIRST_BLENDED_BUCKET; bucket++)
        visible_draw(
            pass, s, visible, bucket,
            bucket < BUCKET_MASKED
                ? solid
                : pipeline_for(NULL, bucket, &shader_meshes_coverage_frag, GPU_DEPTH_WRITE));
    return depth;
}

graph_resource *meshes_draw_opaque(const shot *s, const visible_geometry *visible,
                                   const light_inputs *light, graph_resource *depth)
{
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    graph_resource *color = shot_image(s, "color", light->color_format, usage);
    graph_pass *pass = add_pass(s, "forward", visible, light);
    graph_color_target(pass, color, GRAPH_CLEAR);
    draw_where_nearest(pass, s, visible, light, depth, &shader_meshes_forward_frag);
    return color;
}

void meshes_draw_blended(const shot *s, const visible_geometry *visible, const light_inputs *light,
                         graph_resource *depth, graph_resource *color)
{
    if (!visible_has_blended(visible))
        return;
    graph_pass *pass = add_pass(s, "blended", visible, light);
    graph_color_target(pass, color, GRAPH_KEEP);
    graph_depth_target(pass, depth, GRAPH_KEEP);
    for (uint32_t bucket = FIRST_BLENDED_BUCKET; bucket < BUCKET_COUNT; bucket++)
        visible_draw(pass, s, visible, bucket,
                     pipeline_for(light, bucket, &shader_meshes_forward_frag, GPU_DEPTH_TEST));
}

surface_images meshes_draw_surfaces(const shot *s, const visible_geometry *visible,
                                    graph_resource *depth)
{
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const surface_images images = {
        shot_image(s, "normal_and_depth", VK_FORMAT_R32G32B32A32_SFLOAT, usage),
        shot_image(s, "id", VK_FORMAT_R32_UINT, usage),
    };
    graph_pass *pass = add_pass(s, "surfaces", visible, NULL);
    graph_color_target(pass, images.normal_and_depth, GRAPH_CLEAR);
    graph_color_target(pass, images.id, GRAPH_CLEAR);
    draw_where_nearest(pass, s, visible, NULL, depth, &shader_meshes_describe_frag);
    return images;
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
    if (!casters->spilled)
        return;
    draw.indices = NULL;
    draw.uploaded_indices = &s->scene->renderer->geometry.buffer;
    draw.first_command = CASTER_KINDS + casters->kind_starts[kind];
    draw.count_offset_bytes = offsetof(CasterCounts, spilled_draws) + kind * sizeof(uint32_t);
    draw.max_commands = items;
    graph_draw(pass, &draw);
}

void meshes_draw_casters(const shot *s, const caster_batch *batch, const visible_casters *casters)
{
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
