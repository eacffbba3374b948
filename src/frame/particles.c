/* Where particles enter a frame. */
#include "frame/frame.h"

/* Marks the depth of a live picture, for the next frame's particles to hit. */
static uint64_t depth_version(const wold_view *view, uint64_t frame_count)
{
    return view->epoch << 32 | (uint32_t)frame_count;
}

static graph_resource *depth_before(const frame *f, const shot *s)
{
    if (f->still || !f->view->scene->particles.slot_count)
        return NULL;
    graph_resource *depth = prepass_depth(s);
    const bool held = graph_holds(depth, depth_version(f->view, f->view->frame_count - 1));
    graph_holds(depth, depth_version(f->view, f->view->frame_count));
    return held ? depth : NULL;
}

wold_result frame_update_particles(const frame *f, const shot *s)
{
    wold_view *view = f->view;
    if (f->owner)
        return WOLD_OK;
    TRY(particles_simulate(&view->particles, s, view->epoch, depth_before(f, s)));
    if (particles_need_own_submission(&view->particles)) {
        submission *entry = NULL;
        TRY(stats_begin(gpu_of(view), &view->stats, view->frame_count, &entry));
        TRY(stats_submit(view->graph, &view->stats, entry));
        shot_resume(s);
    }
    particles_arrange(&view->particles, s);
    return WOLD_OK;
}

void debris_draw_depth(const frame *f, const shot *s, bool with_motion, prepass *images)
{
    shot own;
    visible_geometry debris;
    if (!particles_begin_meshes(&f->view->particles, s, with_motion, &own, &debris))
        return;
    meshes_draw_depth(&own, &debris, VISIBLE_LATE, images);
    shot_resume(s);
}

void debris_draw_opaque(const frame *f, const rendering *r)
{
    shot own;
    visible_geometry debris;
    if (!particles_begin_meshes(&f->view->particles, &r->shot, false, &own, &debris))
        return;
    meshes_draw_opaque(&own, &debris, &r->light, r->geometry.images.depth, r->color, GRAPH_KEEP);
    shot_resume(&r->shot);
}

void frame_compose_sprites(const frame *f, rendering *r)
{
    r->color = particles_compose(&f->view->particles, &r->shot, r->sprites,
                                 r->geometry.images.depth, r->color, f->view->epoch);
}
