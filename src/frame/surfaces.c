/* The ground truth: what each pixel shows, instead of how it looks. */
#include "features/clusters/clusters.h"
#include "features/land/land.h"
#include "features/mud/mud.h"
#include "frame/frame.h"

/* What the nearest unblended surface at each pixel is. All are zero where there is none. */
typedef struct surface_images {
    graph_resource *normal_and_depth; /* four floats; the last is metres along the view axis */
    graph_resource *id;
    graph_resource *motion; /* in pixels; the sky has it too */
} surface_images;

static graph_pass *surfaces_pass(const shot *s, const surface_images *images, graph_load load)
{
    graph_pass *pass = graph_raster(s->graph, "surfaces");
    graph_color_target(pass, images->normal_and_depth, load);
    graph_color_target(pass, images->id, load);
    graph_color_target(pass, images->motion, load);
    return pass;
}

/* Decals change the normal, and so must be binned for these pixels too. */
static light_inputs decals_alone(const shot *s, const geometry *drawn)
{
    wold_quality_desc quality = *s->quality;
    quality.tile_binning = false;
    shot untiled = *s;
    untiled.quality = &quality;
    light_inputs inputs = {.decal_ids = frame_draw_decal_ids(s, drawn)};
    if (box_set_count(&s->scene->decals))
        inputs.clusters = clusters_build(&untiled, &inputs.shadows, NULL, (box_queries){0});
    return inputs;
}

void frame_describe_surfaces(const frame *f)
{
    const shot s = frame_shot(f, f->view->size_px, SAMPLE_AT_CENTER);
    geometry drawn = frame_draw_depth(f, &s, DEPTH_FOR_SURFACES);
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const surface_images images = {
        shot_image(&s, "normal_and_depth", VK_FORMAT_R32G32B32A32_SFLOAT, usage),
        shot_image(&s, "id", VK_FORMAT_R32_UINT, usage),
        shot_image(&s, "surface_motion", VK_FORMAT_R32G32_SFLOAT, usage),
    };
    const light_inputs decals = decals_alone(&s, &drawn);
    if (drawn.images.marks) {
        drawn.images.mud = mud_describe(&s, &drawn.images, (dvec3){0, 0, 0});
        land_describe(surfaces_pass(&s, &images, GRAPH_OVERWRITE), &s, &drawn.images, &decals);
    }
    meshes_describe(surfaces_pass(&s, &images, drawn.images.marks ? GRAPH_KEEP : GRAPH_CLEAR), &s,
                    &drawn.visible, &decals, drawn.images.depth);
    if (drawn.held.first_person)
        meshes_describe(surfaces_pass(&s, &images, GRAPH_KEEP), &s, &drawn.held, &decals,
                        drawn.images.depth);
    shot own;
    visible_geometry debris;
    if (particles_begin_meshes(&f->view->particles, &s, true, &own, &debris)) {
        meshes_describe(surfaces_pass(&own, &images, GRAPH_KEEP), &own, &debris, &decals,
                        drawn.images.depth);
        shot_resume(&s);
    }
    meshes_describe_sky(&s, drawn.images.depth, images.motion);
    readback_copy(s.graph, f->claim, READBACK_NORMAL_AND_DEPTH, images.normal_and_depth);
    readback_copy(s.graph, f->claim, READBACK_ID, images.id);
    readback_copy(s.graph, f->claim, READBACK_MOTION, images.motion);
}
