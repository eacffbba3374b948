/* Puts copies of a prefab in scenes, and takes them out again. */
#include <math.h>
#include <stdlib.h>

#include "io/common/desc.h"
#include "io/gltf/prefab.h"

wold_result gltf_check_transform(const io_reporter *to, const wold_transform *transform)
{
    if (!transform)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the transform is null");
    for (int i = 0; i < 9; i++)
        if (!isfinite(transform->basis[i]) || !isfinite(transform->position_m[i / 3]))
            return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE, "the transform must be finite");
    return WOLD_OK;
}

wold_result gltf_check_scene(const wold_prefab *prefab, const wold_scene *scene)
{
    if (!scene || wold_scene_renderer(scene) != prefab->renderer)
        return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the scene is null or belongs to another renderer");
    return WOLD_OK;
}

wold_result gltf_check_choices(const wold_prefab *prefab, uint32_t *scene, uint32_t variant,
                               float emission_scale)
{
    const io_reporter *to = &prefab->to;
    if (*scene == WOLD_MODEL_DEFAULT)
        *scene = prefab->default_scene;
    if (*scene >= prefab->scene_count)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX, "there is no scene %u: the model has %u",
                       *scene, prefab->scene_count);
    if (variant != WOLD_MODEL_DEFAULT && variant >= prefab->variant_count)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX, "there is no variant %u: the model has %u",
                       variant, prefab->variant_count);
    if (!isfinite(emission_scale) || emission_scale < 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "emission_scale must be finite and not negative");
    return WOLD_OK;
}

static wold_result read_desc(const wold_prefab *prefab, const wold_placement_desc *given,
                             wold_placement_desc *desc)
{
    const io_reporter *to = &prefab->to;
    *desc = wold_placement_defaults();
    IO_TRY(io_overlay_desc(to, desc, given, "wold_placement_defaults"));
    IO_TRY(gltf_check_choices(prefab, &desc->scene, desc->variant, desc->emission_scale));
    if ((unsigned)desc->light_shadows > WOLD_LIGHT_SHADOWS_NONE)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "light_shadows must be a wold_light_shadows, not %d",
                       (int)desc->light_shadows);
    IO_TRY(gltf_check_transform(to, &desc->transform));
    if (!wold_class_name(desc->semantic_class) &&
        (desc->semantic_class < WOLD_FIRST_OWN_CLASS || desc->semantic_class > WOLD_MAX_CLASS))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "semantic_class is %u, and must be a wold_class or from %d to %d",
                       desc->semantic_class, WOLD_FIRST_OWN_CLASS, WOLD_MAX_CLASS);
    if (desc->id_per_node &&
        (desc->id == 0 || (uint64_t)desc->id + prefab->rig.node_count > WOLD_MAX_ID + UINT64_C(1)))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "the ids of %u nodes from %u on do not all lie between 1 and %d",
                       prefab->rig.node_count, desc->id, WOLD_MAX_ID);
    return WOLD_OK;
}

/* Earlier placements keep the material they were given, since it lives while they use it. */
static wold_result scale_emission(wold_prefab *prefab, gltf_prefab_material *material, float scale)
{
    const float *nits = material->desc.emissive_nits;
    if (material->emission_scale == scale || nits[0] + nits[1] + nits[2] == 0)
        return WOLD_OK;
    wold_material_desc desc = material->desc;
    for (int i = 0; i < 3; i++)
        desc.emissive_nits[i] *= scale;
    wold_material scaled;
    IO_TRY(wold_material_create(prefab->renderer, &desc, &scaled));
    wold_material_destroy(prefab->renderer, material->handle);
    material->handle = scaled;
    material->emission_scale = scale;
    return WOLD_OK;
}

const gltf_look *gltf_choose_look(const wold_prefab *prefab, uint32_t part, uint32_t variant)
{
    const gltf_look *looks = prefab->looks + prefab->parts[part].first_look;
    for (uint32_t i = 0; i < prefab->parts[part].look_count; i++)
        if (looks[i].variant == variant)
            return &looks[i];
    return looks;
}

static wold_result add_instance(wold_prefab *prefab, const wold_placement_desc *desc,
                                const gltf_draw *draw, gltf_placed *placed)
{
    const gltf_look *look = gltf_choose_look(prefab, draw->part, desc->variant);
    wold_instance_desc instance = wold_instance_defaults();
    instance.label = prefab->to.label;
    instance.transform = wold_transform_combine(&desc->transform, &draw->transform);
    instance.mesh = prefab->meshes[look->geometry];
    instance.material = desc->material;
    instance.id = desc->id + (desc->id_per_node ? draw->node : 0);
    instance.shadowless = desc->shadowless || draw->shadowless;
    instance.never_dissolves = desc->never_dissolves;
    instance.full_detail = desc->full_detail;
    instance.never_blurs = desc->never_blurs;
    instance.first_person = desc->first_person;
    instance.decal_mask = desc->decal_mask;
    instance.semantic_class = (uint16_t)desc->semantic_class;
    if (desc->material.index == 0 && desc->material.generation == 0) {
        IO_TRY(scale_emission(prefab, &prefab->materials[look->material], desc->emission_scale));
        instance.material = prefab->materials[look->material].handle;
    }
    IO_TRY(
        wold_instance_create(placed->scene, &instance, &placed->instances[placed->instance_count]));
    placed->instance_count++;
    return WOLD_OK;
}

