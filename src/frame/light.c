/* The order of the passes that light one shot. */
#include "features/atmosphere/atmosphere.h"
#include "features/clusters/clusters.h"
#include "features/exposure/exposure.h"
#include "features/land/land.h"
#include "features/mud/mud.h"
#include "frame/frame.h"

/* The scene's own needs; or, if the view was prepared for others, the general variant. A probe's
 * face follows the frame that it is drawn for, whose pipelines it can then use. */
static void choose_shading(const frame *f, const geometry *drawn, light_inputs *light)
{
    const frame *owner = f->owner ? f->owner : f;
    const wold_scene *scene = f->view->scene;
    preparation *prepared = &f->view->prepared;
    const uint32_t from_screen = screen_variant(&owner->view->indirect);
    /* Each blend rounds again, and R11G11B10 would darken by a step with every layer. */
    bool precise =
        owner->still || visible_has_blended(&drawn->visible) || draw_list_has_blended(&scene->held);
    light->also_variant = materials_variant(scene) | from_screen;
    const uint32_t needs = lighting_variant(light) << 1 | precise;
    if (prepared->adopts)
        prepared->needs = needs;
    if (prepared->done && !owner->still && prepared->needs != needs) {
        precise = true;
        light->also_variant = LIGHTING_ANY_MATERIAL | LIGHTING_CASCADES | LIGHTING_ATLAS |
                              LIGHTING_DECALS | LIGHTING_MESH_DECALS | LIGHTING_PROBES |
                              from_screen | (scene->terrain.field ? LIGHTING_RELIEF : 0);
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

static screen_job screen_job_for(const frame *f, const shot *s)
{
    static const wold_indirect_desc none;
    wold_view *view = f->view;
    const bool averaged =
        s->sample_count > 1 && view->quality.antialiasing != WOLD_ANTIALIASING_NONE;
    return (screen_job){s,
                        s->rough ? &none : &view->indirect,
                        &view->screen,
                        view->epoch,
                        f->temporal ? view->frames_in_epoch : s->sample,
                        averaged};
}

/* All that needs the whole depth. */
static void read_the_screen(const frame *f, const screen_job *job, depth_purpose purpose,
                            rendering *r)
{
    const shot *s = &r->shot;
    const prepass *images = &r->geometry.images;
    const box_queries queries = {f->view->queries.buffer.address,
                                 purpose == DEPTH_FOR_PICTURE ? f->desc->box_count : 0};
    depth_pyramid pyramid = {0};
    if (clusters_need_depth(s, queries) || job->desc->reflection_roughness > 0)
        pyramid = pyramid_of_all(s, images->depth);
    r->light.clusters = clusters_build(s, &r->light.shadows, &pyramid, queries);
    r->light.decal_ids = frame_draw_decal_ids(s, &r->geometry);
    r->light.screen = screen_build(job, images, &pyramid, r->light.shadows.to_light);
}

static void draw_opaque(rendering *r)
{
    geometry *drawn = &r->geometry;
    graph_resource *depth = drawn->images.depth;
    if (drawn->images.marks) {
        drawn->images.mud = mud_describe(&r->shot, &drawn->images, r->light.shadows.to_light);
        land_shade(&r->shot, &drawn->images, &r->light, r->color);
    }
    meshes_draw_opaque(&r->shot, &drawn->visible, &r->light, depth, r->color,
                       drawn->images.marks ? GRAPH_KEEP : GRAPH_CLEAR);
}

rendering frame_render(const frame *f, uvec2 size_px, sample_pattern sample, depth_purpose purpose)
{
    wold_view *view = f->view;
    rendering r = {.shot = frame_shot(f, size_px, sample)};
    const shot *s = &r.shot;
    r.shot.rough = purpose == DEPTH_FOR_METERING;
    r.shot.for_probe = f->owner != NULL;
    r.shot.carried = particles_lights(&view->particles, s->graph);
    const screen_job screen = screen_job_for(f, s);

    r.geometry = frame_draw_depth(f, s, purpose);
    const visible_geometry *held = &r.geometry.held;
    graph_resource *depth = r.geometry.images.depth;

    const bool manual = view->exposure.mode == WOLD_EXPOSURE_MANUAL;
    const bool given = f->manual || (view->exposure.mode == WOLD_EXPOSURE_HELD && !f->owner);
    r.light.exposure = exposure_begin(s, view->epoch, given && !f->still ? &view->exposure : NULL);
    r.light.shadows = shadows_for(&view->shadow_maps, s);
    r.light.relief = relief_build(s, &r.light.shadows, &view->relief, view->epoch);
    read_the_screen(f, &screen, purpose, &r);
    const atmosphere air = atmosphere_build(s);
    r.light.sky = air.inputs;
    r.light.environment =
        scene_has_atmosphere(view->scene) ? sky_as_light(f, s, &air) : environment_prefilter(s);
    r.light.unlit_nits = manual ? (float)exposure_white_nits(view->exposure.ev100)
                                : exposure_unlit_nits(view->scene);
    choose_shading(f, &r.geometry, &r.light);
    r.light.fog = fog_build(s, &r.light, depth, &view->fog, view->epoch);

    r.color = screen_color_target(&screen, r.light.color_format);
    draw_opaque(&r);
    debris_draw_opaque(f, &r);
    if (scene_has_atmosphere(view->scene))
        atmosphere_draw_sky(s, &air, &r.light, depth, r.color);
    else
        environment_draw_background(s, &r.light, depth, r.color);
    if (held->first_person)
        meshes_draw_opaque(s, held, &r.light, depth, r.color, GRAPH_KEEP);
    frame_draw_blended(f, &r);
    meshes_draw_blended(s, held, &r.light, depth, r.color);
    screen_keep_color(&screen, r.color, r.light.exposure);
    if (!f->temporal)
        frame_compose_sprites(f, &r);
    r.drawn = r.shot;
    return r;
}
