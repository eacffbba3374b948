/* The debug views' settings and inputs. */
#include "features/debug/debug.h"
#include "frame/frame.h"

#include <stdio.h>

wold_result wold_view_set_debug(wold_view *view, const wold_debug_desc *desc)
{
    if (!view)
        return WOLD_ERROR_INVALID;
    const wold_log *log = &view->scene->renderer->log;
    view_debug made = {.desc = wold_debug_defaults()};
    wold_debug_desc *full = &made.desc;
    TRY(desc_overlay(log, full, sizeof *full, desc));
    checker check = {log, "debug", WOLD_OK};
    check_range(&check, "view", full->view, 0, WOLD_DEBUG_WIREFRAME);
    check_range(&check, "slice", full->slice, 0, 1);
    check_range(&check, "gain_ev", full->gain_ev, -60, 60);
    check_that(&check, full->view != WOLD_DEBUG_IMAGE || full->image, "it needs an image's name");
    TRY(check.result);
    if (full->culling_camera)
        TRY(read_camera(log, full->culling_camera, &made.culling_camera));
    (void)snprintf(made.image, sizeof made.image, "%s", full->image ? full->image : "");
    full->image = NULL;
    full->culling_camera = NULL;
    view->debug = made;
    return WOLD_OK;
}

bool wold_view_debug_image(const wold_view *view, uint32_t index, wold_debug_image *image)
{
    wold_debug_image full = wold_debug_image_defaults();
    if (!view || desc_overlay(&view->scene->renderer->log, &full, sizeof full, image) != WOLD_OK)
        return false;
    const char *name = graph_next_image(view->graph, "");
    for (uint32_t i = 0; name && i < index; i++)
        name = graph_next_image(view->graph, name);
    if (!name)
        return false;
    const gpu_image_desc *desc = graph_image_desc(graph_find_image(view->graph, name));
    full = (wold_debug_image){image->struct_size, name,        desc->width,
                              desc->height,       desc->depth, desc->levels};
    memcpy(image, &full, full.struct_size);
    return true;
}

static graph_resource *draw_subject(const frame *f, const shot *s, const geometry *drawn)
{
    const view_debug *debug = &f->view->debug;
    switch (debug->desc.view) {
    case WOLD_DEBUG_IMAGE:
        return graph_find_image(s->graph, debug->image);
    case WOLD_DEBUG_ATLAS:
        return shadows_for(&f->view->shadow_maps, s).atlas;
    case WOLD_DEBUG_LOD:
        return meshes_draw_levels(s, &drawn->visible, drawn->images.depth);
    case WOLD_DEBUG_WIREFRAME: {
        graph_resource *wires = shot_image(s, "debug.wires", VK_FORMAT_D32_SFLOAT,
                                           VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
        graph_redraw(s->graph, drawn->passes, wires);
        return wires;
    }
    default:
        return NULL;
    }
}

graph_resource *frame_draw_debug(const frame *f, const rendering *r)
{
    graph_list_images(r->shot.graph);
    if (f->view->debug.desc.view == WOLD_DEBUG_NONE)
        return NULL;
    shot_resume(&r->drawn);
    const debug_inputs inputs = {&r->geometry.images, &r->light,
                                 draw_subject(f, &r->drawn, &r->geometry)};
    graph_resource *layer = overlay_layer(&r->shot);
    debug_draw(&r->drawn, &f->view->debug.desc, &inputs, layer);
    shot_resume(&r->shot);
    return layer;
}