static wold_result add_light(const wold_prefab *prefab, gltf_placed *placed)
{
    const wold_light_desc light = gltf_placed_light(prefab, placed, placed->light_count);
    IO_TRY(wold_light_create(placed->scene, &light, &placed->lights[placed->light_count]));
    placed->light_count++;
    return WOLD_OK;
}

static wold_result fill(wold_prefab *prefab, const wold_placement_desc *desc, gltf_placed *placed)
{
    const gltf_scene *source = &prefab->scenes[desc->scene];
    placed->source = source;
    placed->transform = desc->transform;
    placed->light_shadows = desc->light_shadows;
    placed->instances = calloc(source->info.instance_count + 1, sizeof *placed->instances);
    placed->lights = calloc(source->info.light_count + 1, sizeof *placed->lights);
    if (!placed->instances || !placed->lights)
        return IO_OUT_OF_MEMORY(&prefab->to);
    for (uint32_t i = 0; i < source->info.instance_count; i++)
        IO_TRY(add_instance(prefab, desc, &source->draws[i], placed));
    for (uint32_t i = 0; desc->lights && i < source->info.light_count; i++)
        IO_TRY(add_light(prefab, placed));
    return gltf_pose_at_rest(prefab, placed);
}

static void take_out(const gltf_placed *placed)
{
    for (uint32_t i = 0; i < placed->instance_count; i++)
        wold_instance_destroy(placed->scene, placed->instances[i]);
    for (uint32_t i = 0; i < placed->light_count; i++)
        wold_light_destroy(placed->scene, placed->lights[i]);
}

static void free_slot(wold_prefab *prefab, uint32_t index)
{
    gltf_placed *placed = &prefab->placed[index];
    free(placed->instances);
    free(placed->lights);
    free(placed->pose);
    *placed = (gltf_placed){.generation = placed->generation + 1, .next_free = prefab->first_free};
    prefab->first_free = index;
}

static wold_result take_slot(wold_prefab *prefab, uint32_t *index)
{
    if (prefab->first_free == GLTF_NONE) {
        const uint32_t count = prefab->placed_count * 2 + 1;
        gltf_placed *grown = realloc(prefab->placed, count * sizeof *grown);
        if (!grown)
            return IO_OUT_OF_MEMORY(&prefab->to);
        for (uint32_t i = prefab->placed_count; i < count; i++)
            grown[i] =
                (gltf_placed){.generation = 1, .next_free = i + 1 < count ? i + 1 : GLTF_NONE};
        prefab->first_free = prefab->placed_count;
        prefab->placed = grown;
        prefab->placed_count = count;
    }
    *index = prefab->first_free;
    prefab->first_free = prefab->placed[*index].next_free;
    return WOLD_OK;
}

wold_result wold_prefab_place(wold_prefab *prefab, wold_scene *scene,
                              const wold_placement_desc *desc, wold_placement *placement)
{
    if (!prefab)
        return WOLD_ERROR_INVALID;
    if (placement)
        *placement = (wold_placement){0, 0};
    IO_TRY(gltf_check_scene(prefab, scene));
    wold_placement_desc full;
    uint32_t index = 0;
    IO_TRY(read_desc(prefab, desc, &full));
    IO_TRY(take_slot(prefab, &index));
    gltf_placed *placed = &prefab->placed[index];
    placed->scene = scene;
    const wold_result result = fill(prefab, &full, placed);
    if (result != WOLD_OK)
        take_out(placed);
    if (result == WOLD_OK && placement)
        *placement = (wold_placement){index, placed->generation};
    else
        free_slot(prefab, index);
    return result;
}

wold_result gltf_check_placement(const wold_prefab *prefab, wold_placement placement)
{
    if (!prefab)
        return WOLD_ERROR_INVALID;
    const gltf_placed *placed =
        placement.index < prefab->placed_count ? &prefab->placed[placement.index] : NULL;
    if (!placed || !placed->scene || placed->generation != placement.generation)
        return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_STALE_HANDLE,
                       "the placement was removed, or is not of this prefab");
    return WOLD_OK;
}

wold_result gltf_check_placement_in(const wold_prefab *prefab, const wold_scene *scene,
                                    wold_placement placement)
{
    IO_TRY(gltf_check_placement(prefab, placement));
    if (prefab->placed[placement.index].scene != scene)
        return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_STALE_HANDLE,
                       "the placement is not in this scene");
    return WOLD_OK;
}

wold_result wold_prefab_remove(wold_prefab *prefab, wold_scene *scene, wold_placement placement)
{
    IO_TRY(gltf_check_placement_in(prefab, scene, placement));
    take_out(&prefab->placed[placement.index]);
    free_slot(prefab, placement.index);
    return WOLD_OK;
}
