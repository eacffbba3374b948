#include "scene/bending.h"
#include "scene/plant_search.h"
#include "scene/scene.h"
#include "scene/sow.h"

_Static_assert(WOLD_MAX_PLANTS < 1 << (32 - INSTANCE_STANCE_SHIFT), "a number must fit the flags");
_Static_assert(WOLD_MAX_SCATTERS == PLANT_SPECIES_MASK + 1, "a species must fit the traits");

void scatters_start(scene_scatters *scatters)
{
    *scatters = (scene_scatters){.entries = POOL_OF(scatter_entry),
                                 .species = GPU_TABLE_OF(Species),
                                 .plants = GPU_TABLE_OF(Plant),
                                 .stands = GPU_TABLE_OF(Stand),
                                 .stand_entries = ARRAY_OF(stand_entry),
                                 .groves = ARRAY_OF(grove),
                                 .pushers = ARRAY_OF(pusher),
                                 .bent = ARRAY_OF(bent_plant),
                                 .stirred = ARRAY_OF(stirred_plant)};
}

static wold_result check_part(const wold_scene *scene, const char *label,
                              const wold_plant_part *part)
{
    const wold_renderer *renderer = scene->renderer;
    TRY(check_transform(scene, label, &part->transform));
    if (!pool_find(&renderer->meshes, part->mesh.index, part->mesh.generation))
        return report_stale(&renderer->log, label, "mesh");
    checker check = {&renderer->log, label, WOLD_OK};
    check_that(&check, !mesh_is_decals(renderer, part->mesh.index), "a plant cannot have decals");
    if (!part->material.index && !part->material.generation)
        return check.result;
    if (!pool_find(&renderer->materials, part->material.index, part->material.generation))
        return report_stale(&renderer->log, label, "material");
    const Material *material = gpu_table_at(&renderer->material_table, part->material.index);
    check_that(&check, !(material->flags & MATERIAL_BLENDED),
               "a plant's materials must be opaque or alpha-tested, not blended");
    return check.result;
}

static wold_result check_rules(const wold_log *log, const wold_scatter_desc *desc)
{
    checker check = {log, desc->label, WOLD_OK};
    check_range(&check, "plants_per_m2", desc->plants_per_m2, 0, 1e4);
    check_interval(&check, "slope_deg", desc->slope_deg, 0, 90);
    check_interval(&check, "altitude_m", desc->altitude_m, -HUGE_VALUE, HUGE_VALUE);
    check_mask(&check, &desc->mask);
    for (size_t i = 0; i < 4; i++)
        check_range(&check, "area_m", desc->area_m[i], i < 2 ? -HUGE_VALUE : desc->area_m[i - 2],
                    HUGE_VALUE);
    check_range(&check, "stand_m", desc->stand_m, 0.01F, 1e7);
    check_range(&check, "stand_cover", desc->stand_cover, 0, 1);
    check_range(&check, "margin_m", desc->margin_m, 0, 16);
    check_interval(&check, "scale", desc->scale, 1e-4F, 1e4);
    check_range(&check, "align", desc->align, 0, 1);
    check_range(&check, "sink", desc->sink, 0, 1);
    check_range(&check, "sway", desc->sway, 0, 8);
    check_range(&check, "variation", desc->variation, 0, 1);
    check_range(&check, "distance_m", desc->distance_m, 0, HUGE_VALUE);
    check_range(&check, "pliant_height_m", desc->pliant_height_m, 0, HUGE_VALUE);
    check_range(&check, "id", desc->id, 0, WOLD_MAX_ID);
    check_class(&check, desc->semantic_class);
    return check.result;
}

