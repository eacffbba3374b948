/* The order of the passes. */
#include "features/accumulate/accumulate.h"
#include "features/atmosphere/atmosphere.h"
#include "features/bloom/bloom.h"
#include "features/casters/casters.h"
#include "features/clusters/clusters.h"
#include "features/cull/cull.h"
#include "features/environment/environment.h"
#include "features/exposure/exposure.h"
#include "features/meshes/meshes.h"
#include "features/tonemap/tonemap.h"
#include "frame/sampling.h"
#include "frame/view.h"

typedef struct frame {
    wold_view *view;
    const wold_frame_desc *desc;
    const readback *claim;
    uint32_t first_sampler;
    bool still;
    bool manual;   /* exposure */
    bool surveyed; /* the cascades follow the range of depth */
} frame;

/* One shot, drawn and lit. */
typedef struct rendering {
    shot shot;
    visible_geometry visible;
    light_inputs light;
    graph_resource *depth, *color;
} rendering;

static shot begin_shot(const frame *f, uvec2 size_px, sample_pattern sample)
{
    const wold_view *view = f->view;
    const shot_desc desc = {
        &view->camera,    size_px,          (double)view->size_px.x / view->size_px.y,
        sample.jitter_px, f->first_sampler, sample.mip_bias,
        f->still,         sample.index,     sample.count};
    return shot_begin(view->graph, view->scene, &view->quality, &desc);
}

static VkFormat color_format(const frame *f, const visible_geometry *visible)
{
    if (f->desc->outputs & WOLD_OUTPUT_RADIANCE)
        return COLOR_FORMAT_MEASURED;
    /* Each blend rounds again, and R11G11B10 would darken by a step with every layer. */
    return f->still || visible_has_blended(visible) ? COLOR_FORMAT_PRECISE : COLOR_FORMAT_LIVE;
}

static graph_resource *sky_as_light(const frame *f, const shot *s, const atmosphere *air)
{
    const sky_steps steps =
        environment_plan_sky(s, &f->view->sky_refresh, air->version, f->view->epoch);
    return environment_prefilter_sky(s, atmosphere_panorama(s, air, steps.needs_new_sky), steps);
}

static rendering render(const frame *f, uvec2 size_px, sample_pattern sample)
{
    const wold_view *view = f->view;
    rendering r = {.shot = begin_shot(f, size_px, sample)};
    const shot *s = &r.shot;

    r.visible = cull_geometry(s);
    r.depth = meshes_draw_depth(s, &r.visible);

    r.light.exposure =
        exposure_begin(s, view->epoch, f->manual && !f->still ? &view->exposure : NULL);
    r.light.shadows = shadows_for(&view->shadow_maps, s);
    r.light.clusters = clusters_build(s, &r.light.shadows);
    const atmosphere air = atmosphere_build(s);
    r.light.sky = air.inputs;
    r.light.environment =
        scene_has_atmosphere(view->scene) ? sky_as_light(f, s, &air) : environment_prefilter(s);
    r.light.unlit_nits = f->manual ? (float)exposure_white_nits(view->exposure.ev100)
                                   : exposure_unlit_nits(view->scene);
    r.light.color_format = color_format(f, &r.visible);
    r.light.fog = fog_build(s, &r.light, r.depth, &f->view->fog, view->epoch);

    r.color = meshes_draw_opaque(s, &r.visible, &r.light, r.depth);
    if (scene_has_atmosphere(view->scene))
        atmosphere_draw_sky(s, &air, &r.light, r.depth, r.color);
    else
        environment_draw_background(s, &r.light, r.depth, r.color);
    meshes_draw_blended(s, &r.visible, &r.light, r.depth, r.color);
    return r;
}

static void cast_shadows(const shot *s, const caster_batch *batch)
{
    const visible_casters casters = cull_casters(s, batch);
    meshes_draw_casters(s, batch, &casters);
}

/* From linear light to the finished picture. */
static void develop(const frame *f, const rendering *r)
{
    const wold_view *view = f->view;
    const shot *s = &r->shot;
    if (!f->manual)
        exposure_adapt(s, r->light.exposure, r->color, &view->exposure, view->frames_in_epoch,
                       f->desc->elapsed_s);
    graph_resource *bloom =
        view->post.bloom > 0 ? bloom_build(s, r->color, r->light.exposure) : NULL;
    graph_resource *picture = tonemap_picture(s, &view->post, r->color, bloom, r->light.exposure);
    readback_copy(s->graph, f->claim, READBACK_PICTURE, picture);
}

/* Depth, id and normal, which are never jittered or blended. */
static void describe_surfaces(const frame *f)
{
    const shot s = begin_shot(f, f->view->size_px, SAMPLE_AT_CENTER);
    const visible_geometry visible = cull_geometry(&s);
    const surface_images images =
        meshes_draw_surfaces(&s, &visible, meshes_draw_depth(&s, &visible));
    readback_copy(s.graph, f->claim, READBACK_NORMAL_AND_DEPTH, images.normal_and_depth);
    readback_copy(s.graph, f->claim, READBACK_ID, images.id);
}

