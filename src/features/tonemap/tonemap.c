#include "features/tonemap/tonemap.h"

#include "features/tonemap/tonemap_gpu.h"
#include "shaders.h"

_Static_assert(CURVE_ACES == WOLD_TONE_MAP_ACES && CURVE_AGX == WOLD_TONE_MAP_AGX &&
                   CURVE_NEUTRAL == WOLD_TONE_MAP_NEUTRAL && CURVE_LINEAR == WOLD_TONE_MAP_LINEAR,
               "the shader takes the public values");

graph_resource *tonemap_picture(const shot *s, const wold_post_desc *post,
                                const tonemap_inputs *inputs, bool hdr10)
{
    /* Just under one code, so that black and white stay clean. */
    const float dither_span = 0.99F / (hdr10 ? 1023.0F : 255.0F);
    graph_resource *picture =
        shot_image(s, hdr10 ? "picture.hdr10" : "picture",
                   hdr10 ? VK_FORMAT_R16G16B16A16_UNORM : VK_FORMAT_R8G8B8A8_UNORM,
                   VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    graph_pass *pass =
        graph_compute_variant(s->graph, "tonemap", &shader_tonemap_tonemap_comp, hdr10,
                              (uvec3){divide_up(s->size_px.x, 8), divide_up(s->size_px.y, 8), 1});
    GRAPH_ARGS(pass, TonemapArgs) = (TonemapArgs){
        .exposure = graph_read(pass, inputs->exposure),
        .size_px = s->size_px,
        .color = graph_sample(pass, inputs->color, 0),
        .bloom = graph_sample(pass, inputs->bloom, 0),
        .result = graph_store(pass, picture, 0),
        .curve = post->tone_map,
        .bloom_share = post->bloom,
        .dither = post->dither ? dither_span : 0,
        .overlay = graph_sample(pass, inputs->overlay, 0),
        .paper_white_nits = post->paper_white_nits,
        .headroom = post->peak_nits / post->paper_white_nits,
    };
    return picture;
}
