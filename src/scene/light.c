#include "scene/scene.h"

/* Keeps 1 / radius² and 1 / range² finite. */
static const float shortest_m = 1e-6F;

static wold_result read_desc(const wold_scene *scene, const wold_light_desc *given,
                             wold_light_desc *desc)
{
    *desc = wold_light_defaults(WOLD_LIGHT_POINT);
    TRY(desc_overlay(&scene->renderer->log, desc, sizeof *desc, given));
    checker check = {&scene->renderer->log, desc->label, WOLD_OK};
    check_range(&check, "type", desc->type, 0, WOLD_LIGHT_SPOT);
    check_position(&check, "position_m", desc->position_m);
    check_floats(&check, "direction", desc->direction, 3, -HUGE_VALUE, HUGE_VALUE);
    check_that(&check,
               desc->type == WOLD_LIGHT_POINT || dvec3_length(dvec3_of_floats(desc->direction)) > 0,
               "the light's direction is zero");
    check_floats(&check, "color", desc->color, 3, 0, HUGE_VALUE);
    check_range(&check, "lux", desc->lux, 0, HUGE_VALUE);
    check_range(&check, "candela", desc->candela, 0, HUGE_VALUE);
    check_range(&check, "range_m", desc->range_m, 0, HUGE_VALUE);
    check_range(&check, "radius_m", desc->radius_m, 0, HUGE_VALUE);
    check_range(&check, "outer_angle_deg", desc->outer_angle_deg, 0, 90);
    check_range(&check, "inner_angle_deg", desc->inner_angle_deg, 0, desc->outer_angle_deg);
    check_range(&check, "angular_diameter_deg", desc->angular_diameter_deg, 0, 180);
    return check.result;
}

static DirectionalLight directional_row(const wold_light_desc *desc)
{
    /* Half vectors spread over half the angle that the light's radius does. */
    const double half_vector_radius = radians(desc->angular_diameter_deg) / 4;
    return (DirectionalLight){
        .to_light = vec3_of(dvec3_scale(dvec3_unit(dvec3_of_floats(desc->direction)), -1)),
        .illuminance_lux = vec3_of(dvec3_scale(dvec3_of_floats(desc->color), desc->lux)),
        .spread = (float)(half_vector_radius * half_vector_radius),
    };
}

static LocalLight local_row(const wold_light_desc *desc)
{
    LocalLight row = {
        .place = place_of(dvec3_of(desc->position_m)),
        .intensity_cd = vec3_of(dvec3_scale(dvec3_of_floats(desc->color), desc->candela)),
        .range_m = desc->range_m > 0 ? fmaxf(desc->range_m, shortest_m) : 0,
        .radius_m = fmaxf(desc->radius_m, shortest_m),
    };
    if (desc->type == WOLD_LIGHT_SPOT) {
        const double cos_outer = cos(radians(desc->outer_angle_deg));
        const double scale = 1 / fmax(cos(radians(desc->inner_angle_deg)) - cos_outer, 1e-5);
        row.direction = vec3_of(dvec3_unit(dvec3_of_floats(desc->direction)));
        row.cone_scale = (float)scale;
        row.cone_offset = (float)(-cos_outer * scale);
    }
    return row;
}

static light_list *list_for(wold_scene *scene, const wold_light_desc *desc)
{
    return desc->type == WOLD_LIGHT_DIRECTIONAL ? &scene->directional_lights : &scene->local_lights;
}

static bool reserve_row(light_list *list)
{
    return gpu_table_reserve(&list->table, list->owners.count + 1) &&
           array_reserve(&list->owners, list->owners.count + 1);
}

static light_entry add_row(light_list *list, uint32_t light)
{
    *(uint32_t *)array_push(&list->owners) = light;
    return (light_entry){.list = list, .row = list->owners.count - 1};
}

static void remove_row(wold_scene *scene, light_entry entry)
{
    light_list *list = entry.list;
    array_remove(&list->owners, entry.row);
    if (entry.row == list->owners.count)
        return;
    memcpy(gpu_table_edit(&list->table, entry.row), gpu_table_at(&list->table, list->owners.count),
           list->table.rows.item_bytes);
    const uint32_t moved = *(const uint32_t *)array_at(&list->owners, entry.row);
    ((light_entry *)pool_at(&scene->lights, moved))->row = entry.row;
}

static void write_row(light_entry *entry, const wold_light_desc *desc)
{
    entry->shadows = desc->shadows;
    void *row = gpu_table_edit(&entry->list->table, entry->row);
    if (desc->type == WOLD_LIGHT_DIRECTIONAL)
        *(DirectionalLight *)row = directional_row(desc);
    else
        *(LocalLight *)row = local_row(desc);
}

static void note_change(wold_scene *scene, const light_entry *entry)
{
    if (entry->list == &scene->local_lights)
        probes_note_lamp(&scene->probes,
                         light_reach(gpu_table_at(&entry->list->table, entry->row)));
    else
        scene->lighting_edits++;
}

wold_result wold_light_create(wold_scene *scene, const wold_light_desc *desc, wold_light *light)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_light unwanted;
    light = light ? light : &unwanted;
    *light = (wold_light){0};
    wold_light_desc full;
    TRY(read_desc(scene, desc, &full));
    if (scene->lights.used_count >= WOLD_MAX_LIGHTS)
        return report_error(&scene->renderer->log, WOLD_DIAGNOSTIC_LIMIT, full.label,
                            "a scene holds at most %d lights", WOLD_MAX_LIGHTS);
    light_list *list = list_for(scene, &full);
    if (!pool_reserve(&scene->lights) || !reserve_row(list))
        return report_no_memory(&scene->renderer->log);
    light_entry *entry = pool_add(&scene->lights, &light->index, &light->generation);
    *entry = add_row(list, light->index);
    write_row(entry, &full);
    note_change(scene, entry);
    return WOLD_OK;
}

wold_result wold_light_set(wold_scene *scene, wold_light light, const wold_light_desc *desc)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    wold_light_desc full;
    TRY(read_desc(scene, desc, &full));
    light_entry *entry = pool_find(&scene->lights, light.index, light.generation);
    if (!entry)
        return report_stale(&scene->renderer->log, full.label, "light");
    note_change(scene, entry);
    light_list *list = list_for(scene, &full);
    if (list != entry->list) {
        if (!reserve_row(list))
            return report_no_memory(&scene->renderer->log);
        remove_row(scene, *entry);
        *entry = add_row(list, light.index);
    }
    write_row(entry, &full);
    note_change(scene, entry);
    return WOLD_OK;
}

wold_result wold_light_destroy(wold_scene *scene, wold_light light)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    const light_entry *entry = pool_find(&scene->lights, light.index, light.generation);
    if (!entry)
        return report_stale(&scene->renderer->log, NULL, "light");
    note_change(scene, entry);
    remove_row(scene, *entry);
    pool_expire(&scene->lights, light.index);
    pool_drop(&scene->lights, light.index);
    return WOLD_OK;
}

sphere_bounds light_reach(const LocalLight *light)
{
    return (sphere_bounds){position_of(light->place),
                           light->range_m > 0 ? light->range_m : INFINITY};
}
