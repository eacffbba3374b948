#include "features/tonemap/tonemap.h"

#include "features/tonemap/grade.h"
#include "shaders.h"

_Static_assert(CURVE_ACES == WOLD_TONE_MAP_ACES && CURVE_AGX == WOLD_TONE_MAP_AGX &&
                   CURVE_NEUTRAL == WOLD_TONE_MAP_NEUTRAL && CURVE_LINEAR == WOLD_TONE_MAP_LINEAR,
               "the shader takes the public values");

/* What a setting of 1 stands for. */
static const float full_aberration = 0.015F;
static const float full_sharpening = 1.5F;

/* A prepared view has only two variants for each signal: with no effects, and with all. */
static uint32_t effects_for(const shot *s, const wold_post_desc *post, const tonemap_inputs *inputs,
                            bool has_film)
{
    const bool has_lens = inputs->distortion || inputs->glare || inputs->flare ||
                          post->chromatic_aberration > 0 || post->sharpen > 0 ||
                          post->bloom_threshold > 0 || post->vignette > 0;
    const uint32_t effects = (has_lens ? TONEMAP_LENS : 0) | (has_film ? TONEMAP_FILM : 0);
    return effects && s->prepared ? TONEMAP_LENS | TONEMAP_FILM : effects;
}

/* The image keeps its shape, and just covers the picture. */
static void add_dirt(graph_pass *pass, const shot *s, const tonemap_inputs *inputs, Lens *lens)
{
    const gpu_image_desc *image =
        inputs->dirt ? &inputs->dirt->image.desc : graph_image_desc(inputs->default_dirt);
    const vec2 size = {(float)image->width, (float)image->height};
    const float texels_per_px = fminf(size.x / s->view.size_px.x, size.y / s->view.size_px.y);
    const uvec2 glare_px = graph_size(inputs->glare, 0);
    lens->dirt = inputs->dirt ? inputs->dirt->view.sampled_index
                              : graph_sample(pass, inputs->default_dirt, 0);
    lens->dirt_uv_per_px = (vec2){texels_per_px / size.x, texels_per_px / size.y};
    lens->dirt_level = log2f(texels_per_px);
    lens->glare = graph_sample(pass, inputs->glare, 0);
    lens->glare_uv_per_px = (vec2){1 / (float)(glare_px.x * inputs->glare_texel_px),
                                   1 / (float)(glare_px.y * inputs->glare_texel_px)};
}

static Lens lens_for(graph_pass *pass, const shot *s, const wold_post_desc *post,
                     const tonemap_inputs *inputs)
{
    Lens lens = {
        .distortion = graph_sample(pass, inputs->distortion, 0),
        .distortion_scale = post->distortion,
        .aberration = full_aberration * post->chromatic_aberration,
        .sharpen = full_sharpening * post->sharpen,
        .bloom_threshold = post->bloom_threshold,
        .dirt_gain = post->lens_dirt,
        .flare = graph_sample(pass, inputs->flare, 0),
        .flare_gain = post->flare,
        .vignette = post->vignette,
    };
    if (inputs->glare)
        add_dirt(pass, s, inputs, &lens);
    return lens;
}

graph_resource *tonemap_picture(const shot *s, const wold_post_desc *post,
                                const tonemap_inputs *inputs, bool hdr10)
{
    /* Just under one code, so that black and white stay clean. */
    const float dither_span = 0.99F / (hdr10 ? 1023.0F : 255.0F);
    graph_resource *picture =
        shot_image(s, hdr10 ? "picture.hdr10" : "picture",
                   hdr10 ? VK_FORMAT_R16G16B16A16_UNORM : VK_FORMAT_R8G8B8A8_UNORM,
                   VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    const Grade grade = grade_of(post);
    const float lut_strength = inputs->lut->entries.handle ? post->lut_strength : 0;
    const uint32_t variant = (hdr10 ? TONEMAP_HDR10 : 0) |
                             effects_for(s, post, inputs, grade.applies || lut_strength > 0);
    graph_pass *pass =
        graph_compute_variant(s->graph, "tonemap", &shader_tonemap_tonemap_comp, variant,
                              (uvec3){divide_up(s->size_px.x, 8), divide_up(s->size_px.y, 8), 1});
    GRAPH_ARGS(pass, TonemapArgs) = (TonemapArgs){
        .lut = inputs->lut->entries.address,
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
        .lens = lens_for(pass, s, post, inputs),
        .grade = grade,
        .lut_curves = inputs->lut->curves,
        .lut_cube = inputs->lut->cube,
        .lut_strength = lut_strength,
    };
    return picture;
}
