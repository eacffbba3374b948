/* Lighting sprites apart from the screen follows Sousa and Geffroy, "The Devil is in the Details:
 * idTech 666" (2016). */
#include "features/particles/internal.h"
#include "shaders.h"

_Static_assert(sizeof(SpriteArgs) <= GPU_UNIFORM_BLOCK_BYTES, "must fit a block");

typedef struct atlases {
    graph_resource *light, *direction;
} atlases;

static atlases atlases_of(const view_particles *particles, graph *g)
{
    const uvec2 size_px = {ATLAS_PX, ATLAS_PX};
    if (!particles->plan.has_tiles)
        return (atlases){0};
    gpu_image_desc light = graph_storage_desc(VK_FORMAT_R16G16B16A16_SFLOAT, size_px, 0);
    light.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return (atlases){graph_image(g, "particles.light", light),
                     graph_image(g, "particles.direction",
                                 graph_storage_desc(VK_FORMAT_R8G8B8A8_UNORM, size_px, 0))};
}

static SpriteArgs *set_args(graph_pass *pass, const view_particles *particles, const shot *s,
                            const light_inputs *light)
{
    SpriteArgs *args = &GRAPH_ARGS(pass, SpriteArgs);
    args->systems = particles->systems.buffer.address;
    args->sprites = graph_read(pass, sprite_buffers_of(particles, s->graph).sprites);
    args->target_px = s->view.size_px;
    if (light) {
        light_inputs of_the_air = *light;
        of_the_air.screen = (screen_inputs){0};
        of_the_air.clusters.layout.tile_columns = 0;
        args->lighting = lighting_for(pass, s, &of_the_air);
    }
    return args;
}

void particles_light(const view_particles *particles, const shot *s, const light_inputs *light)
{
    const atlases images = atlases_of(particles, s->graph);
    if (!images.light || (s->still && s->sample > 0))
        return;
    /* The filter reads past a tile with a weight of 0, which does not stop a NaN. */
    if (!graph_holds(images.light, 1))
        graph_color_target(graph_raster(s->graph, "particles.light"), images.light, GRAPH_CLEAR);
    const sprite_buffers buffers = sprite_buffers_of(particles, s->graph);
    graph_pass *pass =
        graph_compute_indirect(s->graph, "particles.light", &shader_particles_atlas_comp,
                               lighting_variant(light) & LIGHTING_OF_THE_AIR & ~LIGHTING_FOG,
                               buffers.counts, offsetof(ParticleCounts, atlas_groups));
    SpriteArgs *args = set_args(pass, particles, s, light);
    args->counts = graph_read(pass, buffers.counts);
    args->owners = graph_read(pass, buffers.owners);
    args->light_atlas = graph_store(pass, images.light, 0);
    args->direction_atlas = graph_store(pass, images.direction, 0);
}

static void draw_all(graph_pass *pass, const view_particles *particles, const shot *s,
                     const gpu_shader *fragment, uint32_t variant)
{
    const sprite_buffers buffers = sprite_buffers_of(particles, s->graph);
    graph_draw(pass, &(graph_draw_desc){
                         .pipeline = {.vertex = &shader_particles_sprite_vert,
                                      .fragment = fragment,
                                      .variant = variant,
                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                      .blend = true},
                         .indices = buffers.indices,
                         .commands = buffers.counts,
                         .first_command = offsetof(ParticleCounts, command) / sizeof(DrawCommand),
                         .counts = buffers.counts,
                         .count_offset_bytes = offsetof(ParticleCounts, draws),
                         .max_commands = 1});
}
_Static_assert(offsetof(ParticleCounts, command) % sizeof(DrawCommand) == 0, "must have an index");

static SpriteArgs *paint(const view_particles *particles, const shot *s,
                         const sprite_inputs *inputs, particle_layer target, graph_load load)
{
    graph_pass *pass = graph_raster(s->graph, "particles.draw");
    graph_color_target(pass, target.color, load);
    if (target.notes)
        graph_color_target(pass, target.notes, load);
    const atlases images = atlases_of(particles, s->graph);
    SpriteArgs *args = set_args(pass, particles, s, inputs->light);
    args->light_atlas = graph_sample(pass, images.light, 0);
    args->direction_atlas = graph_sample(pass, images.direction, 0);
    args->depth = graph_sample(pass, inputs->depth, 0);
    args->veils = graph_sample(pass, inputs->veils, 0);
    if (target.over_time)
        args->jitter_px = s->view.jitter_px;
    const uint32_t needs = lighting_variant(inputs->light);
    draw_all(pass, particles, s,
             target.notes ? &shader_particles_sprite_with_notes_frag
                          : &shader_particles_sprite_frag,
             particles->plan.has_per_pixel ? (needs & LIGHTING_OF_THE_AIR) | SPRITES_PER_PIXEL
                                           : needs & (LIGHTING_AIR | LIGHTING_FOG));
    return args;
}

