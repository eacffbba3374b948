#include "scene/scene.h"

#include <stdlib.h>

wold_result wold_scene_create(wold_renderer *renderer, wold_scene **scene)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!scene)
        return report_null(&renderer->log, "the place for the new scene");
    *scene = malloc(sizeof **scene);
    if (!*scene)
        return report_no_memory(&renderer->log);
    **scene = (wold_scene){
        .renderer = renderer,
        .next = renderer->scenes,
        .instances = POOL_OF(instance_entry),
        .instance_table = GPU_TABLE_OF(Instance),
        .draws = DRAW_LIST_EMPTY,
        .held = DRAW_LIST_EMPTY,
        .decals = BOX_SET_OF(box_rank, Decal),
        .probes.set = BOX_SET_OF(probe_entry, Probe),
        .motion = SCENE_MOTION_START,
        .poses = ARRAY_OF(void *),
        .lights = POOL_OF(light_entry),
        .directional_lights = {GPU_TABLE_OF(DirectionalLight), ARRAY_OF(uint32_t)},
        .local_lights = {GPU_TABLE_OF(LocalLight), ARRAY_OF(uint32_t)},
        .environment = wold_environment_defaults(),
        .fog = wold_fog_defaults(),
        .fog_volumes = POOL_OF(char),
        .fog_volume_table = GPU_TABLE_OF(FogVolume),
        .particles = SCENE_PARTICLES_EMPTY,
        .water = SCENE_WATER_EMPTY,
    };
    if (!casters_start(&(*scene)->casters)) {
        free(*scene);
        *scene = NULL;
        return report_no_memory(&renderer->log);
    }
    sky_start(&(*scene)->sky);
    meadow_start(&(*scene)->meadow);
    scatters_start(&(*scene)->scatters);
    renderer->scenes = *scene;
    return WOLD_OK;
}

wold_renderer *wold_scene_renderer(const wold_scene *scene)
{
    return scene ? scene->renderer : NULL;
}

static void drop_panorama(wold_scene *scene)
{
    if (scene_panorama(scene))
        texture_drop(scene->renderer, scene->environment.panorama.index);
}

void scene_destroy(wold_scene *scene)
{
    gpu_device *gpu = &scene->renderer->gpu;
    wold_scene **link = &scene->renderer->scenes;
    while (*link != scene)
        link = &(*link)->next;
    *link = scene->next;

    emitters_free(scene);
    scatters_free(scene);
    terrain_free(scene->renderer, &scene->terrain);
    mask_stack_free(gpu, &scene->meadow.grass_mask);
    instances_destroy_all(scene);
    dirt_free(scene);
    mud_free(scene);
    water_free(gpu, &scene->water);
    decals_destroy_all(scene);
    probes_free(gpu, &scene->probes);
    casters_free(gpu, &scene->casters);
    motion_free(gpu, &scene->motion);
    drop_panorama(scene);
    sampled_image_release(gpu, &scene->sky.cloud_noise);
    array_free(&scene->heat_haze);
    pool_free(&scene->fog_volumes);
    gpu_table_free(gpu, &scene->fog_volume_table);
    pool_free(&scene->lights);
    gpu_table_free(gpu, &scene->directional_lights.table);
    gpu_table_free(gpu, &scene->local_lights.table);
    array_free(&scene->directional_lights.owners);
    array_free(&scene->local_lights.owners);
    free(scene);
}

wold_result scene_upload(wold_scene *scene)
{
    TRY(mud_upload(scene));
    TRY(dirt_upload(scene));
    casters_next_frame(scene);
    box_set_sort(&scene->decals);
    box_set_sort(&scene->probes.set);
    gpu_table *const tables[] = {&scene->instance_table,
                                 &scene->casters.movers,
                                 &scene->motion.before,
                                 &scene->draws.entries,
                                 &scene->directional_lights.table,
                                 &scene->local_lights.table,
                                 &scene->fog_volume_table,
                                 &scene->scatters.species,
                                 &scene->scatters.plants,
                                 &scene->scatters.stands,
                                 &scene->held.entries,
                                 &scene->decals.rows,
                                 &scene->decals.order,
                                 &scene->probes.set.rows,
                                 &scene->probes.set.order,
                                 &scene->particles.colliders,
                                 &scene->water.body_table,
                                 &scene->water.disturbances};
    for (uint32_t i = 0; i < COUNT_OF(tables); i++)
        TRY(gpu_table_upload(&scene->renderer->gpu, tables[i]));
    return assets_upload(scene->renderer);
}

const texture_asset *scene_panorama(const wold_scene *scene)
{
    return scene->environment.type == WOLD_ENVIRONMENT_IMAGE
               ? pool_at(&scene->renderer->textures, scene->environment.panorama.index)
               : NULL;
}

wold_result wold_scene_set_environment(wold_scene *scene, const wold_environment_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_renderer *renderer = scene->renderer;
    wold_environment_desc full = wold_environment_defaults();
    TRY(desc_overlay(&renderer->log, &full, sizeof full, desc));
    checker check = {&renderer->log, "environment", WOLD_OK};
    check_range(&check, "type", full.type, 0, WOLD_ENVIRONMENT_ATMOSPHERE);
    check_floats(&check, "luminance_nits", full.luminance_nits, 3, 0, HUGE_VALUE);
    check_range(&check, "scale", full.scale, 0, HUGE_VALUE);
    check_range(&check, "rotation_deg", full.rotation_deg, -HUGE_VALUE, HUGE_VALUE);
    TRY(check.result);
    if (full.type == WOLD_ENVIRONMENT_IMAGE) {
        if (!pool_find(&renderer->textures, full.panorama.index, full.panorama.generation))
            return report_stale(&renderer->log, "environment", "texture");
        pool_hold(&renderer->textures, full.panorama.index);
    }
    /* Prefiltering is done before scale and rotation, so animating those costs nothing. */
    scene->environment_version += full.type != scene->environment.type ||
                                  full.panorama.index != scene->environment.panorama.index;
    scene->lighting_edits++;
    drop_panorama(scene);
    scene->environment = full;
    return WOLD_OK;
}

double scene_ground_nits(const wold_scene *scene)
{
    const texture_asset *panorama = scene_panorama(scene);
    double nits =
        panorama ? luminance_of(dvec3_of_floats(panorama->mean_color)) * scene->environment.scale
                 : luminance_of(dvec3_of_floats(scene->environment.luminance_nits));
    if (scene_has_atmosphere(scene))
        nits = sky_rough_lux(&scene->sky) / PI;
    for (uint32_t i = 0; i < scene->directional_lights.owners.count; i++) {
        const DirectionalLight *light = gpu_table_at(&scene->directional_lights.table, i);
        nits +=
            luminance_of(dvec3_of_vec3(light->illuminance_lux)) * fmax(light->to_light.y, 0) / PI;
    }
    return nits;
}

double scene_lamplight_nits(const wold_scene *scene, dvec3 position_m)
{
    double lux = 0;
    for (uint32_t i = 0; i < scene->local_lights.owners.count; i++) {
        const LocalLight *light = gpu_table_at(&scene->local_lights.table, i);
        const dvec3 away_m = dvec3_subtract(position_of(light->place), position_m);
        lux +=
            luminance_of(dvec3_of_vec3(light->intensity_cd)) / fmax(dvec3_dot(away_m, away_m), 1);
    }
    return lux / PI;
}
