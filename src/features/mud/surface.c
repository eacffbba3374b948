#include "features/mud/mud.h"
#include "features/mud/mud_gpu.h"
#include "scene/mud_on_screen.h"
#include "scene/screen_bounds.h"
#include "shaders.h"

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

static void list_waters(const shot *s, MudSurfaceArgs *args)
{
    const scene_water *water = &s->scene->water;
    args->waters = water->body_table.buffer.address;
    for (uint32_t i = 0; i < water->bodies.slots.count; i++) {
        const WaterBody *body = gpu_table_at(&water->body_table, i);
        if (pool_is_used(&water->bodies, i) &&
            shot_sees(s, (sphere_bounds){position_of(body->place),
                                         hypotf(body->half_size_m.x, body->half_size_m.y) +
                                             body->rounding_m})) {
            args->waters_seen[i / 32] |= 1U << i % 32;
            args->water_words = i / 32 + 1;
        }
    }
}

mud_images mud_describe(const shot *s, const prepass *images, dvec3 to_light)
{
    if (!is_on_screen(mud_on_screen(s)))
        return (mud_images){0};
    graph_resource *tracks = find_tracks(s, images, to_light);
    const mud_images made = {screen_image(s, "mud.paint", VK_FORMAT_R8G8B8A8_UNORM),
                             screen_image(s, "mud.shape", VK_FORMAT_R16G16B16A16_SFLOAT),
                             screen_image(s, "mud.finish", VK_FORMAT_R8G8B8A8_UNORM)};
    const wold_renderer *renderer = s->scene->renderer;
    const texture_asset *color = texture_at(renderer, renderer->ground.mud_pattern[0].index);
    graph_pass *pass = shot_pixel_pass(s, "mud.surface", &shader_mud_surface_comp, s->size_px);
    MudSurfaceArgs *args = start_args(pass, images, to_light);
    list_waters(s, args);
    args->tracks = graph_sample(pass, tracks, 0);
    args->pattern_color = color->stored.view.sampled_index;
    args->pattern_surface =
        texture_at(renderer, renderer->ground.mud_pattern[1].index)->stored.view.sampled_index;
    args->pattern_mean = color->mean_color[1];
    args->results = (MudImages){graph_store(pass, made.paint, 0), graph_store(pass, made.shape, 0),
                                graph_store(pass, made.finish, 0)};
    return made;
}