/* From the corners of each part's box. */
static wold_result measure(const wold_renderer *renderer, const wold_scatter_desc *desc,
                           Species *species)
{
    double low_m = INFINITY;
    double high_m = -INFINITY;
    double half_width_m = 0;
    for (uint32_t i = 0; i < desc->part_count; i++) {
        const wold_plant_part *part = &desc->parts[i];
        const mesh_asset *mesh = pool_at(&renderer->meshes, part->mesh.index);
        const Mesh *row = gpu_table_at(&renderer->mesh_table, part->mesh.index);
        const float *basis = part->transform.basis;
        const dvec3 axes[] = {dvec3_of_floats(basis), dvec3_of_floats(basis + 3),
                              dvec3_of_floats(basis + 6)};
        const dvec3 center_m = dvec3_add(dvec3_of(part->transform.position_m),
                                         dvec3_in_basis(axes, dvec3_of_vec3(row->center_m)));
        const double sphere_m =
            hypot(center_m.x, center_m.z) + row->radius_m * largest_stretch(axes);
        for (uint32_t corner = 0; corner < 8; corner++) {
            const vec3 half = mesh->half_size_m;
            const dvec3 p =
                dvec3_add(center_m, dvec3_in_basis(axes, (dvec3){corner & 1 ? half.x : -half.x,
                                                                 corner & 2 ? half.y : -half.y,
                                                                 corner & 4 ? half.z : -half.z}));
            low_m = fmin(low_m, p.y);
            high_m = fmax(high_m, p.y);
            half_width_m = fmax(half_width_m, fmin(hypot(p.x, p.z), sphere_m));
        }
    }
    species->middle_m = (float)((low_m + high_m) / 2);
    species->half_height_m = (float)((high_m - low_m) / 2);
    species->half_width_m = (float)half_width_m;
    species->radius_m = hypotf(species->half_width_m, species->half_height_m);
    checker check = {&renderer->log, desc->label, WOLD_OK};
    check_range(&check, "the model's radius in metres", species->radius_m, 1e-6, 1e6);
    return check.result;
}

static bool is_leafy(const wold_renderer *renderer, const wold_scatter_desc *desc)
{
    for (uint32_t i = 0; i < desc->part_count; i++) {
        const wold_material handle = desc->parts[i].material;
        const Material *material = gpu_table_at(&renderer->material_table, handle.index);
        if (handle.generation && (material->flags & MATERIAL_MASKED || material->translucency > 0))
            return true;
    }
    return false;
}

static wold_result check_parts(const wold_scene *scene, const wold_scatter_desc *desc)
{
    const wold_log *log = &scene->renderer->log;
    if (desc->part_count > WOLD_MAX_PLANT_PARTS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "the plant has %u parts, and the limit is %d", desc->part_count,
                            WOLD_MAX_PLANT_PARTS);
    checker check = {log, desc->label, WOLD_OK};
    check_range(&check, "part_count", desc->part_count, 1, WOLD_MAX_PLANT_PARTS);
    TRY(check.result);
    if (!desc->parts)
        return report_null(log, "the scatter's `parts`");
    for (uint32_t i = 0; i < desc->part_count; i++)
        TRY(check_part(scene, desc->label, &desc->parts[i]));
    return WOLD_OK;
}

static wold_result fit_to_terrain(const wold_scene *scene, const wold_scatter_desc *desc,
                                  Species *species)
{
    const wold_log *log = &scene->renderer->log;
    if (!scene->terrain.field)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, desc->label,
                            "the scene has no terrain to scatter plants on");
    if (desc->layers >> scene->terrain.look.layer_count)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_INDEX, desc->label,
                            "`layers` names a layer that the terrain does not have");
    species->scales = (vec2){desc->scale[0], desc->scale[1]};
    species->sway = desc->sway;
    species->variation = desc->variation;
    species->distance_m = desc->distance_m > 0 ? desc->distance_m : 1e30F;
    species->id = desc->id;
    species->semantic_class = desc->semantic_class ? desc->semantic_class : WOLD_CLASS_SCATTER;
    species->shadowless = desc->shadowless;
    return sow_check(log, terrain_info(&scene->terrain), desc);
}

wold_result scatter_read_rules(const wold_scene *scene, const wold_scatter_desc *desc,
                               Species *species)
{
    TRY(check_rules(&scene->renderer->log, desc));
    return fit_to_terrain(scene, desc, species);
}

