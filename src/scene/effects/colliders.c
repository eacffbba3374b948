/* What the host declares for particles to bounce off. */
#include "scene/scene.h"

static wold_result read_collider(const wold_scene *scene, const void *given, Collider *row)
{
    wold_collider_desc desc = wold_collider_defaults(WOLD_COLLIDER_BOX);
    TRY(desc_overlay(&scene->renderer->log, &desc, sizeof desc, given));
    TRY(check_transform(scene, "collider", &desc.transform));
    *row = (Collider){.place = place_of(dvec3_of(desc.transform.position_m)),
                      .is_sphere = desc.shape == WOLD_COLLIDER_SPHERE};
    checker check = {&scene->renderer->log, "collider", WOLD_OK};
    check_range(&check, "shape", desc.shape, 0, WOLD_COLLIDER_SPHERE);
    check_that(&check, invert_unit_box(&desc.transform, row->own_from_world, &row->radius_m),
               "it is flat: give it a size along each axis");
    return check.result;
}

wold_result wold_scene_set_colliders(wold_scene *scene, const wold_collider_desc *colliders,
                                     uint32_t count)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    const wold_log *log = &scene->renderer->log;
    if (count > WOLD_MAX_COLLIDERS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, NULL, "a scene holds at most %d colliders",
                            WOLD_MAX_COLLIDERS);
    if (count && !colliders)
        return report_null(log, "`colliders`");
    Collider rows[WOLD_MAX_COLLIDERS];
    for (uint32_t i = 0; i < count; i++)
        TRY(read_collider(scene, (const char *)colliders + i * colliders->struct_size, &rows[i]));
    if (!gpu_table_reserve(&scene->particles.colliders, count))
        return report_no_memory(log);
    for (uint32_t i = 0; i < count; i++)
        *(Collider *)gpu_table_edit(&scene->particles.colliders, i) = rows[i];
    scene->particles.collider_count = count;
    return WOLD_OK;
}
