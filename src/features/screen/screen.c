#include "features/screen/screen.h"

#include "features/screen/screen_passes_gpu.h"
#include "shaders.h"

enum {
    LIVE_STEPS = 64,
    STILL_STEPS = 160
};

uint32_t screen_variant(const wold_indirect_desc *desc)
{
    return (desc->occlusion_radius_m > 0 ? LIGHTING_OCCLUSION : 0) |
           (desc->contact_shadow_m > 0 ? LIGHTING_CONTACT : 0) |
           (desc->reflection_roughness > 0 ? LIGHTING_REFLECTIONS : 0);
}

static uvec2 halved(uvec2 size_px)
{
    return (uvec2){divide_up(size_px.x, 2), divide_up(size_px.y, 2)};
}

static graph_resource *image_of(const shot *s, const char *name, VkFormat format, uvec2 size_px)
{
    return graph_image(s->graph, name, graph_storage_desc(format, size_px, 0));
}

/* Roberts's sequence, which fills the square evenly however early it stops. */
static vec2 turn_of(const screen_job *job)
{
    const double count = job->blended ? job->sample : 0;
    return (vec2){(float)fmod(count * 0.7548776662, 1), (float)fmod(count * 0.5698402910, 1)};
}

static graph_resource *find_occlusion(const screen_job *job, graph_resource *depth,
                                      graph_resource *half_depth)
{
    const shot *s = job->shot;
    const uvec2 size_px = halved(s->size_px);
    graph_resource *noisy = image_of(s, "occlusion.noisy", VK_FORMAT_R16G16B16A16_SFLOAT, size_px);
    graph_pass *pass = shot_pixel_pass(s, "occlusion", &shader_screen_occlusion_comp, size_px);
    GRAPH_ARGS(pass, OcclusionArgs) =
        (OcclusionArgs){.depth = graph_sample(pass, depth, 0),
                        .half_depth = graph_sample(pass, half_depth, 0),
                        .result = graph_store(pass, noisy, 0),
                        .radius_m = job->desc->occlusion_radius_m,
                        .turn = turn_of(job)};

    graph_resource *blurred = image_of(s, "occlusion", VK_FORMAT_R16G16B16A16_SFLOAT, size_px);
    pass = shot_pixel_pass(s, "occlusion.blur", &shader_screen_blur_comp, size_px);
    GRAPH_ARGS(pass, OcclusionArgs) =
        (OcclusionArgs){.half_depth = graph_sample(pass, half_depth, 0),
                        .noisy = graph_sample(pass, noisy, 0),
                        .result = graph_store(pass, blurred, 0)};
    return blurred;
}

static graph_resource *smaller_colors(const shot *s, const gpu_image_desc *color)
{
    const uvec2 size_px = halved((uvec2){color->width, color->height});
    gpu_image_desc desc = graph_storage_desc(VK_FORMAT_R16G16B16A16_SFLOAT, size_px, 0);
    desc.levels = min_u32(REFLECTED_LEVELS - 1, 1 + floor_log2(max_u32(size_px.x, size_px.y)));
    return graph_image(s->graph, "reflections.colors", desc);
}

static graph_resource *scale_buffer(const shot *s)
{
    return graph_buffer(s->graph, "reflections.scale", sizeof(vec2));
}

/* Whether they were all kept. */
static bool recall_colors(const screen_job *job, screen_inputs *out)
{
    const shot *s = job->shot;
    const screen_history *history = job->history;
    if (history->epoch != job->epoch)
        return false;
    graph_resource *kept[] = {
        graph_history_image(s->graph, "color", history->color, history->count),
        smaller_colors(s, &history->color), scale_buffer(s)};
    bool whole = true;
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        whole &= graph_holds(kept[i], history->count);
    if (!whole)
        return false;
    out->color = kept[0];
    out->smaller_colors = kept[1];
    out->nits_per_value = kept[2];
    Screen *constants = &out->constants;
    constants->before = history->frustum;
    constants->before.eye_m = vec3_of(dvec3_subtract(history->eye_m, s->eye_m));
    constants->before_jitter = (vec2){history->jitter_px.x / (float)history->color.width,
                                      history->jitter_px.y / (float)history->color.height};
    constants->before_scale = (float)history->color.height / (float)s->size_px.y;
    return true;
}

