/* A scene's fog: its layer and its volumes. */
#include "scene/scene.h"

static const double most_extinction_per_m = 1000;

wold_result wold_scene_set_fog(wold_scene *scene, const wold_fog_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_fog_desc full = wold_fog_defaults();
    TRY(desc_overlay(&scene->renderer->log, &full, sizeof full, desc));
    checker check = {&scene->renderer->log, "fog", WOLD_OK};
    check_range(&check, "base_height_m", full.base_height_m, -WOLD_MAX_POSITION_M,
                WOLD_MAX_POSITION_M);
    check_range(&check, "extinction_per_m", full.extinction_per_m, 0, most_extinction_per_m);
    check_range(&check, "height_falloff_per_m", full.height_falloff_per_m, 0, 100);
    check_floats(&check, "albedo", full.albedo, 3, 0, 1);
    check_range(&check, "noise", full.noise, 0, 1);
    check_range(&check, "anisotropy", full.anisotropy, -0.95F, 0.95F);
    check_range(&check, "noise_size_m", full.noise_size_m, 0.01F, 1e5);
    check_floats(&check, "wind_m_per_s", full.wind_m_per_s, 3, -HUGE_VALUE, HUGE_VALUE);
    TRY(check.result);
    scene->fog = full;
    return WOLD_OK;
}

static wold_result read_volume(const wold_scene *scene, const wold_fog_volume_desc *given,
                               FogVolume *row)
{
    wold_fog_volume_desc desc = wold_fog_volume_defaults(WOLD_FOG_BOX);
    TRY(desc_overlay(&scene->renderer->log, &desc, sizeof desc, given));
    TRY(check_transform(scene, desc.label, &desc.transform));
    *row = (FogVolume){.place = place_of(dvec3_of(desc.transform.position_m)),
                       .extinction_per_m = desc.extinction_per_m,
                       .albedo = vec3_of(dvec3_of_floats(desc.albedo)),
                       .noise = desc.noise,
                       .softness = desc.softness,
                       .is_sphere = desc.shape == WOLD_FOG_SPHERE};
    checker check = {&scene->renderer->log, desc.label, WOLD_OK};
    check_that(&check, invert_unit_box(&desc.transform, row->own_from_world, &row->radius_m),
               "the fog volume is flat: give it a size along each axis");
    check_range(&check, "shape", desc.shape, 0, WOLD_FOG_SPHERE);
    check_range(&check, "extinction_per_m", desc.extinction_per_m, 0, most_extinction_per_m);
    check_floats(&check, "albedo", desc.albedo, 3, 0, 1);
    check_range(&check, "noise", desc.noise, 0, 1);
    check_range(&check, "softness", desc.softness, 0, 1);
    return check.result;
}

static wold_result check_handle(const wold_scene *scene, wold_fog_volume volume)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    return pool_find(&scene->fog_volumes, volume.index, volume.generation)
               ? WOLD_OK
               : report_stale(&scene->renderer->log, NULL, "fog volume");
}

static FogVolume *edit_row(wold_scene *scene, uint32_t index)
{
    return gpu_table_edit(&scene->fog_volume_table, index);
}

wold_result wold_fog_volume_create(wold_scene *scene, const wold_fog_volume_desc *desc,
                                   wold_fog_volume *volume)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_fog_volume unwanted;
    volume = volume ? volume : &unwanted;
    *volume = (wold_fog_volume){0};
    FogVolume row;
    TRY(read_volume(scene, desc, &row));
    if (scene->fog_volumes.used_count >= WOLD_MAX_FOG_VOLUMES)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a scene holds at most %d fog volumes", WOLD_MAX_FOG_VOLUMES);
    if (!pool_reserve(&scene->fog_volumes) ||
        !gpu_table_reserve(&scene->fog_volume_table, scene->fog_volumes.slots.count))
        return report_no_memory(&scene->renderer->log);
    pool_add(&scene->fog_volumes, &volume->index, &volume->generation);
    *edit_row(scene, volume->index) = row;
    return WOLD_OK;
}

wold_result wold_fog_volume_set(wold_scene *scene, wold_fog_volume volume,
                                const wold_fog_volume_desc *desc)
{
    TRY(check_handle(scene, volume));
    FogVolume row;
    TRY(read_volume(scene, desc, &row));
    *edit_row(scene, volume.index) = row;
    return WOLD_OK;
}

wold_result wold_fog_volume_destroy(wold_scene *scene, wold_fog_volume volume)
{
    TRY(check_handle(scene, volume));
    edit_row(scene, volume.index)->extinction_per_m = 0;
    pool_expire(&scene->fog_volumes, volume.index);
    pool_drop(&scene->fog_volumes, volume.index);
    return WOLD_OK;
}
