#include "scene/near_plants.h"

#include "scene/bending.h"

#include <stdlib.h>

/* From any nearer, perspective would show that an impostor is flat. */
static const float least_mesh_radii = 4;

/* A long lens would make instances of all the plants around it. Impostors start sooner instead. */
static const uint64_t wanted_instances = 500000;

static const Stand *stand_at(const wold_scene *scene, uint32_t index)
{
    return gpu_table_at(&scene->scatters.stands, index);
}

static uint32_t species_index(const wold_scene *scene, uint32_t stand)
{
    return plant_species(&scene->scatters, stand_at(scene, stand)->first_plant);
}

static const Species *species_of(const wold_scene *scene, uint32_t stand)
{
    return gpu_table_at(&scene->scatters.species, species_index(scene, stand));
}

static const scatter_entry *scatter_of(const wold_scene *scene, uint32_t stand)
{
    return pool_at(&scene->scatters.entries, species_index(scene, stand));
}

/* How a plant casts goes by each view's own anchor, so no other view need know. */
static void note_shadows(const near_plants *near, wold_scene *scene, uint32_t index,
                         bool static_too)
{
    const dvec3 low_m = dvec3_of_vec3(stand_at(scene, index)->low_m);
    const dvec3 half_m =
        dvec3_scale(dvec3_subtract(dvec3_of_vec3(stand_at(scene, index)->high_m), low_m), 0.5);
    const dvec3 center_m = dvec3_of(terrain_info(&scene->terrain)->center_m);
    if (!species_of(scene, index)->shadowless)
        casters_note_region(
            &scene->casters,
            (change){{dvec3_add(center_m, dvec3_add(low_m, half_m)), dvec3_length(half_m)},
                     near->owner},
            static_too);
}

static void count_instances(wold_scene *scene, uint32_t stand, int more)
{
    scene->scatters.instance_count += (uint32_t)more;
    scene->scatters.swaying_count += species_of(scene, stand)->sway > 0 ? (uint32_t)more : 0;
}

static void remove_instances(wold_scene *scene, uint32_t index, uint32_t count)
{
    stand_entry *entry = array_at(&scene->scatters.stand_entries, index);
    for (uint32_t i = count; i-- > 0;)
        instance_remove(scene, entry->instances[i]);
    count_instances(scene, index, -(int)count);
    free(entry->instances);
    *entry = (stand_entry){0};
}

static uint32_t instances_in(const wold_scene *scene, uint32_t stand)
{
    return stand_at(scene, stand)->count * scatter_of(scene, stand)->part_count;
}

static wold_result add_part(wold_scene *scene, uint32_t stand, uint32_t number, uint32_t *instance)
{
    const scatter_entry *scatter = scatter_of(scene, stand);
    const Species *species = species_of(scene, stand);
    const uint32_t plant = stand_at(scene, stand)->first_plant + number / scatter->part_count;
    const wold_plant_part *part = &scatter->parts[number % scatter->part_count];
    const wold_transform placed = plant_transform(scene, plant);
    wold_instance_desc desc = wold_instance_defaults();
    desc.transform = wold_transform_combine(&placed, &part->transform);
    desc.mesh = part->mesh;
    desc.material = part->material;
    desc.id = species->id ? species->id : WOLD_FIRST_PLANT_ID + plant;
    desc.shadowless = species->shadowless;
    wold_instance made = {0};
    TRY(instance_add(scene, &desc,
                     INSTANCE_PLANT | (species->sway > 0 ? INSTANCE_SWAYS : 0) |
                         plant << INSTANCE_STANCE_SHIFT,
                     &made));
    *instance = made.index;
    /* After all others, and the same whenever a view comes near. */
    instance_entry_at(scene, made.index)->rank =
        1ULL << 63 | (uint64_t)plant << 32 | number % scatter->part_count;
    count_instances(scene, stand, 1);
    return WOLD_OK;
}

static wold_result hold_stand(wold_scene *scene, uint32_t index)
{
    stand_entry *entry = array_at(&scene->scatters.stand_entries, index);
    const uint32_t count = entry->views ? 0 : instances_in(scene, index);
    if (count)
        entry->instances = calloc(count, sizeof *entry->instances);
    if (!entry->instances)
        return report_no_memory(&scene->renderer->log);
    for (uint32_t i = 0; i < count; i++) {
        const wold_result result = add_part(scene, index, i, &entry->instances[i]);
        if (result != WOLD_OK) {
            remove_instances(scene, index, i);
            return result;
        }
    }
    if (count)
        bending_add_motion(scene, index);
    entry->views++;
    return WOLD_OK;
}

/* Some of their plants may cast in another way now, even if they stay. */
static void drop_stands(near_plants *near, wold_scene *scene)
{
    array *stands = &near->stands;
    for (uint32_t i = 0; i < stands->count; i++) {
        const uint32_t index = *(const uint32_t *)array_at(stands, i);
        stand_entry *entry = array_at(&scene->scatters.stand_entries, index);
        note_shadows(near, scene, index, true);
        if (--entry->views == 0)
            remove_instances(scene, index, instances_in(scene, index));
    }
    array_free(stands);
}

