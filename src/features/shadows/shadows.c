/* Plans a frame's shadows. redraw.c does the work that this finds. */
#include "features/shadows/shadows.h"

#include "features/shadows/redraw.h"

void shadows_start(view_shadows *shadows)
{
    *shadows = (view_shadows){
        .atlas = atlas_empty(),
        .cascade_image.maps = ARRAY_OF(void *),
        .atlas_image.maps = ARRAY_OF(void *),
        .projectors = GPU_TABLE_OF(Projector),
        .tiles = GPU_TABLE_OF(ShadowTile),
    };
}

void shadows_free(gpu_device *gpu, view_shadows *shadows)
{
    survey_ring_free(gpu, &shadows->surveys);
    atlas_free(&shadows->atlas);
    array_free(&shadows->cascade_image.maps);
    array_free(&shadows->atlas_image.maps);
    gpu_table_free(gpu, &shadows->projectors);
    gpu_table_free(gpu, &shadows->tiles);
}

/* The ground needs no cascades: it has a shadow of its own. */
static bool has_cascade_casters(const wold_scene *scene)
{
    return scene->draws.starts[BUCKET_COUNT] > 0 || scene->scatters.plant_count > 0;
}

static bool has_work(const view_shadows *shadows, const shot *s)
{
    return shadows->desc.enabled && (has_cascade_casters(s->scene) || s->scene->terrain.field);
}

static cascade_owner owner_for(const view_shadows *shadows, const shot *s)
{
    return has_work(shadows, s) ? cascade_owner_of(s->scene, s->eye_m) : (cascade_owner){0};
}

static void forget_cascades(view_shadows *shadows)
{
    shadows->surveys.count = 0;
    shadows->splits = (split_state){0};
    memset(shadows->grids, 0, sizeof shadows->grids);
    memset(shadows->cascades, 0, sizeof shadows->cascades);
}

bool shadows_begin(view_shadows *shadows, const shot *s, const wold_shadows_desc *desc,
                   uint64_t epoch)
{
    const wold_shadows_desc old = shadows->desc;
    const bool cut = shadows->epoch != epoch;
    shadows->desc = *desc;
    shadows->epoch = epoch;
    const bool has_cascades = owner_for(shadows, s).strength > 0 && has_cascade_casters(s->scene);
    if (cut || !has_cascades || old.splits != desc->splits || old.cascade_px != desc->cascade_px)
        forget_cascades(shadows);
    if (cut || !has_work(shadows, s) || old.atlas_px != desc->atlas_px)
        atlas_reset(&shadows->atlas, desc->atlas_px);
    return has_cascades && desc->splits == WOLD_SPLITS_VISIBLE;
}

/* The image's list of maps must have room. */
static void plan_map(view_shadows *shadows, const shot *s, shadow_image *image, shadow_map *map,
                     const Projector *wanted, bool may_keep)
{
    map->drawn = map->drawn && may_keep && shadows->desc.caching;
    map_plan(map, wanted, &s->scene->casters, shadows->changes);
    *(shadow_map **)array_push(&image->maps) = map;
}

/* The lowest that the picture reaches at its nearest depth, which is most often the ground. */
static double ground_y_m(const shot *s, depth_range seen)
{
    const View *view = &s->view;
    const dvec3 aside = view_aside(view, 0, view->up.y < 0 ? -1 : 1);
    const double depth_m = (seen.has_surfaces ? seen.near_m : 2) /
                           hypot(1, view->orthographic ? 0 : dvec3_length(aside));
    return s->eye_m.y + depth_m * view->forward.y + aside.y * (view->orthographic ? 1 : depth_m);
}

static wold_result plan_cascades(view_shadows *shadows, const shot *s)
{
    gpu_device *gpu = &s->scene->renderer->gpu;
    const wold_shadows_desc *desc = &shadows->desc;
    const cascade_owner owner = owner_for(shadows, s);
    shadow_image *image = &shadows->cascade_image;
    Shadows *constants = &shadows->constants;
    constants->owner = owner.name;
    constants->strength = (float)owner.strength;
    constants->tan_radius = (float)owner.tan_radius;
    shadows->to_light = owner.strength > 0 ? owner.to_light : (dvec3){0, 0, 0};
    image->side_px = owner.strength > 0 && has_cascade_casters(s->scene) ? 2 * desc->cascade_px : 0;
    if (!image->side_px)
        return WOLD_OK;
    if (!array_reserve(&image->maps, CASCADE_COUNT))
        return report_no_memory(&gpu->vk.log);
    depth_range seen = {0};
    if (desc->splits == WOLD_SPLITS_VISIBLE)
        TRY(survey_read(gpu, &shadows->surveys, &seen));
    const splits split = splits_for(s, desc, seen, owner.tan_radius, &shadows->splits);

    float inverse_rims_m[CASCADE_COUNT] = {0};
    const bool kept = cascade_images_hold(s, image, owner.tan_radius);
    for (uint32_t i = 0; i < CASCADE_COUNT; i++) {
        const cascade_needs needs = {split.spheres[i], owner.to_light, ground_y_m(s, seen), i,
                                     desc->cascade_px, s->still};
        if (needs.sphere.radius_m == 0) {
            shadows->cascades[i] = (shadow_map){0};
            continue;
        }
        inverse_rims_m[i] = (float)(1 / (CASCADE_RIM * needs.sphere.radius_m));
        cascade_follow(&shadows->grids[i], &needs);
        const Projector wanted = cascade_projector(&shadows->grids[i], &needs);
        plan_map(shadows, s, image, &shadows->cascades[i], &wanted, kept);
        constants->cascades[i] = cascade_lookup(&shadows->grids[i], &needs, s->eye_m);
    }
    memcpy(&constants->inverse_rims_m, inverse_rims_m, sizeof inverse_rims_m);
    shadows->reach_m = split.reach_m;
    constants->cascade_px = (float)desc->cascade_px;

    constants->soft_cascades =
        s->still && desc->soft_cascades ? CASCADE_COUNT : desc->soft_cascades;
    constants->search_taps = s->still ? 16 : 8;
    constants->filter_taps = s->still ? 24 : 16;
    return WOLD_OK;
}

