/* From linear light to the finished picture, and to wherever that goes. */
#include "features/bloom/bloom.h"
#include "features/blur/blur.h"
#include "features/distortion/distortion.h"
#include "features/exposure/exposure.h"
#include "features/flare/flare.h"
#include "features/present/present.h"
#include "features/tonemap/tonemap.h"
#include "frame/frame.h"

static void make_signal(const frame *f, const rendering *r, const tonemap_inputs *inputs,
                        bool hdr10)
{
    const bool presents = f->target && present_is_hdr10(f->target) == hdr10;
    const bool is_read = f->desc->outputs & (hdr10 ? WOLD_OUTPUT_HDR10 : WOLD_OUTPUT_COLOR);
    /* A frame that goes nowhere is being timed or rehearsed, and must be whole. */
    if (!presents && !is_read && (hdr10 || f->target))
        return;
    graph_resource *picture = tonemap_picture(&r->shot, &f->view->post.desc, inputs, hdr10);
    readback_copy(r->shot.graph, f->claim, hdr10 ? READBACK_HDR10 : READBACK_PICTURE, picture);
    if (presents)
        present_picture(r->shot.graph, f->target, picture, r->geometry.images.depth);
}

static graph_resource *blurred(const frame *f, const rendering *r)
{
    const wold_post_desc *post = &f->view->post.desc;
    const prepass *images = &r->geometry.images;
    if (!post_blurs(&f->view->post))
        return r->color;
    blur_inputs inputs = {r->color,
                          particles_merge_depth(&r->shot, r->sprites, r->color, images->depth),
                          images->motion, f->desc->elapsed_s, f->view->epoch};
    if (post->f_number > 0 && !r->shot.view.orthographic)
        inputs.color = blur_out_of_focus(&r->shot, post, &inputs);
    if (post->shutter_s > 0)
        inputs.color = blur_in_motion(&r->shot, post, &inputs);
    return inputs.color;
}

/* Null if nothing in view distorts. */
static graph_resource *draw_distortion(const frame *f, const rendering *r)
{
    graph_resource *depth = r->geometry.images.depth;
    graph_resource *buffer = NULL;
    distortion_add_heat_haze(&r->shot, depth, &buffer);
    if (f->view->particles.plan.has_shimmer) {
        graph_pass *pass = distortion_pass(&r->shot, &buffer);
        particles_draw_shimmer(&f->view->particles, pass, &r->shot, depth, graph_size(buffer, 0));
    }
    return buffer;
}

/* Bloom, flare and dirt all start from one chain of blurs. */
static void scatter_light(const shot *s, const wold_post_desc *post, tonemap_inputs *inputs)
{
    if (post->bloom == 0 && post->flare == 0 && post->lens_dirt == 0)
        return;
    const bloom_images chain =
        bloom_build(s, inputs->color, inputs->exposure, post->bloom_threshold);
    if (post->bloom > 0)
        inputs->bloom = chain.blurred;
    if (post->flare > 0)
        inputs->flare =
            flare_ghosts(s, chain.coarse.image, chain.coarse.texel_px, inputs->exposure);
    if (post->lens_dirt == 0)
        return;
    inputs->glare = chain.wide.image;
    inputs->glare_texel_px = chain.wide.texel_px;
    if (post->lens_dirt_texture.generation)
        inputs->dirt = &texture_at(s->scene->renderer, post->lens_dirt_texture.index)->stored;
    else
        inputs->default_dirt = flare_default_dirt(s);
}

void frame_develop(const frame *f, const rendering *r)
{
    const wold_view *view = f->view;
    const shot *s = &r->shot;
    tonemap_inputs inputs = {.exposure = r->light.exposure, .lut = &view->post.lut};
    if (!f->manual)
        exposure_adapt(s, inputs.exposure, r->color, &view->exposure, view->frames_in_epoch,
                       f->desc->elapsed_s);
    inputs.color = blurred(f, r);
    if (view->post.desc.distortion > 0)
        inputs.distortion = draw_distortion(f, r);
    scatter_light(s, &view->post.desc, &inputs);
    inputs.overlay = overlay_draw(&view->overlay, s, frame_draw_debug(f, r));
    make_signal(f, r, &inputs, false);
    make_signal(f, r, &inputs, true);
}
