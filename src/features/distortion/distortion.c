#include "features/distortion/distortion.h"

#include "features/distortion/distortion_gpu.h"
#include "scene/screen_bounds.h"
#include "shaders.h"

#include <wold/post.h>

_Static_assert(sizeof(HazeArgs) <= GPU_UNIFORM_BLOCK_BYTES, "must fit a block");

graph_pass *distortion_pass(const shot *s, graph_resource **buffer)
{
    const graph_load load = *buffer ? GRAPH_KEEP : GRAPH_CLEAR;
    *buffer = graph_image(s->graph, "distortion",
                          (gpu_image_desc){.format = VK_FORMAT_R16G16_SFLOAT,
                                           .width = divide_up(s->size_px.x, 4),
                                           .height = divide_up(s->size_px.y, 4),
                                           .levels = 1,
                                           .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    graph_pass *pass = graph_raster(s->graph, "distortion");
    graph_color_target(pass, *buffer, load);
    return pass;
}

static HazeSource source_in(const shot *s, const wold_heat_haze_desc *desc, uint32_t index)
{
    const dvec3 half_size_m = dvec3_scale(dvec3_of_floats(desc->size_m), 0.5);
    dvec3 relative_m = dvec3_subtract(dvec3_of(desc->center_m), s->eye_m);
    relative_m.y -= s->view.curvature * (relative_m.x * relative_m.x + relative_m.z * relative_m.z);
    /* The small ripples, of half the size, overtake the large. So the pattern churns as it rises.
     */
    const double risen = s->scene->sky.time_s * desc->rise_m_per_s / desc->ripple_m;
    return (HazeSource){
        .bounds = bounds_on_screen(&s->view, relative_m, half_size_m),
        .relative_m = vec3_of(relative_m),
        .half_size_m = vec3_of(half_size_m),
        .strength_m = desc->strength_m,
        .ripple_m = desc->ripple_m,
        .risen = {(float)fmod(0.8 * risen, HAZE_PERIOD), (float)fmod(2.7 * risen, HAZE_PERIOD)},
        .seed = hash_words(index, 0, 0),
    };
}

static void draw_sources(const shot *s, graph_resource *depth, const HazeSource *sources,
                         uint32_t count, graph_resource **buffer)
{
    graph_pass *pass = distortion_pass(s, buffer);
    const uvec2 size_px = graph_size(*buffer, 0);
    HazeArgs *args = &GRAPH_ARGS(pass, HazeArgs);
    args->size_px = (vec2){(float)size_px.x, (float)size_px.y};
    args->depth = graph_sample(pass, depth, 0);
    memcpy(args->sources, sources, count * sizeof *sources);
    graph_draw(pass,
               &(graph_draw_desc){.pipeline = {.vertex = &shader_distortion_haze_vert,
                                               .fragment = &shader_distortion_haze_frag,
                                               .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                               .blend = true},
                                  .vertex_count = 6 * count});
}

void distortion_add_heat_haze(const shot *s, graph_resource *depth, graph_resource **buffer)
{
    const array *all = &s->scene->heat_haze;
    HazeSource seen[HAZE_SOURCES_PER_PASS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const wold_heat_haze_desc *desc = array_at(all, i);
        const sphere_bounds bounds = {dvec3_of(desc->center_m),
                                      dvec3_length(dvec3_of_floats(desc->size_m)) / 2};
        if (desc->strength_m == 0 || !shot_sees(s, bounds))
            continue;
        seen[count] = source_in(s, desc, i);
        if (++count == HAZE_SOURCES_PER_PASS) {
            draw_sources(s, depth, seen, count, buffer);
            count = 0;
        }
    }
    if (count)
        draw_sources(s, depth, seen, count, buffer);
}