void particles_draw_behind_veils(const view_particles *particles, const shot *s,
                                 const sprite_inputs *inputs, graph_resource *color)
{
    paint(particles, s, inputs, (particle_layer){.color = color}, GRAPH_KEEP)->is_behind_veils =
        true;
}

particle_layer particles_draw(const view_particles *particles, const shot *s,
                              const sprite_inputs *inputs)
{
    if (!particles->plan.has_sprites)
        return (particle_layer){0};
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    particle_layer layer = {
        .color =
            shot_image(s, "particles.layer", fine_color_format(inputs->light->color_format), usage),
        .over_time = inputs->over_time};
    if (inputs->over_time || inputs->for_blurs)
        layer.notes = shot_image(s, "particles.notes", VK_FORMAT_R16G16B16A16_SFLOAT, usage);
    paint(particles, s, inputs, layer, GRAPH_CLEAR);
    return layer;
}

graph_resource *particles_merge_depth(const shot *s, particle_layer layer, graph_resource *color,
                                      graph_resource *depth)
{
    if (!layer.notes)
        return depth;
    const uvec2 size_px = graph_size(depth, 0);
    graph_resource *result = graph_image(s->graph, "particles.depth",
                                         graph_storage_desc(VK_FORMAT_R32_SFLOAT, size_px, 0));
    graph_pass *pass =
        shot_pixel_pass(s, "particles.compose", &shader_particles_depth_comp, size_px);
    GRAPH_ARGS(pass, ComposeArgs) = (ComposeArgs){.size_px = {(float)size_px.x, (float)size_px.y},
                                                  .color = graph_sample(pass, color, 0),
                                                  .layer = graph_sample(pass, layer.color, 0),
                                                  .result = graph_store(pass, result, 0),
                                                  .depth = graph_sample(pass, depth, 0),
                                                  .notes = graph_sample(pass, layer.notes, 0)};
    return result;
}

graph_resource *particles_compose(view_particles *particles, const shot *s, particle_layer layer,
                                  graph_resource *depth, graph_resource *color, uint64_t epoch)
{
    if (!layer.color)
        return color;
    const uvec2 size_px = graph_size(color, 0);
    const gpu_image_desc desc =
        graph_storage_desc(fine_color_format(graph_image_desc(color)->format), size_px, 0);
    graph_resource *result = graph_image(s->graph, "particles.color", desc);
    graph_pass *pass = graph_compute_variant(
        s->graph, "particles.compose", &shader_particles_compose_comp, layer.over_time,
        (uvec3){divide_up(size_px.x, 8), divide_up(size_px.y, 8), 1});
    ComposeArgs *args = &GRAPH_ARGS(pass, ComposeArgs);
    *args = (ComposeArgs){
        .size_px = {(float)size_px.x, (float)size_px.y},
        .color = graph_sample(pass, color, 0),
        .layer = graph_sample(pass, layer.color, 0),
        .result = graph_store(pass, result, 0),
        .largest_value = desc.format == COLOR_FORMAT_MEASURED ? 1e37F : LARGEST_COLOR,
    };
    if (!layer.over_time)
        return result;
    /* Skipping numbers voids what was kept. */
    const uint64_t frame = particles->layer_frame += particles->layer_epoch == epoch ? 1 : 3;
    particles->layer_epoch = epoch;
    graph_resource *before = graph_history_image(s->graph, "particles.history", desc, frame - 1);
    graph_resource *kept = graph_history_image(s->graph, "particles.history", desc, frame);
    graph_holds(kept, frame);
    args->layer_before = graph_sample(pass, graph_holds(before, frame - 1) ? before : NULL, 0);
    args->layer_kept = graph_store(pass, kept, 0);
    args->depth = graph_sample(pass, depth, 0);
    args->notes = graph_sample(pass, layer.notes, 0);
    return result;
}

void particles_draw_shimmer(const view_particles *particles, graph_pass *pass, const shot *s,
                            graph_resource *depth, uvec2 target_px)
{
    SpriteArgs *args = set_args(pass, particles, s, NULL);
    args->depth = graph_sample(pass, depth, 0);
    args->target_px = (vec2){(float)target_px.x, (float)target_px.y};
    draw_all(pass, particles, s, &shader_particles_shimmer_frag, SPRITES_SHIMMER);
}