screen_inputs screen_build(const screen_job *job, const prepass *images,
                           const depth_pyramid *pyramid, dvec3 to_light)
{
    const shot *s = job->shot;
    const wold_indirect_desc *desc = job->desc;
    screen_inputs out = {.constants = {.to_light = vec3_of(to_light),
                                       .contact_m = desc->contact_shadow_m,
                                       .roughest = desc->reflection_roughness,
                                       .steps = s->still ? STILL_STEPS : LIVE_STEPS,
                                       .turn = job->blended ? turn_of(job) : (vec2){-1, -1}}};
    if (desc->reflection_roughness > 0 && recall_colors(job, &out)) {
        out.pyramid = *pyramid;
        /* A still's samples are all of one instant. */
        out.motion = s->still ? NULL : images->motion;
    }
    if (out.color || desc->contact_shadow_m > 0)
        out.depth = image_of(s, "depth.copy", VK_FORMAT_R32_SFLOAT, s->size_px);
    if (desc->occlusion_radius_m > 0)
        out.half_depth = image_of(s, "depth.half", VK_FORMAT_R32_SFLOAT, halved(s->size_px));
    if (!out.depth && !out.half_depth)
        return out;

    graph_pass *pass =
        shot_pixel_pass(s, "screen.depth", &shader_screen_depth_comp, halved(s->size_px));
    GRAPH_ARGS(pass, ScreenDepthArgs) =
        (ScreenDepthArgs){graph_sample(pass, images->depth, 0), graph_store(pass, out.depth, 0),
                          graph_store(pass, out.half_depth, 0)};
    if (out.half_depth)
        out.occlusion = find_occlusion(job, images->depth, out.half_depth);
    return out;
}

graph_resource *screen_color_target(const screen_job *job, VkFormat format)
{
    const shot *s = job->shot;
    const gpu_image_desc desc = {format,
                                 s->size_px.x,
                                 s->size_px.y,
                                 1,
                                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                                 0};
    return job->desc->reflection_roughness > 0
               ? graph_history_image(s->graph, "color", desc, job->history->count + 1)
               : graph_image(s->graph, "color", desc);
}

void screen_keep_color(const screen_job *job, graph_resource *color, graph_resource *exposure)
{
    const shot *s = job->shot;
    screen_history *history = job->history;
    if (job->desc->reflection_roughness == 0) {
        history->epoch = 0;
        return;
    }
    *history = (screen_history){job->epoch, history->count + 1, *graph_image_desc(color),
                                s->eye_m,   shot_frustum(s),    s->view.jitter_px};
    graph_resource *smaller = smaller_colors(s, &history->color);
    graph_holds(color, history->count);
    graph_holds(smaller, history->count);
    graph_holds(scale_buffer(s), history->count);
    for (uint32_t level = 0; level < graph_image_desc(smaller)->levels; level++) {
        const uvec2 size_px = graph_size(smaller, level);
        graph_pass *pass =
            graph_compute_variant(s->graph, "reflections", &shader_screen_halve_comp, level == 0,
                                  (uvec3){divide_up(size_px.x, 8), divide_up(size_px.y, 8), 1});
        GRAPH_ARGS(pass, HalveArgs) = (HalveArgs){
            graph_read(pass, exposure), graph_write(pass, level ? NULL : scale_buffer(s)),
            level ? graph_sample(pass, smaller, level - 1) : graph_sample(pass, color, 0),
            graph_store(pass, smaller, level), size_px};
    }
}