wold_result scatter_read_desc(const wold_scene *scene, const wold_scatter_desc *given,
                              wold_scatter_desc *desc, Species *species)
{
    const wold_log *log = &scene->renderer->log;
    *desc = wold_scatter_defaults();
    TRY(desc_overlay(log, desc, sizeof *desc, given));
    TRY(check_rules(log, desc));
    TRY(check_parts(scene, desc));
    *species = (Species){.leafy = is_leafy(scene->renderer, desc)};
    TRY(fit_to_terrain(scene, desc, species));
    if (scene->scatters.entries.used_count >= WOLD_MAX_SCATTERS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "a scene holds at most %d scatters", WOLD_MAX_SCATTERS);
    return measure(scene->renderer, desc, species);
}

wold_scatter_desc scatter_rules_of(const wold_scatter_desc *desc)
{
    wold_scatter_desc rules = *desc;
    rules.struct_size = sizeof rules;
    rules.label = "scatter";
    rules.parts = NULL;
    rules.part_count = 0;
    rules.mask = (wold_mask){0};
    return rules;
}

static void hold_parts(wold_renderer *renderer, scatter_entry *entry, const wold_scatter_desc *desc)
{
    for (; entry->part_count < desc->part_count; entry->part_count++) {
        wold_plant_part *part = &entry->parts[entry->part_count];
        *part = desc->parts[entry->part_count];
        if (!part->material.generation)
            part->material.index = renderer->default_material;
        pool_hold(&renderer->meshes, part->mesh.index);
        pool_hold(&renderer->materials, part->material.index);
    }
}

static bool make_room(scene_scatters *scatters, const sowing *sown)
{
    return pool_reserve(&scatters->entries) &&
           gpu_table_reserve(&scatters->species, scatters->entries.slots.count) &&
           scatter_make_room(scatters, NULL, sown);
}

wold_result scatter_add(wold_scene *scene, const wold_scatter_desc *desc, Species species,
                        const wold_texture impostor[2], wold_scatter *scatter)
{
    wold_renderer *renderer = scene->renderer;
    scene_scatters *scatters = &scene->scatters;
    sowing sown;
    wold_scatter_desc rules = scatter_rules_of(desc);
    wold_result result =
        sow(scene, desc, &species, &(earlier_sowing){.keeps_nothing = true}, &sown);
    if (result == WOLD_OK && !(make_room(scatters, &sown) && mask_copy(&rules.mask, &desc->mask)))
        result = report_no_memory(&renderer->log);
    if (result == WOLD_OK) {
        scatter_entry *entry = pool_add(&scatters->entries, &scatter->index, &scatter->generation);
        *entry = (scatter_entry){.generation = scatter->generation,
                                 .first_plant = scatters->plant_count,
                                 .first_stand = scatters->stand_entries.count,
                                 .serial = scatters->made_count++,
                                 .rules = rules};
        hold_parts(renderer, entry, desc);
        memcpy(entry->impostor, impostor, sizeof entry->impostor);
        species.color = texture_at(renderer, impostor[0].index)->stored.view.sampled_index;
        species.shape = texture_at(renderer, impostor[1].index)->stored.view.sampled_index;
        *(Species *)gpu_table_edit(&scatters->species, scatter->index) = species;
        scatter_take_sowing(scene, scatter->index, &sown, true);
    }
    sowing_free(&sown);
    return result;
}

static void remove_scatter(wold_scene *scene, uint32_t index)
{
    wold_renderer *renderer = scene->renderer;
    pool *entries = &scene->scatters.entries;
    scatter_entry *entry = pool_at(entries, index);
    scatter_remove_rows(scene, entry);
    mask_free(&entry->rules.mask);
    array_free(&entry->leaves);
    pool_expire(entries, index);
    pool_drop(entries, index);
    for (uint32_t i = 0; i < entry->part_count; i++) {
        mesh_drop(renderer, entry->parts[i].mesh.index);
        material_drop(renderer, entry->parts[i].material.index);
    }
    for (size_t i = 0; i < 2; i++)
        (void)wold_texture_destroy(renderer, entry->impostor[i]);
}