static void set_tile(gpu_table *tiles, uint32_t row, ShadowTile tile)
{
    const ShadowTile *old = gpu_table_at(tiles, row);
    if (old->place != tile.place || old->focal != tile.focal)
        *(ShadowTile *)gpu_table_edit(tiles, row) = tile;
}

static ShadowTile plan_lamp(view_shadows *shadows, const shot *s, lamp *l, bool may_keep)
{
    const LocalLight *light = gpu_table_at(&s->scene->local_lights.table, l->row);
    const Projector wanted = lamp_projector(l, light, shadows->desc.atlas_px / ATLAS_CELLS);

    if (l->in_view) {
        plan_map(shadows, s, &shadows->atlas_image, &l->map, &wanted, may_keep);
        return lamp_tile(l, light);
    }
    /* Out of view it draws nothing, and only notes what it has missed. */
    map_plan(&l->map, &wanted, &s->scene->casters, shadows->changes);
    if (l->map.work != MAP_KEEP || !may_keep)
        l->map = (shadow_map){0};
    return (ShadowTile){0, 0};
}

static wold_result plan_atlas(view_shadows *shadows, const shot *s, float elapsed_s)
{
    gpu_device *gpu = &s->scene->renderer->gpu;
    const light_list *lights = &s->scene->local_lights;
    atlas *a = &shadows->atlas;
    shadow_image *image = &shadows->atlas_image;
    if (has_work(shadows, s) && !atlas_share_out(a, s, elapsed_s))
        return report_no_memory(&gpu->vk.log);
    image->side_px = a->tile_count ? a->side_px : 0;
    if (!image->side_px)
        return WOLD_OK;
    const uint32_t known_rows = shadows->tiles.rows.count;
    if (!array_reserve(&image->maps, a->tile_count) ||
        !gpu_table_reserve(&shadows->tiles, lights->owners.count))
        return report_no_memory(&gpu->vk.log);
    for (uint32_t row = known_rows; row < lights->owners.count; row++)
        gpu_table_edit(&shadows->tiles, row);

    const bool kept = atlas_image_holds(s, image);
    for (uint32_t row = 0; row < lights->owners.count; row++) {
        lamp *l = array_at(&a->lamps, *(const uint32_t *)array_at(&lights->owners, row));
        set_tile(&shadows->tiles, row,
                 l->face_cells ? plan_lamp(shadows, s, l, kept) : (ShadowTile){0, 0});
    }
    shadows->constants.atlas_px = (float)a->side_px;
    return gpu_table_upload(gpu, &shadows->tiles);
}

wold_result shadows_update(view_shadows *shadows, const shot *s, float elapsed_s,
                           draw_casters *draw)
{
    const scene_casters *casters = &s->scene->casters;
    shadows->constants = (Shadows){0};
    shadows->reach_m = 0;
    shadows->cascade_image.maps.count = shadows->atlas_image.maps.count = 0;
    TRY(plan_cascades(shadows, s));
    TRY(plan_atlas(shadows, s, elapsed_s));
    shadows->changes = (changes_read){casters->of_any->count, casters->of_static->count, s->graph};
    shadows->most_faces =
        max_u32(shadows->cascade_image.side_px ? CASCADE_COUNT : 0,
                CUBE_FACES * min_u32(shadows->atlas.tile_count, BATCH_PROJECTORS));
    return redraw_maps(shadows, s, draw);
}

static void count_work(const shadow_image *image, uint32_t *drawn, uint32_t *patched)
{
    for (uint32_t i = 0; i < image->maps.count; i++) {
        const map_work work = shadow_image_map(image, i)->work;
        *drawn += work == MAP_DRAW || work == MAP_CACHE_AND_PATCH;
        *patched += work == MAP_PATCH;
    }
}

graph_resource *shadows_count(const view_shadows *shadows, const shot *s, wold_stats *stats)
{
    stats->shadowed_lights = shadows->atlas.shadowed;
    stats->lights_without_tile = shadows->atlas.without_tile;
    count_work(&shadows->atlas_image, &stats->tiles_drawn, &stats->tiles_patched);
    count_work(&shadows->cascade_image, &stats->cascades_drawn, &stats->cascades_patched);
    return shadows->most_faces ? triangle_counter(s) : NULL;
}
