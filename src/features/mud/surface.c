#include "features/mud/mud.h"
#include "features/mud/mud_gpu.h"
#include "shaders.h"

/* Each block is taken as a column, from the terrain's lowest point to its highest. */
static bool is_in_view(const shot *s)
{
    const scene_mud *mud = s->scene->mud;
    const wold_heightfield_info *info = terrain_info(&s->scene->terrain);
    const double half_m = WOLD_MUD_BLOCK_M / 2;
    for (uint32_t row = 0; mud && row < mud->blocks.count; row++) {
        const mud_block *block = array_at(&mud->blocks, row);
        const dvec3 center_m = dvec3_subtract((dvec3){(2 * block->index.x + 1) * half_m,
                                                      (info->low_m + info->high_m) / 2,
                                                      (2 * block->index.y + 1) * half_m},
                                              s->eye_m);
        const double rise_m = (info->high_m - info->low_m) / 2 + half_m +
                              s->view.curvature * dvec3_dot(center_m, center_m);
        bool inside = block->in_use;
        for (uint32_t i = 0; i < VIEW_PLANES && inside; i++) {
            const vec4 plane = s->view.planes[i];
            inside = dvec3_dot(center_m, (dvec3){plane.x, plane.y, plane.z}) + plane.w +
                         half_m * (fabsf(plane.x) + fabsf(plane.z)) + rise_m * fabsf(plane.y) >=
                     0;
        }
        if (inside)
            return true;
    }
    return false;
}

static MudSurfaceArgs *start_args(graph_pass *pass, const prepass *images, dvec3 to_light)
{
    MudSurfaceArgs *args = &GRAPH_ARGS(pass, MudSurfaceArgs);
    args->to_light = vec3_of(to_light);
    args->marks = graph_sample(pass, images->marks, 0);
    args->depth = graph_sample(pass, images->depth, 0);
    return args;
}

static graph_resource *screen_image(const shot *s, const char *name, VkFormat format)
{
    return graph_image(s->graph, name, graph_storage_desc(format, s->size_px, 0));
}

static graph_resource *find_tracks(const shot *s, const prepass *images, dvec3 to_light)
{
    if (!mud_has_tiles(s->scene))
        return NULL;
    graph_resource *tracks = screen_image(s, "mud.tracks", VK_FORMAT_R16G16B16A16_SFLOAT);
    graph_pass *pass = shot_pixel_pass(s, "mud.tracks", &shader_mud_tracks_comp, s->size_px);
    start_args(pass, images, to_light)->tracks = graph_store(pass, tracks, 0);
    return tracks;
}

mud_images mud_describe(const shot *s, const prepass *images, dvec3 to_light)
{
    if (!is_in_view(s))
        return (mud_images){0};
    graph_resource *tracks = find_tracks(s, images, to_light);
    const mud_images made = {screen_image(s, "mud.paint", VK_FORMAT_R8G8B8A8_UNORM),
                             screen_image(s, "mud.shape", VK_FORMAT_R16G16B16A16_SFLOAT),
                             screen_image(s, "mud.finish", VK_FORMAT_R8G8B8A8_UNORM)};
    const wold_renderer *renderer = s->scene->renderer;
    const texture_asset *color = texture_at(renderer, renderer->ground.mud_pattern[0].index);
    graph_pass *pass = shot_pixel_pass(s, "mud.surface", &shader_mud_surface_comp, s->size_px);
    MudSurfaceArgs *args = start_args(pass, images, to_light);
    args->tracks = graph_sample(pass, tracks, 0);
    args->pattern_color = color->stored.view.sampled_index;
    args->pattern_surface =
        texture_at(renderer, renderer->ground.mud_pattern[1].index)->stored.view.sampled_index;
    args->pattern_mean = color->mean_color[1];
    args->results = (MudImages){graph_store(pass, made.paint, 0), graph_store(pass, made.shape, 0),
                                graph_store(pass, made.finish, 0)};
    return made;
}
