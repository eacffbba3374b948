#include "scene/plant_search.h"

#include "scene/bending.h"
#include "scene/sow.h"

static grove grove_around(const scene_scatters *scatters, uint32_t index)
{
    const Stand *stand = gpu_table_at(&scatters->stands, index);
    return (grove){{stand->low_m.x, stand->low_m.z}, {stand->high_m.x, stand->high_m.z}};
}

void groves_gather(scene_scatters *scatters)
{
    scatters->groves.count = divide_up(scatters->stand_entries.count, GROVE_STANDS);
    for (uint32_t i = 0; i < scatters->stand_entries.count; i++) {
        const grove own = grove_around(scatters, i);
        grove *all = array_at(&scatters->groves, i / GROVE_STANDS);
        const grove old = i % GROVE_STANDS ? *all : own;
        *all = (grove){{fminf(old.low_m.x, own.low_m.x), fminf(old.low_m.y, own.low_m.y)},
                       {fmaxf(old.high_m.x, own.high_m.x), fmaxf(old.high_m.y, own.high_m.y)}};
    }
}

plant_search plant_search_start(const wold_scene *scene, double x_m, double z_m, double radius_m)
{
    plant_search search = {.scatters = &scene->scatters, .radius_m = radius_m};
    if (scene->scatters.plant_count) {
        search.x_m = x_m - terrain_info(&scene->terrain)->center_m[0];
        search.z_m = z_m - terrain_info(&scene->terrain)->center_m[2];
    }
    return search;
}

static bool reaches(const plant_search *search, grove area)
{
    /* With room for the rounding of the floats. */
    const double reach_m =
        search->radius_m + 1e-6 * (fabs(search->x_m) + fabs(search->z_m) + search->radius_m);
    return search->x_m + reach_m >= area.low_m.x && search->x_m - reach_m <= area.high_m.x &&
           search->z_m + reach_m >= area.low_m.y && search->z_m - reach_m <= area.high_m.y;
}

static bool enter_next_stand(plant_search *search)
{
    const scene_scatters *scatters = search->scatters;
    while (search->next_stand < scatters->stand_entries.count) {
        const uint32_t index = search->next_stand++;
        if (index % GROVE_STANDS == 0 &&
            !reaches(search, *(const grove *)array_at(&scatters->groves, index / GROVE_STANDS))) {
            search->next_stand = index + GROVE_STANDS;
        } else if (reaches(search, grove_around(scatters, index))) {
            const Stand *stand = gpu_table_at(&scatters->stands, index);
            search->stand = index;
            search->next_plant = stand->first_plant;
            search->end_plant = stand->first_plant + stand->count;
            return true;
        }
    }
    return false;
}

bool plant_search_next(plant_search *search)
{
    while (search->next_plant < search->end_plant || enter_next_stand(search)) {
        search->plant = search->next_plant++;
        const Plant *row = gpu_table_at(&search->scatters->plants, search->plant);
        const double east_m = (double)row->position.x / PLANT_STEPS_PER_M - search->x_m;
        const double south_m = (double)row->position.z / PLANT_STEPS_PER_M - search->z_m;
        if (east_m * east_m + south_m * south_m <= search->radius_m * search->radius_m)
            return true;
    }
    return false;
}

plant_build plant_build_of(const scene_scatters *scatters, uint32_t plant)
{
    const uint32_t owner = plant_species(scatters, plant);
    const Species *species = gpu_table_at(&scatters->species, owner);
    const scatter_entry *entry = pool_at(&scatters->entries, owner);
    const double scale = plant_scale(gpu_table_at(&scatters->plants, plant), species);
    const double height_m = scale * (species->middle_m + species->half_height_m);
    const bool sways = species->sway > 0;
    return (plant_build){height_m, scale * species->half_width_m, sways,
                         sways && height_m > 0 && height_m <= entry->rules.pliant_height_m};
}

static wold_plant describe(const wold_scene *scene, uint32_t plant)
{
    const scene_scatters *scatters = &scene->scatters;
    const uint32_t owner = plant_species(scatters, plant);
    const scatter_entry *entry = pool_at(&scatters->entries, owner);
    const plant_build build = plant_build_of(scatters, plant);
    const bent_plant *bent = bending_find(scatters, plant);
    const dvec3 foot_m = plant_foot(gpu_table_at(&scatters->plants, plant),
                                    dvec3_of(terrain_info(&scene->terrain)->center_m));
    return (wold_plant){.foot_m = {foot_m.x, foot_m.y, foot_m.z},
                        .scatter = {owner, entry->generation},
                        .index = plant - entry->first_plant,
                        .height_m = (float)build.height_m,
                        .crown_radius_m = (float)build.crown_radius_m,
                        .bent_deg = bent ? (float)(bent->angle_rad / radians(1)) : 0,
                        .pliant = build.pliant,
                        .sways = build.sways};
}

wold_result wold_scene_find_plants(const wold_scene *scene, double x_m, double z_m, double radius_m,
                                   wold_plant *plants, uint32_t capacity, uint32_t *count)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    const wold_log *log = &scene->renderer->log;
    if (!count)
        return report_null(log, "the place for the count");
    *count = 0;
    if (capacity && !plants)
        return report_null(log, "`plants`");
    checker check = {log, "plants", WOLD_OK};
    check_position(&check, "the place", (const double[]){x_m, 0, z_m});
    check_range(&check, "radius_m", radius_m, 0, HUGE_VALUE);
    TRY(check.result);
    plant_search search = plant_search_start(scene, x_m, z_m, radius_m);
    for (; plant_search_next(&search); ++*count)
        if (*count < capacity)
            plants[*count] = describe(scene, search.plant);
    return WOLD_OK;
}
