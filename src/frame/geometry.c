/* The passes that place geometry: skinning, shadow maps, culling and depth. */
#include "features/casters/casters.h"
#include "features/cull/cull.h"
#include "features/held/held.h"
#include "features/horizon/horizon.h"
#include "features/shadows/relevance.h"
#include "frame/frame.h"
#include "scene/instance.h"

/* A probe's face is drawn for one too. */
static bool is_for_still(const frame *f)
{
    return (f->owner ? f->owner : f)->still;
}

static shot shot_from(const frame *f, const wold_camera_desc *camera, uvec2 size_px,
                      sample_pattern sample)
{
    const wold_view *view = f->view;
    const dvec3 eye_m = dvec3_of(camera->position_m);
    GroundGrid ground = view->ground.grid;
    ground.origin_m = vec3_of(dvec3_add(dvec3_of_vec3(ground.origin_m),
                                        dvec3_subtract(dvec3_of(view->camera.position_m), eye_m)));
    ground.mud = mud_field_from(view->scene, eye_m);
    const shot_desc desc = {
        .camera = camera,
        .camera_before = view->camera_before.struct_size ? &view->camera_before : &view->camera,
        .dissolve = &view->dissolve,
        .first_person = &view->first_person,
        .size_px = size_px,
        .aspect = (double)view->size_px.x / view->size_px.y,
        .jitter_px = sample.jitter_px,
        .first_sampler = f->first_sampler,
        .mip_bias = sample.mip_bias,
        .still = f->still,
        .prepared = view->prepared.done && !is_for_still(f),
        .sample = sample.index,
        .sample_count = sample.count,
        .landscape = &view->landscape,
        .ground = &ground,
        .plants = near_plants_constants(&view->near_plants, view->scene,
                                        f->temporal && view->quality.lod &&
                                            view->landscape.impostor_px > 0),
        .vantage_m = f->vantage_m,
        .culled_from_m = dvec3_of(view_culling_camera(view)->position_m),
    };
    return shot_begin(view->graph, view->scene, &view->quality, &desc);
}

shot frame_shot(const frame *f, uvec2 size_px, sample_pattern sample)
{
    return shot_from(f, &f->view->camera, size_px, sample);
}

static bool is_frozen(const frame *f)
{
    return view_culling_camera(f->view) != &f->view->camera;
}

/* The same shot, from the camera that culls. */
static shot culling_shot(const frame *f, const shot *s)
{
    const sample_pattern sample = {s->view.jitter_px, s->view.mip_bias, s->sample, s->sample_count};
    return is_frozen(f) ? shot_from(f, view_culling_camera(f->view), s->size_px, sample) : *s;
}

static bool needs_motion(const frame *f, depth_purpose purpose)
{
    return (f->temporal || post_needs_motion(&f->view->post)) && purpose == DEPTH_FOR_PICTURE;
}

static geometry cull_and_draw(const frame *f, const shot *s, depth_purpose purpose)
{
    wold_view *view = f->view;
    const bool occludes = view->quality.occlusion_culling && view->quality.geometry_culling &&
                          purpose != DEPTH_FOR_METERING;
    const bool with_motion = needs_motion(f, purpose);
    occluders hiders = {
        .hills = horizon_build(
            s, (uint32_t)(view->frame_count + (HORIZON_GRACE_FRAMES + 1) * view->epoch)),
        .before = occludes ? pyramid_before(s, &view->pyramid, view->epoch) : (depth_pyramid){0}};
    geometry drawn = {.visible = cull_early(s, &hiders, with_motion),
                      .held = held_list(s, with_motion)};
    if (drawn.held.first_person)
        meshes_draw_depth(s, &drawn.held, VISIBLE_LATE, &drawn.images);
    meshes_draw_depth(s, &drawn.visible, VISIBLE_EARLY, &drawn.images);
    landscape_draw_depth(f, s, &hiders.hills, &drawn.images,
                         with_motion || purpose == DEPTH_FOR_SURFACES);

    if (occludes && drawn.visible.records)
        hiders.now = pyramid_build(s, drawn.images.depth, &view->pyramid, view->epoch);
    if (drawn.visible.in_two_parts) {
        cull_late(s, &drawn.visible, &hiders);
        meshes_draw_depth(s, &drawn.visible, VISIBLE_LATE, &drawn.images);
    }
    return drawn;
}

