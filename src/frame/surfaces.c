/* The ground truth: what each pixel shows, instead of how it looks. */
#include "features/clusters/clusters.h"
#include "features/land/land.h"
#include "features/mud/mud.h"
#include "features/water/water.h"
#include "frame/frame.h"

/* Decals change the normal and the albedo, and so must be binned for these pixels too. */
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

/* Otherwise the picture shows its dither, and the ground truth must have the same. */
static bool averages_dither(const frame *f)
{
    return f->temporal ||
           (f->desc->still_samples > 1 && f->view->quality.antialiasing != WOLD_ANTIALIASING_NONE);
}

void frame_describe_surfaces(const frame *f)
{
    shot s = frame_shot(f, f->view->size_px, SAMPLE_AT_CENTER);
    s.typical = averages_dither(f);
    geometry drawn = frame_draw_depth(f, &s, DEPTH_FOR_SURFACES);
    const surface_images images =
        surface_images_of(&s, f->desc->outputs & (WOLD_OUTPUT_ALBEDO | WOLD_OUTPUT_CLASS));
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
    water_describe(&s, &decals, drawn.images.depth, &images);
    readback_copy(s.graph, f->claim, READBACK_NORMAL_AND_DEPTH, images.normal_and_depth);
    readback_copy(s.graph, f->claim, READBACK_ID, images.id);
    readback_copy(s.graph, f->claim, READBACK_MOTION, images.motion);
    readback_copy(s.graph, f->claim, READBACK_ALBEDO_AND_CLASS, images.albedo_and_class);
}
