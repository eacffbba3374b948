/* Keeps each scatter's plants and stands together in the scene's tables, the oldest first. */
#include "scene/bending.h"
#include "scene/near_plants.h"
#include "scene/plant_search.h"
#include "scene/sow.h"

bool scatter_make_room(scene_scatters *scatters, const scatter_entry *replaced, const sowing *sown)
{
    const uint32_t plants =
        scatters->plant_count - (replaced ? replaced->plant_count : 0) + sown->plants.count;
    const uint32_t stands =
        scatters->stand_entries.count - (replaced ? replaced->stand_count : 0) + sown->stands.count;
    return gpu_table_reserve(&scatters->plants, plants) &&
           gpu_table_reserve(&scatters->stands, stands) &&
           array_reserve(&scatters->stand_entries, stands) &&
           array_reserve(&scatters->groves, divide_up(stands, GROVE_STANDS));
}

/* The rows of later scatters move up or down, so that it has so many. */
static void resize(scene_scatters *scatters, scatter_entry *own, uint32_t plants, uint32_t stands)
{
    /* These wrap around when there are fewer. */
    const uint32_t more_plants = plants - own->plant_count;
    const uint32_t more_stands = stands - own->stand_count;
    const uint32_t plants_end = own->first_plant + own->plant_count;
    const uint32_t stands_end = own->first_stand + own->stand_count;
    gpu_table_move(&scatters->plants, plants_end, plants_end + more_plants,
                   scatters->plant_count - plants_end);
    gpu_table_move(&scatters->stands, stands_end, stands_end + more_stands,
                   scatters->stand_entries.count - stands_end);
    scatters->plant_count += more_plants;
    array_resize(&scatters->stand_entries, scatters->stand_entries.count + more_stands);
    own->plant_count = plants;
    own->stand_count = stands;
    for (uint32_t i = own->first_stand + stands; more_plants && i < scatters->stand_entries.count;
         i++)
        ((Stand *)gpu_table_edit(&scatters->stands, i))->first_plant += more_plants;
    for (uint32_t i = 0; i < scatters->entries.slots.count; i++) {
        scatter_entry *entry = pool_at(&scatters->entries, i);
        if (pool_is_used(&scatters->entries, i) && entry->serial > own->serial) {
            entry->first_plant += more_plants;
            entry->first_stand += more_stands;
        }
    }
}

/* The plants from `first` to `end` are all that may differ. */
static void write_rows(wold_scene *scene, scatter_entry *entry, const sowing *sown, uint32_t first,
                       uint32_t end)
{
    scene_scatters *scatters = &scene->scatters;
    stands_forget_views(scene);
    resize(scatters, entry, sown->plants.count, sown->stands.count);
    if (end > first)
        memcpy(gpu_table_edit_rows(&scatters->plants, entry->first_plant + first, end - first),
               array_at(&sown->plants, first), (end - first) * sizeof(Plant));
    for (uint32_t i = 0; i < sown->stands.count; i++) {
        Stand *stand = gpu_table_edit(&scatters->stands, entry->first_stand + i);
        *stand = *(const Stand *)array_at(&sown->stands, i);
        stand->first_plant += entry->first_plant;
    }
    groves_gather(scatters);
}

static bool holds_plant(const scene_scatters *scatters, const scatter_entry *entry,
                        const sowing *sown, uint32_t number)
{
    return number < entry->plant_count &&
           same_bytes(gpu_table_at(&scatters->plants, entry->first_plant + number),
                      array_at(&sown->plants, number), sizeof(Plant));
}

void scatter_take_sowing(wold_scene *scene, uint32_t index, sowing *sown, bool is_new)
{
    scene_scatters *scatters = &scene->scatters;
    scatter_entry *entry = pool_at(&scatters->entries, index);
    const bool as_many = sown->plants.count == entry->plant_count;
    uint32_t end = as_many ? sown->end_placed : sown->plants.count;
    uint32_t first = min_u32(sown->first_placed, end);
    for (uint32_t i = first; i < sown->end_placed; i++)
        ((Plant *)array_at(&sown->plants, i))->traits |= index << 24;
    while (first < end && holds_plant(scatters, entry, sown, first))
        first++;
    while (as_many && end > first && holds_plant(scatters, entry, sown, end - 1))
        end--;
    if (is_new || !as_many || first < end)
        write_rows(scene, entry, sown, first, end);
    array_free(&entry->leaves);
    entry->leaves = sown->leaves;
    sown->leaves = ARRAY_OF(sown_leaf);
}

void scatter_remove_rows(wold_scene *scene, scatter_entry *entry)
{
    stands_forget_views(scene);
    bending_forget(scene);
    resize(&scene->scatters, entry, 0, 0);
    groves_gather(&scene->scatters);
}
