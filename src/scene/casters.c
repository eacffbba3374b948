#include "scene/casters.h"

#include "scene/scene.h"

#include <stdlib.h>

enum {
    FRAMES_TO_SETTLE = 120
};

bool casters_start(scene_casters *casters)
{
    change_log *logs = calloc(2, sizeof *logs);
    if (logs)
        *casters = (scene_casters){logs, logs + 1, GPU_TABLE_OF(uint32_t), 0, 0};
    return logs != NULL;
}

void casters_free(gpu_device *gpu, scene_casters *casters)
{
    free(casters->of_any);
    gpu_table_free(gpu, &casters->movers);
}

static instance_entry *entry_of(const wold_scene *scene, uint32_t instance)
{
    return pool_at(&scene->instances, instance);
}

caster caster_at(const wold_scene *scene, uint32_t instance)
{
    const Instance *row = gpu_table_at(&scene->instance_table, instance);
    return (caster){*row, entry_of(scene, instance)->bucket != BUCKET_HIDDEN &&
                              !(row->flags & INSTANCE_SHADOWLESS)};
}

static void log_change(const wold_scene *scene, change_log *log, const caster *changed)
{
    if (!changed->casts)
        return;
    const Instance *row = &changed->row;
    const Mesh *mesh = gpu_table_at(&scene->renderer->mesh_table, row->mesh);
    const float center[] = {mesh->center_m.x, mesh->center_m.y, mesh->center_m.z};
    ball bounds = {position_of(row->place), (double)mesh->radius_m * fabsf(row->signed_scale)};
    for (size_t i = 0; i < 3; i++)
        bounds.center_m =
            dvec3_add(bounds.center_m, dvec3_scale(dvec3_of_vec3(row->axes[i]), center[i]));
    log->latest[log->count++ % CHANGES_KEPT] = bounds;
}

/* Without memory it stays static, which is only slower. */
static bool start_moving(wold_scene *scene, uint32_t instance)
{
    scene_casters *casters = &scene->casters;
    if (!gpu_table_reserve(&casters->movers, casters->mover_count + 1))
        return false;
    entry_of(scene, instance)->mover_row = casters->mover_count;
    *(uint32_t *)gpu_table_edit(&casters->movers, casters->mover_count++) = instance;
    ((Instance *)gpu_table_edit(&scene->instance_table, instance))->flags |= INSTANCE_MOVING;
    return true;
}

static void stop_moving(wold_scene *scene, uint32_t instance)
{
    scene_casters *casters = &scene->casters;
    const uint32_t row = entry_of(scene, instance)->mover_row;
    const uint32_t last = *(const uint32_t *)gpu_table_at(&casters->movers, --casters->mover_count);
    *(uint32_t *)gpu_table_edit(&casters->movers, row) = last;
    entry_of(scene, last)->mover_row = row;
    ((Instance *)gpu_table_edit(&scene->instance_table, instance))->flags &= ~INSTANCE_MOVING;
}

static bool casts_alike(const caster *a, const caster *b)
{
    const size_t shape_bytes = offsetof(Instance, id);
    return a->casts == b->casts && (!a->casts || memcmp(&a->row, &b->row, shape_bytes) == 0);
}

void casters_note_change(wold_scene *scene, uint32_t instance, const caster *before)
{
    scene_casters *casters = &scene->casters;
    const caster now = caster_at(scene, instance);
    if (casts_alike(before, &now))
        return;
    instance_entry *entry = entry_of(scene, instance);
    /* One that is put in place before its first frame has not moved. */
    const bool was_drawn = before->casts && entry->changed_in != casters->frame;
    entry->changed_in = casters->frame;
    log_change(scene, casters->of_any, before);
    log_change(scene, casters->of_any, &now);

    if (now.row.flags & INSTANCE_MOVING) {
        if (!now.casts)
            stop_moving(scene, instance);
        return;
    }
    log_change(scene, casters->of_static, before);
    if (!(was_drawn && now.casts && start_moving(scene, instance)))
        log_change(scene, casters->of_static, &now);
}

void casters_note_new_coverage(wold_scene *scene, uint32_t instance)
{
    const caster now = caster_at(scene, instance);
    log_change(scene, scene->casters.of_any, &now);
    if (!(now.row.flags & INSTANCE_MOVING))
        log_change(scene, scene->casters.of_static, &now);
}

void casters_next_frame(wold_scene *scene)
{
    scene_casters *casters = &scene->casters;
    casters->frame++;
    for (uint32_t row = casters->mover_count; row-- > 0;) {
        const uint32_t instance = *(const uint32_t *)gpu_table_at(&casters->movers, row);
        if (casters->frame - entry_of(scene, instance)->changed_in <= FRAMES_TO_SETTLE)
            continue;
        const caster settled = caster_at(scene, instance);
        log_change(scene, casters->of_static, &settled);
        stop_moving(scene, instance);
    }
}
