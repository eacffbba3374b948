#include "shading/lighting.h"

#include "shaders.h"

static Environment environment_for(graph_pass *pass, const wold_scene *scene, graph_resource *maps)
{
    const wold_environment_desc *desc = &scene->environment;
    const texture_asset *panorama = scene_panorama(scene);
    if (scene_has_atmosphere(scene))
        return (Environment){
            {1, 1, 1}, {1, 0}, graph_sample(pass, maps, 0), ENVIRONMENT_SKY_HALVINGS};
    if (!panorama)
        return (Environment){.scale_nits = vec3_of(dvec3_of_floats(desc->luminance_nits))};
    const float scale = desc->scale * panorama->stored.scale;
    const double angle = radians(desc->rotation_deg);
    return (Environment){{scale, scale, scale},
                         {(float)cos(angle), (float)sin(angle)},
                         graph_sample(pass, maps, 0),
                         0};
}

static Screen screen_for(graph_pass *pass, const screen_inputs *inputs)
{
    Screen screen = inputs->constants;
    screen.pyramid = inputs->pyramid.constants;
    screen.pyramid.cells = graph_read(pass, inputs->pyramid.cells);
    screen.nits_per_value = graph_read(pass, inputs->nits_per_value);
    screen.depth = graph_sample(pass, inputs->depth, 0);
    screen.half_depth = graph_sample(pass, inputs->half_depth, 0);
    screen.occlusion = graph_sample(pass, inputs->occlusion, 0);
    screen.motion = graph_sample(pass, inputs->motion, 0);
    screen.colors[0] = graph_sample(pass, inputs->color, 0);
    /* An image that could not be made has no levels. */
    const uint32_t levels = inputs->color ? graph_image_desc(inputs->smaller_colors)->levels : 0;
    for (uint32_t i = 1; levels && i < REFLECTED_LEVELS; i++)
        screen.colors[i] = graph_sample(pass, inputs->smaller_colors, min_u32(i, levels) - 1);
    return screen;
}

Lighting lighting_for(graph_pass *pass, const shot *s, const light_inputs *inputs)
{
    const wold_scene *scene = s->scene;
    Lighting lighting = {
        .exposure = graph_read(pass, inputs->exposure),
        .directional = scene->directional_lights.table.buffer.address,
        .decals = scene->decals.rows.buffer.address,
        .probes = scene->probes.set.rows.buffer.address,
        .screen = screen_for(pass, &inputs->screen),
        .glass = glass_for(pass, &inputs->glass),
        .clusters = inputs->clusters.layout,
        .environment = environment_for(pass, scene, inputs->environment),
        .sky = inputs->sky.constants,
        .shadows = inputs->shadows.constants,
        .relief = inputs->relief.constants,
        .fog = inputs->fog.constants,
        .directional_count = scene->directional_lights.owners.count,
        .brdf_table = scene->renderer->brdf_table.view.sampled_index,
        .unlit_nits = inputs->unlit_nits,
        .largest_value = inputs->color_format == COLOR_FORMAT_MEASURED ? 1e37F : LARGEST_COLOR,
    };
    for (uint32_t i = 0; i < min_u32(lighting.directional_count, INLINE_DIRECTIONAL_LIGHTS); i++)
        lighting.first_directional[i] =
            *(const DirectionalLight *)gpu_table_at(&scene->directional_lights.table, i);
    lighting.clusters.lights = graph_read(pass, inputs->clusters.lights);
    lighting.clusters.boxes = graph_read(pass, inputs->clusters.boxes);
    lighting.clusters.masks = graph_read(pass, inputs->clusters.masks);
    lighting.clusters.headers = graph_read(pass, inputs->clusters.headers);
    lighting.clusters.lists = graph_read(pass, inputs->clusters.lists);
    lighting.sky.transmittance = graph_sample(pass, inputs->sky.transmittance, 0);
    lighting.sky.aerial_light = graph_sample(pass, inputs->sky.aerial_light, 0);
    lighting.sky.aerial_transmittance = graph_sample(pass, inputs->sky.aerial_transmittance, 0);
    lighting.shadows.cascade_image = graph_sample(pass, inputs->shadows.cascades, 0);
    lighting.shadows.reach_image = graph_sample(pass, inputs->shadows.reach, 0);
    lighting.shadows.atlas_image = graph_sample(pass, inputs->shadows.atlas, 0);
    lighting.relief.texels = graph_read(pass, inputs->relief.texels);
    lighting.fog.volume = graph_sample(pass, inputs->fog.volume, 0);
    lighting.fog.beyond = graph_sample(pass, inputs->fog.beyond, 0);
    if (inputs->color_format == COLOR_FORMAT_LIVE)
        lighting.rounding_step = (vec3){0x1p-6F, 0x1p-6F, 0x1p-5F};
    return lighting;
}

uint32_t lighting_variant(const light_inputs *inputs)
{
    return (inputs->sky.transmittance ? LIGHTING_AIR : 0) |
           (inputs->shadows.cascades ? LIGHTING_CASCADES : 0) |
           (inputs->shadows.atlas ? LIGHTING_ATLAS : 0) | (inputs->fog.volume ? LIGHTING_FOG : 0) |
           (inputs->relief.texels ? LIGHTING_RELIEF : 0) |
           (inputs->clusters.layout.decal_count ? LIGHTING_DECALS : 0) |
           (inputs->clusters.layout.probe_count ? LIGHTING_PROBES : 0) |
           (inputs->decal_ids ? LIGHTING_MESH_DECALS : 0) | inputs->also_variant;
}

graph_draw_desc screen_triangle(const gpu_shader *fragment, gpu_depth depth, bool blend)
{
    return (graph_draw_desc){.pipeline = {.vertex = &shader_shading_background_vert,
                                          .fragment = fragment,
                                          .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                          .depth = depth,
                                          .blend = blend},
                             .vertex_count = 3};
}

graph_pass *background_pass(const shot *s, const char *name, const gpu_shader *fragment,
                            graph_resource *depth, graph_resource *color)
{
    const graph_draw_desc draw = screen_triangle(fragment, GPU_DEPTH_EQUAL, false);
    graph_pass *pass = graph_raster(s->graph, name);
    graph_color_target(pass, color, GRAPH_KEEP);
    graph_depth_target(pass, depth, GRAPH_KEEP);
    graph_draw(pass, &draw);
    return pass;
}
