#include "features/blur/blur.h"
#include "features/blur/blur_gpu.h"
#include "features/blur/tiles.h"
#include "shaders.h"

static const blur_kind streaks = {"motion_blur.tiles", "motion_blur.rows", "motion_blur.reach",
                                  .longest = 1.0F / 8};

static graph_resource *find_velocity(const shot *s, float shutter_s, const blur_inputs *inputs)
{
    const uvec2 drawn_px = graph_size(inputs->depth, 0);
    graph_resource *velocity = blur_image(s, "motion_blur.velocity", s->size_px);
    graph_pass *pass =
        shot_pixel_pass(s, "motion_blur.velocity", &shader_blur_velocity_comp, s->size_px);
    GRAPH_ARGS(pass, VelocityArgs) = (VelocityArgs){
        .drawn_px = {(float)drawn_px.x, (float)drawn_px.y},
        .shutter = inputs->elapsed_s > 0 ? fminf(shutter_s / inputs->elapsed_s, 1e6F) : 0,
        .longest_px = blur_longest_px(s, &streaks),
        .depth = graph_sample(pass, inputs->depth, 0),
        .motion = graph_sample(pass, inputs->motion, 0),
        .result = graph_store(pass, velocity, 0),
    };
    return velocity;
}

graph_resource *blur_in_motion(const shot *s, const wold_post_desc *post, const blur_inputs *inputs)
{
    graph_resource *velocity = find_velocity(s, post->shutter_s, inputs);
    graph_resource *reach = blur_reach(s, &streaks, velocity);
    graph_resource *result = blur_image(s, "motion_blur", s->size_px);
    graph_pass *pass = shot_pixel_pass(s, "motion_blur", &shader_blur_streak_comp, s->size_px);
    GRAPH_ARGS(pass, StreakArgs) = (StreakArgs){
        .tile_px = (float)blur_tile_px(s),
        .most_taps = s->still ? 256 : 24,
        .depth_texel_px = s->view.size_px.y / (float)graph_size(inputs->depth, 0).y,
        .color = graph_sample(pass, inputs->color, 0),
        .velocity = graph_sample(pass, velocity, 0),
        .reach = graph_sample(pass, reach, 0),
        .result = graph_store(pass, result, 0),
    };
    return result;
}