void scatters_destroy_all(wold_scene *scene)
{
    for (uint32_t i = scene->scatters.entries.slots.count; i-- > 0;)
        if (pool_is_used(&scene->scatters.entries, i))
            remove_scatter(scene, i);
}

void scatters_free(wold_scene *scene)
{
    scene_scatters *scatters = &scene->scatters;
    gpu_device *gpu = &scene->renderer->gpu;
    scatters_destroy_all(scene);
    pool_free(&scatters->entries);
    gpu_table_free(gpu, &scatters->species);
    gpu_table_free(gpu, &scatters->plants);
    gpu_table_free(gpu, &scatters->stands);
    array_free(&scatters->stand_entries);
    array_free(&scatters->groves);
    array_free(&scatters->pushers);
    array_free(&scatters->bent);
    array_free(&scatters->stirred);
}

static const scatter_entry *find(const wold_scene *scene, wold_scatter scatter)
{
    return scene ? pool_find(&scene->scatters.entries, scatter.index, scatter.generation) : NULL;
}

wold_result check_scatter(const wold_scene *scene, wold_scatter scatter)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    return find(scene, scatter) ? WOLD_OK : report_stale(&scene->renderer->log, NULL, "scatter");
}

wold_result wold_scatter_destroy(wold_scene *scene, wold_scatter scatter)
{
    TRY(check_scatter(scene, scatter));
    remove_scatter(scene, scatter.index);
    return WOLD_OK;
}

uint32_t wold_scatter_count(const wold_scene *scene, wold_scatter scatter)
{
    const scatter_entry *entry = find(scene, scatter);
    return entry ? entry->plant_count : 0;
}

static wold_transform plant_at_rest(const wold_scene *scene, uint32_t plant)
{
    const scene_scatters *scatters = &scene->scatters;
    Plant row = *(const Plant *)gpu_table_at(&scatters->plants, plant);
    const bent_plant *bent = bending_find(scatters, plant);
    if (bent)
        row.rotation = bent->upright;
    return plant_placement(&row, gpu_table_at(&scatters->species, plant_species(scatters, plant)),
                           dvec3_of(terrain_info(&scene->terrain)->center_m));
}

wold_transform plant_transform(const wold_scene *scene, uint32_t plant)
{
    const bent_plant *bent = bending_find(&scene->scatters, plant);
    return bent ? bent_transform(scene, bent) : plant_at_rest(scene, plant);
}

static wold_result get_plant(const wold_scene *scene, wold_scatter scatter, uint32_t index,
                             wold_transform (*place)(const wold_scene *, uint32_t),
                             wold_transform *transform)
{
    TRY(check_scatter(scene, scatter));
    const scatter_entry *entry = find(scene, scatter);
    if (!transform)
        return report_null(&scene->renderer->log, "the place for the transform");
    if (index >= entry->plant_count)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_BAD_INDEX, NULL,
                            "the index is %u, but the scatter has %u plants", index,
                            entry->plant_count);
    *transform = place(scene, entry->first_plant + index);
    return WOLD_OK;
}

wold_result wold_scatter_get_plant(const wold_scene *scene, wold_scatter scatter, uint32_t index,
                                   wold_transform *transform)
{
    return get_plant(scene, scatter, index, plant_transform, transform);
}

wold_result wold_scatter_get_plant_at_rest(const wold_scene *scene, wold_scatter scatter,
                                           uint32_t index, wold_transform *transform)
{
    return get_plant(scene, scatter, index, plant_at_rest, transform);
}

bool wold_scatter_find_plant(const wold_scene *scene, uint32_t id, wold_scatter *scatter,
                             uint32_t *index)
{
    const uint32_t plant = id - WOLD_FIRST_PLANT_ID;
    if (!scene || !scatter || !index || plant >= scene->scatters.plant_count)
        return false;
    const uint32_t owner = plant_species(&scene->scatters, plant);
    const scatter_entry *entry = pool_at(&scene->scatters.entries, owner);
    *scatter = (wold_scatter){owner, entry->generation};
    *index = plant - entry->first_plant;
    return true;
}