geometry frame_draw_depth(const frame *f, const shot *s, depth_purpose purpose)
{
    const uint32_t first_pass = graph_next_pass(s->graph);
    const shot culling = culling_shot(f, s);
    geometry drawn = cull_and_draw(f, &culling, purpose);
    drawn.passes = (graph_span){first_pass, graph_next_pass(s->graph)};
    if (is_frozen(f)) {
        shot_resume(s);
        drawn.passes = graph_redraw(s->graph, drawn.passes, NULL);
    }
    debris_draw_depth(f, s, needs_motion(f, purpose), &drawn.images);
    return drawn;
}

graph_resource *frame_draw_decal_ids(const shot *s, const geometry *drawn)
{
    graph_resource *ids = NULL;
    meshes_draw_decal_ids(s, &drawn->visible, drawn->images.depth, &ids);
    meshes_draw_decal_ids(s, &drawn->held, drawn->images.depth, &ids);
    return ids;
}

static bool is_seen_or_its_shadow(const void *context, sphere_bounds bounds, bool casts_shadow)
{
    const shadow_relevance *relevance = context;
    return shot_sees(relevance->shot, bounds) ||
           (casts_shadow && shadow_may_show(relevance, bounds));
}

static bool always_matters(const void *context, sphere_bounds bounds, bool casts_shadow)
{
    (void)context, (void)bounds, (void)casts_shadow;
    return true;
}

static wold_result apply_poses(const frame *f)
{
    wold_view *view = f->view;
    /* A pose that an earlier frame has left would still be in the shadow maps. */
    if (is_for_still(f))
        return skinning_plan(&view->skinning, view->scene, always_matters, NULL);
    const shot s = frame_shot(f, f->size_px, SAMPLE_AT_CENTER);
    shadow_relevance relevance;
    const wold_result result =
        shadow_relevance_of(&s, view->shadows.enabled && view->scene->poses.count, &relevance)
            ? skinning_plan(&view->skinning, view->scene, is_seen_or_its_shadow, &relevance)
            : report_no_memory(&view->scene->renderer->log);
    array_free(&relevance.lamps);
    return result;
}

/* With no earlier frame to learn the range of depth from, it is drawn ahead of this one. */
static wold_result survey_ahead(const frame *f, const shot *s)
{
    wold_view *view = f->view;
    gpu_device *gpu = &view->scene->renderer->gpu;
    submission *entry = NULL;
    TRY(stats_begin(gpu, &view->stats, view->frame_count, &entry));
    const geometry drawn = frame_draw_depth(f, s, DEPTH_FOR_ITSELF);
    TRY(survey_depth(gpu, s, &view->shadow_maps.surveys, drawn.images.depth));
    return stats_submit(view->graph, &view->stats, entry);
}

static void cast_shadows(const shot *s, const caster_batch *batch)
{
    const visible_casters casters = cull_casters(s, batch);
    meshes_draw_casters(s, batch, &casters);
    landscape_draw_casters(s, batch);
}

wold_result frame_prepare(frame *f)
{
    wold_view *view = f->view;
    view_shadows *shadows = &view->shadow_maps;
    TRY(landscape_follow_camera(f));
    if (is_for_still(f))
        TRY(instances_sort(view->scene));
    TRY(apply_poses(f));
    TRY(scene_upload(view->scene));
    shot s = frame_shot(f, f->size_px, SAMPLE_AT_CENTER);
    skinning_run(&view->skinning, &s);
    TRY(frame_update_particles(f, &s));
    const shot culling = culling_shot(f, &s);
    TRY(grass_update(&view->grass, &culling, view->epoch));
    shot_resume(&s);

    f->surveyed = shadows_begin(shadows, &s, &view->shadows, view->epoch);
    if (f->surveyed && !shadows->surveys.count) {
        TRY(survey_ahead(f, &s));
        s = frame_shot(f, f->size_px, SAMPLE_AT_CENTER);
    }
    TRY(shadows_update(shadows, &s, f->desc->elapsed_s, cast_shadows));
    cull_casters_idle(&s, shadows->most_faces);
    return WOLD_OK;
}
