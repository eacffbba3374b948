/* A scene's decals. */
#include "scene/scene.h"

#include <wold/decal.h>

static wold_result read_decal(const wold_scene *scene, const wold_decal_desc *given, Decal *row,
                              int32_t *order)
{
    const wold_renderer *renderer = scene->renderer;
    wold_decal_desc desc = wold_decal_defaults();
    TRY(desc_overlay(&renderer->log, &desc, sizeof desc, given));
    if (!pool_find(&renderer->materials, desc.material.index, desc.material.generation))
        return report_stale(&renderer->log, desc.label, "material");
    checker check = {&renderer->log, desc.label, WOLD_OK};
    const Box box = box_of(&check, &desc.transform);
    check_range(&check, "color_opacity", desc.color_opacity, 0, 1);
    check_range(&check, "normal_opacity", desc.normal_opacity, 0, 1);
    check_range(&check, "roughness_opacity", desc.roughness_opacity, 0, 1);
    check_range(&check, "emission_opacity", desc.emission_opacity, 0, 1);
    check_range(&check, "fade_end_deg", desc.fade_end_deg, 0, 180);
    check_range(&check, "fade_start_deg", desc.fade_start_deg, 0, desc.fade_end_deg);
    check_range(&check, "softness", desc.softness, 0, 1);
    check_range(&check, "receivers", desc.receivers, 0, WOLD_RECEIVER_ALL);
    TRY(check.result);

    /* The slack keeps what is tilted by exactly the first angle, such as 180 degrees. */
    const double whole = cos(radians(desc.fade_start_deg)) - 1e-4;
    const double scale = 1 / fmax(whole - cos(radians(desc.fade_end_deg)), 1e-4);
    *row = (Decal){
        box,
        desc.material.index,
        desc.receivers,
        {desc.color_opacity, desc.normal_opacity, desc.roughness_opacity, desc.emission_opacity},
        {(float)scale, (float)(1 - whole * scale)},
        1 / fmaxf(desc.softness, 1e-6F)};
    *order = desc.order;
    return WOLD_OK;
}

static wold_result check_handle(const wold_scene *scene, wold_decal decal)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    return pool_find(&scene->decals.objects, decal.index, decal.generation)
               ? WOLD_OK
               : report_stale(&scene->renderer->log, NULL, "decal");
}

static uint32_t material_of(const wold_scene *scene, uint32_t index)
{
    return ((const Decal *)gpu_table_at(&scene->decals.rows, index))->material;
}

static void write_decal(wold_scene *scene, uint32_t index, const Decal *row, int32_t order)
{
    pool_hold(&scene->renderer->materials, row->material);
    *(Decal *)gpu_table_edit(&scene->decals.rows, index) = *row;
    box_set_rank(&scene->decals, index, order);
}

wold_result wold_decal_create(wold_scene *scene, const wold_decal_desc *desc, wold_decal *decal)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_decal unwanted;
    decal = decal ? decal : &unwanted;
    *decal = (wold_decal){0};
    Decal row;
    int32_t order = 0;
    TRY(read_decal(scene, desc, &row, &order));
    if (box_set_count(&scene->decals) >= WOLD_MAX_DECALS)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_LIMIT, NULL,
                            "a scene holds at most %d decals", WOLD_MAX_DECALS);
    if (!box_set_add(&scene->decals, &decal->index, &decal->generation))
        return report_no_memory(&scene->renderer->log);
    write_decal(scene, decal->index, &row, order);
    return WOLD_OK;
}

wold_result wold_decal_set(wold_scene *scene, wold_decal decal, const wold_decal_desc *desc)
{
    TRY(check_handle(scene, decal));
    Decal row;
    int32_t order = 0;
    TRY(read_decal(scene, desc, &row, &order));
    const uint32_t old_material = material_of(scene, decal.index);
    write_decal(scene, decal.index, &row, order);
    material_drop(scene->renderer, old_material);
    return WOLD_OK;
}

wold_result wold_decal_destroy(wold_scene *scene, wold_decal decal)
{
    TRY(check_handle(scene, decal));
    material_drop(scene->renderer, material_of(scene, decal.index));
    box_set_remove(&scene->decals, decal.index);
    return WOLD_OK;
}

void decals_destroy_all(wold_scene *scene)
{
    for (uint32_t index = 0; index < scene->decals.objects.slots.count; index++)
        if (pool_is_used(&scene->decals.objects, index))
            material_drop(scene->renderer, material_of(scene, index));
    box_set_free(&scene->renderer->gpu, &scene->decals);
}
