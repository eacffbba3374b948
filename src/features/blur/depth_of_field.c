#include "features/blur/blur.h"
#include "features/blur/blur_gpu.h"
#include "features/blur/tiles.h"
#include "shaders.h"

enum {
    COARSEST_TEXEL_PX = 1 << (LAYER_LEVELS - 1)
};

static const blur_kind discs = {"focus.tiles", "focus.rows", "focus.reach", .longest = 1.0F / 16,
                                .is_round = true};

static const float focusing_s = 0.2F; /* the time constant */

typedef struct effort {
    float most_taps;
    float texel_per_spacing;
    float smoothing; /* afterwards, as a share of a disc's radius */
    float widening;  /* of a disc by all that, for which its radius is made smaller */
} effort;

static const effort *effort_for(const shot *s)
{
    static const effort live = {64, 2, 0.22F, 1.12F}, still = {400, 1.4F, 0, 1};
    return s->still ? &still : &live;
}

static vec2 drawn_px(const blur_inputs *inputs)
{
    const uvec2 size_px = graph_size(inputs->depth, 0);
    return (vec2){(float)size_px.x, (float)size_px.y};
}

static graph_resource *follow_the_middle(const shot *s, const blur_inputs *inputs)
{
    graph_resource *focus = graph_buffer(s->graph, "focus", sizeof(float));
    graph_pass *pass = graph_compute(s->graph, "focus.circles", &shader_blur_focus_comp, 1, 1);
    GRAPH_ARGS(pass, FocusArgs) = (FocusArgs){
        .focus = graph_write(pass, focus),
        .drawn_px = drawn_px(inputs),
        .step = graph_holds(focus, inputs->epoch) ? 1 - expf(-inputs->elapsed_s / focusing_s) : 1,
        .depth = graph_sample(pass, inputs->depth, 0),
    };
    return focus;
}

static graph_resource *find_circles(const shot *s, const wold_post_desc *post,
                                    const blur_inputs *inputs)
{
    graph_resource *focus = post->focus_distance_m > 0 ? NULL : follow_the_middle(s, inputs);
    const double focal_length_m = post->sensor_height_m / (2.0 * s->view.half_extent.y);
    const double aperture_m = focal_length_m / post->f_number;
    /* Radii count in pixels along their shorter side. */
    const double px_per_m = s->size_px.y / (double)post->sensor_height_m / effort_for(s)->widening *
                            fmaxf(s->view.pixel_extent.y / s->view.pixel_extent.x, 1);
    graph_resource *circles = blur_image(s, "focus.circles", s->size_px);
    graph_pass *pass = shot_pixel_pass(s, "focus.circles", &shader_blur_circles_comp, s->size_px);
    GRAPH_ARGS(pass, CirclesArgs) = (CirclesArgs){
        .focus = graph_read(pass, focus),
        .follows = focus != NULL,
        .focus_per_m = focus ? 0 : 1 / post->focus_distance_m,
        .focal_length_m = (float)focal_length_m,
        .radius_px_m = (float)fmin(aperture_m / 2 * focal_length_m * px_per_m, HUGE_VALUE),
        .largest_px = blur_longest_px(s, &discs),
        .drawn_px = drawn_px(inputs),
        .depth = graph_sample(pass, inputs->depth, 0),
        .result = graph_store(pass, circles, 0),
    };
    return circles;
}

typedef struct layer_images {
    graph_resource *nearer, *rest, *farther, *widths;
    uvec2 size_px;
    uint32_t smaller_y;
} layer_images;

/* A picture so tall that the image could not hold its full size as well does without that. */
static layer_images layers_for(const shot *s)
{
    const uint32_t smaller_y = s->size_px.y > WOLD_MAX_VIEW_SIZE / 2 ? 0 : s->size_px.y;
    const uvec2 size_px = {divide_up(s->size_px.x, COARSEST_TEXEL_PX) * COARSEST_TEXEL_PX,
                           smaller_y + divide_up(s->size_px.y, 2)};
    return (layer_images){blur_image(s, "focus.near", size_px),
                          blur_image(s, "focus.rest", size_px),
                          blur_image(s, "focus.far", size_px),
                          blur_image(s, "focus.widths", size_px),
                          size_px,
                          smaller_y};
}

static Layers use_layers(graph_pass *pass, const layer_images *images,
                         uint32_t (*use)(graph_pass *, graph_resource *, uint32_t))
{
    return (Layers){use(pass, images->nearer, 0),
                    use(pass, images->rest, 0),
                    use(pass, images->farther, 0),
                    use(pass, images->widths, 0),
                    {(float)images->size_px.x, (float)images->size_px.y},
                    (float)images->smaller_y};
}

static graph_resource *smoothed(const shot *s, graph_resource *bokeh)
{
    graph_resource *result = blur_image(s, "focus.smooth", s->size_px);
    graph_pass *pass = shot_pixel_pass(s, "focus.smooth", &shader_blur_smooth_comp, s->size_px);
    GRAPH_ARGS(pass, SmoothArgs) = (SmoothArgs){
        effort_for(s)->smoothing, graph_sample(pass, bokeh, 0), graph_store(pass, result, 0)};
    return result;
}

graph_resource *blur_out_of_focus(const shot *s, const wold_post_desc *post,
                                  const blur_inputs *inputs)
{
    graph_resource *circles = find_circles(s, post, inputs);
    graph_resource *reach = blur_reach(s, &discs, circles);

    const layer_images layers = layers_for(s);
    graph_pass *pass = shot_pixel_pass(s, "focus.layers", &shader_blur_layers_comp, layers.size_px);
    GRAPH_ARGS(pass, LayersArgs) =
        (LayersArgs){use_layers(pass, &layers, graph_store), graph_sample(pass, inputs->color, 0),
                     graph_sample(pass, circles, 0)};

    const uvec2 tiles = graph_size(reach, 0);
    const uint32_t tile_px = blur_tile_px(s);
    graph_resource *result = blur_image(s, "focus.bokeh", s->size_px);
    pass = shot_pixel_pass(s, "focus.bokeh", &shader_blur_bokeh_comp, s->size_px);
    GRAPH_ARGS(pass, BokehArgs) = (BokehArgs){
        .layers = use_layers(pass, &layers, graph_sample),
        .reach_uv_per_px = {1 / (float)(tiles.x * tile_px), 1 / (float)(tiles.y * tile_px)},
        .most_taps = effort_for(s)->most_taps,
        .texel_per_spacing = effort_for(s)->texel_per_spacing,
        .depth_texel_px = s->view.size_px.y / drawn_px(inputs).y,
        .color = graph_sample(pass, inputs->color, 0),
        .circles = graph_sample(pass, circles, 0),
        .reach = graph_sample(pass, reach, 0),
        .result = graph_store(pass, result, 0),
    };
    return effort_for(s)->smoothing > 0 ? smoothed(s, result) : result;
}
