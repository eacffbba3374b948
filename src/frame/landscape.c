/* The passes of the ground, its mud, its grass and its plants, up to their depth. */
#include "features/ground/ground.h"
#include "features/mud/mud.h"
#include "features/plants/plants.h"
#include "frame/frame.h"

/* Views let go of the old heightfield now, so that the host may free what it reads from. */
wold_result wold_scene_set_terrain(wold_scene *scene, const wold_terrain_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    TRY(terrain_set(scene, desc));
    for (wold_view *view = scene->views; view; view = view->next)
        if (view->ground.cache.field != scene->terrain.field)
            ground_stream_free(&scene->renderer->gpu, &view->ground);
    return WOLD_OK;
}

static void follow_changes(wold_view *view, const terrain_changes *changes)
{
    wold_renderer *renderer = view->scene->renderer;
    const scene_terrain *terrain = &view->scene->terrain;
    chunk_cache *cache = &view->ground.cache;
    if (!heightfield_shares_heights(cache->field, terrain->field))
        ground_stream_free(&renderer->gpu, &view->ground);
    else if (cache->field != terrain->field)
        chunk_cache_follow(&renderer->jobs, cache, terrain->field, &changes->field.moved);
    if (!terrain->field)
        return;
    grass_forget(&view->grass, terrain_info(terrain), &changes->field.moved);
    grass_forget(&view->grass, terrain_info(terrain), &changes->field.cleared);
    grass_forget(&view->grass, terrain_info(terrain), &changes->covered);
}

wold_result wold_scene_change_terrain(wold_scene *scene, const wold_terrain_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    terrain_changes changes = {0};
    const wold_result result = terrain_change(scene, desc, &changes);
    for (wold_view *view = scene->views; view; view = view->next)
        follow_changes(view, &changes);
    return result;
}

wold_result wold_scene_set_grass(wold_scene *scene, const wold_grass_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    vertex_set thinned = {0};
    const wold_result result = meadow_set_grass(scene, desc, &thinned);
    for (wold_view *view = scene->views; view; view = view->next)
        grass_forget(&view->grass, terrain_info(&scene->terrain), &thinned);
    return result;
}

wold_result landscape_follow_camera(frame *f)
{
    wold_view *view = f->view;
    const wold_landscape_desc *desc = &view->landscape;
    ground_needs needs = {.desc = desc,
                          .eye_m = dvec3_of(view->camera.position_m),
                          .epoch = view->epoch,
                          .still = f->still,
                          .described = f->desc->outputs & SURFACE_OUTPUTS};
    if (view->scene->terrain.field)
        needs.from = vantage_of(view->scene, view_culling_camera(view), view->size_px);
    f->vantage_m = needs.from.eye_m;
    TRY(ground_stream_update(&view->ground, view->scene, &needs));
    const bool impostors = view->quality.lod && desc->impostor_px > 0;
    return near_plants_follow(&view->near_plants, view->scene, f->vantage_m,
                              impostors ? 2 * needs.from.focal_px / desc->impostor_px
                                        : PLANTS_ALWAYS_MESHES);
}

void landscape_draw_depth(const frame *f, const shot *s, const horizon *hills, prepass *images,
                          bool motion)
{
    if (!s->scene->terrain.field)
        return;
    graph_zero(s->graph, "ground.cull", land_counts(s));
    ground_draw(s, hills, images);
    mud_draw(s, images);
    grass_draw(&f->view->grass, s, hills, images, motion);
    plants_draw(s, hills, images, motion);
}

void landscape_draw_casters(const shot *s, const caster_batch *batch)
{
    if (!s->scene->terrain.field)
        return;
    ground_draw_casters(s, batch);
    mud_draw_casters(s, batch);
    plants_draw_casters(s, batch);
}
