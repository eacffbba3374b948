#include "scene/land.h"

graph_resource *horizon_history(const shot *s, const horizon *hills, const char *name, size_t count)
{
    if (hills->variant == HORIZON_OFF)
        return NULL;
    graph_resource *seen_in = graph_buffer(s->graph, name, count * sizeof(uint32_t));
    if (!graph_holds(seen_in, 1))
        graph_zero(s->graph, "horizon", seen_in);
    return seen_in;
}

Horizon horizon_for(graph_pass *pass, const horizon *hills, graph_resource *seen_in)
{
    Horizon constants = hills->constants;
    constants.blocked = graph_read(pass, hills->blocked);
    constants.seen_in = graph_write(pass, seen_in);
    return constants;
}

graph_resource *prepass_depth(const shot *s)
{
    return shot_image(s, "depth", VK_FORMAT_D32_SFLOAT,
                      VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
}

void prepass_add_motion(graph_pass *pass, const shot *s, prepass *images)
{
    const graph_load load = images->motion ? GRAPH_KEEP : GRAPH_CLEAR;
    images->motion = shot_image(s, "motion", VK_FORMAT_R16G16B16A16_SFLOAT,
                                VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    graph_color_target(pass, images->motion, load);
}

graph_pass *land_pass(const shot *s, const char *name, prepass *images, bool moves)
{
    graph_pass *pass = graph_raster(s->graph, name);
    const graph_load load = images->marks ? GRAPH_KEEP : GRAPH_CLEAR;
    images->marks = shot_image(s, "marks", VK_FORMAT_R32G32_UINT,
                               VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    graph_color_target(pass, images->marks, load);
    if (moves)
        prepass_add_motion(pass, s, images);
    graph_depth_target(pass, images->depth, GRAPH_AMEND);
    return pass;
}

graph_resource *land_counts(const shot *s)
{
    return graph_buffer(s->graph, "land.counts", sizeof(LandCounts));
}

graph_draw_desc land_draw(const shot *s, const gpu_shader *vertex, const gpu_shader *fragment,
                          graph_resource *commands, uint32_t most_commands)
{
    return (graph_draw_desc){.pipeline = {.vertex = vertex,
                                          .fragment = fragment,
                                          .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                          .depth = GPU_DEPTH_WRITE},
                             .uploaded_indices = &s->scene->renderer->ground.indices,
                             .commands = commands,
                             .first_command = 1,
                             .counts = commands,
                             .max_commands = most_commands};
}
