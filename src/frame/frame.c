/* The order of the passes. geometry.c has those before any light, and develop.c those after all. */
#include "frame/frame.h"

#include "features/accumulate/accumulate.h"
#include "features/atmosphere/atmosphere.h"
#include "features/clusters/clusters.h"
#include "features/exposure/exposure.h"
#include "features/land/land.h"

/* The scene's own needs; or, if the view was prepared for others, the general variant. */
static void choose_shading(const frame *f, const visible_geometry *visible, light_inputs *light)
{
    const wold_scene *scene = f->view->scene;
    preparation *prepared = &f->view->prepared;
    /* Each blend rounds again, and R11G11B10 would darken by a step with every layer. */
    bool precise = f->still || visible_has_blended(visible);
    light->also_variant = materials_variant(scene);
    const uint32_t needs = lighting_variant(light) << 1 | precise;
    if (prepared->adopts)
        prepared->needs = needs;
    if (prepared->done && !f->still && prepared->needs != needs) {
        precise = true;
        light->also_variant = LIGHTING_ANY_MATERIAL | LIGHTING_CASCADES | LIGHTING_ATLAS |
                              (scene->terrain.field ? LIGHTING_RELIEF : 0);
    }
    light->color_format = f->desc->outputs & WOLD_OUTPUT_RADIANCE ? COLOR_FORMAT_MEASURED
                          : precise                               ? COLOR_FORMAT_PRECISE
                                                                  : COLOR_FORMAT_LIVE;
}

static graph_resource *sky_as_light(const frame *f, const shot *s, const atmosphere *air)
{
    const sky_steps steps =
        environment_plan_sky(s, &f->view->sky_refresh, air->version, f->view->epoch);
    return environment_prefilter_sky(s, atmosphere_panorama(s, air, steps.needs_new_sky), steps);
}

static rendering render(const frame *f, uvec2 size_px, sample_pattern sample, depth_purpose purpose)
{
    wold_view *view = f->view;
    rendering r = {.shot = frame_shot(f, size_px, sample)};
    const shot *s = &r.shot;
    r.shot.rough = purpose == DEPTH_FOR_METERING;

    r.geometry = frame_draw_depth(f, s, purpose);
    const visible_geometry *visible = &r.geometry.visible;
    graph_resource *depth = r.geometry.images.depth;

    r.light.exposure =
        exposure_begin(s, view->epoch, f->manual && !f->still ? &view->exposure : NULL);
    r.light.shadows = shadows_for(&view->shadow_maps, s);
    r.light.relief = relief_build(s, &r.light.shadows, &view->relief, view->epoch);
    r.light.clusters = clusters_build(s, &r.light.shadows);
    const atmosphere air = atmosphere_build(s);
    r.light.sky = air.inputs;
    r.light.environment =
        scene_has_atmosphere(view->scene) ? sky_as_light(f, s, &air) : environment_prefilter(s);
    r.light.unlit_nits = f->manual ? (float)exposure_white_nits(view->exposure.ev100)
                                   : exposure_unlit_nits(view->scene);
    choose_shading(f, visible, &r.light);
    r.light.fog = fog_build(s, &r.light, depth, &view->fog, view->epoch);

    const bool has_land = r.geometry.images.marks != NULL;
    r.color = shot_image(s, "color", r.light.color_format,
                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT);
    if (has_land)
        land_shade(s, &r.geometry.images, &r.light, r.color);
    meshes_draw_opaque(s, visible, &r.light, depth, r.color, has_land ? GRAPH_KEEP : GRAPH_CLEAR);
    if (scene_has_atmosphere(view->scene))
        atmosphere_draw_sky(s, &air, &r.light, depth, r.color);
    else
        environment_draw_background(s, &r.light, depth, r.color);
    frame_draw_blended(&r);
    r.drawn = r.shot;
    return r;
}

/* For a frame of one sample. Afterwards it has the view's full size. */
static void antialias(const frame *f, rendering *r)
{
    wold_view *view = f->view;
    if (f->temporal) {
        const prepass *images = &r->geometry.images;
        const temporal_inputs inputs = {r->color, images->depth, images->motion, view->size_px};
        r->color = antialias_over_time(&r->shot, &r->light, &inputs, &view->temporal, view->epoch);
        r->shot = frame_shot(f, view->size_px, SAMPLE_AT_CENTER);
    } else if (view->quality.antialiasing == WOLD_ANTIALIASING_FXAA) {
        r->color = antialias_in_place(&r->shot, &r->light, r->color);
    }
}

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

/* Depth, id, normal and motion, which are never jittered or blended. */
static void describe_surfaces(const frame *f)
{
    const shot s = frame_shot(f, f->view->size_px, SAMPLE_AT_CENTER);
    const geometry drawn = frame_draw_depth(f, &s, DEPTH_FOR_SURFACES);
    const VkImageUsageFlags usage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const surface_images images = {
        shot_image(&s, "normal_and_depth", VK_FORMAT_R32G32B32A32_SFLOAT, usage),
        shot_image(&s, "id", VK_FORMAT_R32_UINT, usage),
        shot_image(&s, "surface_motion", VK_FORMAT_R32G32_SFLOAT, usage),
    };
    if (drawn.images.marks)
        land_describe(surfaces_pass(&s, &images, GRAPH_OVERWRITE), &s, &drawn.images);
    meshes_describe(surfaces_pass(&s, &images, drawn.images.marks ? GRAPH_KEEP : GRAPH_CLEAR), &s,
                    &drawn.visible, drawn.images.depth);
    meshes_describe_sky(&s, drawn.images.depth, images.motion);
    readback_copy(s.graph, f->claim, READBACK_NORMAL_AND_DEPTH, images.normal_and_depth);
    readback_copy(s.graph, f->claim, READBACK_ID, images.id);
    readback_copy(s.graph, f->claim, READBACK_MOTION, images.motion);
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
    stats_copy_counters(view->graph, entry, &r->geometry.visible, r->light.exposure,
                        shadows_count(&view->shadow_maps, &r->shot, &entry->known),
                        r->geometry.images.marks ? land_counts(&r->shot) : NULL);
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

/* Each sample is a submission of its own, so that a long still cannot trip a driver's watchdog. */
static wold_result draw_sample(const frame *f, uint32_t index, uint32_t count)
{
    wold_view *view = f->view;
    gpu_device *gpu = &view->scene->renderer->gpu;
    submission *entry = NULL;
    TRY(stats_begin(gpu, &view->stats, view->frame_count, &entry));

    /* A still has no earlier frame to take its pre-exposure from, so it meters small ones. */
    for (uint32_t round = 0; f->still && index == 0 && round < EXPOSURE_FITTING_ROUNDS; round++) {
        const rendering small =
            render(f, metering_size(view->size_px), SAMPLE_AT_CENTER, DEPTH_FOR_METERING);
        exposure_fit_range(&small.shot, small.light.exposure, small.color, &view->exposure, round);
    }

    rendering r = render(f, f->size_px, pattern_for(f, index, count), DEPTH_FOR_PICTURE);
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
        frame_develop(f, &r);
        note_figures(f, &r, entry);
        if (f->desc->outputs & SURFACE_OUTPUTS)
            describe_surfaces(f);
    }
    return stats_submit(view->graph, &view->stats, entry);
}

static wold_result draw_samples(frame *f)
{
    wold_renderer *renderer = f->view->scene->renderer;
    const uint32_t anisotropy =
        anisotropy_for(&f->view->quality, renderer->gpu.adapter.info.kind, f->still);
    TRY(samplers_prepare(&renderer->gpu, &renderer->samplers, anisotropy, &f->first_sampler));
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
