/* From linear light to the finished picture, and to wherever that goes. */
#include "features/bloom/bloom.h"
#include "features/exposure/exposure.h"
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

void frame_develop(const frame *f, const rendering *r)
{
    const wold_view *view = f->view;
    const shot *s = &r->shot;
    tonemap_inputs inputs = {.color = r->color, .exposure = r->light.exposure};
    if (!f->manual)
        exposure_adapt(s, inputs.exposure, r->color, &view->exposure, view->frames_in_epoch,
                       f->desc->elapsed_s);
    if (view->post.desc.bloom > 0)
        inputs.bloom = bloom_build(s, r->color, inputs.exposure);
    inputs.overlay = overlay_draw(&view->overlay, s, frame_draw_debug(f, r));
    make_signal(f, r, &inputs, false);
    make_signal(f, r, &inputs, true);
}
