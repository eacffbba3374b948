#include "features/flare/flare.h"

#include "features/flare/flare_gpu.h"
#include "shaders.h"

static const float aperture_radius = 0.075F; /* of a ghost that is not enlarged, in heights */
static const uint32_t dirt_most_rows = 576;  /* it is out of focus, so more would not show */

static graph_resource *light_image(const shot *s, const char *name, uvec2 size_px)
{
    return graph_image(s->graph, name,
                       graph_storage_desc(VK_FORMAT_R16G16B16A16_SFLOAT, size_px, 0));
}

graph_resource *flare_ghosts(const shot *s, graph_resource *coarse, uint32_t texel_px,
                             graph_resource *exposure)
{
    const uvec2 coarse_px = graph_size(coarse, 0);
    const vec2 spanned_px = {s->view.size_px.x / (float)texel_px,
                             s->view.size_px.y / (float)texel_px};
    graph_resource *apertures = light_image(s, "flare.apertures", coarse_px);
    graph_pass *pass = shot_pixel_pass(s, "flare", &shader_flare_apertures_comp, coarse_px);
    GRAPH_ARGS(pass, ApertureArgs) = (ApertureArgs){
        .exposure = graph_read(pass, exposure),
        .size_px = coarse_px,
        .radius_px = fmaxf(aperture_radius * fminf(spanned_px.x, spanned_px.y), 1),
        .color = graph_sample(pass, coarse, 0),
        .result = graph_store(pass, apertures, 0),
    };

    const uvec2 size_px = {2 * coarse_px.x, 2 * coarse_px.y};
    graph_resource *ghosts = light_image(s, "flare.ghosts", size_px);
    pass = shot_pixel_pass(s, "flare", &shader_flare_ghosts_comp, size_px);
    GRAPH_ARGS(pass, GhostArgs) = (GhostArgs){
        .size_px = size_px,
        .used = {spanned_px.x / (float)coarse_px.x, spanned_px.y / (float)coarse_px.y},
        .apertures = graph_sample(pass, apertures, 0),
        .result = graph_store(pass, ghosts, 0),
    };
    return ghosts;
}

graph_resource *flare_default_dirt(const shot *s)
{
    const uint32_t rows =
        min_u32(max_u32(s->size_px.y, divide_up(9 * s->size_px.x, 16)), dirt_most_rows);
    const uvec2 dirt_px = {divide_up(16 * rows, 9), rows};
    graph_resource *dirt = graph_image(s->graph, "lens_dirt",
                                       graph_storage_desc(VK_FORMAT_R8G8B8A8_UNORM, dirt_px, 0));
    if (!graph_holds(dirt, 1)) {
        graph_pass *pass = shot_pixel_pass(s, "lens_dirt", &shader_flare_dirt_comp, dirt_px);
        GRAPH_ARGS(pass, DirtArgs) = (DirtArgs){dirt_px, graph_store(pass, dirt, 0)};
    }
    return dirt;
}
