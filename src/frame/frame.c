/* A frame's samples. geometry.c has the passes before any light, light.c those of one shot, and
 * develop.c those after all. */
#include "frame/frame.h"

#include "features/accumulate/accumulate.h"
#include "features/exposure/exposure.h"

/* For a frame of one sample. Afterwards it has the view's full size. */
static void antialias(const frame *f, rendering *r)
{
    wold_view *view = f->view;
    if (f->temporal) {
        const prepass *images = &r->geometry.images;
        const temporal_inputs inputs = {r->color, images->depth, images->motion, view->size_px};
        r->color = antialias_over_time(&r->shot, &r->light, &inputs, &view->temporal, view->epoch);
        frame_compose_sprites(f, r);
        r->shot = frame_shot(f, view->size_px, SAMPLE_AT_CENTER);
    } else if (view->quality.antialiasing == WOLD_ANTIALIASING_FXAA) {
        r->color = antialias_in_place(&r->shot, &r->light, r->color);
    }
}

static void note_figures(const frame *f, const rendering *r, submission *entry)
{
    const wold_view *view = f->view;
    wold_renderer *renderer = view->scene->renderer;
    entry->known.instances =
        view->scene->instances.used_count - view->scene->scatters.instance_count;
    entry->known.plants = view->scene->scatters.plant_count;
    ground_stream_count(&view->ground, &entry->known);
    entry->known.lights = view->scene->lights.used_count;
    entry->known.skinned_instances = view->skinning.instance_count;
    entry->known.light_culling_bytes = r->light.clusters.culling_bytes;
    entry->known.uploaded_bytes =
        renderer->gpu.queue.uploaded_bytes - renderer->uploaded_bytes_seen;
    renderer->uploaded_bytes_seen = renderer->gpu.queue.uploaded_bytes;
    entry->known.particle_lights = view->particles.plan.light_count;
    const device_figures figures = {.visible = &r->geometry.visible,
                                    .exposure = r->light.exposure,
                                    .shadow_triangles =
                                        shadows_count(&view->shadow_maps, &r->shot, &entry->known),
                                    .land = r->geometry.images.marks ? land_counts(&r->shot) : NULL,
                                    .particles = particles_counts(&view->particles, view->graph)};
    stats_copy_counters(view->graph, entry, &figures);
}

static sample_pattern pattern_for(const frame *f, uint32_t index, uint32_t count)
{
    const wold_quality_desc *quality = &f->view->quality;
    if (f->temporal)
        return temporal_sample(f->view->frames_in_epoch, quality->render_scale);
    return quality->antialiasing == WOLD_ANTIALIASING_NONE
               ? (sample_pattern){.index = index, .count = count}
               : sample_of(index, count);
}

/* A still has no earlier frame to take its pre-exposure and its reflections from. */
static void prime_still(const frame *f, uint32_t count)
{
    wold_view *view = f->view;
    for (uint32_t round = 0; round < EXPOSURE_FITTING_ROUNDS; round++) {
        const rendering small =
            frame_render(f, metering_size(view->size_px), SAMPLE_AT_CENTER, DEPTH_FOR_METERING);
        exposure_fit_range(&small.shot, small.light.exposure, small.color, &view->exposure, round);
    }
    /* Among many samples, it is enough that the first reflects a coarse picture. */
    if (view->indirect.reflection_roughness > 0)
        frame_render(f, scaled_size(f->size_px, count < 4 ? 1 : 0.4F), SAMPLE_AT_CENTER,
                     DEPTH_FOR_REFLECTING);
}

/* Each sample is a submission of its own, so that a long still cannot trip a driver's watchdog. */
static wold_result draw_sample(const frame *f, uint32_t index, uint32_t count)
{
    wold_view *view = f->view;
    gpu_device *gpu = &view->scene->renderer->gpu;
    submission *entry = NULL;
    TRY(stats_begin(gpu, &view->stats, view->frame_count, &entry));

    if (f->still && index == 0)
        prime_still(f, count);
    rendering r = frame_render(f, f->size_px, pattern_for(f, index, count), DEPTH_FOR_PICTURE);
    if (f->surveyed && !f->still)
        TRY(survey_depth(gpu, &r.shot, &view->shadow_maps.surveys, r.geometry.images.depth));
    if (count == 1)
        antialias(f, &r);
    accumulation sum = {NULL, r.color};
    if (f->still || f->desc->outputs & WOLD_OUTPUT_RADIANCE)
        sum = accumulate_sample(&r.shot, r.color, r.light.exposure, index, count);

    if (index + 1 == count) {
        r.color = sum.color;
        readback_copy(view->graph, f->claim, READBACK_RADIANCE, sum.radiance);
        readback_copy(view->graph, f->claim, READBACK_ANSWERS, r.light.clusters.answers);
        frame_develop(f, &r);
        readback_copy(view->graph, f->claim, READBACK_EXPOSURE, r.light.exposure);
        note_figures(f, &r, entry);
        if (f->desc->outputs & SURFACE_OUTPUTS)
            frame_describe_surfaces(f);
    }
    return stats_submit(view->graph, &view->stats, entry);
}

static wold_result draw_samples(frame *f)
{
    wold_renderer *renderer = f->view->scene->renderer;
    const uint32_t anisotropy =
        anisotropy_for(&f->view->quality, renderer->gpu.adapter.info.kind, f->still);
    TRY(samplers_prepare(&renderer->gpu, &renderer->samplers, anisotropy, &f->first_sampler));
    TRY(frame_update_probes(f));
    TRY(frame_prepare(f));
    const uint32_t count = max_u32(f->desc->still_samples, 1);
    for (uint32_t index = 0; index < count; index++)
        TRY(draw_sample(f, index, count));
    return WOLD_OK;
}

wold_result frame_draw(wold_view *view, const wold_frame_desc *desc, const readback *claim,
                       const wold_vulkan_target *target)
{
    scene_motion *motion = &view->scene->motion;
    frame f = {
        .view = view,
        .desc = desc,
        .claim = claim,
        .target = target,
        .still = desc->still_samples > 0,
        .temporal = !desc->still_samples && view->quality.antialiasing == WOLD_ANTIALIASING_TAA,
        .manual = view->exposure.mode == WOLD_EXPOSURE_MANUAL,
    };
    f.size_px = scaled_size(view->size_px, f.temporal ? view->quality.render_scale : 1);
    if (view->motion_frame == motion->frame)
        motion_next_frame(view->scene);
    const wold_result result = draw_samples(&f);
    if (result != WOLD_OK) {
        graph_abandon(view->graph);
        poses_void(view->scene);
    }
    motion->shown = true;
    view->motion_frame = motion->frame;
    view->camera_before = view->camera;
    return result;
}
