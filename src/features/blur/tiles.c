/* After McGuire and others, "A Reconstruction Filter for Plausible Motion Blur" (2012). */
#include "features/blur/tiles.h"

#include "features/blur/blur_gpu.h"
#include "shaders.h"

enum {
    MOST_TILES_ACROSS = 64,
    SMALLEST_TILE_PX = 8
};

static uint32_t longer_side_px(const shot *s)
{
    return max_u32(s->size_px.x, s->size_px.y);
}

float blur_longest_px(const shot *s, const blur_kind *kind)
{
    return kind->longest * (float)longer_side_px(s);
}

uint32_t blur_tile_px(const shot *s)
{
    return max_u32(divide_up(longer_side_px(s), MOST_TILES_ACROSS), SMALLEST_TILE_PX);
}

graph_resource *blur_image(const shot *s, const char *name, uvec2 size_px)
{
    return graph_image(s->graph, name,
                       graph_storage_desc(VK_FORMAT_R16G16B16A16_SFLOAT, size_px, 0));
}

static graph_resource *longest_in(const shot *s, const blur_kind *kind, const char *name,
                                  graph_resource *source, uvec2 span)
{
    const uvec2 source_px = graph_size(source, 0);
    const uvec2 size_px = {divide_up(source_px.x, span.x), divide_up(source_px.y, span.y)};
    graph_resource *result = blur_image(s, name, size_px);
    graph_pass *pass = shot_pixel_pass(s, kind->tiles_name, &shader_blur_longest_comp, size_px);
    GRAPH_ARGS(pass, LongestArgs) =
        (LongestArgs){source_px, span, graph_sample(pass, source, 0), graph_store(pass, result, 0)};
    return result;
}

graph_resource *blur_reach(const shot *s, const blur_kind *kind, graph_resource *vectors)
{
    const uint32_t tile_px = blur_tile_px(s);
    graph_resource *rows = longest_in(s, kind, kind->rows_name, vectors, (uvec2){tile_px, 1});
    graph_resource *longest = longest_in(s, kind, kind->tiles_name, rows, (uvec2){1, tile_px});
    const uvec2 tiles = graph_size(longest, 0);
    graph_resource *reach = blur_image(s, kind->reach_name, tiles);
    graph_pass *pass = shot_pixel_pass(s, kind->tiles_name, &shader_blur_reach_comp, tiles);
    GRAPH_ARGS(pass, ReachArgs) = (ReachArgs){
        .tiles = tiles,
        .tile_px = (float)tile_px,
        .range = (int)ceilf(blur_longest_px(s, kind) / (float)tile_px) + 1,
        .is_round = kind->is_round,
        .longest = graph_sample(pass, longest, 0),
        .result = graph_store(pass, reach, 0),
    };
    return reach;
}
