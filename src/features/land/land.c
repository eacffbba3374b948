#include "features/land/land.h"

#include "features/land/land_gpu.h"
#include "shaders.h"

_Static_assert(FIRST_PLANT_ID == WOLD_FIRST_PLANT_ID, "must agree");

/* Lavapipe 25.0 drops anisotropy where the derivatives are given, and would blur the ground. */
static bool is_anisotropic(const shot *s)
{
    const uint32_t asked = s->quality->anisotropy;
    return asked ? asked > 1 : s->scene->renderer->gpu.adapter.info.kind != WOLD_DEVICE_CPU;
}

static LandArgs *draw_marks(graph_pass *pass, const shot *s, const prepass *images,
                            const gpu_shader *fragment, const light_inputs *light)
{
    const uint32_t lighting =
        (lighting_variant(light) & ~(LIGHTING_OF_MESHES_ALONE | LIGHTING_MESH_DECALS)) |
        LIGHTING_THIN;
    LandArgs *args = &GRAPH_ARGS(pass, LandArgs);
    args->lighting = lighting_for(pass, s, light);
    args->marks = graph_sample(pass, images->marks, 0);
    args->depth = graph_sample(pass, images->depth, 0);
    args->mud = (MudImages){graph_sample(pass, images->mud.paint, 0),
                            graph_sample(pass, images->mud.shape, 0),
                            graph_sample(pass, images->mud.finish, 0)};
    graph_draw_desc draw = screen_triangle(fragment, GPU_DEPTH_IGNORE, false);
    draw.pipeline.variant = (is_anisotropic(s) ? LAND_ANISOTROPIC : 0) |
                            (s->scene->scatters.plant_count ? LAND_PLANTS : 0) |
                            lighting << LAND_LIGHTING_SHIFT;
    graph_draw(pass, &draw);
    return args;
}

void land_shade(const shot *s, const prepass *images, const light_inputs *light,
                graph_resource *color)
{
    graph_pass *pass = graph_raster(s->graph, "land");
    graph_color_target(pass, color, GRAPH_OVERWRITE);
    draw_marks(pass, s, images, &shader_land_shade_frag, light)->to_light =
        vec3_of(light->shadows.to_light);
}

void land_describe(graph_pass *pass, const shot *s, const prepass *images,
                   const light_inputs *decals)
{
    draw_marks(pass, s, images, &shader_land_describe_frag, decals)->motion =
        graph_sample(pass, images->motion, 0);
}