static void note_figures(const frame *f, const rendering *r, submission *entry)
{
    const wold_scene *scene = f->view->scene;
    wold_renderer *renderer = scene->renderer;
    entry->known.instances = scene->instances.used_count;
    entry->known.lights = scene->lights.used_count;
    entry->known.light_culling_bytes = r->light.clusters.culling_bytes;
    entry->known.uploaded_bytes =
        renderer->gpu.queue.uploaded_bytes - renderer->uploaded_bytes_seen;
    renderer->uploaded_bytes_seen = renderer->gpu.queue.uploaded_bytes;
    stats_copy_counters(f->view->graph, entry, r->visible.counts, r->light.exposure,
                        shadows_count(&f->view->shadow_maps, &r->shot, &entry->known));
}

/* With no earlier frame to learn the range of depth from, it is drawn ahead of this one. */
static wold_result survey_ahead(const frame *f, const shot *s)
{
    wold_view *view = f->view;
    gpu_device *gpu = &view->scene->renderer->gpu;
    submission *entry = NULL;
    TRY(stats_begin(gpu, &view->stats, view->frame_count, &entry));
    const visible_geometry visible = cull_geometry(s);
    TRY(survey_depth(gpu, s, &view->shadow_maps.surveys, meshes_draw_depth(s, &visible)));
    return stats_submit(view->graph, &view->stats, entry);
}

/* All the samples of a still share them. */
static wold_result update_shadows(frame *f)
{
    wold_view *view = f->view;
    view_shadows *shadows = &view->shadow_maps;
    shot s = begin_shot(f, view->size_px, SAMPLE_AT_CENTER);
    f->surveyed = shadows_begin(shadows, &s, &view->shadows, view->epoch);
    if (f->surveyed && !shadows->surveys.count) {
        TRY(survey_ahead(f, &s));
        s = begin_shot(f, view->size_px, SAMPLE_AT_CENTER);
    }
    TRY(shadows_update(shadows, &s, f->desc->elapsed_s, cast_shadows));
    cull_casters_idle(&s, shadows->most_faces);
    return WOLD_OK;
}

/* Each sample is a submission of its own, so that a long still cannot trip a driver's watchdog. */
static wold_result draw_sample(const frame *f, uint32_t index, uint32_t count)
{
    wold_view *view = f->view;
    submission *entry = NULL;
    TRY(stats_begin(&view->scene->renderer->gpu, &view->stats, view->frame_count, &entry));

    /* A still has no earlier frame to take its pre-exposure from, so it meters small ones. */
    for (uint32_t round = 0; f->still && index == 0 && round < EXPOSURE_FITTING_ROUNDS; round++) {
        const rendering small = render(f, metering_size(view->size_px), SAMPLE_AT_CENTER);
        exposure_fit_range(&small.shot, small.light.exposure, small.color, &view->exposure, round);
    }

    const bool jittered = view->quality.antialiasing != WOLD_ANTIALIASING_NONE;
    rendering r = render(f, view->size_px,
                         jittered ? sample_of(index, count)
                                  : (sample_pattern){.index = index, .count = count});
    if (f->surveyed && !f->still)
        TRY(survey_depth(&view->scene->renderer->gpu, &r.shot, &view->shadow_maps.surveys,
                         r.depth));
    accumulation sum = {NULL, r.color};
    if (f->still || f->desc->outputs & WOLD_OUTPUT_RADIANCE)
        sum = accumulate_sample(&r.shot, r.color, r.light.exposure, index, count);

    if (index + 1 == count) {
        r.color = sum.color;
        readback_copy(view->graph, f->claim, READBACK_RADIANCE, sum.radiance);
        develop(f, &r);
        note_figures(f, &r, entry);
        if (f->desc->outputs & SURFACE_OUTPUTS)
            describe_surfaces(f);
    }
    return stats_submit(view->graph, &view->stats, entry);
}

wold_result frame_draw(wold_view *view, const wold_frame_desc *desc, const readback *claim)
{
    wold_renderer *renderer = view->scene->renderer;
    frame f = {
        .view = view,
        .desc = desc,
        .claim = claim,
        .still = desc->still_samples > 0,
        .manual = view->exposure.mode == WOLD_EXPOSURE_MANUAL,
    };
    const uint32_t anisotropy =
        anisotropy_for(&view->quality, renderer->gpu.adapter.info.kind, f.still);
    TRY(samplers_prepare(&renderer->gpu, &renderer->samplers, anisotropy, &f.first_sampler));
    TRY(scene_upload(view->scene));
    wold_result result = update_shadows(&f);
    const uint32_t count = max_u32(desc->still_samples, 1);
    for (uint32_t index = 0; index < count && result == WOLD_OK; index++)
        result = draw_sample(&f, index, count);
    if (result != WOLD_OK)
        graph_abandon(view->graph);
    return result;
}
