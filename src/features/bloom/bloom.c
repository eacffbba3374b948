/* The chain is from Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare"
 * (2014). Every step is a weighted mean, so no light is gained or lost. */
#include "features/bloom/bloom.h"

#include "features/bloom/bloom_gpu.h"
#include "shaders.h"

enum {
    MOST_LEVELS = 10,
    SMALLEST_SIDE_PX = 4,
    COARSE_SIDE_PX = 100
};

/* In texels of the source. Going down the taps weigh them 1 3 3 1; going up they make a tent. */
typedef struct direction {
    float texels_per_pixel, reach;
} direction;

static const direction downwards = {2, 0.75F};
static const direction upwards = {0.5F, 0.5F};

/* Levels are not mips, whose sizes round down: a step must be exactly two to one, or a small light
 * would gain and lose with its place. */
static graph_resource *level_image(const shot *s, const char *name, uint32_t level)
{
    return graph_image(
        s->graph, name,
        (gpu_image_desc){.format = VK_FORMAT_R16G16B16A16_SFLOAT,
                         .width = divide_up(s->size_px.x, 2U << level),
                         .height = divide_up(s->size_px.y, 2U << level),
                         .levels = 1,
                         .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
}

static graph_pass *resample(const shot *s, direction way, graph_resource *from, graph_resource *to,
                            graph_resource *sharp, float sharp_share)
{
    const uvec2 source_px = graph_size(from, 0);
    const vec2 texel = {1 / (float)source_px.x, 1 / (float)source_px.y};
    graph_pass *pass = shot_pixel_pass(s, "bloom", &shader_bloom_resample_comp, graph_size(to, 0));
    GRAPH_ARGS(pass, BloomArgs) = (BloomArgs){
        .size_px = graph_size(to, 0),
        .uv_per_pixel = {way.texels_per_pixel * texel.x, way.texels_per_pixel * texel.y},
        .reach = {way.reach * texel.x, way.reach * texel.y},
        .blurred = graph_sample(pass, from, 0),
        .sharp = graph_sample(pass, sharp, 0),
        .sharp_share = sharp_share,
        .result = graph_store(pass, to, 0),
    };
    return pass;
}

bloom_images bloom_build(const shot *s, graph_resource *color, graph_resource *exposure,
                         float threshold)
{
    const uint32_t side_px = min_u32(s->size_px.x, s->size_px.y);
    const uint32_t halvings = floor_log2(side_px / SMALLEST_SIDE_PX);
    const uint32_t levels = min_u32(max_u32(halvings, 1), MOST_LEVELS);
    graph_resource *last = color;
    for (uint32_t i = 0; i < levels; i++) {
        graph_resource *down = level_image(s, "bloom.down", i);
        graph_pass *pass = resample(s, downwards, last, down, NULL, 0);
        if (i == 0) {
            GRAPH_ARGS(pass, BloomArgs).exposure = graph_read(pass, exposure);
            GRAPH_ARGS(pass, BloomArgs).is_first = true;
            GRAPH_ARGS(pass, BloomArgs).threshold = threshold;
        }
        last = down;
    }
    const uint32_t coarse = floor_log2(side_px / COARSE_SIDE_PX);
    bloom_images images = {.wide = {last, 1U << levels},
                           .coarse = {level_image(s, "bloom.down", coarse), 2U << coarse}};
    /* These shares give each level of the way down an equal part of the result. */
    for (uint32_t i = levels - 1; i-- > 0;) {
        graph_resource *up = level_image(s, "bloom.up", i);
        resample(s, upwards, last, up, level_image(s, "bloom.down", i), 1 / (float)(levels - i));
        last = up;
        if (i > coarse)
            images.wide = (bloom_level){up, 2U << i};
    }
    images.blurred = last;
    return images;
}