void stands_forget_views(wold_scene *scene)
{
    scene_scatters *scatters = &scene->scatters;
    for (uint32_t i = 0; i < scatters->stand_entries.count; i++)
        if (((const stand_entry *)array_at(&scatters->stand_entries, i))->views)
            remove_instances(scene, i, instances_in(scene, i));
    scatters->version++;
    casters_note_all(&scene->casters);
}

void near_plants_free(near_plants *near, wold_scene *scene)
{
    if (near->version != scene->scatters.version)
        near->stands.count = 0;
    drop_stands(near, scene);
}

static bool is_near(const near_plants *near, const wold_scene *scene, uint32_t index)
{
    const Stand *stand = stand_at(scene, index);
    const Species *species = species_of(scene, index);
    const dvec3 a = near->anchor_m;
    const dvec3 nearest_m = {clamp_double(a.x, stand->low_m.x, stand->high_m.x),
                             clamp_double(a.y, stand->low_m.y, stand->high_m.y),
                             clamp_double(a.z, stand->low_m.z, stand->high_m.z)};
    const double range_m =
        fmin((double)near->mesh_radii * species->radius_m * species->scales.y, species->distance_m);
    return dvec3_length(dvec3_subtract(nearest_m, a)) < 1.001 * range_m + PLANT_ANCHOR_STEP_M;
}

static uint64_t instances_near(const near_plants *near, const wold_scene *scene)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < scene->scatters.stand_entries.count; i++)
        count += is_near(near, scene, i) ? instances_in(scene, i) : 0;
    return count;
}

static wold_result limit_range(near_plants *near, const wold_scene *scene)
{
    uint64_t count = instances_near(near, scene);
    while (count > wanted_instances && near->mesh_radii > least_mesh_radii &&
           near->mesh_radii != PLANTS_ALWAYS_MESHES) {
        near->mesh_radii = fmaxf(0.85F * near->mesh_radii, least_mesh_radii);
        count = instances_near(near, scene);
    }
    if (count > WOLD_MAX_INSTANCES)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_LIMIT, "scatter",
                            "its plants need %.0f instances as meshes, and the limit is %d",
                            (double)count, WOLD_MAX_INSTANCES);
    return WOLD_OK;
}

static wold_result hold_near_stands(near_plants *near, wold_scene *scene)
{
    TRY(limit_range(near, scene));
    for (uint32_t i = 0; i < scene->scatters.stand_entries.count; i++) {
        if (!is_near(near, scene, i))
            continue;
        if (!array_reserve(&near->stands, near->stands.count + 1))
            return report_no_memory(&scene->renderer->log);
        TRY(hold_stand(scene, i));
        *(uint32_t *)array_push(&near->stands) = i;
        note_shadows(near, scene, i, true);
    }
    return WOLD_OK;
}

static void note_wind(near_plants *near, wold_scene *scene)
{
    const Wind wind = meadow_wind(scene);
    const uint64_t hash = hash_bytes(HASH_START, &wind, offsetof(Wind, phases_before));
    const bool stands_hold = near->version == scene->scatters.version;
    for (uint32_t i = 0; stands_hold && hash != near->wind_shown && i < near->stands.count; i++) {
        const uint32_t index = *(const uint32_t *)array_at(&near->stands, i);
        if (species_of(scene, index)->sway > 0)
            note_shadows(near, scene, index, false);
    }
    near->wind_shown = hash;
}

wold_result near_plants_follow(near_plants *near, wold_scene *scene, dvec3 eye_m, double mesh_radii)
{
    if (!scene->scatters.plant_count)
        return WOLD_OK;
    note_wind(near, scene);
    const dvec3 steps =
        dvec3_scale(dvec3_subtract(eye_m, dvec3_of(terrain_info(&scene->terrain)->center_m)),
                    1 / PLANT_ANCHOR_STEP_M);
    const float asked_radii = fmaxf((float)mesh_radii, least_mesh_radii);
    near_plants next = {
        near->owner,
        near->wind_shown,
        scene->scatters.version,
        ARRAY_OF(uint32_t),
        dvec3_scale((dvec3){round(steps.x), round(steps.y), round(steps.z)}, PLANT_ANCHOR_STEP_M),
        asked_radii,
        asked_radii};
    if (next.version == near->version && next.asked_radii == near->asked_radii &&
        dvec3_length(dvec3_subtract(next.anchor_m, near->anchor_m)) == 0)
        return WOLD_OK;
    const wold_result result = hold_near_stands(&next, scene);
    near_plants_free(result == WOLD_OK ? near : &next, scene);
    if (result == WOLD_OK)
        *near = next;
    return result;
}

Plants near_plants_constants(const near_plants *near, const wold_scene *scene, bool fades)
{
    return (Plants){.plants = scene->scatters.plants.buffer.address,
                    .species = scene->scatters.species.buffer.address,
                    .anchor_m = vec3_of(near->anchor_m),
                    .mesh_radii = near->mesh_radii,
                    .fading_share = fades ? 0.1F : 0};
}
