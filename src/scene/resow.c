/* Places a scatter's plants again where its rules or its ground have changed. */
#include "scene/bending.h"
#include "scene/sow.h"

static wold_result resow(wold_scene *scene, uint32_t index, const wold_scatter_desc *rules,
                         const Species *species, earlier_sowing earlier)
{
    /* Plants that stay are copied, and must be upright for that. */
    bending_forget(scene);
    sowing sown;
    wold_result result = sow(scene, rules, species, &earlier, &sown);
    if (result == WOLD_OK && !scatter_make_room(&scene->scatters, earlier.entry, &sown))
        result = report_no_memory(&scene->renderer->log);
    if (result == WOLD_OK)
        scatter_take_sowing(scene, index, &sown, earlier.keeps_nothing);
    sowing_free(&sown);
    return result;
}

wold_result scatters_check_ground(const wold_scene *scene, const wold_heightfield_info *info)
{
    const pool *entries = &scene->scatters.entries;
    for (uint32_t i = 0; i < entries->slots.count; i++)
        if (pool_is_used(entries, i))
            TRY(sow_check(&scene->renderer->log, info,
                          &((const scatter_entry *)pool_at(entries, i))->rules));
    return WOLD_OK;
}

void scatters_forget_ground(wold_scene *scene)
{
    const pool *entries = &scene->scatters.entries;
    for (uint32_t i = 0; i < entries->slots.count; i++)
        if (pool_is_used(entries, i))
            ((scatter_entry *)pool_at(entries, i))->is_stale = true;
}

static wold_result follow_ground(wold_scene *scene, uint32_t index, const terrain_changes *changes)
{
    scatter_entry *entry = pool_at(&scene->scatters.entries, index);
    const earlier_sowing earlier = {entry, entry->is_stale, &changes->field.moved,
                                    &changes->field.cleared,
                                    entry->rules.layers ? &changes->covered : NULL};
    if (!entry->is_stale && vertex_set_is_empty(earlier.touched) &&
        vertex_set_is_empty(earlier.cleared) &&
        (!earlier.covered || vertex_set_is_empty(earlier.covered)))
        return WOLD_OK;
    const wold_result result =
        resow(scene, index, &entry->rules, gpu_table_at(&scene->scatters.species, index), earlier);
    entry->is_stale = result != WOLD_OK;
    return result;
}

wold_result scatters_follow_ground(wold_scene *scene, const terrain_changes *changes)
{
    wold_result first = WOLD_OK;
    for (uint32_t i = 0; i < scene->scatters.entries.slots.count; i++) {
        const wold_result result =
            pool_is_used(&scene->scatters.entries, i) ? follow_ground(scene, i, changes) : WOLD_OK;
        first = first == WOLD_OK ? result : first;
    }
    return first;
}

/* But for their masks. */
static bool rules_agree(wold_scatter_desc a, wold_scatter_desc b)
{
    a.mask = b.mask = (wold_mask){0};
    return same_bytes(&a, &b, sizeof a);
}

wold_result wold_scatter_change(wold_scene *scene, wold_scatter scatter,
                                const wold_scatter_desc *desc)
{
    TRY(check_scatter(scene, scatter));
    const wold_log *log = &scene->renderer->log;
    scatter_entry *entry = pool_at(&scene->scatters.entries, scatter.index);
    wold_scatter_desc full = wold_scatter_defaults();
    TRY(desc_overlay(log, &full, sizeof full, desc));
    Species species = *(const Species *)gpu_table_at(&scene->scatters.species, scatter.index);
    TRY(scatter_read_rules(scene, &full, &species));

    wold_scatter_desc rules = scatter_rules_of(&full);
    const bool keeps_nothing = entry->is_stale || !rules_agree(rules, entry->rules);
    map_box where;
    if (!masks_differ(&entry->rules.mask, &full.mask, &where) && !keeps_nothing)
        return WOLD_OK;
    if (!mask_copy(&rules.mask, &full.mask))
        return report_no_memory(log);
    vertex_set touched = {0};
    vertex_set_add(&touched, grid_box_under(terrain_info(&scene->terrain), where));
    const wold_result result = resow(scene, scatter.index, &full, &species,
                                     (earlier_sowing){entry, keeps_nothing, &touched, NULL, NULL});
    mask_free(result == WOLD_OK ? &entry->rules.mask : &rules.mask);
    TRY(result);
    entry->rules = rules;
    entry->is_stale = false;
    *(Species *)gpu_table_edit(&scene->scatters.species, scatter.index) = species;
    return WOLD_OK;
}
